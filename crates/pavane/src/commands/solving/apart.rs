//! `pavane solve --apart`.

use std::io::{IsTerminal, stdout};
use std::ops::ControlFlow;

use anyhow::Result;
use pavane_dlx::OptionId;
use pavane_solve::{Apart, Input, Packing, Uniqueness};

use super::gallery::Gallery;
use super::no_solution;
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

/// Prints up to `limit` solutions that come apart, with their moves.
pub fn list(
    apart: &Apart,
    input: &Input,
    limit: u64,
    gallery: &mut Gallery,
    search: &SearchArgs,
) -> Result<Outcome> {
    let mut shown = Ok(());
    apart.each(&search.driver()?, |solution, building| {
        shown = gallery.show_building(&solution, building);
        if shown.is_ok() && gallery.shown < limit {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    shown?;
    if gallery.shown == 0 { none_comes_apart(input, search) } else { Ok(Outcome::Done) }
}

/// Says whether exactly one solution comes apart, for `--unique`.
pub fn judge(apart: &Apart, input: &Input, gallery: &mut Gallery, search: &SearchArgs) -> Result<Outcome> {
    match search.ask(|driver| apart.uniqueness(driver))? {
        Uniqueness::None => none_comes_apart(input, search),
        Uniqueness::Unique(solution) => {
            note("the solution is unique among those that come apart");
            let building = search.promptly(|| apart.building(&solution, &search.limits()))?;
            gallery.show_building(&solution, building.expect("it comes apart")).map(|()| Outcome::Done)
        }
        Uniqueness::Several(first, second) => {
            note("several solutions come apart; two of them differ like this");
            gallery.show_difference(&first, &second).map(|()| Outcome::No)
        }
    }
}

/// Prints the only assembly of a solid, under a heading if it cannot be built.
pub fn show_unique(
    solid: &Packing,
    assembly: &[OptionId],
    gallery: &mut Gallery,
    search: &SearchArgs,
) -> Result<Outcome> {
    let verdict = search.promptly(|| solid.apart()?.verdict(assembly, &search.limits()))?;
    let answer = match verdict {
        Some(true) => None,
        Some(false) => Some("the assembly is unique and does not slide apart"),
        None => Some("the assembly is unique, and whether it slides apart is undecided"),
    };
    // A terminal shows the heading, and a file that holds the picture should keep it.
    if answer.is_none() || !stdout().is_terminal() {
        note(answer.unwrap_or("the solution is unique"));
    }
    let heading = answer.map(|answer| format!("answer: {answer}\n")).unwrap_or_default();
    let members = format!("\"comes_apart\":{},", serde_json::json!(verdict));
    gallery.show_with(assembly, &heading, &members).map(|()| Outcome::Done)
}

pub fn none_comes_apart(input: &Input, search: &SearchArgs) -> Result<Outcome> {
    if search.solve(input)?.solved().is_none() {
        return Ok(no_solution(input));
    }
    note("the pieces fit, but no solution comes apart by sliding");
    Ok(Outcome::No)
}
