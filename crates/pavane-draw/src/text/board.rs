//! Arrangements as text.

use std::fmt::Write;

use pavane_place::{Arrangement, Cell, PlacedPiece, Puzzle};
use rustc_hash::FxHashSet;

use super::blocks::{GAP, side_by_side};
use super::layout::Layout;
use crate::cover::Cover;
use crate::frame::{Frame, drawn_cells};
use crate::labels::Labels;
use crate::{TextStyle, legend};

/// Draws the arrangements of one puzzle as text, which [`read_text`](crate::read_text) reads back.
///
/// Each placement has a label of its own, and `.` is an open cell. A piece with a one-character name
/// uses that for its first copy, and a legend explains all other labels. After the ASCII letters and
/// digits come some 1,700 other letters, and then 131,000 private-use characters. Placements beyond
/// those are drawn as `�`.
#[derive(Clone, Debug)]
pub struct TextBoard<'a> {
    puzzle: &'a Puzzle,
    style: TextStyle,
    layout: Layout,
    labels: Labels,
}

impl<'a> TextBoard<'a> {
    /// Prepares to draw a puzzle's arrangements, and does the work that all their drawings share.
    pub fn new(puzzle: &'a Puzzle, style: TextStyle) -> Self {
        let lattice = puzzle.lattice();
        let cells = drawn_cells(puzzle.board());
        let layout =
            Layout::new(lattice, &cells, Frame::around(lattice, &cells).with_margin(), style.numbers, 1);
        Self { puzzle, style, layout, labels: Labels::new(puzzle) }
    }

    /// The board with these pieces on it, and its legend. Cells off the board are not drawn.
    pub fn draw(&self, arrangement: &Arrangement) -> String {
        self.picture(arrangement.pieces(), |_| '.', self.style.width)
    }

    /// The board with these pieces on it, and `#` on some empty cells, which ascend.
    pub fn marking(&self, arrangement: &Arrangement, cells: &[Cell]) -> String {
        let mark = |cell| if cells.binary_search(&cell).is_ok() { '#' } else { '.' };
        self.picture(arrangement.pieces(), mark, self.style.width)
    }

    /// Two arrangements side by side. Only the placements in which they differ have labels, and
    /// those that they share are drawn as `-`.
    pub fn difference(&self, first: &Arrangement, second: &Arrangement) -> String {
        let in_first: FxHashSet<_> = first.pieces().iter().collect();
        let shared: FxHashSet<_> =
            second.pieces().iter().filter(|placed| in_first.contains(placed)).collect();
        let settled: FxHashSet<Cell> = shared.iter().flat_map(|placed| &placed.cells).copied().collect();
        let blocks = [first, second].map(|arrangement| {
            let own: Vec<_> =
                arrangement.pieces().iter().filter(|placed| !shared.contains(placed)).cloned().collect();
            let rest = |cell| if settled.contains(&cell) { '-' } else { '.' };
            self.picture(&own, rest, self.style.width.saturating_sub(GAP) / 2)
        });
        side_by_side(&blocks, self.style.width)
    }

    fn picture(&self, placed: &[PlacedPiece], uncovered: impl Fn(Cell) -> char, width: usize) -> String {
        let cover = Cover::new(self.puzzle.board(), placed);
        let labels = self.labels.assign(placed);
        let swatches = if self.style.colour { cover.swatches() } else { Vec::new() };

        let mut text = String::with_capacity(2 * cover.board.size());
        let mut current = anstyle::Style::new();
        let mut switch = |text: &mut String, style| {
            if style != current {
                // A colour sets both foreground and background, so only plain text needs a reset.
                let _ = if style == anstyle::Style::new() {
                    write!(text, "{current:#}")
                } else {
                    write!(text, "{style}")
                };
                current = style;
            }
        };
        self.layout.fill(&mut text, |text, cell, is_followed| {
            let owner = cover.owner(cell);
            let swatch = owner.and_then(|owner| swatches.get(owner));
            switch(text, swatch.map(|swatch| swatch.style()).unwrap_or_default());
            text.push(owner.map_or_else(|| uncovered(cell), |owner| labels[owner]));
            if !is_followed {
                switch(text, anstyle::Style::new());
            }
        });
        let colours = legend::colour_lines(placed, &labels, width);
        let names = legend::lines(self.puzzle, placed.iter().map(|placed| placed.piece).zip(labels), width);
        for line in names.into_iter().chain(colours) {
            text.extend([&line, "\n"]);
        }
        text
    }
}
