//! Averages. Each is `None` for no figures.

use itertools::Itertools;

pub fn geometric_mean(figures: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logs = figures.into_iter().map(f64::ln).collect_vec();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

/// The upper of two middle figures, so that an infinite neighbour does not spoil it.
pub fn median(figures: impl IntoIterator<Item = f64>) -> Option<f64> {
    let sorted = figures.into_iter().sorted_by(f64::total_cmp).collect_vec();
    sorted.get(sorted.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_cancels_a_loss_of_the_same_factor() {
        assert!((geometric_mean([4.0, 0.25, 27.0]).unwrap() - 3.0).abs() < 1e-12);
        assert_eq!(geometric_mean([]), None);
    }

    #[test]
    fn the_median_ignores_order_and_extremes() {
        assert_eq!(median([f64::INFINITY, 1.0, 9.0, 2.0, 3.0]), Some(3.0));
        assert_eq!(median([2.0, 1.0]), Some(2.0));
        assert_eq!(median([]), None);
    }
}
