//! Cutting a text into drawn boards.
//!
//! A blank line may stand between two boards, or within one: between its layers, or in place of a row
//! without cells. So the board says how many paragraphs a drawing has.

use std::collections::BTreeSet;
use std::ops::Range;

use pavane_draw::{LabelledCells, read_text};
use pavane_place::{Board, Cell};

use super::{is_heading, labels, lines, paragraphs, with_pieces};
use crate::{Error, Input, Packing};

pub(super) fn positions<'a>(
    packing: &'a Packing,
    text: &'a str,
) -> impl Iterator<Item = (usize, Result<Input, Error>)> {
    let puzzle = packing.puzzle();
    let lines = Vec::from_iter(lines(text).map(|line| if is_heading(line) { "" } else { line }));
    let runs = with_legends(&lines);
    let mut next = 0;
    let shapes = Paragraphs::of(puzzle.board());
    std::iter::from_fn(move || {
        let first = runs.get(next)?;
        let span = |count: usize| &lines[first.start..runs[(next + count).min(runs.len()) - 1].end];
        let counts = shapes.to_try(&lines[first.clone()]);
        let read = |count| Some((count, read_text(puzzle, &span(count).join("\n")).ok()?));
        let (count, groups): (_, Result<Vec<LabelledCells>, _>) = match counts.into_iter().find_map(read) {
            Some((count, groups)) => (count, Ok(groups)),
            // Read again at its own line, so that the error names the right one.
            None => {
                (runs.len(), read_text(puzzle, &("\n".repeat(first.start) + &span(counts[0]).join("\n"))))
            }
        };
        let has_legend = span(count).iter().any(|line| line.contains('='));
        next += count;
        let pieces =
            groups.map_err(Error::from).and_then(|groups| labels::pieces(packing, groups, has_legend));
        Some((first.start + 1, pieces.and_then(|pieces| with_pieces(packing, &pieces))))
    })
}

/// The paragraphs, with each that is only a legend joined to the one before, or else to the one after.
fn with_legends(lines: &[&str]) -> Vec<Range<usize>> {
    let is_legend = |run: &Range<usize>| {
        lines[run.clone()].iter().all(|line| line.contains('=') || line.trim().is_empty())
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for run in paragraphs(lines) {
        match runs.last_mut() {
            Some(last) if is_legend(&run) || is_legend(last) => last.end = run.end,
            _ => runs.push(run),
        }
    }
    runs
}

/// How many paragraphs a drawing of a board has, in each way to draw it.
struct Paragraphs {
    side_by_side: usize,
    stacked: usize,
    /// Where a layer without cells is typed as dots, too.
    layers: usize,
}

impl Paragraphs {
    fn of(board: &Board) -> Self {
        let runs = |layer: fn(&Cell) -> i32| {
            let cells = board.cells().iter().chain(board.left_open());
            let rows: BTreeSet<_> = cells.map(|cell| (layer(cell), cell.y)).collect();
            rows.iter().filter(|&&(layer, y)| !rows.contains(&(layer, y - 1))).count()
        };
        Self { side_by_side: runs(|_| 0), stacked: runs(|cell| cell.z), layers: board.shape().extent()[2] }
    }

    /// The likeliest comes first. With dots or numbers in its empty rows, a drawing has fewer paragraphs.
    fn to_try(&self, first: &[&str]) -> [usize; 2] {
        let is_stacked = self.layers > 1 && !first.iter().any(|line| line.contains('|'));
        if is_stacked { [self.stacked, self.layers] } else { [self.side_by_side, 1] }
    }
}
