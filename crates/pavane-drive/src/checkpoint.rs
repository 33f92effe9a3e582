//! Counts that can be stopped, or killed, and resumed.

use std::path::Path;
use std::time::Duration;

use pavane_dlx::internal::{
    Budget, Control, Counting, OneThread, Race, Setup, Simplified, Slot, Subproblem, TUNING, Term,
};

use crate::count::RunningCount;
use crate::plan::{Plan, PlannedTerm, State};
use crate::run::Run;
use crate::store::{self, Claim, Document, Kind, Saver, fingerprint, is_fingerprint_of, v1};
use crate::{Driver, Error, Fault, Question, Report};

/// A stored search is given up for a smaller problem only if the work that it has left is this many times what it has
/// done.
const BARELY_BEGUN: f64 = 100.0;

impl Driver<'_> {
    /// Counts the solutions, and keeps its progress in the file `path`, so that the count can be stopped or killed and
    /// then resumed. If the file exists, the count goes on from it, even if the driver's settings have changed.
    ///
    /// The file is saved once the count is planned, then at intervals of `every`, and when a limit stops the count. It
    /// holds the work of the engine that leads. A sweep by inclusion–exclusion has nothing to save until its graph is
    /// built. The file is kept at the end, and a later call then returns its answer at once.
    ///
    /// A file that is damaged, or is for another question, gives [`Error::Stored`] and is left as it is. A save that
    /// fails on the way gives a [warning](Self::warnings), and is tried again when the next is due. Only the save of a
    /// stopped count fails with an error.
    pub fn count_with_checkpoint(
        &self,
        question: impl Into<Question>,
        path: impl AsRef<Path>,
        every: Duration,
    ) -> Result<Report, Error> {
        let question = question.into();
        let path = path.as_ref();
        let run = Run::new(self)?;
        let claim = Claim::new(path)?;
        let fingerprint = fingerprint(&question);
        let saved = store::load(path, |bytes| decode(bytes, &question))?;
        if let Some((plan, state)) = saved.as_ref().filter(|(_, state)| state.tasks.is_empty()) {
            let note = format!("{} holds a finished count; delete it to count again", path.display());
            plan.choices.iter().for_each(|choice| run.tell(choice));
            return Ok(Report { notes: vec![note], ..plan.report(state)? });
        }
        run.watch().saver = Some(Saver::of_count(claim, fingerprint, saved.is_none(), every));
        run.controlled(|control| {
            let (counting, state) = match saved {
                Some((plan, state)) => (resume(plan, &state, &question, &run.setup, control)?, state),
                None => (question.counting(&run.setup, control)?, State::default()),
            };
            RunningCount::new(&run, counting, State { frontier: None, ..state }).finish(control)
        })
    }
}

/// Puts each stored term back in a race. A term's value is the count of its matrix, so any rival may find it.
fn resume(
    plan: Plan,
    state: &State,
    question: &Question,
    setup: &Setup,
    control: &mut Control,
) -> Result<Counting, Error> {
    // A file holds no hints for a sweep, but the question has those of the problems that make up the total.
    let (rest, _) = question.whole.at(&question.subtree, control)?;
    let hinted = rest.with_reductions(setup, control)?;

    let mut slots = Vec::new();
    for (PlannedTerm { matrix, in_total, .. }, term) in plan.terms.iter().zip(plan.resume(state)) {
        if term.is_finished() {
            slots.push(Slot::counted(matrix.clone(), *in_total, term.count()));
            continue;
        }
        let problem = hinted.iter().find(|problem| problem.matrix.is_same_as(matrix)).cloned();
        let problem = problem.unwrap_or_else(|| Subproblem::new(matrix.clone()));
        slots.push(resume_term(&problem, &term, *in_total, state.work, setup, control)?);
    }
    Ok(Counting {
        formulas: plan.formulas,
        slots,
        engine: state.engine,
        choices: plan.choices,
        refutation: None,
    })
}

/// Resumes one term. A search that was stored under a demanded engine has a problem that was never simplified. If it
/// has barely begun, the simplified problem is counted from the start instead.
fn resume_term(
    problem: &Subproblem,
    term: &Term,
    in_total: bool,
    stored_work: f64,
    setup: &Setup,
    control: &mut Control,
) -> Result<Slot, Error> {
    let racing =
        |problem: &Subproblem, race| Slot::racing(problem.matrix.clone(), in_total, race, setup.engine);
    if term.method.recipe().is_none()
        && let Simplified::Smaller(smaller, _) = problem.simplified(setup, control)?
    {
        // A search has no forecast before its first turn. That work is thrown away, so it must not use up a budget of nodes.
        let mut search = Race::resuming(problem, setup, term)?.into_candidates().swap_remove(0);
        search.advance(TUNING.shortest_turn, &mut OneThread(*setup), &mut Budget::default().control())?;
        if search.forecast().left * setup.cores as f64 > BARELY_BEGUN * stored_work {
            return Ok(racing(&smaller, Race::counting(&smaller, setup)));
        }
    }
    Ok(racing(problem, Race::resuming(problem, setup, term)?))
}

fn decode(bytes: &[u8], question: &Question) -> Result<(Plan, State), Fault> {
    let mut document = Document::open(bytes, Kind::Checkpoint)?;
    let plan: v1::Plan = document.record()?;
    if !is_fingerprint_of(&plan.question, question) {
        return Err(Fault::OtherQuestion);
    }
    let plan = plan.decode()?;
    let state = document.last_record::<v1::State>()?.decode(&plan)?;
    Ok((plan, state))
}
