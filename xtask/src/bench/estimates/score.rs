//! How well ranges held the truth.

use crate::bench::statistics::median;

/// An estimate of one quantity, and what the count then found.
#[derive(Clone, Copy)]
pub struct Trial {
    pub low: f64,
    pub high: f64,
    pub truth: f64,
}

impl Trial {
    pub fn held(&self) -> bool {
        (self.low..=self.high).contains(&self.truth)
    }

    pub fn is_open(&self) -> bool {
        self.high == f64::MAX
    }

    /// The factor between the ends. It is infinite for a range that is open, or that reaches down to 0.
    pub fn width(&self) -> f64 {
        match (self.is_open(), self.low == self.high) {
            (true, _) => f64::INFINITY,
            (false, true) => 1.0,
            (false, false) => self.high / self.low,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Score {
    pub held: usize,
    pub open: usize,
    /// Open ranges take part, so that giving up does not look like precision.
    pub median_width: Option<f64>,
}

impl Score {
    pub fn of(trials: &[Trial]) -> Self {
        Self {
            held: trials.iter().filter(|trial| trial.held()).count(),
            open: trials.iter().filter(|trial| trial.is_open()).count(),
            median_width: median(trials.iter().map(Trial::width)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(trials: &[(f64, f64, f64)]) -> Score {
        let trials: Vec<_> = trials.iter().map(|&(low, high, truth)| Trial { low, high, truth }).collect();
        Score::of(&trials)
    }

    #[test]
    fn a_range_holds_its_ends_and_nothing_beyond() {
        let trials =
            [(2.0, 4.0, 2.0), (2.0, 8.0, 8.0), (1.0, 6.0, 7.0), (2.0, f64::MAX, 1.0), (0.0, 0.0, 0.0)];
        assert_eq!(score(&trials), Score { held: 3, open: 1, median_width: Some(4.0) });
    }

    #[test]
    fn ranges_that_say_nothing_are_infinitely_wide() {
        let trials = [(1e300, f64::MAX, 1e301), (0.0, 5.0, 1.0), (1.0, 2.0, 1.0)];
        assert_eq!(score(&trials), Score { held: 3, open: 1, median_width: Some(f64::INFINITY) });
    }
}
