//! Which lattice a puzzle has, and on which its flat pieces are drawn.

use super::Picture;
use crate::error::Result;
use crate::{Lattice, Notation};

/// The lattice on which pieces of one lattice can fill a board of another. If there is none it is that of the pieces,
/// on which the board is then refused.
pub(super) fn common_lattice(pieces: Option<Lattice>, board: Option<Lattice>) -> Option<Lattice> {
    let Some((pieces, board)) = pieces.zip(board) else { return pieces.or(board) };
    // Layers alone imply stacked squares, which only stands for want of anything better.
    let has_only_layers = Lattice::Square.geometry().stacked == Some(board);
    let stacked = pieces.geometry().stacked.filter(|_| has_only_layers);
    Some(if board.takes(pieces) { board } else { stacked.unwrap_or(pieces) })
}

/// A puzzle's lattice, as the pieces of one file see it.
#[derive(Clone, Copy)]
pub(super) struct Host {
    pub lattice: Lattice,
    /// The lattice that the file has by itself.
    own: Option<Lattice>,
}

impl Host {
    pub fn new(lattice: Lattice, own: Option<Lattice>) -> Self {
        Self { lattice, own }
    }

    /// The lattice on which pieces in this picture are read.
    pub fn lattice_of(self, picture: &Picture) -> Result<Lattice> {
        match picture.implied_lattice() {
            Some(_) => Ok(self.lattice),
            None => self.flat(|| picture.flat_notation()),
        }
    }

    /// The lattice of a picture whose letters are pieces.
    pub fn lattice_of_drawing(self, picture: &Picture) -> Result<Lattice> {
        if picture.layers() > 1 { Ok(self.lattice) } else { self.flat(|| picture.flat_notation()) }
    }

    /// The lattice on which a piece of one layer is read. Where guests are written in ways of their own, it is the
    /// file's, or else the one with the piece's notation.
    pub fn flat(self, notation: impl FnOnce() -> Result<Notation>) -> Result<Lattice> {
        let host = self.lattice.geometry();
        let guests = host.guests.iter().map(|guest| guest.lattice);
        let mut guests = guests.filter(|guest| guest.geometry().notation != host.notation).peekable();
        if guests.peek().is_none() {
            return Ok(self.lattice);
        }
        let own = self.own.filter(|&own| host.guest(own).is_some());
        let notation = own.map_or_else(notation, |own| Ok(own.geometry().notation))?;
        Ok(guests.find(|guest| guest.geometry().notation == notation).unwrap_or(self.lattice))
    }
}
