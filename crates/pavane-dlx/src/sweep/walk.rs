//! The walk over the states, a level at a time.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::error::{Result, SweepError};
use super::layout::Layout;
use super::memory::Memory;
use super::slots::has_bit;
use super::table::Table;
use super::trail::Trail;
use super::window::Window;
use crate::control::Control;
use crate::ones::ones;
use crate::tuning::TUNING;

/// A walk that can be taken up again between any two states.
pub(super) struct Walk {
    pub layout: Layout,
    pub memory: Memory,
    /// The edges, if they are kept. A state's number is then its name in the trail, and otherwise
    /// the number of ways to reach it.
    pub trail: Option<Trail>,
    window: Window,
    /// The table of the level in hand, and how many of its rows are done.
    current: Table,
    row: usize,
    /// The tables of the later levels, of which the first is that of level `next`.
    ahead: VecDeque<Table>,
    next: usize,
    failure: Option<SweepError>,
    pub states: u64,
    pub edges: u64,
    /// All the work, and the part of it that grows with the number of states.
    pub work: u64,
    pub work_on_states: u64,
}

impl Walk {
    pub fn new(layout: Layout, trail: Option<Trail>, mut memory: Memory) -> Result<Self> {
        let mut first = Table::default();
        *first.number(&vec![0; layout.words], &mut memory)? = 1;
        let work = TUNING.layout_entry_work * layout.covers.values.len() as u64
            + TUNING.layout_level_work * layout.cells.len() as u64;
        let (window, current, row, next, failure, states, edges) = Default::default();
        let ahead = VecDeque::from([first]);
        Ok(Self {
            layout,
            memory,
            trail,
            window,
            current,
            row,
            ahead,
            next,
            failure,
            states,
            edges,
            work,
            work_on_states: 0,
        })
    }

    pub fn is_done(&self) -> bool {
        self.row == self.current.len() && (self.ahead.is_empty() || self.next == self.layout.cells.len())
    }

    /// The number of the last state, in which everything is covered, or 0 if it is out of reach.
    pub fn last_number(&self) -> BigUint {
        let last = self.ahead.front().filter(|table| table.len() > 0);
        let limbs = last.map_or(&[][..], |table| table.row(0, self.layout.words).1);
        BigUint::from_bytes_le(&limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>())
    }

    /// The share of the levels that are done.
    pub fn share(&self) -> f64 {
        if self.is_done() { 1.0 } else { self.next.saturating_sub(1) as f64 / self.layout.cells.len() as f64 }
    }

    /// A guess at the number of states in all, if levels stay about as large as they are now.
    pub fn expected_states(&self) -> f64 {
        if self.is_done() {
            return self.states as f64;
        }
        let near = self.ahead.iter().take(64).map(Table::len);
        let waiting = (self.current.len() - self.row + near.clone().sum::<usize>()) as f64;
        let typical = (self.current.len() as f64 + waiting) / 4.0;
        let levels = (self.layout.cells.len() - self.next) as f64;
        self.states as f64 + waiting.max(0.7 * typical * levels)
    }

    /// Goes on to the end, or until the work done in all reaches `budget`.
    pub fn advance(&mut self, budget: u64, control: &mut Control) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        while !self.is_done() {
            if self.work >= budget {
                return Err(SweepError::OverBudget);
            }
            control.share = self.states as f64 / self.expected_states().max(1.0);
            control.check()?;
            let until = budget.min(self.work + TUNING.check_work);
            let outcome = match self.layout.words {
                1 => self.stretch(until, [0; 1], [0; 1]),
                2 => self.stretch(until, [0; 2], [0; 2]),
                words => self.stretch(until, vec![0; words], vec![0; words]),
            };
            // A state left half expanded cannot be taken up again.
            self.failure = outcome.clone().err();
            outcome?;
        }
        self.drop_level();
        Ok(())
    }

    /// Frees the table of the level in hand.
    fn drop_level(&mut self) {
        std::mem::take(&mut self.current).free(&mut self.memory);
        self.row = 0;
    }

    /// The type of the two buffers fixes the length of the narrow states at compile time.
    fn stretch<S: AsMut<[u64]>>(&mut self, until: u64, mut state: S, mut child: S) -> Result<()> {
        while self.work < until && !self.is_done() {
            if self.row < self.current.len() {
                self.expand(state.as_mut(), child.as_mut())?;
                continue;
            }
            self.drop_level();
            self.current = self.ahead.pop_front().unwrap_or_default();
            self.current.seal(&mut self.memory);
            self.window.enter(&self.layout, self.next);
            self.next += 1;
            if self.current.len() > 0 {
                self.work += self.window.prepare(&self.layout, &mut self.memory)? as u64;
            }
            // Like states lead to like states, which the lanes then find in cache.
            if self.trail.is_some() && self.current.len() > TUNING.sorted_level {
                let likeness = self.window.likeness(&self.layout);
                self.current.sort(self.layout.words, likeness, &mut self.memory)?;
                self.work += TUNING.sort_work * self.current.len() as u64;
            }
        }
        Ok(())
    }

    /// Makes every move from the next state. Taking it in hand costs two looks ahead, and trying a move a unit
    /// for each word. A move that fits costs a look, and one that survives an edge, whose words are read and written.
    #[inline(always)]
    fn expand(&mut self, state: &mut [u64], child: &mut [u64]) -> Result<()> {
        let Self { layout, memory, window, ahead, .. } = self;
        let (words, level) = (state.len(), self.next - 1);
        let (key, number) = self.current.row(self.row, words);
        state.copy_from_slice(key);
        debug_assert!(!has_bit(state, layout.cells[level].bit), "a state's own cell is open");
        let moves = layout.moves.range(level);
        window.take(state);
        let look_work = window.look_work();
        let mut work = 2 * look_work + moves.len() * words;
        for start in (0..moves.len()).step_by(64) {
            let masks = window.masks[start * words..].chunks_exact(words).take(64);
            let fits = |mask: &[u64]| mask.iter().zip(&*state).fold(0, |hit, (m, s)| hit | m & s) == 0;
            let fitting = masks.rev().fold(0, |set, mask| set << 1 | u64::from(fits(mask)));
            for nth in ones(fitting).map(|nth| start + nth) {
                let (at, mask) = (moves.start + nth, &window.masks[nth * words..][..words]);
                (0..words).for_each(|word| child[word] = state[word] | mask[word]);
                work += look_work + words;
                if !layout.change(at, child) || !window.look(layout, nth, child) {
                    continue;
                }
                let Some(reached) = layout.settle(level, child) else { continue };
                debug_assert!(reached > level, "a move covers its level's cell");
                let offset = reached - self.next;
                if offset >= ahead.len() {
                    ahead.resize_with(offset + 1, Table::default);
                }
                match &mut self.trail {
                    None => ahead[offset].add(child, number, memory)?,
                    Some(trail) => {
                        let name = ahead[offset].number(child, memory)?;
                        trail.add_edge(name, layout, at, &window.forced, memory)?;
                    }
                }
                work += TUNING.edge_work + 2 * (words + number.len());
                self.edges += 1;
            }
        }
        if let Some(trail) = &mut self.trail {
            trail.end_state(number[0] as u32, memory)?;
        }
        self.row += 1;
        self.states += 1;
        self.work += work as u64;
        self.work_on_states += work as u64;
        Ok(())
    }
}
