//! Pieces with very few places, such as one with a hole, which must lie over a hole of the board.
//!
//! The front would cover those places with other pieces. So such a piece is laid before the beam sets out.

use super::layout::PackingLayout;
use super::pockets::Pockets;
use crate::run::{Control, Stopped};
use crate::util::set_bit;

/// A piece is scarce if it has fewer places than this, and than one for each so many cells.
const MOST_PLACES: usize = 100;
const CELLS_FOR_A_PLACE: usize = 8;

/// A move of a piece, by its first cell and its number there.
pub(super) type Place = (usize, usize);

/// The scarce pieces, each with the places in which it cuts off no hopeless pocket.
pub(super) fn scarce_pieces(
    layout: &PackingLayout,
    control: &mut Control,
) -> Result<Vec<(usize, Vec<Place>)>, Stopped> {
    let most = MOST_PLACES.min(layout.board.cells() / CELLS_FOR_A_PLACE);
    let mut pockets = Pockets::new(layout);
    let mut state = vec![0; layout.state_words()];
    let mut scarce = Vec::new();
    for (index, piece) in layout.pieces.iter().enumerate().filter(|(_, piece)| piece.copies.len() == 1) {
        let all = layout.moves.iter().enumerate();
        let all = all
            .flat_map(|(first, moves)| moves.of(index, piece.size).map(move |(number, _)| (first, number)));
        let mut places = Vec::new();
        for (first, number) in all {
            control.handle(piece.size + state.len())?;
            let cells = layout.moves[first].cells(number, index, piece.size);
            state.fill(0);
            cells.clone().for_each(|cell| set_bit(&mut state, cell));
            if !pockets.has_hopeless(layout, &state, cells) {
                places.push((first, number));
            }
            if places.len() >= most {
                break;
            }
        }
        if places.len() < most {
            scarce.push((index, places));
        }
    }
    Ok(scarce)
}
