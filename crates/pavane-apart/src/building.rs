//! The moves that build an assembly. They are those that take it apart, backwards.

use crate::axis::Direction;
use crate::contacts::Contacts;
use crate::packed::{Packed, pack};
use crate::positions::Slide;
use crate::search::{Aim, Outcome, Search};
use crate::set::{self, Set, members, only, pick};
use crate::{Error, Groups, PartId, Point};

/// How to put an assembly together. Parts are named by their places in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Building {
    /// The assembly's level, as in BurrTools: for each separation as it is taken apart, the number of moves up to and
    /// including it.
    ///
    /// The first number is the least possible. The numbers of what stays come before those of what is taken off, and a
    /// side whose every separation takes one move is left out.
    pub level: Vec<usize>,
    /// The moves, in the order of building.
    pub moves: Vec<Move>,
}

/// Some parts slide together, while others are held. Any further parts are not there: they lie aside.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The parts that slide, ascending.
    pub parts: Vec<usize>,
    /// The parts that are held, ascending.
    pub held: Vec<usize>,
    /// One step in the direction of the slide.
    pub step: Point,
    /// How many steps it has.
    pub steps: u32,
    /// Whether it brings the two sets together. It then starts where the one is wholly past the other.
    pub joins: bool,
}

impl Move {
    /// How far the parts go.
    pub fn by(&self) -> Point {
        self.step.map(|length| length * self.steps as i32)
    }
}

impl Building {
    /// How far a part is from its place in the assembly, when so many moves have been made.
    pub fn offset(&self, part: usize, moves_made: usize) -> Point {
        let to_come = self.moves.iter().skip(moves_made).filter(|next| next.parts.contains(&part));
        to_come.map(Move::by).fold([0; 3], |offset, by| [0, 1, 2].map(|which| offset[which] - by[which]))
    }
}

/// An assembly that is known to come apart, on its way there.
pub(crate) struct Dismantling<'a, 'g> {
    search: Search<'a, 'g>,
    groups: &'a Groups,
    assembly: &'a [PartId],
    offsets: Vec<Packed>,
    /// What undoes each move so far.
    undoing: Vec<Move>,
}

impl<'a, 'g> Dismantling<'a, 'g> {
    pub(crate) fn new(search: Search<'a, 'g>, groups: &'a Groups, assembly: &'a [PartId]) -> Self {
        Self { search, groups, assembly, offsets: vec![0; assembly.len()], undoing: Vec::new() }
    }

    /// `None` if a search reaches its limit.
    pub(crate) fn building(mut self) -> Result<Option<Building>, Error> {
        let level = self.take_apart(set::first(self.assembly.len()))?;
        self.undoing.reverse();
        Ok(level.map(|level| Building { level, moves: self.undoing }))
    }

    /// Takes these parts apart, and gives their level.
    fn take_apart(&mut self, present: Set) -> Result<Option<Vec<usize>>, Error> {
        let parts = pick(self.assembly, present);
        let kinds = |parts: &[PartId]| Vec::from_iter(parts.iter().map(|&part| self.search.parts.kind(part)));
        if parts.len() < 2 || self.groups.admit_freely(&kinds(&parts), &kinds(self.assembly)) {
            return Ok(Some(Vec::new()));
        }
        let start = pick(&self.offsets, present);
        let mut outcome = self.search.run(&parts, &start, Aim::FewestMoves)?;
        // Only the first separation is promised in the fewest moves.
        if matches!(outcome, Outcome::Undecided) && parts.len() < self.assembly.len() {
            outcome = self.search.run(&parts, &start, Aim::AnyWay)?;
        }
        let path = match outcome {
            Outcome::Separable { path, .. } => path,
            // The verdict has found room for them in a group.
            Outcome::Locked => return Ok(Some(Vec::new())),
            Outcome::Undecided => return Ok(None),
        };
        for &slide in &path {
            let slide = self.lighter(Slide { set: spread(slide.set, present), ..slide }, present);
            let undoing = self.make(slide, present);
            self.undoing.push(undoing);
        }
        let removal = self.removal(present)?;
        let undoing = self.make(removal, present);
        self.undoing.push(Move { joins: true, ..undoing });

        let mut level = vec![path.len() + 1];
        for side in [present & !removal.set, removal.set] {
            let Some(further) = self.take_apart(side)? else { return Ok(None) };
            if further.iter().any(|&moves| moves > 1) {
                level.extend(further);
            }
        }
        Ok(Some(level))
    }

    fn weight(&self, set: Set) -> usize {
        members(set).map(|part| self.search.parts.size(self.assembly[part])).sum()
    }

    /// The slide, or the opposite one of the other parts if they have fewer cells. One holds the box and moves the key.
    fn lighter(&self, slide: Slide, present: Set) -> Slide {
        let opposite = Slide { set: present & !slide.set, direction: slide.direction.opposite(), ..slide };
        if self.weight(opposite.set) < self.weight(slide.set) { opposite } else { slide }
    }

    /// The slide that takes the fewest parts clear of the rest, from a position that has one.
    fn removal(&mut self, present: Set) -> Result<Slide, Error> {
        let parts = pick(self.assembly, present);
        let axes = self.search.parts.axes.len();
        let mut contacts = Contacts::new(&parts, axes);
        contacts.go_to(&pick(&self.offsets, present), self.search.parts)?;
        let slides = Direction::all(axes).flat_map(|direction| {
            let sets = (0..parts.len()).map(|part| spread(contacts.carried_off_by(part, direction), present));
            Vec::from_iter(sets.filter(|&set| set != present).map(|set| Slide { set, direction, steps: 0 }))
        });
        let is_heavier = |set: Set| 2 * self.weight(set) > self.weight(present);
        let fewest = slides.min_by_key(|slide| (slide.set.count_ones(), is_heavier(slide.set)));
        let slide = fewest.expect("the search ended where some set can be taken off");
        Ok(Slide { steps: self.steps_to_clear(slide, present), ..slide })
    }

    /// The steps after which a slide's parts are wholly past the others, and at least one.
    fn steps_to_clear(&self, Slide { set, direction, .. }: Slide, present: Set) -> u16 {
        let parts = &*self.search.parts;
        let places = |set| {
            members(set).flat_map(|part| parts.places(self.assembly[part], self.offsets[part], direction))
        };
        let overlap =
            places(present & !set).max().zip(places(set).min()).map_or(0, |(front, back)| front - back);
        (overlap.max(0) / parts.axes[direction.axis()].stride() + 1).try_into().unwrap_or(u16::MAX)
    }

    /// Makes a slide, and gives the move that undoes it.
    fn make(&mut self, slide: Slide, present: Set) -> Move {
        let axes = &self.search.parts.axes;
        slide.apply(&mut self.offsets, pack(slide.direction.step(axes)));
        Move {
            parts: members(slide.set).collect(),
            held: members(present & !slide.set).collect(),
            step: slide.direction.opposite().step(axes),
            steps: slide.steps.into(),
            joins: false,
        }
    }
}

/// From a set by places among the `present` parts to one by places in the assembly.
fn spread(set: Set, present: Set) -> Set {
    members(present)
        .enumerate()
        .filter(|&(place, _)| set & only(place) != 0)
        .map(|(_, part)| only(part))
        .sum()
}
