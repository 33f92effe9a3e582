//! The choice of the item that breaks the symmetry, which can change a search's length threefold.

use pavane_dlx::strategy::Survey;
use pavane_dlx::walk::Walker;

use crate::Error;
use pavane_dlx::reduce::symmetry::Pivots;

/// The share of the search that may go on probing the candidates.
const SHARE: f64 = 0.03;
const MOST_WORK: f64 = 2e9;
const MOST_CANDIDATES: usize = 6;
/// With less work than this for each, probes tell candidates apart worse than their ranking does.
const LEAST_WORK: f64 = 1e8;
/// The first candidate is taken to be this much cheaper than its probes say, so that luck seldom ousts it.
const FAVOUR: f64 = 0.75;

/// The best of the ranked candidates, for a search of about `work` with the first. Each round of probes
/// drops the worse half.
pub(super) fn best_pivot(
    reducer: &Pivots,
    candidates: &[usize],
    walker: &mut Walker,
    work: f64,
    mut pulse: impl FnMut() -> Result<(), Error>,
) -> Result<Option<usize>, Error> {
    let budget = (SHARE * work).min(MOST_WORK);
    let affordable = ((budget / LEAST_WORK / 2.0) as usize).clamp(1, MOST_CANDIDATES);
    if affordable == 1 {
        return Ok(candidates.first().copied());
    }
    let survey = |&pivot: &usize| (pivot, Survey::new(reducer.subtrees(Some(pivot)), pivot as u64).hasty());
    let mut field: Vec<_> = candidates.iter().take(affordable).map(survey).collect();
    let rounds = f64::from(field.len().next_power_of_two().ilog2());
    while field.len() > 1 {
        let share = (budget / rounds) as u64 / field.len() as u64;
        for (_, survey) in &mut field {
            let until = survey.spent() + share;
            while survey.spent() < until || !survey.is_complete() {
                pulse()?;
                survey.probe(walker)?;
            }
        }
        let cost = |(pivot, survey): &(usize, Survey)| {
            survey.mean().work * if *pivot == candidates[0] { FAVOUR } else { 1.0 }
        };
        field.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        field.truncate(field.len().div_ceil(2));
    }
    Ok(field.first().map(|&(pivot, _)| pivot))
}
