//! The look-ahead: drops a state that strands a cell, and makes the moves that it forces.
//!
//! At one level, the moves of the next few levels form a short bit set, the *window*. A state's
//! `live` set holds those that miss all its covered cells. A cell is *watched* if all its remaining
//! moves lie in the window. With none of them live the state is dead, and with one that move is in
//! every solution, so it is made at once: frontiers that differ only in forced moves then merge.

use super::error::Result;
use super::layout::SweepLayout;
use super::memory::Memory;
use crate::run::TUNING;
use crate::util::{flip_bit, has_bit, ones};

/// Looking ahead is judged after so many looks.
const JUDGED_LOOKS: usize = 4000;

/// Bit sets of moves come in blocks, which the compiler turns into vectors.
pub(super) type Block = [u64; 4];
pub(super) const MOST_BLOCKS: usize = 16;
/// Beyond so many moves or open cells, a level does without looking ahead.
const MOST_MOVES: usize = 4096;
const MOST_CELLS: usize = 1024;

#[derive(Default)]
pub(super) struct Window {
    pub level: usize,
    open: Vec<u32>,
    /// The window's first word among all moves, and its length.
    pub base: usize,
    pub blocks: usize,
    /// The moves of later levels.
    pub later: Vec<Block>,
    /// By bit of the state: the cell's moves, and the words in which they lie.
    pub columns: Vec<Block>,
    pub spans: Vec<(u8, u8)>,
    /// As bits of a state: the open cells, and the watched ones.
    pub cells: Vec<u64>,
    watched: Vec<u64>,
    /// By move of this level: its cells, the cells that it endangers, and the moves that it blocks.
    pub masks: Vec<u64>,
    pub endangered: Vec<u64>,
    pub blocked: Vec<Block>,
    /// A state is read `chunk` bits at a time. By chunk and by its value from 1, the moves of those cells. With chunks of
    /// one bit, the columns serve.
    pub chunk: usize,
    pub unions: Vec<Block>,
    /// By bit of the state, the watched cells that may lose a move when that cell is covered.
    pub disturbed: Vec<u64>,
    pub yields: Yields,
}

/// What looking ahead has lately come to. Where it seldom drops a child, as with dominoes, large levels do without.
#[derive(Default)]
pub(super) struct Yields {
    pub looks: usize,
    pub dropped: usize,
    /// The levels that are still to do without, unless the frontier outgrows this.
    resting: usize,
    largest_frontier: u64,
}

impl Yields {
    /// Whether the next level, which has so many states, does without. Growth may be that of dead states, so it ends a rest.
    fn rests(&mut self, states: usize, frontier: u64) -> bool {
        if self.looks >= JUDGED_LOOKS {
            let is_poor = (self.dropped as f64) < TUNING.least_dropped * self.looks as f64;
            let resting = if is_poor { TUNING.resting_levels } else { 0 };
            let largest_frontier = (TUNING.resting_growth * frontier as f64) as u64;
            *self = Self { resting, largest_frontier, ..Self::default() };
        }
        self.resting = if frontier > self.largest_frontier { 0 } else { self.resting.saturating_sub(1) };
        self.resting > 0 && states >= TUNING.resting_states
    }
}

impl Window {
    /// Moves on to a level. It must be told of each one in turn, and then `prepare`d if it is used.
    pub fn enter(&mut self, layout: &SweepLayout, level: usize) {
        self.level = level;
        self.open.extend(&layout.opening[level]);
    }

    /// For a level of so many states, among so many in the whole frontier. Returns the work that it took.
    pub fn prepare(
        &mut self,
        layout: &SweepLayout,
        states: usize,
        frontier: u64,
        memory: &Memory,
    ) -> Result<usize> {
        let level = self.level;
        let words = layout.words;
        let moves = layout.moves.range(self.level);
        self.open.retain(|&cell| cell as usize > level);
        memory.fill(&mut self.masks, moves.len().saturating_mul(words), 0)?;
        for (mask, at) in self.masks.chunks_exact_mut(words).zip(moves.clone()) {
            layout.covers[at]
                .iter()
                .for_each(|&cell| flip_bit(mask, layout.cells[cell as usize].bit as usize));
        }
        self.base = moves.end / 64;
        self.blocks = 0;
        if !self.yields.rests(states, frontier)
            && moves.len() <= MOST_MOVES
            && self.open.len() <= MOST_CELLS
            && 64 * words <= 2 * MOST_CELLS
        {
            self.fill_columns(layout, memory)?;
        }
        let mut table_work = 0;
        if self.blocks > 0 {
            self.fill_moves(layout, memory)?;
            table_work =
                self.fill_unions(layout.words, states, memory)? + self.fill_disturbed(layout, memory)?;
        }
        // Each open cell gets a column, which is then held against each move.
        let cell_work = self.look_work() + self.blocks * moves.len();
        Ok(TUNING.window_level_work
            + TUNING.look_block_work * self.masks.len()
            + self.open.len() * cell_work
            + table_work)
    }

    fn fill_columns(&mut self, layout: &SweepLayout, memory: &Memory) -> Result<()> {
        let base = self.base;
        let first = layout.moves.range(self.level).end;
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
            let bit = layout.cells[cell as usize].bit as usize;
            let sparse = &layout.columns[cell as usize];
            let sparse = &sparse[sparse.partition_point(|&(word, _)| (word as usize) < base)..];
            let column = self.columns[bit * blocks..][..blocks].as_flattened_mut();
            for &(word, moves) in sparse.iter().take_while(|&&(word, _)| word as usize - base < 4 * blocks) {
                column[word as usize - base] = moves;
            }
            column[0] &= self.later[0][0];
            flip_bit(&mut self.cells, bit);
            if end(cell) <= base + 4 * blocks {
                flip_bit(&mut self.watched, bit);
                let span = |&(word, _): &(u32, u64)| (word as usize - base, end(cell) - base);
                let (from, to) = sparse.first().map_or((0, 0), span);
                self.spans[bit] = (from as u8, to as u8);
            }
        }
        Ok(())
    }

    fn fill_moves(&mut self, layout: &SweepLayout, memory: &Memory) -> Result<()> {
        let words = layout.words;
        let blocks = self.blocks;
        let moves = layout.moves.range(self.level);
        memory.fill(&mut self.blocked, moves.len() * blocks, [0; 4])?;
        memory.fill(&mut self.endangered, moves.len() * words, 0)?;
        let column = |bit: usize| self.columns[bit * blocks..][..blocks].as_flattened();
        let bits = || self.open.iter().map(|&cell| layout.cells[cell as usize].bit as usize);
        for (nth, at) in moves.enumerate() {
            let blocked = self.blocked[nth * blocks..][..blocks].as_flattened_mut();
            for &cell in layout.covers[at].iter().filter(|&&cell| cell as usize != self.level) {
                let clashing = column(layout.cells[cell as usize].bit as usize);
                blocked.iter_mut().zip(clashing).for_each(|(blocked, clashing)| *blocked |= clashing);
            }
        }
        // A move endangers a cell if, with the earlier levels, it takes away half of its moves.
        for (bit, &cell) in bits().zip(&self.open).filter(|&(bit, _)| has_bit(&self.watched, bit)) {
            let all: u32 = layout.columns[cell as usize].iter().map(|(_, moves)| moves.count_ones()).sum();
            let span = self.spans[bit].0 as usize..self.spans[bit].1 as usize;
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

    /// Takes the widest chunks that so many states repay, and returns the work.
    fn fill_unions(&mut self, words: usize, states: usize, memory: &Memory) -> Result<usize> {
        let blocks = self.blocks;
        let rows = |chunk: usize| 64 * words / chunk * ((1 << chunk) - 1);
        let pays = |&chunk: &usize| rows(chunk) <= states && rows(chunk) * blocks <= TUNING.most_union_blocks;
        self.chunk = [8, 4].into_iter().find(pays).unwrap_or(1);
        if self.chunk == 1 {
            return Ok(0);
        }
        memory.fill(&mut self.unions, rows(self.chunk) * blocks, [0; 4])?;
        let tables = self.unions.chunks_exact_mut(((1 << self.chunk) - 1) * blocks);
        for (table, columns) in tables.zip(self.columns.chunks_exact(self.chunk * blocks)) {
            for value in 1_usize..1 << self.chunk {
                let lowest = value.trailing_zeros() as usize;
                let others = value & (value - 1);
                for block in 0..blocks {
                    let rest = others.checked_sub(1).map_or([0; 4], |row| table[row * blocks + block]);
                    let column = columns[lowest * blocks + block];
                    table[(value - 1) * blocks + block] =
                        std::array::from_fn(|word| rest[word] | column[word]);
                }
            }
        }
        Ok(TUNING.survey_work * self.unions.len())
    }

    /// A small level takes every watched cell to be disturbed. Returns the work.
    fn fill_disturbed(&mut self, layout: &SweepLayout, memory: &Memory) -> Result<usize> {
        let words = layout.words;
        let blocks = self.blocks;
        memory.fill(&mut self.disturbed, 64 * words * words, 0)?;
        let column = |bit: usize| self.columns[bit * blocks..][..blocks].as_flattened();
        let bits = || self.open.iter().map(|&cell| layout.cells[cell as usize].bit as usize);
        for bit in bits() {
            let disturbed = &mut self.disturbed[bit * words..][..words];
            disturbed.copy_from_slice(&self.watched);
            for other in bits().filter(|&other| self.chunk > 1 && has_bit(&self.watched, other)) {
                let (from, to) = self.spans[other];
                if (from as usize..to as usize).all(|word| column(bit)[word] & column(other)[word] == 0) {
                    flip_bit(disturbed, other);
                }
            }
        }
        Ok(if self.chunk > 1 { TUNING.survey_work * self.open.len().pow(2) } else { 0 })
    }

    /// A key under which states that differ only in their nearest cells come together.
    pub fn likeness(&self, layout: &SweepLayout) -> impl Fn(&[u64]) -> u64 {
        let mut weights = vec![0u64; 64 * layout.words];
        for &cell in self.open.iter().filter(|&&cell| cell as usize - self.level <= 64) {
            weights[layout.cells[cell as usize].bit as usize] = 1 << (cell as usize - self.level - 1);
        }
        move |state| {
            let words = state.iter().zip(weights.chunks_exact(64));
            words.map(|(&word, weights)| ones(word).map(|bit| weights[bit]).sum::<u64>()).sum()
        }
    }

    /// The work of going over a set of the window's moves, as each look ahead does.
    pub fn look_work(&self) -> usize {
        TUNING.look_work + TUNING.look_block_work * self.blocks
    }
}
