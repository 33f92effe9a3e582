//! Which parts are in each other's way in one position, and so which sets of them can move.
//!
//! In a direction, a part *touches* those that it would hit within one step, and *faces* those that it would ever hit.
//! A set can slide if it holds all that its members touch, and can be taken off if it holds all that they face. A touches
//! B forward just if B touches A backward, so a set moves forward just if the rest move backward.

use crate::axis::Direction;
use crate::packed::Packed;
use crate::parts::{FREE, Gaps, Parts};
use crate::set::{self, Set, closure, lowest, members, only};
use crate::{Error, MAX_AXES, PartId};

pub(crate) struct Contacts<'a> {
    assembly: &'a [PartId],
    pub(crate) all: Set,
    axes: usize,
    /// Where each part is, or nothing before the first position.
    offsets: Vec<Packed>,
    /// For parts `i < j`, the gaps of `i` are at `j * assembly.len() + i`.
    gaps: Vec<Gaps>,
    /// By part.
    ahead: Vec<Ahead>,
}

/// The parts that one touches and faces, by direction.
#[derive(Clone, Copy, Default)]
struct Ahead {
    touched: [Set; 2 * MAX_AXES],
    faced: [Set; 2 * MAX_AXES],
}

impl Ahead {
    fn record(&mut self, other: usize, gaps: Gaps) {
        for ((touched, faced), gap) in self.touched.iter_mut().zip(&mut self.faced).zip(gaps) {
            *touched = *touched & !only(other) | Set::from(gap == 0) << other;
            *faced = *faced & !only(other) | Set::from(gap != FREE) << other;
        }
    }
}

impl<'a> Contacts<'a> {
    pub(crate) fn new(assembly: &'a [PartId], axes: usize) -> Self {
        let count = assembly.len();
        Self {
            assembly,
            all: set::first(count),
            axes,
            offsets: Vec::new(),
            gaps: vec![[FREE; 2 * MAX_AXES]; count * count],
            ahead: vec![Ahead::default(); count],
        }
    }

    /// Goes to a position. Only the pairs that have moved against each other since the last one are looked up.
    pub(crate) fn go_to(&mut self, offsets: &[Packed], parts: &mut Parts) -> Result<(), Error> {
        for second in 1..offsets.len() {
            for first in 0..second {
                let apart = offsets[second] - offsets[first];
                if self.offsets.is_empty() || apart != self.offsets[second] - self.offsets[first] {
                    self.record(
                        first,
                        second,
                        parts.gaps(self.assembly[first], self.assembly[second], apart)?,
                    );
                }
            }
        }
        offsets.clone_into(&mut self.offsets);
        Ok(())
    }

    fn record(&mut self, first: usize, second: usize, gaps: Gaps) {
        self.gaps[second * self.assembly.len() + first] = gaps;
        self.ahead[first].record(second, gaps);
        self.ahead[second].record(first, std::array::from_fn(|direction| gaps[direction ^ 1]));
    }

    /// The least set that takes a part along for a step.
    fn pushed_by(&self, part: usize, direction: Direction) -> Set {
        closure(part, self.all, |part| self.ahead[part].touched[direction.index()])
    }

    /// The least set that takes a part along for good.
    pub(crate) fn carried_off_by(&self, part: usize, direction: Direction) -> Set {
        closure(part, self.all, |part| self.ahead[part].faced[direction.index()])
    }

    /// A set that can be taken off the rest. If there is one, then either it or the rest holds the first part.
    pub(crate) fn separable(&self) -> Option<Set> {
        Direction::all(self.axes)
            .map(|direction| self.carried_off_by(0, direction))
            .find(|&set| set != self.all)
    }

    /// The steps that a set can take before it hits the rest.
    pub(crate) fn room(&self, set: Set, direction: Direction) -> u16 {
        let count = self.assembly.len();
        let faced = |part: usize| self.ahead[part].faced[direction.index()];
        let gap = |mover: usize, other: usize| match mover < other {
            true => self.gaps[other * count + mover][direction.index()],
            false => self.gaps[mover * count + other][direction.opposite().index()],
        };
        let gaps =
            members(set).flat_map(|mover| members(faced(mover) & !set).map(move |other| gap(mover, other)));
        gaps.min().unwrap_or(FREE)
    }

    /// The sets that can slide, and of which no smaller set can. Any other slide is made up of theirs, one step at
    /// a time and the foremost first, so they reach every position.
    pub(crate) fn least_sliders(&self, direction: Direction) -> impl Iterator<Item = Set> {
        let mut untried = self.all;
        std::iter::from_fn(move || {
            while untried != 0 {
                let part = lowest(untried);
                let pushed = self.pushed_by(part, direction);
                let pushers = self.pushed_by(part, direction.opposite());
                // The least set of one that pushes this part holds this part's.
                untried &= !pushers;
                if pushed & !pushers == 0 && pushed != self.all {
                    return Some(pushed);
                }
            }
            None
        })
    }

    /// Every set that can slide. There may be exponentially many, but each is found in a few steps.
    pub(crate) fn all_sliders(&self, direction: Direction) -> impl Iterator<Item = Set> {
        let mut choices: Vec<(Set, Set)> = vec![(0, 0)];
        std::iter::from_fn(move || {
            while let Some((moving, resting)) = choices.pop() {
                let undecided = self.all & !(moving | resting);
                if undecided != 0 {
                    let part = lowest(undecided);
                    choices.push((moving | self.pushed_by(part, direction), resting));
                    choices.push((moving, resting | self.pushed_by(part, direction.opposite())));
                } else if moving != 0 && resting != 0 {
                    return Some(moving);
                }
            }
            None
        })
    }
}
