//! A figure with its likely range.

/// A figure that probably lies between `low` and `high`. All three are finite, and never negative: one
/// too large for a float is `f64::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The best guess.
    pub value: f64,
    /// At most `value`.
    pub low: f64,
    /// At least `value`.
    pub high: f64,
}

/// From this relative error up, a mean rests on one or two lucky probes.
const ROUGH: f64 = 0.5;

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

    /// From a mean of probes and its standard error. Most of a mean comes from rare probes, so it is
    /// more often too low than too high, and the range leans upwards.
    pub(super) fn of_probes(mean: f64, error: f64) -> Self {
        let relative = if mean > 0.0 { (error / mean).min(1.0) } else { 0.0 };
        let high = 1.1 * (1.0 + 3.0 * relative) * if relative > ROUGH { 100_f64.powf(relative) } else { 1.0 };
        Self::new(mean, mean / 1.05 * (-2.5 * relative).exp(), mean * high)
    }

    /// Whether the range is so wide that even the order of magnitude is in doubt, upwards above all.
    pub fn is_rough(&self) -> bool {
        self.high / 20.0 > self.value || self.high == f64::MAX
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self::new(self.value + other.value, self.low + other.low, self.high + other.high)
    }

    pub(super) fn times(self, factor: f64) -> Self {
        let scale = |it: f64| if it == f64::MAX { it } else { it * factor };
        Self::new(scale(self.value), scale(self.low), scale(self.high))
    }

    pub(super) fn widened(self, factor: f64) -> Self {
        Self::new(self.value, self.low / factor, self.high * factor)
    }

    pub(super) fn at_least(self, bound: f64) -> Self {
        Self::new(self.value.max(bound), self.low.max(bound), self.high)
    }
}
