//! The nodes of a flood that are found but not yet searched.
//!
//! The oldest go first, which fills the most batches. While many are waiting the newest do instead, which
//! keeps the queue in the cache.

use super::expand::Child;
use super::vector::WIDEST;
use crate::run::TUNING;

/// The nodes taken out at a time. It is a batch of the widest backend, so that all search in one order.
pub(super) const ROUND: usize = 64 * WIDEST;

/// One word of every node.
struct Column {
    waiting: Vec<u64>,
    round: [u64; ROUND],
}

#[derive(Default)]
pub(super) struct Queue {
    /// The first `width` are in use. The others are kept for their memory.
    columns: Vec<Column>,
    width: usize,
    /// The waiting nodes are at `start..end` in each column.
    start: usize,
    end: usize,
}

impl Queue {
    /// Leaves one node, with these words.
    pub(super) fn reset(&mut self, root: impl Iterator<Item = u64>) {
        self.width = 0;
        self.start = 0;
        self.end = 1;
        for word in root {
            if self.columns.len() == self.width {
                self.columns.push(Column { waiting: vec![0], round: [0; ROUND] });
            }
            self.columns[self.width].waiting[0] = word;
            self.width += 1;
        }
    }

    pub(super) fn len(&self) -> usize {
        self.end - self.start
    }

    /// Takes out the nodes of the next round, and returns their number.
    pub(super) fn next_round(&mut self) -> usize {
        let count = self.len().min(ROUND);
        let first = if self.len() > TUNING.long_queue * ROUND { self.end - count } else { self.start };
        if first == self.start {
            self.start += count;
        } else {
            self.end = first;
        }
        let is_worth_moving = self.start >= self.len();
        for Column { waiting, round } in &mut self.columns[..self.width] {
            round[..count].copy_from_slice(&waiting[first..][..count]);
            round[count..].fill(0);
            if is_worth_moving {
                waiting.copy_within(self.start..self.end, 0);
            }
        }
        if is_worth_moving {
            (self.start, self.end) = (0, self.len());
        }
        count
    }

    /// One word of each node of the round, and then zeros.
    #[inline(always)]
    pub(super) fn round(&self, word: usize) -> &[u64; ROUND] {
        &self.columns[word].round
    }

    /// Makes room for so many more nodes. Each word of them must then be set.
    #[inline(always)]
    pub(super) fn grow(&mut self, count: usize) {
        self.end += count;
        for Column { waiting, .. } in &mut self.columns[..self.width] {
            waiting.resize(waiting.len().max(self.end), 0);
        }
    }

    /// Sets one word of the newest nodes, the children of the batch that starts at `first` in the round.
    /// `value` is given the parent's word.
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        word: usize,
        first: usize,
        children: &[Child],
        mut value: impl FnMut(u64, Child) -> u64,
    ) {
        let Column { waiting, round } = &mut self.columns[word];
        for (place, &child) in waiting[self.end - children.len()..].iter_mut().zip(children) {
            *place = value(round[(first + child.parent as usize) % ROUND], child);
        }
    }
}
