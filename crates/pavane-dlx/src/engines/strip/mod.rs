//! The exact covers of a strip at every length, from one sweep. None of this is part of the stable API.
//!
//! A strip is a row of cells whose options repeat with a period. A *state* says which cells, from some cell on, are
//! covered by the options that start before it. The states of one place in the period are a *layer*, and each edge
//! leads to the next layer: it takes an option that starts on the cell, or passes a cell that is covered. The last
//! layer leads to the first, whose state 0 has nothing covered. So the covers of `n` periods are the paths of `n` laps
//! from that state to itself.
//!
//! For dominoes on two rows, with the states written from the current cell on:
//!
//! ```text
//! layer 0, top     00 → 10 (upright), 01 (flat)     11 → 10     10 → 00     01 → 11
//! layer 1, bottom  10 → 00     01 → 11     00 → 01 (flat)       11 → 10
//! ```
//!
//! The graph does not depend on the length. Only the counts on two of its layers are held, and only their digits grow.

mod explore;
mod laps;
mod shrink;

use num_bigint::BigUint;

use crate::run::{Control, Stopped};
use crate::util::Lists;
use laps::Laps;

/// How far past its first cell an option may reach.
pub const REACH: usize = 512;

/// The options that start in one period.
#[derive(Clone, Debug)]
pub struct Period {
    /// For each cell, the options that start on it. Each is the distances from there to its cells.
    options: Vec<Vec<Vec<u32>>>,
}

impl Period {
    /// A period of so many cells, with no options yet.
    pub fn new(cells: usize) -> Self {
        assert!(cells > 0, "a period has a cell");
        Self { options: vec![Vec::new(); cells] }
    }

    /// Adds an option on these cells, unless it starts in a later period. Options on the same cells each count.
    pub fn add(&mut self, cells: impl Iterator<Item = u32> + Clone) {
        let first = cells.clone().min().expect("an option has a cell");
        if let Some(options) = self.options.get_mut(first as usize) {
            options.push(cells.map(|cell| cell - first).collect());
        }
    }
}

/// Why there is no strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbuilt {
    /// It outgrows its memory, or an option passes the [`REACH`].
    TooLarge,
    /// It needs more work than was allowed.
    OverBudget,
    /// A limit was reached.
    Stopped(Stopped),
}

impl From<Stopped> for Unbuilt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// So many ways to a state of the next layer. The ways from one state are at most the options of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Edge {
    to: u32,
    ways: u32,
}

/// The edges from each state.
type Layer = Lists<Edge>;

/// A strip's graph, and the counts of the length that it has come to.
#[derive(Debug)]
pub struct Strip {
    layers: Vec<Layer>,
    laps: Laps,
}

impl Strip {
    /// Builds the graph, if its states are found within `work`. It and its counts may take `memory` bytes.
    pub fn new(period: &Period, work: f64, memory: usize, control: &mut Control) -> Result<Self, Unbuilt> {
        let layers = shrink::shrunk(explore::layers(period, work, memory, control)?, control)?;
        let bytes = |layer: &Layer| size_of_val(&layer.starts[..]) + size_of_val(&layer.values[..]);
        let laps = Laps::new(layers[0].len(), memory.saturating_sub(layers.iter().map(bytes).sum()));
        Ok(Self { layers, laps })
    }

    /// The states between two periods. By the Cayley-Hamilton theorem, the counts of the lengths in any arithmetic
    /// progression obey a linear recurrence of this order from the first on.
    pub fn states(&self) -> usize {
        self.layers[0].len()
    }

    /// The edges of one lap.
    pub fn edges(&self) -> usize {
        self.layers.iter().map(|layer| layer.values.len()).sum()
    }

    /// The covers of so many periods. A longer strip goes on from a shorter one, and a shorter one starts again.
    pub fn count(&mut self, periods: u64, control: &mut Control) -> Result<BigUint, Stopped> {
        self.laps.count(&self.layers, periods, control)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::run::Budget;

    fn covers(period: &Period, free: &mut [bool]) -> u64 {
        let Some(first) = free.iter().position(|&is_free| is_free) else { return 1 };
        let mut count = 0;
        for option in &period.options[first % period.options.len()] {
            let cells = || option.iter().map(|&distance| first + distance as usize);
            if cells().all(|cell| free.get(cell) == Some(&true)) {
                cells().for_each(|cell| free[cell] = false);
                count += covers(period, free);
                cells().for_each(|cell| free[cell] = true);
            }
        }
        count
    }

    /// Options are made of blocks of cells, which lie in two words or in many if the blocks are long.
    #[test]
    fn random_strips_have_the_counts_of_a_brute_force() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let budget = Budget::default();
        let mut with_covers = 0;
        for round in 0..300 {
            let blocks = random.random_range(1..4);
            let block = [1, 1, 1, 17, 70][round % 5];
            let mut period = Period::new((blocks * block) as usize);
            for _ in 0..random.random_range(1..5 * blocks) {
                let first = random.random_range(0..blocks);
                let taken: Vec<_> =
                    (first..first + 6).filter(|&at| at == first || random.random_bool(0.3)).collect();
                period.add(taken.iter().flat_map(|at| at * block..(at + 1) * block));
            }
            let mut strip = Strip::new(&period, f64::INFINITY, usize::MAX, &mut budget.control()).unwrap();
            for periods in [0, 1, 3, 4, 2, 5] {
                let expected = covers(&period, &mut vec![true; periods * period.options.len()]);
                assert_eq!(
                    strip.count(periods as u64, &mut budget.control()),
                    Ok(expected.into()),
                    "{period:?}"
                );
                with_covers += usize::from(expected > 1);
            }
        }
        assert!(with_covers > 200, "{with_covers}");
    }

    #[test]
    fn counts_gain_words_until_the_memory_is_full() {
        let mut period = Period::new(1);
        let budget = Budget::default();
        (0..1000).for_each(|_| period.add([0].into_iter()));
        let control = &mut budget.control();
        assert_eq!(Strip::new(&period, 10.0, usize::MAX, control).err(), Some(Unbuilt::OverBudget));
        assert_eq!(Strip::new(&period, f64::INFINITY, 100, control).err(), Some(Unbuilt::TooLarge));
        let mut strip = Strip::new(&period, f64::INFINITY, 20_000, control).unwrap();
        assert_eq!((strip.states(), strip.edges()), (1, 1));
        assert_eq!(strip.count(500, control), Ok(BigUint::from(1000_u32).pow(500)));
        assert_eq!(strip.count(20_000, control), Err(Stopped::Memory));
    }
}
