//! The moves that build a solution, as a picture for each.

use pavane_apart::{Building, Point};
use pavane_place::{Arrangement, Board, Body, Cell, Lattice, PlacedPiece, Puzzle, Shape};

use super::figure::Figure;
use super::tiles::Tiles;
use super::{Themes, camera, document, path, views};
use crate::cover::Cover;
use crate::frame::drawn_cells;
use crate::labels::Labels;
use crate::palette::INK;
use crate::{legend, moves_in_words};

/// The width to which a move's words are wrapped.
const CAPTION_WIDTH: f64 = 16.0;
const LEGEND_COLUMNS: usize = 80;
const LEGEND_FONT_SIZE: f64 = 0.4;

/// An SVG document that shows how to build each arrangement: a picture for each move, and last the whole.
///
/// Solid pieces are drawn as they stand before the move, and flat ones as they lie after it.
pub fn svg_of_moves(puzzle: &Puzzle, buildings: &[(Arrangement, Building)]) -> String {
    let labels = Labels::new(puzzle);
    let sections = buildings.iter().map(|(arrangement, building)| {
        let scene = Scene { puzzle, labels: &labels, arrangement, building };
        let sentences =
            moves_in_words(puzzle, arrangement, building).into_iter().chain(["finished".to_owned()]);
        let figures = sentences.enumerate().map(|(made, sentence)| {
            Figure::column(vec![Figure::heading(&sentence, CAPTION_WIDTH), scene.after(made)], 0.4)
        });
        let pieces = arrangement.pieces().iter().map(|placed| placed.piece);
        let legend = legend::lines(puzzle, pieces.zip(labels.assign(arrangement.pieces())), LEGEND_COLUMNS);
        let legend = legend.iter().map(|line| Figure::caption(line, LEGEND_FONT_SIZE));
        Figure::column([Figure::grid(figures.collect(), 1.5, 0.7)].into_iter().chain(legend).collect(), 0.3)
    });
    document(puzzle, Figure::column(sections.collect(), 3.0), Themes::Light)
}

struct Scene<'a> {
    puzzle: &'a Puzzle,
    labels: &'a Labels,
    arrangement: &'a Arrangement,
    building: &'a Building,
}

impl Scene<'_> {
    /// The pieces that take part in the next move when so many have been made, or else all.
    fn after(&self, made: usize) -> Figure {
        let lattice = self.puzzle.lattice();
        let next = self.building.moves.get(made);
        let mut placed: Vec<PlacedPiece> = self.arrangement.pieces().to_vec();
        for (part, piece) in placed.iter_mut().enumerate() {
            if next.is_some_and(|next| !next.parts.contains(&part) && !next.held.contains(&part)) {
                piece.cells.clear();
            }
            let [x, y, z] = if lattice.is_flat() { [0; 3] } else { self.building.offset(part, made) };
            piece.cells.iter_mut().for_each(|cell| *cell = *cell + Cell::new(x, y, z));
        }
        // Solid pieces leave the board, so they get one that is just themselves.
        let covered = Shape::new(lattice, placed.iter().flat_map(|piece| piece.cells.iter().copied()));
        let own_board = covered.ok().filter(|_| !lattice.is_flat()).map(Board::new);
        let board = own_board.as_ref().unwrap_or(self.puzzle.board());

        let mut tiles = Tiles::new(self.puzzle, self.labels, self.arrangement);
        tiles.cover = Cover::new(board, &placed);
        tiles.captions = self.labels.assign(&placed).into_iter().map(String::from).collect();
        let picture = views(&tiles, &drawn_cells(board));
        match next.filter(|_| !lattice.is_flat()) {
            Some(next) => Figure::pair(&arrow(lattice, next.step), &picture, 0.5),
            None => picture,
        }
    }
}

/// An arrow along a step, as the view of the whole has it.
fn arrow(lattice: Lattice, [x, y, z]: Point) -> Figure {
    const SIZE: f64 = 1.4;
    const OUTLINE: [[f64; 2]; 7] =
        [[-0.5, -0.07], [0.1, -0.07], [0.1, -0.22], [0.5, 0.0], [0.1, 0.22], [0.1, 0.07], [-0.5, 0.07]];
    let [across, down] = match lattice.geometry().body {
        Body::Cube => [f64::from(x - y) * 3_f64.sqrt(), f64::from(x + y - 2 * z)],
        _ => camera::view(lattice.point([x, y]), z.into()).on_page,
    };
    let (sine, cosine) = down.atan2(across).sin_cos();
    let turned = |[along, across]: [f64; 2]| {
        [along * cosine - across * sine, along * sine + across * cosine].map(|length| (length + 0.5) * SIZE)
    };
    let mut figure = Figure::new([SIZE; 2]);
    figure.path(&path::polygons(&[OUTLINE.map(turned).to_vec()]), Some(INK), None);
    figure
}
