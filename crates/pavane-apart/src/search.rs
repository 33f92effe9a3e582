//! The search for a position in which some parts can be taken off the rest.
//!
//! Every slide can be undone, and a slide of an assembly is also one of any subset of its parts. So nothing is lost by
//! taking the first separation that turns up.

use crate::axis::Direction;
use crate::contacts::Contacts;
use crate::packed::{Packed, pack};
use crate::parts::Parts;
use crate::positions::{Positions, Slide};
use crate::set::Set;
use crate::{Error, PartId};

/// A callback that says whether a search should go on. It is told the work done since its last call, in roughly
/// nanoseconds.
pub type GoOn<'a> = &'a mut dyn FnMut(usize) -> bool;

/// The work of handling one part of a position, or one cell of a part. It only spaces the caller's checks.
const WORK_OF_A_PART: usize = 10;

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Any way to a separation. It tries only the least sets that slide.
    AnyWay,
    /// The fewest moves to one.
    FewestMoves,
}

pub(crate) enum Outcome {
    /// After these slides, this set can be taken off.
    Separable { path: Vec<Slide>, set: Set },
    /// No position allows it.
    Locked,
    /// There are more positions than the limit.
    Undecided,
}

pub(crate) struct Search<'a, 'g> {
    pub(crate) parts: &'a mut Parts,
    pub(crate) most_positions: usize,
    pub(crate) go_on: GoOn<'g>,
}

impl Search<'_, '_> {
    /// Searches breadth first from a position of two or more parts.
    pub(crate) fn run(&mut self, assembly: &[PartId], start: &[Packed], aim: Aim) -> Result<Outcome, Error> {
        let axes = self.parts.axes.len();
        let mut contacts = Contacts::new(assembly, axes);
        let mut positions = Positions::starting_at(start);
        let mut next = 0;
        while next < positions.len() {
            contacts.go_to(positions.get(next), self.parts)?;
            self.spend(assembly.len() * assembly.len())?;
            if let Some(set) = contacts.separable() {
                return Ok(Outcome::Separable { path: positions.path_to(next), set });
            }
            for direction in Direction::all(axes) {
                let is_within_limit = match aim {
                    Aim::AnyWay => self.slide(
                        contacts.least_sliders(direction),
                        direction,
                        &contacts,
                        next,
                        &mut positions,
                    )?,
                    // A set's slide backward is the rest's forward.
                    Aim::FewestMoves if direction.sign() < 0 => true,
                    Aim::FewestMoves => self.slide(
                        contacts.all_sliders(direction),
                        direction,
                        &contacts,
                        next,
                        &mut positions,
                    )?,
                };
                if !is_within_limit {
                    return Ok(Outcome::Undecided);
                }
            }
            next += 1;
        }
        Ok(Outcome::Locked)
    }

    /// Slides each set by each distance that it can go. It says whether the positions are still within the limit.
    fn slide(
        &mut self,
        sets: impl Iterator<Item = Set>,
        direction: Direction,
        contacts: &Contacts,
        from: usize,
        positions: &mut Positions,
    ) -> Result<bool, Error> {
        for set in sets {
            let step = pack(direction.step(&self.parts.axes));
            for steps in 1..=contacts.room(set, direction) {
                positions.reach(from, Slide { set, direction, steps }, step);
                if positions.len() > self.most_positions {
                    return Ok(false);
                }
                self.spend(contacts.all.count_ones() as usize)?;
            }
        }
        Ok(true)
    }

    fn spend(&mut self, parts: usize) -> Result<(), Error> {
        let work = (parts + std::mem::take(&mut self.parts.work)) * WORK_OF_A_PART;
        if (self.go_on)(work) { Ok(()) } else { Err(Error::Stopped) }
    }
}
