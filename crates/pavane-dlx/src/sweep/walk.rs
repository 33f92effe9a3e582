//! The walk over the states, a level at a time.

use std::collections::VecDeque;

use num_bigint::BigUint;

use super::error::{Result, SweepError};
use super::growth::{Growth, Prediction, slowness};
use super::layout::Layout;
use super::mail::Mail;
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
    growth: Growth,
    mail: Mail,
    /// See [`slowness`]. It is that of the level in hand.
    slowness: f64,
    /// The states that have been found, expanded or not.
    found: u64,
    /// The table of the level in hand, and how many of its rows are done.
    current: Table,
    row: usize,
    /// The tables of the later levels, of which the first is that of level `next`.
    ahead: VecDeque<Table>,
    next: usize,
    /// The share of the states that are expanded, and the work at which it is next worked out.
    share: f64,
    next_share: u64,
    failure: Option<SweepError>,
    pub states: u64,
    pub edges: u64,
    /// All the work, and what the states would have taken of it had they all been in the cache.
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
            growth: Growth::default(),
            mail: Mail::default(),
            slowness: 1.0,
            found: 1,
            share: 0.0,
            next_share: TUNING.share_work,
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

    /// What is still to come.
    pub fn predict(&self) -> Prediction {
        if self.is_done() {
            return Prediction { size: 0.0, work: 0.0, peak: 1.0 };
        }
        self.growth.predict(&self.layout, self.row as f64 / self.current.len().max(1) as f64)
    }

    /// About what the tables hold now: each state's words and number, and its room in an index.
    pub fn frontier_bytes(&self) -> f64 {
        (self.found - self.states) as f64 * (size_of::<u64>() * (self.layout.words + 2)) as f64
    }

    /// Goes on to the end, or until the work done in all reaches `budget`.
    pub fn advance(&mut self, budget: u64, control: &mut Control) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        while !self.is_done() {
            if self.work >= budget {
                return Err(SweepError::OverBudget);
            }
            if self.work >= self.next_share {
                self.share = 1.0 / (1.0 + self.predict().size);
                self.next_share = self.work + TUNING.share_work;
            }
            control.share = self.share;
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
                if self.mail.is_full() || self.row == self.current.len() {
                    let words = state.as_mut().len();
                    self.found +=
                        self.mail.deliver(words, &self.current, &mut self.ahead, &mut self.memory)?;
                }
                continue;
            }
            self.drop_level();
            self.current = self.ahead.pop_front().unwrap_or_default();
            self.current.seal(&mut self.memory);
            self.window.enter(&self.layout, self.next);
            self.growth.enter(&self.layout, self.next, self.found - self.states);
            self.slowness = slowness((self.found - self.states) as f64);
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
                    None if self.slowness > 1.0 => self.mail.post(offset, child, self.row),
                    None => self.found += u64::from(ahead[offset].add(child, number, memory)?),
                    Some(trail) => {
                        let name = ahead[offset].number(child, memory)?;
                        self.found += u64::from(*name == 0);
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
        work += window.take_forced_work();
        self.row += 1;
        self.states += 1;
        self.work += (work as f64 * self.slowness) as u64;
        self.work_on_states += work as u64;
        Ok(())
    }
}
