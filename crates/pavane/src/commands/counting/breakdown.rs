//! One count, broken down: by option, by cell, by cost or by pieces. Nothing is printed until all is known.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use pavane_solve::{Apart, Input, Mode};

use super::rows::{self, Field};
use crate::input::InputArgs;
use crate::outcome::note;
use crate::output;
use crate::search::SearchArgs;

pub fn by_option(input: &Input, search: &SearchArgs, as_json: bool) -> Result<()> {
    ensure!(
        input.packing().is_none(),
        "--by-option numbers the options of DLX text or a matrix; for a puzzle use --by-cell, or `pavane export` it first"
    );
    let shares =
        search.ask(|driver| anyhow::Ok(driver.count_by_option(search.question(input, Mode::Total)?)?))?;
    let row = |(option, count): (pavane_dlx::OptionId, _)| {
        [Field::Number(option.index().to_string()), Field::Count(count)]
    };
    rows::print(&["option", "total"], shares.iter().map(row), as_json)?;
    match (shares.total(), shares.in_all().count(), shares.in_none().count()) {
        (total, ..) if total == 0 => note("there is no solution"),
        (total, in_all, in_none) => note(format_args!(
            "solutions: {total}; options in every one: {in_all}; options in none: {in_none}"
        )),
    }
    Ok(())
}

pub fn by_cell(input: &Input, svg: Option<&Path>, search: &SearchArgs, as_json: bool) -> Result<()> {
    let packing =
        input.packing().context("--by-cell needs a board, and DLX text has none; use --by-option")?;
    svg.into_iter().try_for_each(output::check_writable)?;
    let shares = search.ask(|driver| packing.count_by_cell(driver))?;
    // The picture comes first, since a closed pipe ends the command.
    svg.into_iter().try_for_each(|path| output::write(path, shares.svg().as_bytes()))?;
    let puzzle = packing.puzzle();
    let coordinates =
        Vec::from_iter(puzzle.board().cells().iter().map(|&cell| puzzle.lattice().coordinates(cell)));
    let row = |(cell, piece, count): (usize, Option<usize>, _)| {
        let piece = piece.map_or(Field::Nothing, |piece| Field::Name(puzzle.pieces()[piece].name()));
        [Field::Coordinates(&coordinates[cell]), piece, Field::Count(count)]
    };
    rows::print(&["cell", "piece", "total"], shares.rows().map(row), as_json)
}

pub fn by_cost(input: &Input, search: &SearchArgs, as_json: bool) -> Result<()> {
    if !input.has_costs() {
        note("nothing has a cost, so every solution costs 0");
    }
    let counts = search.ask(|driver| input.count_by_cost(driver))?;
    let rows = counts.into_iter().map(|(cost, count)| [Field::Number(cost.to_string()), Field::Count(count)]);
    rows::print(&["cost", "total"], rows, as_json)
}

pub fn by_pieces(
    input: &Input,
    apart: Option<&Apart>,
    mode: Mode,
    search: &SearchArgs,
    as_json: bool,
) -> Result<()> {
    let packing =
        input.packing().context("--by-pieces chooses among a puzzle's pieces, and DLX text has none")?;
    let choices = search.ask(|driver| match (apart, mode) {
        (Some(apart), _) => apart.count_by_pieces(driver),
        (None, Mode::Total) => packing.total_by_pieces(driver),
        (None, _) => packing.count_by_pieces(driver),
    })?;
    let columns: &[_] = match (apart, mode) {
        (Some(_), _) => &["pieces", "total", "distinct", "comes_apart"],
        (None, Mode::Total) => &["pieces", "total"],
        (None, _) => &["pieces", "total", "distinct"],
    };
    let pieces = packing.puzzle().pieces();
    let rows = choices.into_iter().map(|choice| {
        let names = Field::Names(choice.pieces.iter().map(|&piece| pieces[piece].name()).collect());
        let counts = [Some(choice.total), choice.distinct, choice.comes_apart];
        [names].into_iter().chain(counts.map(|count| count.map_or(Field::Unknown, Field::Count)))
    });
    rows::print(columns, rows, as_json)
}

/// The input, with pieces to choose among if it has too many. Its notes are those of that puzzle.
pub fn load_with_choice(source: &InputArgs) -> Result<Input> {
    let mut input = source.load_quietly()?;
    if let Some(packing) = input.packing()
        && let Some(spare) = packing.with_pieces_to_spare()?
    {
        note("the pieces are too many for the board, so any may be left out");
        input = spare.into();
    }
    input.notes().iter().for_each(note);
    Ok(input)
}
