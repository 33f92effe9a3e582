//! One thread's part in making the children of a level's states.

use std::ops::Range;

use super::buffers::{Address, Buffer};
use super::layout::SweepLayout;
use super::look_ahead::LookAhead;

use super::table::{Table, shard_of};
use super::window::Window;
use crate::run::TUNING;
use crate::util::{has_bit, ones};

#[derive(Default)]
pub(super) struct Expander {
    /// Which table of the level in hand it reads, and which rows.
    pub table: usize,
    pub rows: Range<usize>,
    /// By shard.
    pub buffers: Vec<Buffer>,
    /// What those rows took, were all tables in the cache.
    pub work: usize,
    /// The children that it made of them, whether they survived or not.
    pub looks: usize,
    look_ahead: LookAhead,
}

/// What all expanders share.
#[derive(Clone, Copy)]
pub(super) struct LevelView<'a> {
    pub layout: &'a SweepLayout,
    pub window: &'a Window,
    pub tables: &'a [Table],
    pub keeps_moves: bool,
}

impl Expander {
    /// Replaces its buffers with the children of its rows. Narrow states and short windows get code of their own.
    pub fn run(&mut self, level: LevelView) {
        self.buffers.iter_mut().for_each(Buffer::clear);
        match (level.layout.words, level.window.blocks) {
            (1, 0) => self.expand(level, 0, [[0; 1]; 3]),
            (1, 1) => self.expand(level, 1, [[0; 1]; 3]),
            (1, 2) => self.expand(level, 2, [[0; 1]; 3]),
            (1, 3) => self.expand(level, 3, [[0; 1]; 3]),
            (1, 4) => self.expand(level, 4, [[0; 1]; 3]),
            (1, blocks) => self.expand(level, blocks, [[0; 1]; 3]),
            (2, 2) => self.expand(level, 2, [[0; 2]; 3]),
            (2, 3) => self.expand(level, 3, [[0; 2]; 3]),
            (2, blocks) => self.expand(level, blocks, [[0; 2]; 3]),
            (words, blocks) => self.expand(level, blocks, [(); 3].map(|()| vec![0; words])),
        }
    }

    /// Taking a state in hand costs a look ahead, and trying a move a unit for each word. A move that fits costs
    /// a look, and one that survives an edge, whose words are read and written.
    #[inline(always)]
    fn expand(&mut self, level: LevelView, blocks: usize, mut buffers: [impl AsMut<[u64]>; 3]) {
        let LevelView { layout, window, tables, keeps_moves } = level;
        let [state, child, suspects] = buffers.each_mut().map(AsMut::as_mut);
        let words = state.len();
        let table = &tables[self.table];
        let moves = layout.moves.range(window.level);
        let mut looks = 0;
        let shards = self.buffers.len();
        for row in self.rows.clone() {
            state.copy_from_slice(table.row(row, words).0);
            debug_assert!(
                !has_bit(state, layout.cells[window.level].bit as usize),
                "a state's own cell is open"
            );
            self.look_ahead.take(window, blocks, state);
            for start in (0..moves.len()).step_by(64) {
                let masks = window.masks[start * words..].chunks_exact(words).take(64);
                let fits = |mask: &[u64]| mask.iter().zip(&*state).fold(0, |hit, (m, s)| hit | m & s) == 0;
                let fitting = masks.rev().fold(0, |set, mask| set << 1 | u64::from(fits(mask)));
                for nth in ones(fitting).map(|nth| start + nth) {
                    let at = moves.start + nth;
                    let mask = &window.masks[nth * words..][..words];
                    (0..words).for_each(|word| child[word] = state[word] | mask[word]);
                    looks += 1;
                    if !layout.change(at, child)
                        || !self.look_ahead.look((window, blocks), layout, nth, [child, suspects])
                    {
                        continue;
                    }
                    let Some(reached) = layout.settle(window.level, child) else { continue };
                    debug_assert!(reached > window.level, "a move covers its level's cell");
                    let buffers = &mut self.buffers[shard_of(child, shards)];
                    buffers.push(
                        Address { table: (reached - window.level - 1) as u32, parent: row as u32 },
                        child,
                    );
                    if keeps_moves {
                        buffers.moves.values.extend(&self.look_ahead.forced);
                        buffers.moves.push([at as u32]);
                    }
                }
            }
        }
        self.looks = looks;
        let edge_work = TUNING.edge_work + 2 * (words + table.rows_from(0, words).1);
        self.work = self.rows.len() * (window.look_work() + moves.len() * words)
            + looks * (window.look_work() + words)
            + std::mem::take(&mut self.look_ahead.cells_seen) * TUNING.survey_work
            + self.edges() * edge_work;
    }

    pub fn edges(&self) -> usize {
        self.buffers.iter().map(Buffer::len).sum()
    }
}
