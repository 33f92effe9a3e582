//! The positions that a search has reached, in the order in which it did.
//!
//! A position is how far each part has moved. To move them all changes nothing, so the first part is held still.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use crate::axis::Direction;
use crate::packed::Packed;
use crate::set::Set;

/// Some parts, and where they go.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slide {
    pub(crate) set: Set,
    pub(crate) direction: Direction,
    pub(crate) steps: u16,
}

impl Slide {
    /// `step` is one step in its direction.
    pub(crate) fn apply(&self, offsets: &mut [Packed], step: Packed) {
        crate::set::members(self.set).for_each(|part| offsets[part] += step * Packed::from(self.steps));
    }
}

pub(crate) struct Positions {
    parts: usize,
    /// The positions end to end.
    offsets: Vec<Packed>,
    /// For each position, the one that it was first reached from, and how.
    sources: Vec<(u32, Slide)>,
    /// Each position's number and hash. With the hash at hand, the table grows without reading the positions.
    known: HashTable<(u32, u32)>,
}

/// Most searches end within so many positions, and then allocate only once.
const USUAL: usize = 56;

impl Positions {
    pub(crate) fn starting_at(start: &[Packed]) -> Self {
        let mut positions = Self {
            parts: start.len(),
            offsets: Vec::with_capacity(USUAL * start.len()),
            sources: Vec::with_capacity(USUAL),
            known: HashTable::with_capacity(USUAL),
        };
        positions.offsets.extend(start);
        positions.keep_last_if_new((0, Slide::default()));
        positions
    }

    pub(crate) fn len(&self) -> usize {
        self.sources.len()
    }

    pub(crate) fn get(&self, position: usize) -> &[Packed] {
        &self.offsets[position * self.parts..][..self.parts]
    }

    /// Adds where a slide leads from a position, unless that is known.
    pub(crate) fn reach(&mut self, from: usize, slide: Slide, step: Packed) {
        let end = self.offsets.len();
        self.offsets.extend_from_within(from * self.parts..(from + 1) * self.parts);
        slide.apply(&mut self.offsets[end..], step);
        self.keep_last_if_new((from as u32, slide));
    }

    fn keep_last_if_new(&mut self, source: (u32, Slide)) {
        let parts = self.parts;
        let number = self.len();
        let (earlier, last) = self.offsets.split_at_mut(number * parts);
        let held = last[0];
        last.iter_mut().for_each(|offset| *offset -= held);

        let hash = FxBuildHasher.hash_one(&*last) as u32;
        // The table takes its tags from the top of a word, and its places from the bottom.
        let widened = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(other, _): &(u32, u32)| earlier[other as usize * parts..][..parts] == *last;
        match self.known.entry(widened(hash), is_same, |&(_, hash)| widened(hash)) {
            Entry::Occupied(_) => self.offsets.truncate(number * parts),
            Entry::Vacant(vacant) => {
                vacant.insert((number as u32, hash));
                self.sources.push(source);
            }
        }
    }

    /// The slides from the start to a position.
    pub(crate) fn path_to(&self, mut position: usize) -> Vec<Slide> {
        let mut path = Vec::new();
        while position != 0 {
            let (from, slide) = self.sources[position];
            path.push(slide);
            position = from as usize;
        }
        path.reverse();
        path
    }
}
