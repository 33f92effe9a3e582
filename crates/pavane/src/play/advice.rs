//! The pieces that finish a position: in any way, or so as to cover the most.

use std::ops::ControlFlow;
use std::time::Duration;

use axum::Json;
use pavane_dlx::{Limits, OptionId};
use pavane_solve::{Answer, Error, Goal, Input, Packing};
use serde_json::{Value, json};

use super::failure::{Failure, Reply};
use super::no_answer::{dead_end, undecided};
use super::question::Question;
use super::searches::{FINDING_TIME, driver, within};

/// Less than for any solution, since the best so far serves as an answer.
const PACKING_TIME: Duration = Duration::from_secs(5);

pub async fn hint(question: Question) -> Reply {
    finish(&question, 1).await
}

pub async fn solve(question: Question) -> Reply {
    finish(&question, usize::MAX).await
}

/// It searches for any solution, and then as long again for one that comes apart.
async fn finish(question: &Question, most_pieces: usize) -> Reply {
    let input = Input::from(question.packing.clone());
    let mut solution = match within(FINDING_TIME, move |limits| input.solve(&limits)).await? {
        Some(Answer::Solved(solution)) => solution,
        Some(Answer::Unsolvable(obstacle)) => return dead_end(question, obstacle),
        None => return undecided(),
    };
    if question.packing.may_lock() && !question.packing.is_solved() {
        let packing = question.packing.clone();
        let first = solution.clone();
        // Whatever ends this search, the solution in hand still fits.
        let other = within(FINDING_TIME, move |limits| in_place_of_locked(&packing, &first, limits)).await;
        solution = other.ok().flatten().flatten().unwrap_or(solution);
    }
    found(question, &solution, most_pieces).map(Json)
}

/// A solution that comes apart, if this one does not.
fn in_place_of_locked(
    packing: &Packing,
    first: &[OptionId],
    limits: Limits,
) -> Result<Option<Vec<OptionId>>, Error> {
    let mut other = None;
    let apart = packing.apart()?;
    if apart.verdict(first, &limits)? == Some(false) {
        apart.each(&driver(limits), |solution, _| {
            other = Some(solution);
            ControlFlow::Break(())
        })?;
    }
    Ok(other)
}

/// As `solve`, with the cells that are then `covered`, and a `bound` that no way to finish can beat.
pub async fn best(question: Question) -> Reply {
    let input = Input::from(question.packing.clone());
    let search = move |limits| match input.best(Goal::MostCells, 1, &driver(limits)) {
        Err(Error::Search(pavane_drive::Error::Unproven(unproven))) => Ok(Err(unproven)),
        ranked => ranked.map(Ok),
    };
    let (ranked, bound) = match within(PACKING_TIME, search).await? {
        Some(Ok(ranked)) if ranked.is_empty() => return dead_end(&question, question.packing.obstacle()),
        Some(Ok(ranked)) => (ranked, None),
        Some(Err(unproven)) => (unproven.found, Some(unproven.bound)),
        None => return undecided(),
    };
    let Some((covered, solution)) = ranked.first() else { return undecided() };
    let mut reply = found(&question, solution, usize::MAX)?;
    reply["covered"] = covered.to_i64().into();
    reply["bound"] = (bound.unwrap_or(*covered).to_f64() as i64).into();
    reply["solved"] = question.packing.is_solved().into();
    Ok(Json(reply))
}

/// The pieces to add come in the order of their first cells, which is the easiest to follow on a real board.
fn found(question: &Question, solution: &[OptionId], most_pieces: usize) -> Result<Value, Failure> {
    let solution = question.packing.arrangement(solution)?;
    let mut new = Vec::from_iter(solution.pieces().iter().filter(|piece| !question.pieces().contains(piece)));
    new.sort_by_key(|piece| piece.cells[0]);
    Ok(json!({ "outcome": "found", "add": question.table.placed(new.into_iter().take(most_pieces))? }))
}
