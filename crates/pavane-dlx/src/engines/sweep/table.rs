//! The states of one level.

use super::error::Result;
use super::memory::Memory;

/// A hash table from states to numbers, in the order of insertion.
#[derive(Default)]
pub(super) struct Table {
    /// Each row is a state and then its number, of `limbs` words with the least first.
    rows: Vec<u64>,
    limbs: usize,
    len: usize,
    /// Open addressing, at most half full: a row counted from 1, or 0.
    index: Vec<u32>,
}

impl Table {
    pub fn len(&self) -> usize {
        self.len
    }

    /// A state of so many words, and its number.
    #[inline(always)]
    pub fn row(&self, row: usize, words: usize) -> (&[u64], &[u64]) {
        let stride = words + self.limbs;
        self.rows[row * stride..][..stride].split_at(words)
    }

    /// The rows from this one on, and the words of a number.
    pub fn rows_from(&self, row: usize, words: usize) -> (&[u64], usize) {
        (&self.rows[row * (words + self.limbs)..], self.limbs)
    }

    /// The row of a state. A new one has the number 0.
    #[inline(always)]
    fn find(&mut self, state: &[u64], memory: &Memory) -> Result<usize> {
        if 2 * self.len >= self.index.len() {
            self.grow(state.len(), memory)?;
        }
        let mut at = self.home(state);
        while let Some(row) = (self.index[at] as usize).checked_sub(1) {
            if self.row(row, state.len()).0.iter().zip(state).all(|(a, b)| a == b) {
                return Ok(row);
            }
            at = (at + 1) & (self.index.len() - 1);
        }
        memory.reserve(&mut self.rows, state.len() + self.limbs)?;
        self.rows.extend_from_slice(state);
        self.rows.push(0);
        (1..self.limbs).for_each(|_| self.rows.push(0));
        self.len += 1;
        self.index[at] = self.len as u32;
        Ok(self.len - 1)
    }

    #[inline(always)]
    fn home(&self, state: &[u64]) -> usize {
        (hash(state.iter().copied()) >> (64 - self.index.len().trailing_zeros())) as usize
    }

    #[cold]
    fn grow(&mut self, words: usize, memory: &Memory) -> Result<()> {
        let size = (2 * self.index.len()).max(8);
        memory.free(std::mem::take(&mut self.index));
        self.index = memory.filled(size, 0)?;
        self.limbs = self.limbs.max(1);
        for row in 0..self.len {
            let mut at = self.home(self.row(row, words).0);
            while self.index[at] != 0 {
                at = (at + 1) & (size - 1);
            }
            self.index[at] = row as u32 + 1;
        }
        Ok(())
    }

    /// The lowest word of a state's number.
    #[inline(always)]
    pub fn number(&mut self, state: &[u64], memory: &Memory) -> Result<&mut u64> {
        let row = self.find(state, memory)?;
        Ok(&mut self.rows[row * (state.len() + self.limbs) + state.len()])
    }

    /// What the index holds where the search for a state starts.
    #[inline(always)]
    pub fn first_slot(&self, state: &[u64]) -> u32 {
        if self.index.is_empty() { 0 } else { self.index[self.home(state)] }
    }

    /// The first word of the row that a slot names, or of any row if it is empty.
    #[inline(always)]
    pub fn row_in(&self, slot: u32, words: usize) -> u64 {
        self.rows.get(slot.saturating_sub(1) as usize * (words + self.limbs)).copied().unwrap_or(0)
    }

    /// Adds to a state's number, and says whether the state is new.
    #[inline(always)]
    pub fn add(&mut self, state: &[u64], amount: &[u64], memory: &Memory) -> Result<bool> {
        let known = self.len;
        let words = state.len();
        if amount.len() > self.limbs {
            self.widen(words, amount.len(), memory)?;
        }
        let row = self.find(state, memory)?;
        let mut carry = false;
        let number = &mut self.rows[row * (words + self.limbs) + words..][..self.limbs];
        let (low, high) = number.split_at_mut(amount.len());
        low.iter_mut().zip(amount).for_each(|(limb, &more)| (*limb, carry) = limb.carrying_add(more, carry));
        if carry
            && high.iter_mut().all(|limb| {
                *limb = limb.wrapping_add(1);
                *limb == 0
            })
        {
            self.widen(words, self.limbs + 1, memory)?;
            self.rows[(row + 1) * (words + self.limbs) - 1] = 1;
        }
        Ok(row == known)
    }

    #[cold]
    fn widen(&mut self, words: usize, limbs: usize, memory: &Memory) -> Result<()> {
        let mut rows = memory.filled(self.len * (words + limbs), 0)?;
        for (new, old) in rows.chunks_exact_mut(words + limbs).zip(self.rows.chunks_exact(words + self.limbs))
        {
            new[..old.len()].copy_from_slice(old);
        }
        memory.free(std::mem::replace(&mut self.rows, rows));
        self.limbs = limbs;
        Ok(())
    }

    /// Sorts the rows of a sealed table by a key of their states.
    pub fn sort(&mut self, words: usize, key: impl Fn(&[u64]) -> u64, memory: &Memory) -> Result<()> {
        let mut keys = Vec::new();
        let mut rows = Vec::new();
        let stride = words + self.limbs;
        memory.reserve(&mut keys, self.len)?;
        memory.reserve(&mut rows, self.rows.len())?;
        keys.extend((0..self.len).map(|row| (key(self.row(row, words).0), row)));
        keys.sort_unstable();
        keys.iter().for_each(|&(_, row)| rows.extend_from_slice(&self.rows[row * stride..][..stride]));
        memory.free(keys);
        memory.free(std::mem::replace(&mut self.rows, rows));
        Ok(())
    }

    /// Frees the index, after which rows can only be read.
    pub fn seal(&mut self, memory: &Memory) {
        memory.free(std::mem::take(&mut self.index));
    }

    pub fn free(self, memory: &Memory) {
        memory.free(self.index);
        memory.free(self.rows);
    }
}

/// Which of so many shards has a state. It goes by other bits of the hash than a table does.
#[inline(always)]
pub(super) fn shard_of(state: &[u64], shards: usize) -> usize {
    if shards == 1 { 0 } else { ((hash(state.iter().copied()) >> 16 & 0xffff) as usize * shards) >> 16 }
}

/// A hash whose high bits are good.
#[inline(always)]
pub(super) fn hash(words: impl Iterator<Item = u64>) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, word: u64| {
        let product = (hash ^ word).wrapping_mul(ODD);
        product ^ product >> 32
    };
    words.fold(0, mix).wrapping_mul(ODD)
}
