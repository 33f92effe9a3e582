//! The colour and caption of each placement.

use pavane_place::{Arrangement, Cell, NEUTRAL, Puzzle, Shape, colour_letter, colour_name};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::figure::{CHARACTER_WIDTH, Figure};
use super::path::Point;
use crate::cover::Cover;
use crate::labels::Labels;
use crate::palette::{INK, PAPER};
use crate::{Swatch, legend};

/// The widest name that fits in a cell.
const SHORT_NAME: usize = 3;

/// An arrangement, ready to be drawn in any view.
pub(super) struct Tiles<'a> {
    pub cover: Cover<'a>,
    pub swatches: Vec<Swatch>,
    /// Empty where there is nothing to tell apart.
    pub captions: Vec<String>,
    puzzle: &'a Puzzle,
    /// The pieces and labels of the captions that are not names.
    explained: Vec<(usize, char)>,
}

impl<'a> Tiles<'a> {
    pub fn new(puzzle: &'a Puzzle, labels: &Labels, arrangement: &'a Arrangement) -> Self {
        let placed = arrangement.pieces();
        let pieces = puzzle.pieces();
        let mut seen = FxHashSet::default();
        let repeated: FxHashSet<_> =
            placed.iter().map(|copy| copy.piece).filter(|&piece| !seen.insert(piece)).collect();
        // Copies need labels of their own only where one may be drawn in several parts.
        let in_parts = |&piece: &usize| {
            !puzzle.lattice().is_flat()
                || puzzle.board().wrap().is_some()
                || pieces.get(piece).is_some_and(|piece| !piece.shapes().all(Shape::is_connected))
        };
        let by_copy = repeated.iter().any(in_parts);

        let mut explained = Vec::new();
        let captions = placed.iter().zip(labels.assign(placed)).map(|(copy, own)| {
            let label = if by_copy { own } else { labels.of_piece(copy.piece) };
            match pieces.get(copy.piece).map(|piece| piece.name()) {
                Some(_) if !by_copy && pieces.len() == 1 => String::new(),
                Some(name) if !by_copy && name.width() <= SHORT_NAME => name.to_owned(),
                _ => {
                    explained.push((copy.piece, label));
                    label.to_string()
                }
            }
        });
        let captions = captions.collect();
        if pieces.len() == 1 {
            explained.clear();
        }
        let cover = Cover::new(puzzle.board(), placed);
        Self { swatches: cover.swatches(), cover, captions, puzzle, explained }
    }

    /// Writes a placement's caption around a point, unless it has none.
    pub fn write_caption(&self, figure: &mut Figure, owner: usize, at: Point) {
        if !self.captions[owner].is_empty() {
            figure.label(&self.captions[owner], at, self.swatches[owner].ink());
        }
    }

    /// Writes the letter of a cell's colour at one point, and at another the colour of the piece on it, where those are given.
    pub fn colour_marks(&self, figure: &mut Figure, cell: Cell, [for_board, for_piece]: [Point; 2]) {
        let board = self.cover.board;
        if let Some(letter) = board.index_of(cell).and_then(|index| colour_letter(board.colour(index))) {
            figure.badge(&letter.to_string(), for_board, PAPER, INK);
        }
        let placed = self.cover.owner(cell).map(|owner| &self.cover.placed[owner]);
        let colour = placed.and_then(|placed| placed.colours.get(placed.cells.binary_search(&cell).ok()?));
        if let Some(&colour) = colour.filter(|&&colour| colour != NEUTRAL) {
            figure.badge(&colour_name(colour), for_piece, INK, PAPER);
        }
    }

    /// The legend, if one is needed, for a picture of this width.
    pub fn legend(&self, width: f64) -> Option<Figure> {
        const SIZE: f64 = 0.32;
        let room = ((width / (CHARACTER_WIDTH * SIZE)) as usize).max(24);
        let lines = legend::lines(self.puzzle, self.explained.iter().copied(), room);
        (!lines.is_empty())
            .then(|| Figure::column(lines.iter().map(|line| Figure::caption(line, SIZE)).collect(), 0.14))
    }
}
