//! A search of the whole tree, as a candidate.
//!
//! It starts again up to three times, each while that loses little:
//!
//! 1. After a short trial, in which most small problems end, it keeps to one of each family of symmetric subtrees.
//! 2. Once it has had as long as `bits` would take on one way down the tree, it gives that engine the root.
//! 3. Once it has proved long, probes may find it a better pivot.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::pivot::{best_pivot, probe_budget};
use crate::engines::branching::Branching;
use crate::engines::subtrees::Subtrees;
use crate::engines::walk::trial_work;
use crate::race::{Candidate, Forecast, Status, Turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Event, Executor, Halt, OneThread, Setup, TUNING, Task, Term, Visitor};
use crate::symmetry::{Family, Pivots};

/// Probes of pivots wait until the search has had this share of their cost, and change no search that is further on.
const PIVOT_DELAY: f64 = 0.25;

pub(crate) struct Searcher {
    problem: Subproblem,
    setup: Setup,
    branching: Branching,
    term: Term,
    stage: Stage,
    /// The rough share of the work of each task that the term started with, in the order of `Term::waiting`.
    shares: Vec<f64>,
    bits_at_root: Option<BitsAtRoot>,
    /// How many solutions one stands for at most.
    most_weight: u64,
    /// The term's work before it last started again, and that of probes.
    dropped_work: f64,
    probe_work: f64,
    nodes: u64,
}

/// The hand-over of the whole tree to `bits`, while that is yet to come.
struct BitsAtRoot {
    /// The work after which it is due.
    due: f64,
    /// The flag that tells the runners.
    is_large: Arc<AtomicBool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Untried,
    /// It runs on the best-rated pivot, and there are others.
    Unprobed,
    Settled,
}

impl Searcher {
    pub(crate) fn new(problem: &Subproblem, setup: &Setup, branching: Branching) -> Self {
        let is_large = Arc::new(AtomicBool::new(false));
        let method = Arc::new(Subtrees::untried(problem.matrix.clone(), branching.clone(), is_large.clone()));
        let term = Term::new(method, BigUint::ZERO, vec![Task::whole()]);
        let bits_at_root = branching.bits_due(&problem.matrix, setup).map(|due| BitsAtRoot { due, is_large });
        Self { stage: Stage::Untried, bits_at_root, ..Self::with_term(problem, setup, branching, term) }
    }

    /// A search that has a sum already, and some tasks left.
    pub(crate) fn resume(
        problem: &Subproblem,
        setup: &Setup,
        branching: Branching,
        sum: BigUint,
        tasks: Vec<Task>,
    ) -> Self {
        let method = Subtrees::untried(problem.matrix.clone(), branching.clone(), Arc::new(true.into()));
        Self::with_term(problem, setup, branching, Term::new(Arc::new(method), sum, tasks))
    }

    fn with_term(problem: &Subproblem, setup: &Setup, branching: Branching, term: Term) -> Self {
        let shares = vec![1.0; term.waiting.len()];
        Self {
            problem: problem.clone(),
            setup: *setup,
            branching,
            term,
            stage: Stage::Settled,
            shares,
            bits_at_root: None,
            most_weight: 1,
            dropped_work: 0.0,
            probe_work: 0.0,
            nodes: 0,
        }
    }

    /// A search for one solution, which `links` most often reaches first. So it never starts again for the sake of `bits`.
    pub(super) fn for_one(problem: &Subproblem, setup: &Setup, branching: Branching) -> Self {
        Self { bits_at_root: None, ..Self::new(problem, setup, branching) }
    }

    pub(super) fn search(
        &mut self,
        time: f64,
        visitor: Option<Visitor>,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Event, Halt> {
        if self.stage == Stage::Untried {
            let work = trial_work(&self.problem.matrix) as f64;
            let event = OneThread(self.setup).run(&mut self.term, work, visitor, control)?;
            if event == Event::Paused {
                self.leave_trial(control)?;
            }
            return Ok(event);
        }
        // Probes wait until the search has had a part of their cost, so that a rival can still spare them.
        let Forecast { spent, left, .. } = self.forecast();
        if self.stage == Stage::Unprobed
            && probe_budget(left).is_some_and(|budget| spent >= PIVOT_DELAY * budget)
        {
            self.probe_pivots(left, control)?;
        }
        let time = time.min(self.give_bits_the_root_if_due());
        let before = control.budget().nodes();
        let event = executor.run(&mut self.term, time * self.setup.cores as f64, visitor, control);
        self.nodes += control.budget().nodes() - before;
        // It must not lose the lead on a forecast that is about to be outdated.
        if matches!(event, Ok(Event::Paused)) {
            self.give_bits_the_root_if_due();
        }
        event
    }

    /// Starts again on the best-rated pivot.
    fn leave_trial(&mut self, control: &mut Control) -> Result<(), Halt> {
        let Subproblem { matrix, group, .. } = self.problem.clone();
        let pivots = group.as_ref().map(|group| Pivots::new(&matrix, group, control)).transpose()?;
        let rated = pivots.as_ref().map(Pivots::best_first).unwrap_or_default();
        if let Some((pivots, &favourite)) = pivots.zip(rated.first()) {
            self.restart(pivots.families(Some(favourite)));
        }
        self.stage = if rated.len() > 1 && matches!(self.branching, Branching::Plain) {
            Stage::Unprobed
        } else {
            Stage::Settled
        };
        self.give_bits_the_root_if_due();
        Ok(())
    }

    /// Gives `bits` the root if that is due, and returns the time until it is.
    fn give_bits_the_root_if_due(&mut self) -> f64 {
        let Some(BitsAtRoot { due, is_large }) = &self.bits_at_root else { return f64::INFINITY };
        if self.term.done.work < *due {
            return (due - self.term.done.work) / self.setup.cores as f64;
        }
        is_large.store(true, Relaxed);
        self.bits_at_root = None;
        self.dropped_work = self.term.done.work;
        self.term.restart(self.term.tasks.clone());
        f64::INFINITY
    }

    /// Starts again on another pivot, if probes prefer one to this, which has so much time left.
    fn probe_pivots(&mut self, time_left: f64, control: &mut Control) -> Result<(), Halt> {
        let Subproblem { matrix, group: Some(group), .. } = self.problem.clone() else { return Ok(()) };
        let pivots = Pivots::new(&matrix, &group, control)?;
        let rated = pivots.best_first();
        let (best, work) = best_pivot(&pivots, &rated, time_left, &self.setup, control)?;
        self.stage = Stage::Settled;
        self.probe_work = work;
        // A search that is well on its way is not worth dropping.
        if best != rated[0] && self.forecast().spent < PIVOT_DELAY * time_left {
            self.restart(pivots.families(Some(best)));
        }
        Ok(())
    }

    fn restart(&mut self, families: Vec<Family>) {
        self.shares = families.iter().rev().map(|family| family.share).collect();
        self.most_weight = families.iter().map(|family| family.weight).max().unwrap_or(1);
        self.dropped_work = self.term.done.work;
        self.term.restart(families.into_iter().map(Family::into_task).collect());
    }
}

impl Candidate<BigUint> for Searcher {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, Halt> {
        Ok(match self.search(time, None, executor, control)? {
            Event::Finished => Turn::Answered(self.term.count()),
            _ => Turn::Paused,
        })
    }
}

impl Status for Searcher {
    /// The tasks not begun are taken to be like those that are.
    fn forecast(&self) -> Forecast {
        let term = &self.term;
        let running: f64 = term.paused.iter().map(|runner| runner.work_left()).sum();
        let (unbegun, begun) = self.shares.split_at(term.waiting.len().min(self.shares.len()));
        let unbegun = match unbegun.iter().sum::<f64>() / begun.iter().sum::<f64>() {
            multiple if multiple.is_normal() => multiple * (term.done.work - self.dropped_work + running),
            _ => 0.0,
        };
        let cores = self.setup.cores as f64;
        let spent = term.done.work / cores + self.probe_work;
        let soon = TUNING.soon_with_bits * self.problem.matrix.entry_count() as f64;
        let is_about_to_gain = self.bits_at_root.as_ref().is_some_and(|it| it.due < soon);
        let caution = TUNING.search_caution * if is_about_to_gain { TUNING.share_with_bits } else { 1.0 };
        let runners = term.paused.iter().chain(&term.idle);
        Forecast {
            trust: runners.map(|runner| runner.trust()).fold(TUNING.search_trust, f64::min),
            node_rate: self.nodes as f64 / spent.max(1.0),
            ..Forecast::of_search(spent, caution * (running + unbegun) / cores)
        }
    }

    fn describe(&self) -> String {
        match self.most_weight {
            1 => self.branching.describe().to_owned(),
            weight => format!("{} of one solution in up to {weight}", self.branching.describe()),
        }
    }

    fn engine(&self) -> Engine {
        self.term.done.engine.max(Engine::Links)
    }

    fn term(&self) -> Option<&Term> {
        Some(&self.term)
    }

    fn solutions(&self) -> u64 {
        self.term.done.sum.to_u64().unwrap_or(u64::MAX)
    }
}
