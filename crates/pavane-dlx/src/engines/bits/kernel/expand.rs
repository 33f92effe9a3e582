//! From the goal that each lane has chosen to the list of its children.
//!
//! Each lane has chosen one goal, so the `k`th options of all goals can share one row of a bit matrix.
//! The first rows spell out in binary which goal that is. Transposed, each 64 rows give a node one word:
//!
//! ```text
//! word 0, bits 0..16    the goal's place among those that any lane has chosen
//! word 0, bits 16..64   which of the goal's first 48 options fit
//! word 1                which of the next 64 do, and so on
//! ```

use std::cmp::Reverse;

use super::batch::Batch;
use super::vector::{Backend, at, swap_bits, swap_bytes};
use crate::engines::bits::frame::{Frame, GROUP, Goal};
use crate::util::ones;

/// The rows that name the goal.
const LABEL: usize = 2 * GROUP;
/// Children are listed for so many nodes at a time, which makes their order the same on every backend.
const BLOCK: usize = 256;

/// A child of a node in the batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    /// The lowest bit is the option taken, and the others are those of later siblings.
    options: u64,
    /// The parent's place in the batch.
    pub(super) parent: u32,
    /// The slot that bit 0 stands for. It wraps, since the label comes before the goal's first slot.
    origin: u32,
}

impl Child {
    /// The index in the frame's slots of the option taken.
    #[inline(always)]
    pub(super) fn slot(self) -> u32 {
        self.origin.wrapping_add(self.options.trailing_zeros())
    }
}

/// A goal's list, counted in groups.
#[derive(Clone, Copy, Default)]
struct List {
    /// The offset of the vector of the lanes that have chosen it.
    lanes: u16,
    start: u32,
    len: u32,
}

/// The buffers of [`Batch::expand`].
#[derive(Default)]
pub(super) struct Expansion {
    /// The lists of all goals, and of those that some lane has chosen. The longest come first.
    lists: Vec<List>,
    chosen: Vec<List>,
    /// For each 64 rows, a word for each node, and a bit for each that says whether it shows a child.
    words: Vec<u64>,
    fertile: Vec<u64>,
    /// It is written past the end of what counts, which saves branches.
    children: Vec<Child>,
}

impl Expansion {
    pub(super) fn set_frame(&mut self, frame: &Frame) {
        self.lists.clear();
        self.lists.extend((0_u16..).zip(&frame.goals).map(|(index, goal)| List {
            lanes: index << frame.shift,
            start: goal.start / GROUP as u32,
            len: goal.len.div_ceil(GROUP as u32),
        }));
        self.lists.sort_unstable_by_key(|list| Reverse(list.len));
        self.chosen.resize(self.lists.len(), List::default());
    }

    /// The children of the frame's own node, if it branches on this goal.
    pub(super) fn of_root(&mut self, goal: &Goal) -> &[Child] {
        let len = goal.len as usize;
        self.children.resize(self.children.len().max(len), Child::default());
        for (child, origin) in self.children[..len].iter_mut().zip(goal.start..) {
            *child = Child { options: 1, parent: 0, origin };
        }
        &self.children[..len]
    }
}

impl<B: Backend> Batch<'_, B> {
    /// The children of every lane.
    #[inline(always)]
    pub(super) fn expand<'e>(&mut self, scratch: &'e mut Expansion) -> &'e [Child] {
        let b = self.b;
        let lanes = 64 * B::WORDS;
        let Expansion { lists, chosen, words, fertile, children } = scratch;
        let mut count = 0;
        for &list in lists.iter() {
            chosen[count] = list;
            count += usize::from(!b.is_zero(at(b, self.chosen, list.lanes)));
        }
        let chosen = &chosen[..count];
        let Some(longest) = chosen.first() else { return &[] };
        let spans = (LABEL + longest.len as usize * GROUP).div_ceil(64);
        words.resize(words.len().max(spans * lanes), 0);
        let words = &mut words[..spans * lanes];
        self.write_rows(chosen, words);
        fertile.clear();
        fertile.resize(spans * B::WORDS, 0);
        for (span, words) in words.chunks_exact_mut(lanes).enumerate() {
            swap_bytes(b, words);
            let options = b.splat(options_in(span));
            for (fertile, words) in fertile[span * B::WORDS..].iter_mut().zip(words.chunks_exact(64)) {
                for (index, vector) in words.chunks_exact(B::WORDS).enumerate() {
                    *fertile |= b.nonzero_words(b.and(b.load(vector), options)) << (index * B::WORDS);
                }
            }
        }

        let mut len = 0;
        for block in (0..lanes).step_by(BLOCK) {
            let mut next = len;
            children.resize(children.len().max(len + BLOCK * spans + 1), Child::default());
            let room = &mut children[..];
            for span in 0..spans {
                for first in (block..block + BLOCK).step_by(64) {
                    for place in ones(fertile[(span * lanes + first) / 64]).map(|bit| first + bit) {
                        let start = chosen[words[place] as usize % (1 << LABEL)].start * GROUP as u32;
                        room[len] = Child {
                            options: words[span * lanes + place] & options_in(span),
                            parent: place as u32,
                            origin: (start + 64 * span as u32).wrapping_sub(LABEL as u32),
                        };
                        len += 1;
                    }
                }
            }
            // Each child adds its next sibling, if it has one, to the end of the list.
            while next < len {
                children.resize(children.len().max(2 * len - next), Child::default());
                let (known, room) = children.split_at_mut(len);
                let mut added = 0;
                for child in &known[next..] {
                    room[added] = Child { options: child.options & child.options.wrapping_sub(1), ..*child };
                    added += usize::from(room[added].options != 0);
                }
                next = len;
                len += added;
            }
        }
        &children[..len]
    }

    /// Writes the matrix, with the first half of its transposition done.
    #[inline(always)]
    fn write_rows(&self, chosen: &[List], words: &mut [u64]) {
        let b = self.b;
        let groups = self.frame.slots.as_chunks::<GROUP>().0;
        let (label, options) = words.split_at_mut(LABEL * B::WORDS);
        for (first, words) in (0..).step_by(GROUP).zip(label.chunks_exact_mut(GROUP * B::WORDS)) {
            let mut rows = [b.splat(0); GROUP];
            for (digit, row) in (first..).zip(&mut rows) {
                // The places that have this digit come in runs, after runs of those that lack it.
                let mut place = 1 << digit;
                while let Some(list) = chosen.get(place) {
                    *row = b.or(*row, at(b, self.chosen, list.lanes));
                    place = (place + 1) | 1 << digit;
                }
            }
            swap_bits(b, rows, words);
        }

        let mut reaching = chosen;
        for (group, words) in (0..).zip(options.chunks_exact_mut(GROUP * B::WORDS)) {
            while let [longer @ .., last] = reaching
                && last.len <= group
            {
                reaching = longer;
            }
            let mut rows = [b.splat(0); GROUP];
            for list in reaching {
                let lanes = at(b, self.chosen, list.lanes);
                for (row, fits) in rows.iter_mut().zip(self.fits_of(&groups[(list.start + group) as usize])) {
                    *row = b.or(*row, b.and(lanes, fits));
                }
            }
            swap_bits(b, rows, words);
        }
    }
}

/// The bits of a node's word that stand for options.
#[inline(always)]
fn options_in(span: usize) -> u64 {
    if span == 0 { u64::MAX << LABEL } else { u64::MAX }
}
