//! The puzzle that a count of a BurrTools file was stored for, up to release 0.1.1.
//!
//! Those releases took the file's `y` for ours, and so read the mirror image of each of its shapes. That puzzle has the same
//! counts, but numbers its placements otherwise, and stored counts name their problem by those numbers.

use std::ops::Range;

use crate::motions::Slides;
use crate::transform::Transform;
use crate::{Arrangement, Board, Cell, Lattice, Piece, Puzzle, Shape};

/// What a puzzle has from a BurrTools file. Its board and its other pieces may come from elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BurrToolsParts {
    pub has_board: bool,
    pub pieces: Range<usize>,
}

/// A reflection that swaps the top of the page with the bottom, and maps the lattice onto itself.
pub(crate) fn upside_down(lattice: Lattice, cell: Cell) -> Cell {
    // A triangle that points up must land on one that points down.
    let has_two_kinds = lattice.geometry().sites[1].is_some();
    Cell { y: i32::from(has_two_kinds) - cell.y, ..cell }
}

impl Puzzle {
    /// This puzzle and a position in it, as release 0.1.1 had them from a BurrTools file. `None` unless they are sure
    /// to have the same counts as these.
    #[doc(hidden)]
    pub fn as_formerly_numbered(
        &self,
        position: Option<&Arrangement>,
    ) -> Option<(Self, Option<Arrangement>)> {
        let parts = self.burrtools_parts.as_ref()?;
        let mirrors_board = parts.has_board || position.is_some();
        let is_mirrored = |piece: usize| parts.pieces.contains(&piece);
        let is_kept = |piece: usize| !is_mirrored(piece);

        // To mirror a part is to mirror the whole, if the rest is its own mirror image, or nothing, if the part is.
        let mirrors_whole = self.is_achiral(!mirrors_board, is_kept);
        let mirrors_nothing = position.is_none() && self.is_achiral(mirrors_board, is_mirrored);
        if !mirrors_whole && !mirrors_nothing {
            return None;
        }

        let mut puzzle = self.clone();
        if mirrors_board {
            puzzle.board = self.board.upside_down()?;
        }
        for index in parts.pieces.clone() {
            puzzle.pieces[index] = self.pieces[index].upside_down();
        }
        let position = match position {
            Some(position) => Some(position.upside_down(self.lattice())?),
            None => None,
        };
        Some((puzzle, position))
    }

    /// Whether some of the pieces, and the board if `with_board`, are their own mirror image.
    fn is_achiral(&self, with_board: bool, has_piece: impl Fn(usize) -> bool) -> bool {
        let chosen = Vec::from_iter((0..self.pieces.len()).filter(|&piece| has_piece(piece)));
        if !with_board && chosen.is_empty() {
            return true;
        }
        let twins = self.twins();
        let copies = |piece: usize| self.pieces[piece].copies();
        let has_twin = |&piece: &usize| {
            twins[piece].is_some_and(|twin| has_piece(twin) && copies(twin) == copies(piece))
        };
        let is_reflection_of_board = |transform: &Transform| {
            transform.is_reflection
                && !self.board.permutations(transform, Slides::Generators, false).is_empty()
        };
        self.pieces.iter().all(Piece::turns)
            && chosen.iter().all(has_twin)
            && (!with_board || Transform::all(self.lattice()).iter().any(is_reflection_of_board))
    }
}

impl Board {
    /// `None` if it has labels, which no board of a BurrTools file has.
    fn upside_down(&self) -> Option<Self> {
        let image = |cell| upside_down(self.lattice(), cell);
        let mut board = Self::new(Shape::new(self.lattice(), self.cells().iter().copied().map(image)).ok()?);
        let source = |&cell: &Cell| self.index_of(image(cell));
        let sources: Vec<usize> = board.cells().iter().map(source).collect::<Option<_>>()?;
        board.optional = sources.iter().map(|&index| self.optional[index]).collect();
        board.colours = sources.iter().filter_map(|&index| self.colours.get(index).copied()).collect();
        self.wrap().into_iter().try_fold(board, Self::with_wrap).ok().filter(|_| self.labels.is_empty())
    }
}

impl Arrangement {
    /// `None` if it says which way a piece's colours lie, which no position then could.
    fn upside_down(&self, lattice: Lattice) -> Option<Self> {
        let image = |&cell: &Cell| upside_down(lattice, cell);
        let pieces = self.pieces().iter();
        pieces
            .map(|placed| placed.colours.is_empty().then(|| (placed.piece, placed.cells.iter().map(image))))
            .collect()
    }
}
