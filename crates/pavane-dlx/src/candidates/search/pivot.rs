//! The choice of the item that breaks the symmetry, which can change a search's length threefold.

use crate::engines::subtrees::Survey;
use crate::engines::walk::{Depth, Tree, Walker};
use crate::run::{Control, Halt, Setup, TUNING};
use crate::symmetry::Pivots;

/// The most work that may go on probing pivots.
const MOST_PIVOT_WORK: f64 = 2e9;
/// So many pivots are probed at most.
const PROBED_PIVOTS: usize = 6;

/// What probes may cost for a search of this length, if that is enough to tell two pivots apart.
pub(super) fn probe_budget(time: f64) -> Option<f64> {
    let budget = (TUNING.pivot_probe_share * time).min(MOST_PIVOT_WORK);
    (budget >= 2.0 * TUNING.least_pivot_work).then_some(budget)
}

/// The best of the rated pivots, for a search that would take `time` with the first, and the work of finding it.
/// Each round of probes drops the worse half.
pub(super) fn best_pivot(
    pivots: &Pivots,
    rated: &[usize],
    time: f64,
    setup: &Setup,
    control: &mut Control,
) -> Result<(usize, f64), Halt> {
    let budget = probe_budget(time).unwrap_or(0.0);
    let affordable = ((budget / TUNING.least_pivot_work) as usize).clamp(1, PROBED_PIVOTS);
    let survey = |&pivot: &usize| {
        let subtrees =
            pivots.families(Some(pivot)).into_iter().map(|family| (family.subtree, family.weight as f64));
        (pivot, Survey::new(subtrees, pivot as u64, Depth::Quick))
    };
    let mut surveys: Vec<_> = rated.iter().take(affordable).map(survey).collect();
    let mut walker = Walker::set_up(pivots.matrix(), setup, control)?;
    let rounds = f64::from(surveys.len().next_power_of_two().ilog2());
    while surveys.len() > 1 {
        let share = (budget / rounds) as u64 / surveys.len() as u64;
        for (_, survey) in &mut surveys {
            let until = survey.effort().work + share;
            while survey.effort().work < until || !survey.effort().is_complete {
                survey.probe(&mut walker, control)?;
            }
        }
        let cost = |(pivot, survey): &(usize, Survey)| {
            survey.findings().mean.work
                * if *pivot == rated[0] { TUNING.favourite_pivot_discount } else { 1.0 }
        };
        surveys.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        surveys.truncate(surveys.len().div_ceil(2));
    }
    Ok((surveys[0].0, walker.tally().work as f64))
}
