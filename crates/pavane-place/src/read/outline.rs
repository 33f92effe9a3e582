//! A board or shape in any notation, before its lattice is known.

use super::coordinates::Coordinates;
use super::host::Host;
use super::named::NamedBoard;
use super::size::Size;
use super::walk::{looks_like_walk, walk_on};
use super::{Mark, Picture, is_picture, looks_like_size};
use crate::error::{Result, error};
use crate::{Board, Cell, Lattice, Notation, Position, Shape};

pub(super) enum Outline {
    Size(Size),
    Named(NamedBoard),
    Picture(Picture),
    Coordinates(Coordinates),
}

/// The cells of an outline on a lattice.
pub(super) struct Region {
    shape: Shape,
    /// The cells drawn as `?`, and where.
    optional: Vec<(Cell, Position)>,
}

impl Outline {
    pub fn size_or_name(text: &str) -> Result<Self> {
        NamedBoard::parse(text)?.map_or_else(|| Size::parse(text).map(Self::Size), |it| Ok(Self::Named(it)))
    }

    /// A board may be named, and a piece may not.
    pub fn board(text: &str) -> Result<Self> {
        NamedBoard::parse(text)?.map_or_else(|| Self::parse(text), |named| Ok(Self::Named(named)))
    }

    pub fn parse(text: &str) -> Result<Self> {
        // `10X10` holds only a picture's characters, and is a size all the same.
        if looks_like_size(text) && (!is_picture(text) || Size::is_well_formed(text)) {
            Size::parse(text).map(Self::Size)
        } else if text.trim_start().starts_with(['[', '(']) || is_bare_coordinates(text) {
            Coordinates::parse(text).map(Self::Coordinates)
        } else {
            Picture::parse(text).map(Self::Picture)
        }
    }

    pub fn implied_lattice(&self) -> Option<Lattice> {
        match self {
            Self::Size(size) => size.has_layers().then_some(Lattice::Cube),
            Self::Named(named) => named.implied_lattice(),
            Self::Picture(picture) => picture.implied_lattice(),
            Self::Coordinates(coordinates) => coordinates.has_layers().then_some(Lattice::Cube),
        }
    }

    /// The lattice on which a piece with this outline is read, to serve on `host`.
    pub fn lattice_of_piece(&self, host: Host) -> Result<Lattice> {
        match self {
            Self::Picture(picture) => host.lattice_of(picture),
            _ if self.implied_lattice().is_some() => Ok(host.lattice),
            _ => host.flat(|| Ok(Notation::Close)),
        }
    }

    /// For a picture that has no `colours` beside it.
    pub fn refuse_two_symbols(&self) -> Result<()> {
        if let Self::Picture(picture) = self { picture.refuse_two_symbols() } else { Ok(()) }
    }

    /// How many places a picture marks as having no cell.
    pub fn dots(&self) -> usize {
        if let Self::Picture(picture) = self { picture.dots() } else { 0 }
    }

    pub fn region(&self, lattice: Lattice) -> Result<Region> {
        let plain = |shape| Region { shape, optional: Vec::new() };
        match self {
            Self::Size(size) => size.shape(lattice).map(plain),
            Self::Named(named) => named.shape(lattice).map(plain),
            Self::Picture(picture) => picture.region(lattice),
            Self::Coordinates(coordinates) => coordinates.shape(lattice).map(plain),
        }
    }
}

fn is_bare_coordinates(text: &str) -> bool {
    text.contains(',') && text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",;-".contains(c))
}

impl Region {
    pub fn from_marks<'a>(
        lattice: Lattice,
        shift: bool,
        cells: &[&Mark],
        optional: impl Iterator<Item = &'a Mark>,
    ) -> Result<Self> {
        Ok(Self {
            shape: Shape::new(lattice, cells.iter().filter_map(|mark| mark.cell(lattice, shift)))?,
            optional: optional.filter_map(|mark| Some((mark.cell(lattice, shift)?, mark.position))).collect(),
        })
    }

    pub fn on(self, lattice: Lattice) -> Result<Self> {
        let Some(guest) = lattice.geometry().guest(self.shape.lattice()) else { return Ok(self) };
        let optional = self.optional.into_iter().map(|(cell, position)| ((guest.lay)(cell), position));
        Ok(Self { shape: self.shape.on(lattice)?, optional: optional.collect() })
    }

    pub fn into_board(self) -> Board {
        Board::new(self.shape).with_optional(self.optional.into_iter().map(|(cell, _)| cell))
    }

    pub fn into_piece_shape(self) -> Result<Shape> {
        match self.optional.first() {
            Some(&(_, position)) => {
                Err(error!(Picture, "`?` is for boards: a piece's cell is always there").at(position))
            }
            None => Ok(self.shape),
        }
    }
}

impl Shape {
    /// Reads a walk, a size, a picture or a list of coordinates.
    ///
    /// A picture may be on one line, with `/` between rows and `|` between layers. With no lattice
    /// given, it is the one that the text implies, or else square.
    pub fn parse(text: &str, lattice: Option<Lattice>) -> Result<Self> {
        let text = super::text::tidy(text)?;
        if looks_like_walk(&text) {
            return lattice.map_or_else(|| Self::from_walk(&text), |lattice| walk_on(&text, lattice));
        }
        let outline = Outline::parse(&text)?;
        outline.refuse_two_symbols()?;
        let lattice = lattice.or(outline.implied_lattice()).unwrap_or(Lattice::Square);
        outline.region(outline.lattice_of_piece(Host::new(lattice, None))?)?.into_piece_shape()?.on(lattice)
    }
}
