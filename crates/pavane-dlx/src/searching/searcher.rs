//! A search of the whole tree, as a candidate.
//!
//! Its first turn is a short trial, in which most small problems end. After that it keeps to one of each family
//! of symmetric subtrees. Once it has proved long, probes check the choice of those.

use std::sync::Arc;

use num_bigint::BigUint;

use super::pivot::{best_pivot, probe_budget};
use super::runner::{Subtrees, TreeRunner};
use crate::control::Control;
use crate::race::{Candidate, Forecast, Turn};
use crate::reduce::Subproblem;
use crate::reduce::symmetry::{Family, Pivots};
use crate::task::{Alone, Crew, Setup, Task, Term, Visitor};
use crate::tuning::TUNING;
use crate::walk::{Event, Walker, trial_work};
use crate::{Engine, Halt};

pub(super) struct Searcher {
    problem: Subproblem,
    setup: Setup,
    term: Term,
    stage: Stage,
    /// The rough share of the work of each task that the term started with, in the order of `Term::waiting`.
    shares: Vec<f64>,
    /// How many solutions one stands for at most.
    most_weight: u64,
    /// The term's work before it last started again, and that of probes.
    dropped_work: f64,
    probe_work: f64,
    nodes: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Untried,
    /// It runs on the best-rated pivot, and there are others.
    Unprobed,
    Settled,
}

impl Searcher {
    pub(super) fn new(problem: &Subproblem, setup: &Setup) -> Self {
        let term = Term::new(Arc::new(Subtrees(problem.matrix.clone())), BigUint::ZERO, vec![Task::whole()]);
        Self { stage: Stage::Untried, ..Self::resume(problem, setup, term) }
    }

    pub(super) fn resume(problem: &Subproblem, setup: &Setup, term: Term) -> Self {
        let shares = vec![1.0; term.waiting.len()];
        let (problem, setup, stage) = (problem.clone(), *setup, Stage::Settled);
        Self {
            problem,
            setup,
            term,
            stage,
            shares,
            most_weight: 1,
            dropped_work: 0.0,
            probe_work: 0.0,
            nodes: 0,
        }
    }

    pub(super) fn search(
        &mut self,
        time: f64,
        visitor: Option<Visitor>,
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Event, Halt> {
        if self.stage == Stage::Untried {
            let work = trial_work(&self.problem.matrix) as f64;
            let walker = Walker::set_up(&self.problem.matrix, &self.setup, control)?;
            self.term.idle.push(Box::new(TreeRunner::for_trial(walker)));
            let event = Alone(self.setup).run(&mut self.term, work, visitor, control)?;
            if event == Event::Paused {
                self.leave_trial(visitor.is_some(), control)?;
            }
            return Ok(event);
        }
        // Probes wait until the search has had a part of their cost, so that a rival can still spare them.
        let Forecast { spent, left, .. } = self.forecast();
        if self.stage == Stage::Unprobed
            && probe_budget(left).is_some_and(|budget| spent >= TUNING.pivot_delay * budget)
        {
            self.probe_pivots(left, control)?;
        }
        let before = control.budget().nodes();
        let event = crew.run(&mut self.term, time * self.setup.cores as f64, visitor, control);
        self.nodes += control.budget().nodes() - before;
        event
    }

    /// Starts again on the best-rated pivot. With none, a count still does, as one that is known to be large.
    fn leave_trial(&mut self, is_listing: bool, control: &mut Control) -> Result<(), Halt> {
        let Subproblem { matrix, group, .. } = self.problem.clone();
        let pivots = group.as_ref().map(|group| Pivots::new(&matrix, group, control)).transpose()?;
        let rated = pivots.as_ref().map(Pivots::best_first).unwrap_or_default();
        match pivots.zip(rated.first()) {
            Some((pivots, &favourite)) => self.restart(pivots.families(Some(favourite))),
            None if is_listing => {}
            None => self.restart(vec![Family::whole()]),
        }
        self.stage = if rated.len() > 1 { Stage::Unprobed } else { Stage::Settled };
        Ok(())
    }

    /// Starts again on another pivot, if probes prefer one to this, which has so much time left.
    fn probe_pivots(&mut self, time_left: f64, control: &mut Control) -> Result<(), Halt> {
        let Subproblem { matrix, group: Some(group), .. } = self.problem.clone() else { return Ok(()) };
        let pivots = Pivots::new(&matrix, &group, control)?;
        let rated = pivots.best_first();
        let (best, work) = best_pivot(&pivots, &rated, time_left, &self.setup, control)?;
        (self.stage, self.probe_work) = (Stage::Settled, work);
        // A search that is well on its way is not worth dropping.
        if best != rated[0] && self.forecast().spent < TUNING.pivot_delay * time_left {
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
        crew: &mut dyn Crew,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, Halt> {
        Ok(match self.search(time, None, crew, control)? {
            Event::Finished => Turn::Finished(self.term.count()),
            _ => Turn::Paused,
        })
    }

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
        Forecast {
            trust: TUNING.search_trust,
            node_rate: self.nodes as f64 / spent.max(1.0),
            ..Forecast::new(spent, TUNING.search_caution * (running + unbegun) / cores)
        }
    }

    fn describe(&self) -> String {
        match self.most_weight {
            1 => "a search".to_owned(),
            weight => format!("a search of one solution in up to {weight}"),
        }
    }

    fn engine(&self) -> Engine {
        self.term.done.engine.max(Engine::Links)
    }

    fn term(&self) -> Option<&Term> {
        Some(&self.term)
    }
}
