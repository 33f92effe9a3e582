//! A figure with its likely range.

use pavane_dlx::internal::{Findings, Guess};

/// A mean of probes with a larger error rests on a few lucky ones, and has no upper end.
const MOST_PROBE_ERROR: f64 = 0.3;
/// A mean of fewer probes has no upper end, since its error is not known.
const LEAST_ESTIMATE_PROBES: u64 = 20;
/// By Markov's inequality, a mean of probes is over 20 times too high at most once in 20 times.
const LUCKY_PROBES: f64 = 20.0;
/// A range reaches so many standard errors below a mean of probes.
const ERRORS_BELOW: f64 = 2.5;
/// A range reaches so many standard errors above a mean. Most of a mean comes from rare probes, so it is more often too
/// low than too high.
const ERRORS_ABOVE: f64 = 4.0;
/// A range is widened by this factor both ways.
const PROBE_DOUBT: f64 = 1.05;
/// A range is rough if its upper end is over this many times its value.
const ROUGH_FACTOR: f64 = 20.0;

/// An estimated number, which lies between `low` and `high` nine times in ten.
///
/// All three fields are finite and never negative. A number too large for a float is `f64::MAX`, and so is the `high`
/// of a range that has no upper end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The best guess.
    pub value: f64,
    /// The lower end of the range, which is at most `value`.
    pub low: f64,
    /// The upper end of the range, which is at least `value`.
    pub high: f64,
}

impl Interval {
    /// Only infinities make a figure that is no number, so such a one counts as huge.
    pub(super) fn new(value: f64, low: f64, high: f64) -> Self {
        let [value, low, high] =
            [value, low, high].map(|it| if it.is_nan() { f64::MAX } else { it.abs().min(f64::MAX) });
        Self { value, low: low.min(value), high: high.max(value) }
    }

    pub(super) fn exactly(value: f64) -> Self {
        Self::new(value, value, value)
    }

    /// From one figure of a survey. Where a few probes make up the mean, others that were not made may outweigh
    /// them by any amount.
    pub(super) fn of_probes(findings: &Findings, figure: fn(Guess) -> f64) -> Self {
        let mean = figure(findings.mean);
        let error = if mean > 0.0 { (figure(findings.error) / mean).min(1.0) } else { 1.0 };
        let is_open =
            findings.is_too_low || findings.effort.probes < LEAST_ESTIMATE_PROBES || error > MOST_PROBE_ERROR;
        if is_open {
            return Self::new(mean, mean / LUCKY_PROBES, f64::MAX);
        }
        let low = mean * (-ERRORS_BELOW * error).exp();
        let high = mean * (ERRORS_ABOVE * error).exp();
        Self::new(mean, low, high).widened(PROBE_DOUBT)
    }

    /// Whether the range is so wide that the true number may be many times `value`.
    pub fn is_rough(&self) -> bool {
        self.high / ROUGH_FACTOR > self.value || self.high == f64::MAX
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self::new(self.value + other.value, self.low + other.low, self.high + other.high)
    }

    pub(super) fn times(self, factor: f64) -> Self {
        let scale = |it: f64| if it == f64::MAX { it } else { it * factor };
        Self::new(scale(self.value), scale(self.low), scale(self.high))
    }

    pub(super) fn widened(self, factor: f64) -> Self {
        Self { low: self.times(1.0 / factor).low, high: self.times(factor).high, ..self }
    }

    /// What is left of a cost after some is spent. One that has been passed says nothing of what is to come.
    pub(super) fn less(self, spent: f64) -> Self {
        match self.value > spent {
            true => Self::new(self.value - spent, (self.low - spent).max(0.0), self.high - spent),
            false => Self::new(spent, 0.0, f64::MAX),
        }
    }

    /// The lesser of two figures.
    pub(super) fn or_sooner(self, other: Self) -> Self {
        Self::new(self.value.min(other.value), self.low.min(other.low), self.high.min(other.high))
    }

    /// This figure, or perhaps the other.
    pub(super) fn or_else(self, other: Self) -> Self {
        Self::new(self.value, self.low.min(other.low), self.high.max(other.high))
    }

    pub(super) fn at_least(self, bound: f64) -> Self {
        Self::new(self.value.max(bound), self.low.max(bound), self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(error: f64, probes: u64, is_too_low: bool) -> Interval {
        let mut findings = Findings { is_too_low, ..Findings::default() };
        findings.mean.work = 100.0;
        findings.error.work = error;
        findings.effort.probes = probes;
        Interval::of_probes(&findings, |guess| guess.work)
    }

    /// Where each probe is slow, the few that there is time for may all die early, and so agree.
    #[test]
    fn only_many_whole_probes_that_agree_give_an_upper_end() {
        assert!((110.0..200.0).contains(&of(5.0, 1000, false).high));
        for open in [of(5.0, 3, false), of(50.0, 1000, false), of(5.0, 1000, true)] {
            assert!(open.high == f64::MAX && open.is_rough(), "{open:?}");
        }
    }

    #[test]
    fn a_cost_that_has_been_passed_has_no_upper_end() {
        assert_eq!(Interval::new(10.0, 5.0, 20.0).less(8.0), Interval::new(2.0, 0.0, 12.0));
        assert_eq!(Interval::new(10.0, 5.0, 20.0).less(12.0).widened(2.0).times(1e-9).high, f64::MAX);
    }
}
