//! What a candidate has cost, and what it expects to.

use crate::run::{HORIZON, TUNING};

/// What a forecast rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// A model of all the work that is left, as a sweep has.
    Model,
    /// The part of a tree that a search has seen.
    Sample,
    /// Nothing. The candidate may end at any moment or never, and `left` is only its claim on the time.
    Guess,
}

/// A candidate's costs. *Time* is work by the clock: that of tasks is divided by the cores that share them.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The time that it has had.
    pub spent: f64,
    /// The time that it expects to need still. It may be infinite.
    pub left: f64,
    /// What that rests on.
    pub basis: Basis,
    /// From 0 to 1, how far such forecasts have been found to hold. See [`Self::priority`].
    pub trust: f64,
    /// The least time that its next turn will take.
    pub least_turn: f64,
    /// The nodes that it expects to visit in a unit of time.
    pub node_rate: f64,
    /// Whether it is building tables, and runs no tasks.
    pub is_building: bool,
    /// Whether it rests on growth that is yet to be seen, so that it may be too low by any amount.
    pub is_open_ended: bool,
    /// Whether it expects to outgrow its memory.
    pub lacks_memory: bool,
}

impl Forecast {
    /// A forecast that is taken at its word.
    pub(crate) fn new(spent: f64, left: f64) -> Self {
        Self {
            spent,
            left,
            basis: Basis::Model,
            trust: 1.0,
            least_turn: TUNING.shortest_turn,
            node_rate: 0.0,
            is_building: false,
            is_open_ended: false,
            lacks_memory: false,
        }
    }

    /// The forecast of a search, from the part of its tree that it has seen.
    pub(crate) fn of_search(spent: f64, left: f64) -> Self {
        Self { basis: Basis::Sample, trust: TUNING.search_trust, ..Self::new(spent, left) }
    }

    /// The guess that it will need as long again as it has had.
    pub(crate) fn guess(spent: f64) -> Self {
        Self { basis: Basis::Guess, ..Self::new(spent, spent) }
    }

    pub(crate) fn expecting(self, left: f64) -> Self {
        Self { left, ..self }
    }

    /// Whether it is only a guess.
    pub fn is_guess(&self) -> bool {
        self.basis == Basis::Guess
    }

    /// The time left, if things go well. The least goes first. A forecast of many times what has been spent rests on little, so
    /// only the power `trust` of that multiple counts. Beyond the horizon, no forecast is better than another.
    pub fn priority(&self) -> f64 {
        let seen = self.spent.max(TUNING.shortest_turn);
        let left = self.left.min(HORIZON);
        if left <= seen { left } else { seen * libm::pow(left / seen, self.trust) }
    }
}
