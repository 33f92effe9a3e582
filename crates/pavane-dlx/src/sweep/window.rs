//! The look-ahead: drops a state that strands a cell, and makes the moves that it forces.
//!
//! At one level, the moves of the next few levels form a short bit set, the *window*. A state's
//! `live` set holds those that miss all its covered cells. A cell is *watched* if all its remaining
//! moves lie in the window. With none of them live the state is dead, and with one that move is in
//! every solution, so it is made at once: frontiers that differ only in forced moves then merge.

use super::error::Result;
use super::layout::Layout;
use super::memory::Memory;
use super::slots::{flip_bit, has_bit};
use crate::ones::ones;
use crate::tuning::TUNING;

/// Bit sets of moves come in blocks, which the compiler turns into vectors.
type Block = [u64; 4];
const MOST_BLOCKS: usize = 16;
/// Beyond so many moves or open cells, a level does without looking ahead.
const MOST_MOVES: usize = 4096;
const MOST_CELLS: usize = 1024;

#[derive(Default)]
pub(super) struct Window {
    level: usize,
    open: Vec<u32>,
    /// The window's first word among all moves, and its length.
    base: usize,
    blocks: usize,
    /// The moves of later levels.
    later: Vec<Block>,
    /// By bit of the state: the cell's moves, and the words in which they lie.
    columns: Vec<Block>,
    spans: Vec<(u8, u8)>,
    /// As bits of a state: the open cells, and the watched ones.
    cells: Vec<u64>,
    watched: Vec<u64>,
    /// By move of this level: its cells, the cells that it endangers, and the moves that it blocks.
    pub masks: Vec<u64>,
    endangered: Vec<u64>,
    blocked: Vec<Block>,
    /// The live sets of the state in hand, and of its child.
    live: [Block; MOST_BLOCKS],
    child: [Block; MOST_BLOCKS],
    /// The moves that the latest look-ahead forced.
    pub forced: Vec<u32>,
    /// How often a forced move has made a look-ahead go over all watched cells again, and the cells that such moves covered.
    again: usize,
    forced_cells: usize,
    watched_count: usize,
}

impl Window {
    /// Moves on to a level. It must be told of each one in turn, and then `prepare`d if it is used.
    pub fn enter(&mut self, layout: &Layout, level: usize) {
        self.level = level;
        self.open.extend(&layout.opening[level]);
    }

    /// Returns the work that it took.
    pub fn prepare(&mut self, layout: &Layout, memory: &mut Memory) -> Result<usize> {
        let (level, words, moves) = (self.level, layout.words, layout.moves.range(self.level));
        self.open.retain(|&cell| cell as usize > level);
        memory.fill(&mut self.masks, moves.len().saturating_mul(words), 0)?;
        for (mask, at) in self.masks.chunks_exact_mut(words).zip(moves.clone()) {
            layout.covers[at].iter().for_each(|&cell| flip_bit(mask, layout.cells[cell as usize].bit));
        }
        self.base = moves.end / 64;
        self.blocks = 0;
        if moves.len() <= MOST_MOVES && self.open.len() <= MOST_CELLS && 64 * words <= 2 * MOST_CELLS {
            self.fill_columns(layout, memory)?;
        }
        if self.blocks > 0 {
            self.fill_moves(layout, memory)?;
            self.watched_count = self.watched.iter().map(|word| word.count_ones() as usize).sum();
        }
        // Each open cell gets a column, which is then held against each move.
        let cell_work = self.look_work() + self.blocks * moves.len();
        Ok(TUNING.window_level_work + TUNING.look_block_work * self.masks.len() + self.open.len() * cell_work)
    }

    fn fill_columns(&mut self, layout: &Layout, memory: &mut Memory) -> Result<()> {
        let (base, first) = (self.base, layout.moves.range(self.level).end);
        let end = |cell: u32| layout.columns[cell as usize].last().map_or(0, |&(word, _)| word as usize + 1);
        let near = self.open.iter().filter(|&&cell| !layout.cells[cell as usize].global);
        let lengths = near.map(|&cell| end(cell).saturating_sub(base).div_ceil(4).max(1));
        let blocks = lengths.filter(|&blocks| blocks <= MOST_BLOCKS).max().unwrap_or(0);
        self.blocks = blocks;
        if blocks == 0 {
            return Ok(());
        }
        memory.fill(&mut self.later, blocks, [!0; 4])?;
        self.later[0][0] <<= first % 64;
        memory.fill(&mut self.columns, 64 * layout.words * blocks, [0; 4])?;
        memory.fill(&mut self.spans, 64 * layout.words, (0, 0))?;
        for set in [&mut self.cells, &mut self.watched] {
            memory.fill(set, layout.words, 0)?;
        }
        for &cell in &self.open {
            let (bit, sparse) = (layout.cells[cell as usize].bit, &layout.columns[cell as usize]);
            let sparse = &sparse[sparse.partition_point(|&(word, _)| (word as usize) < base)..];
            let column = self.columns[bit as usize * blocks..][..blocks].as_flattened_mut();
            for &(word, moves) in sparse.iter().take_while(|&&(word, _)| word as usize - base < 4 * blocks) {
                column[word as usize - base] = moves;
            }
            column[0] &= self.later[0][0];
            flip_bit(&mut self.cells, bit);
            if end(cell) <= base + 4 * blocks {
                flip_bit(&mut self.watched, bit);
                let span = |&(word, _): &(u32, u64)| (word as usize - base, end(cell) - base);
                let (from, to) = sparse.first().map_or((0, 0), span);
                self.spans[bit as usize] = (from as u8, to as u8);
            }
        }
        Ok(())
    }

    fn fill_moves(&mut self, layout: &Layout, memory: &mut Memory) -> Result<()> {
        let (words, blocks, moves) = (layout.words, self.blocks, layout.moves.range(self.level));
        memory.fill(&mut self.blocked, moves.len() * blocks, [0; 4])?;
        memory.fill(&mut self.endangered, moves.len() * words, 0)?;
        let column = |bit: u32| self.columns[bit as usize * blocks..][..blocks].as_flattened();
        let bits = || self.open.iter().map(|&cell| layout.cells[cell as usize].bit);
        for (nth, at) in moves.enumerate() {
            let blocked = self.blocked[nth * blocks..][..blocks].as_flattened_mut();
            for &cell in layout.covers[at].iter().filter(|&&cell| cell as usize != self.level) {
                blocked.iter_mut().zip(column(layout.cells[cell as usize].bit)).for_each(|(b, c)| *b |= c);
            }
        }
        // A move endangers a cell if, with the earlier levels, it takes away half of its moves.
        for (bit, &cell) in bits().zip(&self.open).filter(|&(bit, _)| has_bit(&self.watched, bit)) {
            let all: u32 = layout.columns[cell as usize].iter().map(|(_, moves)| moves.count_ones()).sum();
            let span = self.spans[bit as usize].0 as usize..self.spans[bit as usize].1 as usize;
            let sets = self.blocked.chunks_exact(blocks).zip(self.endangered.chunks_exact_mut(words));
            for (blocked, endangered) in sets {
                let pairs = column(bit)[span.clone()].iter().zip(&blocked.as_flattened()[span.clone()]);
                let left: u32 = pairs.map(|(moves, blocked)| (moves & !blocked).count_ones()).sum();
                if left < 2 || left <= all / 2 {
                    flip_bit(endangered, bit);
                }
            }
        }
        Ok(())
    }

    /// A key under which states that differ only in their nearest cells come together.
    pub fn likeness(&self, layout: &Layout) -> impl Fn(&[u64]) -> u64 {
        let mut weights = vec![0u64; 64 * layout.words];
        for &cell in self.open.iter().filter(|&&cell| cell as usize - self.level <= 64) {
            weights[layout.cells[cell as usize].bit as usize] = 1 << (cell as usize - self.level - 1);
        }
        move |state| {
            let words = state.iter().zip(weights.chunks_exact(64));
            words.map(|(&word, weights)| ones(word).map(|bit| weights[bit]).sum::<u64>()).sum()
        }
    }

    /// Takes a state in hand.
    #[inline(always)]
    pub fn take(&mut self, state: &[u64]) {
        let blocks = self.blocks;
        if blocks > 0 {
            self.live[..blocks].copy_from_slice(&self.later);
            for (word, (covered, cells)) in state.iter().zip(&self.cells).enumerate() {
                for bit in ones(covered & cells) {
                    remove(&mut self.live[..blocks], &self.columns[(64 * word + bit) * blocks..][..blocks]);
                }
            }
        }
    }

    /// The work of going over a set of the window's moves, as each look ahead does.
    #[inline(always)]
    pub fn look_work(&self) -> usize {
        TUNING.look_work + TUNING.look_block_work * self.blocks
    }

    /// The work that forced moves have added to the looks ahead since the last call.
    #[inline(always)]
    pub fn take_forced_work(&mut self) -> usize {
        let surveyed = std::mem::take(&mut self.again) * self.watched_count;
        TUNING.survey_work * surveyed
            + std::mem::take(&mut self.forced_cells) * (TUNING.survey_work + self.blocks)
    }

    /// Looks ahead from `state`, the child of the state in hand by this level's `nth` move. Makes
    /// the forced moves, and returns whether the child may have a solution.
    #[inline(always)]
    pub fn look(&mut self, layout: &Layout, nth: usize, state: &mut [u64]) -> bool {
        let (words, blocks) = (state.len(), self.blocks);
        self.forced.clear();
        if blocks == 0 {
            return true;
        }
        let child = &mut self.child[..blocks];
        for ((child, live), blocked) in child.iter_mut().zip(&self.live).zip(&self.blocked[nth * blocks..]) {
            *child = std::array::from_fn(|word| live[word] & !blocked[word]);
        }
        let mut suspects = &self.endangered[nth * words..][..words];
        loop {
            let made = self.forced.len();
            for word in 0..words {
                for bit in ones(suspects[word] & !state[word]).map(|bit| 64 * word + bit) {
                    let column = self.columns[bit * blocks..][..blocks].as_flattened();
                    let at = match survey(column, child.as_flattened(), self.spans[bit]) {
                        Left::Several => continue,
                        Left::One(at) => 64 * self.base + at,
                        // A move forced a moment ago may have covered the cell.
                        Left::None if has_bit(state, bit as u32) => continue,
                        Left::None => return false,
                    };
                    if layout.moves.values[at].opens as usize > self.level {
                        continue;
                    }
                    if !layout.change(at, state) {
                        return false;
                    }
                    for &cell in &layout.covers[at] {
                        let bit = layout.cells[cell as usize].bit;
                        flip_bit(state, bit);
                        remove(child, &self.columns[bit as usize * blocks..][..blocks]);
                    }
                    self.forced.push(at as u32);
                    self.forced_cells += layout.covers[at].len();
                }
            }
            if self.forced.len() == made {
                return true;
            }
            suspects = &self.watched[..words];
            self.again += 1;
        }
    }
}

enum Left {
    None,
    One(usize),
    Several,
}

/// Which of a cell's moves are live. Its last moves reach furthest, so they are the likeliest.
#[inline(always)]
fn survey(column: &[u64], live: &[u64], (from, to): (u8, u8)) -> Left {
    let mut left = Left::None;
    for word in (from as usize..to as usize).rev() {
        let moves = column[word] & live[word];
        if moves != 0 {
            if moves & (moves - 1) != 0 || matches!(left, Left::One(_)) {
                return Left::Several;
            }
            left = Left::One(64 * word + moves.trailing_zeros() as usize);
        }
    }
    left
}

#[inline(always)]
fn remove(set: &mut [Block], others: &[Block]) {
    for (set, others) in set.iter_mut().zip(others) {
        *set = std::array::from_fn(|word| set[word] & !others[word]);
    }
}
