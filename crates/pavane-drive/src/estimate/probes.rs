//! Probing every term of a plan on all threads, until a given time.

use std::time::{Duration, Instant};

use pavane_dlx::Limits;
use pavane_dlx::strategy::{Settings, Survey};
use pavane_dlx::walk::{Guess, Subtree};

use super::{Interval, on_cores};
use crate::Error;
use crate::plan::{Job, Plan, Task};

/// A term outside the total has this much of the time of one in it.
const MINOR_SHARE: f64 = 0.03;
/// Too few probes nearly always give too low a figure. So a slow or busy machine goes on past its time, by
/// up to `OVERTIME`, until each thread has done this much work.
const LEAST_WORK: f64 = 4e8;
const OVERTIME: Duration = Duration::from_secs(2);

/// What a search of one term would come to.
#[derive(Clone, Copy, Default)]
pub(super) struct Findings {
    pub(super) solutions: Interval,
    pub(super) nodes: Interval,
    pub(super) work: Interval,
}

/// A term without subtrees is swept. It is probed as a whole, for the number of its solutions.
pub(super) fn probe(
    plan: &Plan,
    tasks: &[Task],
    settings: &Settings,
    until: Instant,
    limits: &Limits,
) -> Result<Vec<Findings>, Error> {
    let mut subtrees = vec![Vec::new(); plan.terms.len()];
    for task in tasks {
        if let Job::Search { subtree, weight } = &task.job {
            subtrees[task.term].push((subtree.clone(), *weight));
        }
    }
    let survey = |seed| survey(plan, &subtrees, seed, settings, until, limits);
    let surveys: Vec<_> = std::thread::scope(|scope| {
        // Threads that cannot be started only make for fewer probes.
        let spawn = |seed| std::thread::Builder::new().spawn_scoped(scope, move || survey(seed)).ok();
        let others: Vec<_> = (1..on_cores(settings.threads) as u64).filter_map(spawn).collect();
        let own = survey(0);
        let others = others.into_iter().map(|thread| thread.join().unwrap_or(Err(Error::Inconsistent)));
        others.chain([own]).collect::<Result<_, _>>()
    })?;

    let findings = |term: usize| {
        let (mut mean, mut variance, share) =
            (Guess::default(), Guess::default(), 1.0 / surveys.len() as f64);
        for survey in surveys.iter().map(|surveys| &surveys[term]) {
            // Subtrees that the time did not reach are taken to be like the others.
            let scale = share * (subtrees[term].len() as f64 / survey.probes() as f64).max(1.0);
            mean.add(scale, survey.mean());
            variance.add(scale * scale, survey.error().map(|error| error * error));
        }
        let error = variance.map(f64::sqrt);
        let [nodes, work] = [(mean.nodes, error.nodes), (mean.work, error.work)]
            .map(|(mean, error)| Interval::of_probes(mean, error));
        let solutions = Interval::of_probes(mean.solutions, error.solutions);
        if mean.solutions != 0.0 {
            return (solutions, nodes, work);
        }
        // Had there been many more solutions than this, a probe would probably have met one.
        let probed: u64 = surveys.iter().map(|surveys| surveys[term].spent()).sum();
        let weight = subtrees[term].iter().map(|&(_, weight)| weight).max().unwrap_or(1);
        (Interval::new(0.0, 0.0, 30.0 * weight as f64 * (work.high / probed as f64).max(1.0)), nodes, work)
    };
    let findings = (0..plan.terms.len()).map(findings).zip(&subtrees);
    let findings = findings.map(|((solutions, nodes, work), subtrees)| match subtrees.is_empty() {
        true => Findings { solutions, ..Findings::default() },
        false => Findings { solutions, nodes, work },
    });
    Ok(findings.collect())
}

/// One thread's survey of each term.
fn survey(
    plan: &Plan,
    subtrees: &[Vec<(Subtree, u64)>],
    seed: u64,
    settings: &Settings,
    until: Instant,
    limits: &Limits,
) -> Result<Vec<Survey>, Error> {
    let share = |in_total| if in_total { 1.0 } else { MINOR_SHARE };
    let mut shares_left: f64 = plan.terms.iter().map(|term| share(term.in_total)).sum();
    let (mut surveys, shares) = (Vec::new(), shares_left);
    for (term, subtrees) in plan.terms.iter().zip(subtrees) {
        let whole = subtrees.is_empty().then(|| (Subtree::default(), 1));
        let (mut survey, mut walker) =
            (Survey::new(subtrees.iter().cloned().chain(whole), seed), term.prober(settings)?);
        let (now, share) = (Instant::now(), share(term.in_total));
        let end = now + until.saturating_duration_since(now).mul_f64(share / shares_left.max(share));
        shares_left -= share;
        let (least, last) = ((LEAST_WORK * share / shares) as u64, end + OVERTIME.mul_f64(share / shares));
        while survey.probes() == 0 || Instant::now() < if survey.spent() < least { last } else { end } {
            limits.check(0)?;
            survey.probe(&mut walker)?;
        }
        surveys.push(survey);
    }
    Ok(surveys)
}
