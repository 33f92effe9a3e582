//! A puzzle as the page sees it: each piece has numbered poses, and a placement is a pose and a shift.

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use pavane_drive::Driver;
use pavane_place::{Arrangement, Cell, Colour, Piece, PlacedPiece, Puzzle};
use pavane_solve::{Mode, Packing};
use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::identity::identity;
use super::remark::Remark;

const BOARD_CELLS: usize = 2500;
const SIDE: usize = 200;
const LAYERS: usize = 32;
const PIECES: usize = 200;
const PIECE_CELLS: usize = 2500;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placed {
    piece: usize,
    pose: usize,
    at: [i32; 3],
}

pub struct Table {
    /// With no cell left open.
    pub whole: Puzzle,
    pub identity: String,
    /// With the cells of `--leave` open.
    pub first: Packing,
    /// With the cells that were last asked for open, so that its problem is built once for a game.
    latest: Mutex<Packing>,
    /// For each piece, the ways that it may lie, at the origin. The first is the way it was drawn.
    pub poses: Vec<Vec<Piece>>,
}

impl Table {
    /// Refuses a puzzle that is too large to see and to drag.
    pub fn new(whole: Puzzle, first: Puzzle) -> Result<Self> {
        let board = whole.board();
        let pieces = whole.pieces();
        let [columns, rows, layers] = board.shape().extent();
        for (count, limit, what) in [
            (board.size(), BOARD_CELLS, "cells on the board"),
            (columns.max(rows), SIDE, "cells along one side"),
            (layers, LAYERS, "layers"),
            (pieces.len(), PIECES, "pieces"),
            (pieces.iter().map(Piece::drawn_size).sum(), PIECE_CELLS, "cells in the pieces"),
        ] {
            ensure!(
                count <= limit,
                "the puzzle is too large for a page: {count} {what}, and the limit is {limit}"
            );
        }
        let first = Packing::new(first);
        // Builds the problem now, so that no request finds it too large.
        first.ask(Mode::Every, &Driver::new())?;
        let poses = Vec::from_iter(pieces.iter().map(Piece::orientations));
        Ok(Self {
            identity: identity(&whole, &poses),
            latest: Mutex::new(first.clone()),
            whole,
            first,
            poses,
        })
    }

    pub fn leaving_open(&self, labels: Option<&[String]>) -> Result<Packing, Failure> {
        let Some(labels) = labels else { return Ok(self.first.clone()) };
        let puzzle = self.whole.leave_open(labels).map_err(Failure::bad_request)?;
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.puzzle().board().left_open() != puzzle.board().left_open() {
            *latest = Packing::new(puzzle);
        }
        Ok(latest.clone())
    }

    /// The cells under a pose, ascending. `None` if the step does not map the lattice onto itself.
    fn cells(&self, pose: &Piece, step: Cell) -> Option<Vec<Cell>> {
        let board = self.whole.board();
        let geometry = self.whole.lattice().geometry();
        let mut cells = Vec::from_iter(pose.shape().cells().iter().map(|&cell| board.fold(cell + step)));
        cells.sort_unstable();
        (geometry.glyph(step) == geometry.glyph(Cell::default())).then_some(cells)
    }

    /// The colours of a pose, in the order of its [cells](Self::cells). A piece that has none in any pose gets none.
    fn colours(&self, piece: usize, pose: &Piece, step: Cell) -> Vec<Colour> {
        let colours_of = |pose: &Piece| Vec::from_iter((0..pose.size()).map(|cell| pose.colour(cell)));
        if self.poses[piece].iter().flat_map(colours_of).all(|colour| colour == 0) {
            return Vec::new();
        }
        let cells = pose.shape().cells().iter().map(|&cell| self.whole.board().fold(cell + step));
        PlacedPiece::new(piece, cells, colours_of(pose)).colours
    }

    /// The cells that the page means. What cells cannot show, such as which way round colours lie, is judged here.
    pub fn arrangement(&self, position: &[Placed]) -> Result<Arrangement, Failure> {
        let cells_of = |&Placed { piece, pose, at: [x, y, z] }: &Placed| {
            let Some(posed) = self.poses.get(piece).and_then(|poses| poses.get(pose)) else {
                return Err(Failure::bad_request(format!("there is no piece {piece} with a pose {pose}")));
            };
            if [x, y, z].iter().any(|shift| shift.unsigned_abs() > 1 << 28) {
                return Err(Failure::bad_request(format!("[{x}, {y}, {z}] is beyond any board")));
            }
            let step = Cell::new(x, y, z);
            let Some(cells) = self.cells(posed, step) else {
                return Err(Failure::Refusal(Remark::between_cells(posed.name())));
            };
            if let Some(twice) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
                return Err(Failure::Refusal(Remark::on_itself(posed.name(), twice[0])));
            }
            if !self.whole.colours_suit(posed, step) {
                return Err(Failure::Refusal(Remark::wrong_colours(posed.name(), &cells)));
            }
            Ok(PlacedPiece::new(piece, cells, self.colours(piece, posed, step)))
        };
        position.iter().map(cells_of).collect()
    }

    /// Legal placements, in the page's terms.
    pub fn placed<'a>(&self, pieces: impl IntoIterator<Item = &'a PlacedPiece>) -> Result<Vec<Placed>> {
        let placed = |PlacedPiece { piece, cells, colours, .. }: &PlacedPiece| {
            // Across a seam, any of the cells may be under the pose's first.
            let anchors = if self.whole.board().wrap().is_some() { &cells[..] } else { &cells[..1] };
            let lying = |anchor: Cell, (pose, posed): (usize, &Piece)| {
                let step = anchor - posed.shape().cells()[0];
                let fits = self.cells(posed, step)? == *cells
                    && self.whole.colours_suit(posed, step)
                    && (colours.is_empty() || self.colours(*piece, posed, step) == *colours);
                fits.then(|| Placed { piece: *piece, pose, at: step.coordinates() })
            };
            let poses = || self.poses[*piece].iter().enumerate();
            let found = anchors.iter().find_map(|&anchor| poses().find_map(|pose| lying(anchor, pose)));
            found.context("a piece lies in a way that it may not")
        };
        pieces.into_iter().map(placed).collect()
    }
}
