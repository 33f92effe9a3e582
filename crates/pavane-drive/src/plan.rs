//! A count at one moment, as files hold it and as progress is judged: formulas over terms, and the tasks that
//! are left of each.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;
use pavane_dlx::internal::{Counting, Formula, Formulas, Frontier, Method, Race, Slot, Subtrees, Task, Term};
use pavane_dlx::{Count, Engine, Matrix};

use crate::{Counts, Error, Report};

pub(crate) struct Plan {
    pub(crate) terms: Vec<PlannedTerm>,
    pub(crate) formulas: Formulas,
    pub(crate) choices: Vec<String>,
}

/// A problem and a way to count it.
pub(crate) struct PlannedTerm {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) method: Arc<dyn Method>,
    /// Whether it is a factor of the total.
    pub(crate) in_total: bool,
}

/// A task, and the index of the term that it is part of.
#[derive(Clone, Debug)]
pub(crate) struct TermTask {
    pub(crate) term: usize,
    pub(crate) task: Task,
}

/// What is done of a plan, and what is not.
#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    /// By term, the sum of the work done.
    pub(crate) sums: Vec<BigUint>,
    /// The tasks that are left.
    pub(crate) tasks: Vec<TermTask>,
    pub(crate) nodes: u64,
    pub(crate) work: f64,
    /// The most specialised engine that has worked on the total.
    pub(crate) engine: Engine,
    /// A term whose only pass is begun, and how far that has come.
    pub(crate) frontier: Option<(usize, Arc<Frontier>)>,
}

/// A count as a plan and a state. `pick` chooses the term that stands for each race, and each runner lists up to `most`
/// tasks.
///
/// A race with no term to give is written as a search that has not begun. One that is over is written as a finished
/// search.
pub(crate) fn snapshot(
    counting: &Counting,
    pick: fn(&Race<BigUint>) -> Option<&Term>,
    most: usize,
) -> (Plan, State) {
    let mut terms = Vec::new();
    let mut state = State { engine: counting.engine, ..State::default() };
    for (index, slot @ Slot { matrix, in_total, .. }) in counting.slots.iter().enumerate() {
        let search = || Arc::new(Subtrees::new(matrix.clone())) as Arc<dyn Method>;
        let (method, sum, tasks) = match (slot.count(), slot.race().and_then(pick)) {
            (Some(count), _) => (search(), count.clone(), Vec::new()),
            (None, None) => (search(), BigUint::ZERO, vec![Task::whole()]),
            (None, Some(term)) => {
                state.engine = if *in_total { state.engine.max(term.done.engine) } else { state.engine };
                (term.method.clone(), term.done.sum.clone(), term.remaining(most))
            }
        };
        terms.push(PlannedTerm { matrix: matrix.clone(), method, in_total: *in_total });
        state.sums.push(sum);
        state.tasks.extend(tasks.into_iter().map(|task| TermTask { term: index, task }));
    }
    (Plan { terms, formulas: counting.formulas.clone(), choices: counting.choices.clone() }, state)
}

impl State {
    /// The tasks of each term.
    pub(crate) fn tasks_by_term(&self) -> Vec<Vec<Task>> {
        let mut tasks = vec![Vec::new(); self.sums.len()];
        self.tasks.iter().for_each(|TermTask { term, task }| tasks[*term].push(task.clone()));
        tasks
    }

    /// Replaces the sum and the tasks of one term.
    pub(crate) fn update(&mut self, term: usize, sum: BigUint, tasks: Vec<Task>) {
        self.sums[term] = sum;
        self.tasks.retain(|task| task.term != term);
        self.tasks.splice(..0, tasks.into_iter().map(|task| TermTask { term, task }));
    }
}

impl Plan {
    /// Each term, ready to go on from a state.
    pub(crate) fn resume(&self, state: &State) -> impl Iterator<Item = Term> {
        let parts = self.terms.iter().zip(&state.sums).zip(state.tasks_by_term());
        parts.enumerate().map(|(index, ((term, sum), tasks))| Term {
            frontier: state.frontier.clone().filter(|&(term, _)| term == index).map(|(_, frontier)| frontier),
            ..Term::new(term.method.clone(), sum.clone(), tasks)
        })
    }

    /// The answer, from a state in which no task is left.
    pub(crate) fn report(&self, state: &State) -> Result<Report, Error> {
        let values = self.reduced(&state.sums);
        let count = |formula: &Formula| formula.value(&values).map(Count::from).ok_or(Error::Inconsistent);
        let Formulas { total, up_to_rotation, distinct } = &self.formulas;
        Ok(Report {
            counts: Counts {
                total: count(total)?,
                up_to_rotation: up_to_rotation.as_ref().map(count).transpose()?,
                distinct: distinct.as_ref().map(count).transpose()?,
            },
            engine: state.engine.max(Engine::Links),
            nodes: state.nodes,
            choices: self.choices.clone(),
            ..Report::default()
        })
    }

    /// The sums, each within its sweep's modulus.
    pub(crate) fn reduced(&self, sums: &[BigUint]) -> Vec<BigUint> {
        self.terms.iter().zip(sums).map(|(term, sum)| term.method.count(sum)).collect()
    }

    /// A lower bound on the total, unless nothing is known.
    pub(crate) fn at_least(&self, sums: &[BigUint]) -> Option<Count> {
        let bounds: Vec<_> =
            self.terms.iter().zip(sums).map(|(term, sum)| term.method.at_least(sum)).collect();
        self.formulas.total.value(&bounds).filter(|total| !total.is_zero()).map(Count::from)
    }
}
