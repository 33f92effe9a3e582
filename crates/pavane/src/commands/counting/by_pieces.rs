//! `pavane count --by-pieces`.

use std::io::{Write, stdout};

use anyhow::{Context, Result};
use pavane_solve::Input;
use serde_json::{Map, Value};

use super::table::{as_text, csv_writer};
use crate::apart::ApartArgs;
use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use crate::search::SearchArgs;

const COLUMNS: [&str; 3] = ["total", "distinct", "comes_apart"];

pub fn count(input: &InputArgs, apart: &ApartArgs, search: &SearchArgs, as_json: bool) -> Result<Outcome> {
    let input = search.promptly(|| load(input))?;
    let packing =
        input.packing().context("--by-pieces chooses among a puzzle's pieces, and DLX text has none")?;
    let apart = apart.of(&input)?;
    let choices = search.promptly(|| {
        anyhow::Ok(match &apart {
            Some(apart) => apart.count_by_pieces(&search.driver()?)?,
            None => packing.count_by_pieces(&search.driver()?)?,
        })
    })?;

    let columns = &COLUMNS[..if apart.is_some() { 3 } else { 2 }];
    let mut csv = csv_writer();
    let mut out = stdout().lock();
    csv.write_record(["pieces"].iter().chain(columns))?;
    for choice in choices {
        let names =
            Vec::from_iter(choice.pieces.iter().map(|&piece| packing.puzzle().pieces()[piece].name()));
        let counts =
            [Some(choice.total), choice.distinct, choice.comes_apart].map(|it| it.map(|it| it.to_string()));
        if as_json {
            let mut row = Map::from_iter([("pieces".to_owned(), names.into())]);
            row.extend(columns.iter().zip(counts).filter_map(|(&name, it)| Some((name.into(), it?.into()))));
            writeln!(out, "{}", Value::from(row))?;
        } else {
            let counts = counts.into_iter().take(columns.len()).map(Option::unwrap_or_default);
            csv.write_record([as_text(&names.join(" "))].into_iter().chain(counts))?;
        }
    }
    if !as_json {
        out.write_all(&csv.into_inner()?)?;
    }
    Ok(Outcome::Done)
}

/// The input, with pieces to choose among if it has too many. Its notes are those of that puzzle.
fn load(source: &InputArgs) -> Result<Input> {
    let mut input = source.load_quietly()?;
    if let Some(spare) = input.packing().map(|packing| packing.with_pieces_to_spare()).transpose()?.flatten()
    {
        note("the pieces are too many for the board, so any may be left out");
        input = spare.into();
    }
    input.notes().iter().for_each(note);
    Ok(input)
}
