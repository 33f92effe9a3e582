//! From a problem to a search that its symmetries have shortened, a turn at a time.

use num_bigint::BigUint;

use crate::candidates::search::Searcher;
use crate::engines::branching::Branching;
use crate::engines::subtrees::Survey;
use crate::engines::walk::{Depth, Tree};
use crate::race::{Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Halt, Setup, TUNING, Task};
use crate::symmetry::label::{Allowance, Graph};
use crate::symmetry::{Group, OrbitFrontier, Pivots};

/// Whether to open more nodes is asked again once the frontier's work has grown by this factor.
const REVIEW_GROWTH: f64 = 1.3;
/// A review probes so many of the frontier's nodes.
const REVIEWED_NODES: usize = 32;
/// A review takes this share of the work since the last one.
const REVIEW_SHARE: f64 = 0.1;
/// A review has at least so many probes.
const LEAST_REVIEW_PROBES: u64 = 4;

pub(super) struct Reduction {
    problem: Subproblem,
    setup: Setup,
    branching: Branching,
    costs: Vec<i64>,
    /// Whether it has found a symmetry that was not known.
    pub has_symmetry: bool,
    /// How many symmetries there are, once it has found them all.
    pub symmetries: Option<BigUint>,
    opening: Option<Box<Opening>>,
    /// The work of all but the frontier.
    work: f64,
}

struct Opening {
    frontier: OrbitFrontier,
    prober: Box<dyn Tree>,
    last_review: Review,
}

/// How far the frontier had come when it was last asked whether to go on.
#[derive(Clone, Copy, Default)]
struct Review {
    work: f64,
    branches: u64,
    spared: u64,
}

impl Reduction {
    pub(super) fn new(problem: &Subproblem, setup: &Setup, branching: Branching, costs: Vec<i64>) -> Self {
        Self {
            problem: problem.clone(),
            setup: *setup,
            branching,
            costs,
            has_symmetry: false,
            symmetries: None,
            opening: None,
            work: 0.0,
        }
    }

    pub(super) fn spent(&self) -> f64 {
        self.work + self.opening.as_ref().map_or(0.0, |opening| opening.frontier.work())
    }

    /// What it takes to see that a problem has no symmetry.
    pub(super) fn least_work(&self) -> f64 {
        TUNING.first_look_work * self.problem.matrix.entry_count() as f64
    }

    /// Whether the problem came with no group, and is not made of the solutions that a symmetry fixes.
    pub(super) fn knows_no_symmetry(&self) -> bool {
        self.problem.group.is_none() && !self.problem.is_folded
    }

    pub(super) fn has_large_group(&self) -> bool {
        self.symmetries.as_ref().is_some_and(|symmetries| *symmetries > TUNING.small_group.into())
    }

    pub(super) fn advance(&mut self, time: f64, control: &mut Control) -> Result<Turn<Searcher>, Halt> {
        let Some(mut opening) = self.opening.take() else { return self.look(time, control) };
        let last_work = opening.frontier.work() + time;
        while opening.frontier.work() < last_work {
            // Work that is cut short is done again, so the allowance must grow.
            let allowed = (self.work + opening.frontier.work()).max(TUNING.least_opening_work);
            let can_go_on = opening.frontier.open(allowed, allowed, self.setup.memory, control)?;
            if !can_go_on || !self.pays(&mut opening, control)? {
                return Ok(Turn::Answered(self.search_below(opening.frontier)));
            }
        }
        self.opening = Some(opening);
        Ok(Turn::Paused)
    }

    /// The search of what a frontier leaves.
    fn search_below(&mut self, frontier: OrbitFrontier) -> Searcher {
        self.work += frontier.work();
        let tasks = frontier.into_tasks();
        let has_weight = |task: &Task| matches!(task, Task::Search { weight, .. } if *weight > BigUint::ZERO);
        debug_assert!(tasks.iter().all(has_weight));
        Searcher::resume(&self.problem, &self.setup, self.branching.clone(), BigUint::ZERO, tasks)
    }

    /// Searches for the symmetries from the start, for at least as long as in all earlier tries.
    fn look(&mut self, time: f64, control: &mut Control) -> Result<Turn<Searcher>, Halt> {
        let matrix = &self.problem.matrix;
        let allowance =
            Allowance { work: time.max(self.work).max(self.least_work()), memory: self.setup.memory };
        let labelling = Graph::new(matrix, &self.costs, None, control)?.symmetries(allowance, control)?;
        self.work += labelling.work + TUNING.form_work * matrix.entry_count() as f64;
        let known = self.problem.listed_symmetries();
        // Each generator at least doubles the group.
        self.has_symmetry = labelling.generators.len() > known.ilog2() as usize;
        let Some(symmetries) = labelling.symmetries.clone() else {
            return Ok(if labelling.work < allowance.work {
                Turn::Withdrawn(Withdrawal::Memory)
            } else {
                Turn::Paused
            });
        };
        self.has_symmetry = symmetries > known.into();
        if !self.has_symmetry {
            return Ok(Turn::Withdrawn(Withdrawal::DoesNotApply("it found no more symmetries")));
        }
        self.symmetries = Some(symmetries.clone());
        if !self.has_large_group() {
            let group = Group::checked(matrix, labelling, control)?;
            let families = Pivots::new(matrix, &group, control)?.best_families();
            // Pivots choose their item with more care, if they can use the whole group.
            if families.iter().any(|family| symmetries == family.weight.into()) {
                let problem = Subproblem { group: Some(group.into()), ..self.problem.clone() };
                return Ok(Turn::Answered(Searcher::new(&problem, &self.setup, self.branching.clone())));
            }
        }
        let frontier = OrbitFrontier::new(matrix, self.costs.clone(), control)?;
        let prober = self.branching.tree(matrix, &self.setup, control)?;
        self.opening = Some(Opening { frontier, prober, last_review: Review::default() }.into());
        Ok(Turn::Paused)
    }

    /// Whether to open more nodes. Now and then probes say how long the search of the frontier would be. Opening may
    /// take a share of that, which is large while it spares many branches.
    fn pays(&mut self, opening: &mut Opening, control: &mut Control) -> Result<bool, Halt> {
        let Review { work, branches, spared } = opening.last_review;
        let Opening { frontier, prober, .. } = &mut *opening;
        if frontier.work() < (REVIEW_GROWTH * work).max(TUNING.least_opening_work) {
            return Ok(true);
        }
        let subtrees = frontier.subtrees();
        let sample = subtrees.iter().step_by(subtrees.len().div_ceil(REVIEWED_NODES).max(1));
        let scale = subtrees.len() as f64 / sample.len().max(1) as f64;
        let seed = frontier.branches;
        let mut survey = Survey::new(sample.map(|&subtree| (subtree.clone(), 1.0)), seed, Depth::Quick);
        let allowance = REVIEW_SHARE * (frontier.work() - work);
        while !subtrees.is_empty()
            && (survey.effort().probes < LEAST_REVIEW_PROBES || (survey.effort().work as f64) < allowance)
        {
            survey.probe(&mut **prober, control)?;
        }
        self.work += survey.effort().work as f64;
        let search = scale * survey.findings().mean.work / self.setup.cores as f64;
        let is_sparing =
            (frontier.spared - spared) as f64 > TUNING.sparing_share * (frontier.branches - branches) as f64;
        let share = if is_sparing { TUNING.sparing_opening } else { TUNING.plain_opening };
        let opened = frontier.work();
        opening.last_review = Review { work: opened, branches: frontier.branches, spared: frontier.spared };
        Ok(opened < share * search)
    }
}
