//! From a question to a plan.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};
use pavane_dlx::strategy::{self, Method, Reason, Settings, Survey};
use pavane_dlx::sweep::{self, Sweep};
use pavane_dlx::walk::{Subtree, Walker};
use pavane_dlx::{Engine, Matrix};

use super::pivot::best_pivot;
use super::{Formula, Job, Plan, State, SweepTerm, Task, Term};
use crate::run::Watch;
use crate::{Error, Question};
use pavane_dlx::control::{Budget, unlimited};
use pavane_dlx::reduce::Subproblem;
use pavane_dlx::reduce::symmetry::{Group, Pivots};

pub(crate) struct Planner<'a, 'w> {
    settings: Settings,
    watch: &'a mut Watch<'w>,
    terms: Vec<Term>,
    state: State,
    choices: Vec<String>,
    in_total: bool,
}

impl<'a, 'w> Planner<'a, 'w> {
    pub(crate) fn new(settings: Settings, watch: &'a mut Watch<'w>) -> Self {
        Self {
            settings,
            watch,
            terms: Vec::new(),
            state: State::default(),
            choices: Vec::new(),
            in_total: true,
        }
    }

    /// Parts that take a moment are counted here and now, and enter the formulas as constants.
    pub(crate) fn plan(mut self, question: &Question) -> Result<(Plan, State), Error> {
        let (rest, _) = question.whole.at(&question.subtree, &mut Budget::default().control())?;
        let total = self.count(&rest)?;

        self.in_total = false;
        if self.settings.engine == Engine::Sweep {
            // A symmetry joins cells that lie far apart, so these small problems may not suit a sweep.
            self.settings.engine = Engine::Auto;
        }
        let mut classes = None;
        if let Some(group) = question.group() {
            let [up_to_rotation, mut distinct] = self.classes(&rest, group, &total)?;
            if let Some((matrix, group)) = question.mirrored().filter(|_| !total.is_zero()) {
                // Reflections join classes only among the solutions that they keep.
                let narrow = Subproblem { matrix: matrix.clone(), group: Some(group.clone()), ..rest };
                let kept = self.count(&narrow)?;
                let [before, after] = self.classes(&narrow, group, &kept)?;
                distinct = Formula::Difference(Formula::Sum(vec![distinct, after]).into(), before.into());
            }
            classes = Some([up_to_rotation, distinct]);
        }
        self.state.sums = vec![BigUint::zero(); self.terms.len()];
        Ok((Plan { terms: self.terms, total, classes, choices: self.choices }, self.state))
    }

    /// The classes under the rotations and under the whole group. By Burnside's lemma, each is the mean
    /// number of solutions that an element fixes.
    fn classes(
        &mut self,
        problem: &Subproblem,
        group: &Group,
        total: &Formula,
    ) -> Result<[Formula; 2], Error> {
        let mut fixed = Vec::new();
        for (symmetry, size) in group.classes() {
            let count = if total.is_zero() || symmetry.moves_nothing() {
                total.clone()
            } else {
                self.count(&problem.fixed_by(symmetry, &mut Budget::default().control())?)?
            };
            fixed.push((
                symmetry.is_reflection,
                size,
                Formula::Product(vec![Formula::constant(size), count]),
            ));
        }
        Ok([false, true].map(|reflections| {
            let counted = fixed.iter().filter(|(is_reflection, ..)| reflections || !is_reflection);
            let order = counted.clone().map(|(_, size, _)| size).sum();
            Formula::Quotient(Formula::Sum(counted.map(|(.., count)| count.clone()).collect()).into(), order)
        }))
    }

    fn count(&mut self, problem: &Subproblem) -> Result<Formula, Error> {
        if problem.matrix.unreachable_items().next().is_some() {
            return Ok(Formula::constant(0_u8));
        }
        let parts = unlimited(|control| problem.components(control));
        let (mut product, mut large, is_split) = (BigUint::one(), Vec::new(), parts.len() > 1);
        for (part, _) in parts {
            match self.trial(&part.matrix)? {
                Ok(count) if count.is_zero() => return Ok(Formula::Constant(count)),
                Ok(count) => product *= count,
                Err(walker) => large.push((part, walker)),
            }
        }
        if large.is_empty() {
            return Ok(Formula::Constant(product));
        }
        if is_split && large.len() == 1 && product.is_one() && problem.group.is_some() {
            // Nothing is gained by splitting, and the symmetries would be lost.
            let walker = self.walker(&problem.matrix)?;
            return self.term(problem, walker);
        }
        let mut factors = vec![Formula::Constant(product)];
        for (part, walker) in large {
            factors.push(self.term(&part, walker)?);
        }
        Ok(Formula::Product(factors))
    }

    fn walker(&self, matrix: &Matrix) -> Result<Walker, Error> {
        let mut walker = Walker::new(matrix);
        walker.set_engine(self.settings.engine, self.settings.simd)?;
        Ok(walker)
    }

    /// The count, if a search ends sooner than a plan would be made. Otherwise the walker that tried.
    fn trial(&mut self, matrix: &Matrix) -> Result<Result<BigUint, Walker>, Error> {
        self.watch.planning(0.0, self.state.nodes)?;
        let mut walker = self.walker(matrix)?;
        let may_search = self.settings.engine != Engine::Sweep;
        let Some(count) = may_search.then(|| strategy::trial(matrix, &mut walker, u64::MAX)).flatten() else {
            return Ok(Err(walker));
        };
        self.done(walker.engine_used(), walker.tally().nodes);
        Ok(Ok(count.into()))
    }

    fn done(&mut self, engine: Engine, nodes: u64) {
        self.state.nodes += nodes;
        if self.in_total {
            self.state.engine = self.state.engine.max(engine);
        }
    }

    fn term(&mut self, problem: &Subproblem, mut walker: Walker) -> Result<Formula, Error> {
        let (matrix, group, orders) = (problem.matrix.clone(), problem.group.as_deref(), &problem.orders);
        let reducer = group.map(|group| unlimited(|control| Pivots::new(&problem.matrix, group, control)));
        let candidates = reducer.as_ref().map(Pivots::best_first).unwrap_or_default();
        let subtrees =
            |pivot| reducer.as_ref().map_or(vec![(Subtree::default(), 1)], |reducer| reducer.subtrees(pivot));
        let favourite = candidates.first().copied();
        let mut chosen = subtrees(favourite);
        let mut survey = Survey::new(chosen.clone(), 0).hasty();

        let hints = || {
            let mut hints = sweep::Settings::default();
            (hints.orders, hints.find_order) = (orders.clone(), !self.in_total);
            hints.symmetries = group.map(Group::some_reflections).unwrap_or_default();
            hints
        };
        let (watch, nodes) = (&mut *self.watch, self.state.nodes);
        let mut pulse = |share| watch.planning(share, nodes);
        let (method, reason) =
            strategy::choose(&matrix, (&mut survey, &mut walker), &self.settings, hints, &mut pulse)?;
        if let Method::Sweep(sweep) = method {
            return self.sweep_term(matrix, *sweep, reason);
        }

        if let Some(reducer) = reducer.as_ref().filter(|_| candidates.len() > 1) {
            for _ in survey.probes()..3 {
                pulse(0.0)?;
                survey.probe(&mut walker)?;
            }
            let work = survey.work() / self.settings.threads as f64;
            let pivot = best_pivot(reducer, &candidates, &mut walker, work, || Ok(pulse(0.0)?))?;
            if pivot != favourite {
                chosen = subtrees(pivot);
            }
        }
        let saving = chosen.iter().map(|&(_, weight)| weight).max().filter(|&weight| weight > 1);
        let saving = saving.map_or(String::new(), |weight| format!(" of one solution in up to {weight}"));
        self.explain(&matrix, &format!("a search{saving}"), reason);
        let term =
            Term { spare: self.in_total.then_some(walker).into(), ..Term::new(matrix, None, self.in_total) };
        Ok(self.push(term, chosen.into_iter().map(|(subtree, weight)| Job::Search { subtree, weight })))
    }

    fn sweep_term(&mut self, matrix: Arc<Matrix>, sweep: Sweep, reason: Reason) -> Result<Formula, Error> {
        let recipe = sweep.recipe().clone();
        self.done(Engine::Sweep, sweep.nodes());
        if recipe.modulus.is_none() {
            self.explain(&matrix, "a sweep", reason);
            let (simd, nodes) = (self.settings.simd, self.state.nodes);
            return self.watch.sweeping(nodes, |hook| sweep.count(simd, hook)).map(Formula::Constant);
        }
        self.explain(&matrix, &format!("a sweep in {} passes", recipe.passes), reason);
        self.settings.memory = self.settings.memory.saturating_sub(sweep.scratch_bytes());
        let (passes, pass_work) = (0..recipe.passes, sweep.work() / recipe.passes as f64);
        let term =
            Term::new(matrix, Some(SweepTerm { recipe, pass_work, built: sweep.into() }), self.in_total);
        Ok(self.push(term, [Job::Passes(passes)]))
    }

    fn push(&mut self, term: Term, jobs: impl IntoIterator<Item = Job>) -> Formula {
        self.terms.push(term);
        let term = self.terms.len() - 1;
        self.state.tasks.extend(jobs.into_iter().map(|job| Task { term, job }));
        Formula::Term(term)
    }

    fn explain(&mut self, matrix: &Matrix, method: &str, reason: Reason) {
        let what = if self.in_total { "all solutions" } else { "symmetric solutions" };
        let (items, options) = (matrix.item_count(), matrix.option_count());
        self.choices.push(format!("{what} ({items} items, {options} options): {method}, because {reason}"));
    }
}
