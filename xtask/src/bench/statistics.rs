//! Averages. Each is `None` for no figures.

use itertools::Itertools;

pub fn geometric_mean(figures: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logs = figures.into_iter().map(f64::ln).collect_vec();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_cancels_a_loss_of_the_same_factor() {
        assert!((geometric_mean([4.0, 0.25, 27.0]).unwrap() - 3.0).abs() < 1e-12);
        assert_eq!(geometric_mean([]), None);
    }
}
