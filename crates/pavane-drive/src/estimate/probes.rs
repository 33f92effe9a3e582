//! Probing on all cores, until a given time.

use std::time::Instant;

use pavane_dlx::internal::{Effort, Findings, Halt, Method, Task};

use crate::Error;
use crate::run::Run;

/// The mean of one survey on each core.
pub(super) fn survey(
    method: &dyn Method,
    tasks: &[Task],
    until: Instant,
    run: &Run,
) -> Result<Findings, Error> {
    let survey = |seed| {
        let control = &mut run.budget.control();
        let mut wants_more = |effort: &Effort| effort.probes == 0 || Instant::now() < until;
        method.prober(&run.setup, control)?.survey(tasks, seed, &mut wants_more, control)
    };
    let surveys: Vec<Findings> = std::thread::scope(|scope| {
        // Threads that cannot be started only make for fewer probes.
        let spawn = |seed| std::thread::Builder::new().spawn_scoped(scope, move || survey(seed)).ok();
        let others: Vec<_> = (1..run.setup.cores as u64).filter_map(spawn).collect();
        let own = survey(0);
        let others = others.into_iter().map(|thread| thread.join().unwrap_or(Err(Halt::Inconsistent)));
        others.chain([own]).collect::<Result<_, _>>()
    })?;

    let mut all = Findings::default();
    let share = 1.0 / surveys.len() as f64;
    for findings in surveys {
        all.mean.add(share, findings.mean);
        all.error.add(share * share, findings.error.map(|error| error * error));
        all.is_too_low |= findings.is_too_low;
        all.effort.probes += findings.effort.probes;
    }
    Ok(Findings { error: all.error.map(f64::sqrt), ..all })
}
