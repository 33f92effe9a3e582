//! The public items of `pavane-place`.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Range, Sub};
use std::str::FromStr;

use pavane_place::{
    Arrangement, Board, Bounds, Cell, Colour, Copies, Error, ErrorKind, Group, Identity, Lattice, Member,
    Note, Overrides, Piece, PieceSet, PlacedPiece, Placements, Plane, Position, Puzzle, Shape, Spot,
    Symmetry, Vertex, decode_text, honeycomb_letter, is_picture, limits, looks_like_size,
};

use super::AutoTraits;

fn arrangement() {
    implements!(Arrangement: AutoTraits, Clone, Debug, Default, PartialEq, Eq, Hash);
    implements!(Arrangement: FromIterator<(usize, Vec<Cell>)>);
    let _: fn() -> Arrangement = Arrangement::new;
    fn push(it: &mut Arrangement, piece: usize, cells: impl IntoIterator<Item = Cell>) {
        Arrangement::push(it, piece, cells)
    }
    let _: fn(&Arrangement) -> &[PlacedPiece] = Arrangement::pieces;
}

fn board() {
    implements!(Board: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: fn(Shape) -> Board = Board::new;
    fn with_optional(it: Board, cells: impl IntoIterator<Item = Cell>) -> Board {
        Board::with_optional(it, cells)
    }
    let _: fn(Board) -> Board = Board::with_gaps;
    let _: fn(&Board) -> Lattice = Board::lattice;
    let _: fn(&Board) -> &Shape = Board::shape;
    let _: fn(&Board) -> &[Cell] = Board::cells;
    let _: fn(&Board) -> usize = Board::size;
    let _: fn(&Board, Cell) -> Option<usize> = Board::index_of;
    fn neighbours(it: &Board, index: usize) -> impl Iterator<Item = usize> {
        Board::neighbours(it, index)
    }
    let _: fn(&Board, usize) -> bool = Board::may_stay_empty;
    let _: fn(&Board, usize) -> Colour = Board::colour;
    let _: fn(&Board) -> bool = Board::has_colours;
    let _: fn(&Board, Cell) -> Option<&str> = Board::label;
    let _: fn(&Board) -> &[Group] = Board::groups;
    let _: fn(&Board, usize) -> Option<usize> = Board::group_of;
    let _: fn(&Board) -> &[Cell] = Board::left_open;
    let _: fn(Board, Cell, &str) -> Result<Board, Error> = Board::with_label;
    fn with_group(
        it: Board,
        name: &str,
        labels: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Board, Error> {
        Board::with_group(it, name, labels)
    }
    let _: fn(&Board) -> Vec<Vec<u32>> = Board::sweep_orders;
}

fn bounds() {
    implements!(Bounds: AutoTraits, Clone, Copy, Debug, Default, PartialEq, Eq);
    let _: fn(Cell, Cell) -> Bounds = |min, max| Bounds { min, max };
    let _: fn(Bounds) -> [usize; 3] = Bounds::extent;
    let _: fn(Bounds, Cell) -> bool = Bounds::contains;
}

fn cell() {
    implements!(Cell: AutoTraits, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Ord, PartialOrd);
    implements!(Cell: Add<Output = Cell>, Sub<Output = Cell>);
    let _: fn(i32, i32, i32) -> Cell = |x, y, z| Cell { x, y, z };
    const fn new(x: i32, y: i32, z: i32) -> Cell {
        Cell::new(x, y, z)
    }
    const fn flat(x: i32, y: i32) -> Cell {
        Cell::flat(x, y)
    }
    const fn coordinates(it: Cell) -> [i32; 3] {
        Cell::coordinates(it)
    }
}

fn copies() {
    implements!(Copies: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, FromStr<Err = Error>, Display);
    const _: Copies = Copies::ONE;
    const _: Copies = Copies::ANY;
    const fn exactly(count: u32) -> Copies {
        Copies::exactly(count)
    }
    let _: fn(u32, Option<u32>) -> Result<Copies, Error> = Copies::new;
    const fn min(it: Copies) -> u32 {
        Copies::min(it)
    }
    const fn max(it: Copies) -> Option<u32> {
        Copies::max(it)
    }
    let _: fn(Copies, u32) -> bool = Copies::allows;
}

fn error() {
    implements!(Error: AutoTraits, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> &str = Error::message;
    let _: fn(&Error) -> Option<Position> = Error::position;
}

fn error_kind() {
    implements!(ErrorKind: AutoTraits, Clone, Copy, Debug, PartialEq, Eq);
    let _: ErrorKind = ErrorKind::Size;
    let _: ErrorKind = ErrorKind::Picture;
    let _: ErrorKind = ErrorKind::Walk;
    let _: ErrorKind = ErrorKind::Coordinates;
    let _: ErrorKind = ErrorKind::Copies;
    let _: ErrorKind = ErrorKind::Unknown;
    let _: ErrorKind = ErrorKind::Key;
    let _: ErrorKind = ErrorKind::Duplicate;
    let _: ErrorKind = ErrorKind::Syntax;
    let _: ErrorKind = ErrorKind::Lattice;
    let _: ErrorKind = ErrorKind::Empty;
    let _: ErrorKind = ErrorKind::Limit;
}

fn group() {
    implements!(Group: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: fn(&Group) -> &str = Group::name;
    let _: fn(&Group) -> &[u32] = Group::cells;
}

fn identity() {
    implements!(Identity: AutoTraits, Clone, Debug, PartialEq);
    let _: fn(Identity) -> Vec<Member> = |it| it.members;
    let _: fn(Identity) -> usize = |it| it.size;
    let _: fn(Identity) -> [usize; 3] = |it| it.extent;
    let _: fn(Identity) -> [f64; 3] = |it| it.centroid;
    let _: fn(Identity) -> bool = |it| it.is_connected;
    let _: fn(Identity) -> usize = |it| it.orientations;
    let _: fn(Identity) -> usize = |it| it.orientations_with_flips;
    let _: fn(Identity) -> Option<Shape> = |it| it.twin;
}

fn lattice() {
    implements!(Lattice: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromStr<Err = Error>);
    let _: Lattice = Lattice::Square;
    let _: Lattice = Lattice::Cube;
    let _: Lattice = Lattice::Hex;
    let _: Lattice = Lattice::Triangle;
    const _: &[Lattice] = Lattice::ALL;
    const fn name(it: Lattice) -> &'static str {
        Lattice::name(it)
    }
    const fn is_flat(it: Lattice) -> bool {
        Lattice::is_flat(it)
    }
    const fn dimensions(it: Lattice) -> usize {
        Lattice::dimensions(it)
    }
    let _: fn(Lattice, Cell) -> bool = Lattice::points_up;
    fn neighbours(it: Lattice, cell: Cell) -> impl ExactSizeIterator<Item = Cell> + Clone {
        Lattice::neighbours(it, cell)
    }
    fn corners(it: Lattice, cell: Cell) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        Lattice::corners(it, cell)
    }
    let _: fn(Lattice, Vertex) -> [f64; 2] = Lattice::point;
    let _: fn(Lattice, Cell) -> Spot = Lattice::spot;
    let _: fn(Lattice, Spot) -> Option<Cell> = Lattice::cell_at;
}

fn member() {
    implements!(Member: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: fn(Member) -> PieceSet = |it| it.set;
    let _: fn(Member) -> String = |it| it.name;
    let _: fn(Member) -> Option<String> = |it| it.twin;
}

fn note() {
    implements!(Note: AutoTraits, Clone, Debug, PartialEq, Eq, Display);
    let _: fn(Vec<String>) -> Note = Note::SameShape;
    let _: fn(&'static str) -> Note = Note::Overruled;
    let _: fn(usize) -> Note = Note::SeveralProblems;
}

fn overrides() {
    implements!(Overrides: AutoTraits, Clone, Debug, Default, PartialEq, Eq);
    let _: fn(Overrides) -> Vec<String> = |it| it.pieces;
    let _: fn(Overrides) -> Option<Copies> = |it| it.copies;
    let _: fn(Overrides) -> Option<bool> = |it| it.flips;
    let _: fn(Overrides) -> Option<bool> = |it| it.turns;
    let _: fn(Overrides) -> Option<bool> = |it| it.gaps;
    let _: fn(Overrides) -> Option<Lattice> = |it| it.lattice;
}

fn piece() {
    implements!(Piece: AutoTraits, Clone, Debug, PartialEq, Eq);
    fn new(name: impl Into<String>, shape: Shape) -> Piece {
        Piece::new(name, shape)
    }
    let _: fn(Piece, Copies) -> Piece = Piece::with_copies;
    let _: fn(Piece, bool) -> Piece = Piece::with_flips;
    let _: fn(Piece, bool) -> Piece = Piece::with_turns;
    let _: fn(&Piece) -> &str = Piece::name;
    let _: fn(&Piece) -> &Shape = Piece::shape;
    let _: fn(&Piece) -> usize = Piece::size;
    let _: fn(&Piece, usize) -> Colour = Piece::colour;
    let _: fn(&Piece) -> Copies = Piece::copies;
    let _: fn(&Piece) -> bool = Piece::flips;
    let _: fn(&Piece) -> bool = Piece::turns;
    let _: fn(&Piece) -> Vec<Piece> = Piece::orientations;
    let _: fn(&Piece, Plane) -> Option<Piece> = Piece::turned;
    let _: fn(&Piece) -> Option<Piece> = Piece::flipped;
}

fn piece_set() {
    implements!(PieceSet: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Hash, Display, FromStr<Err = Error>);
    fn catalogue() -> impl Iterator<Item = PieceSet> {
        PieceSet::catalogue()
    }
    let _: fn(Lattice, usize) -> Option<PieceSet> = PieceSet::polyforms;
    let _: fn(Lattice) -> usize = PieceSet::largest;
    let _: fn(PieceSet) -> Option<PieceSet> = PieceSet::one_sided;
    let _: fn(PieceSet) -> Lattice = PieceSet::lattice;
    let _: fn(PieceSet) -> Option<usize> = PieceSet::piece_size;
    let _: fn(PieceSet) -> Option<String> = PieceSet::systematic_name;
    let _: fn(PieceSet) -> usize = PieceSet::count;
    let _: fn(PieceSet) -> Vec<Piece> = PieceSet::pieces;
}

fn placed_piece() {
    implements!(PlacedPiece: AutoTraits, Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash);
    let _: fn(PlacedPiece) -> usize = |it| it.piece;
    let _: fn(PlacedPiece) -> Vec<Cell> = |it| it.cells;
}

fn placements() {
    implements!(Placements: AutoTraits, Clone, Debug);
    let _: fn(&Puzzle) -> Result<Placements, Error> = Placements::new;
    let _: fn(&Placements) -> usize = Placements::len;
    let _: fn(&Placements) -> bool = Placements::is_empty;
    let _: fn(&Placements, usize) -> usize = Placements::piece;
    let _: fn(&Placements, usize) -> &[u32] = Placements::cells;
    fn iter(it: &Placements) -> impl ExactSizeIterator<Item = (usize, &[u32])> {
        Placements::iter(it)
    }
    let _: fn(&Placements, usize) -> Range<usize> = Placements::of_piece;
    let _: fn(&Placements, usize, &[Cell]) -> Option<usize> = Placements::find;
    fn arrangement(it: &Placements, placements: impl IntoIterator<Item = usize>) -> Arrangement {
        Placements::arrangement(it, placements)
    }
}

fn plane() {
    implements!(Plane: AutoTraits, Clone, Copy, Debug, PartialEq, Eq);
    let _: Plane = Plane::Xy;
    let _: Plane = Plane::Yz;
    let _: Plane = Plane::Zx;
    let _ = |(Plane::Xy | Plane::Yz | Plane::Zx): Plane| ();
}

fn position() {
    implements!(Position: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Display);
    let _: fn(usize, usize) -> Position = |line, column| Position { line, column };
}

fn puzzle() {
    implements!(Puzzle: AutoTraits, Clone, Debug, PartialEq, Eq);
    fn leave_open(it: &Puzzle, labels: impl IntoIterator<Item: AsRef<str>>) -> Result<Puzzle, Error> {
        Puzzle::leave_open(it, labels)
    }
    fn choices(it: &Puzzle) -> impl Iterator<Item = Vec<&str>> {
        Puzzle::choices(it)
    }
    let _: fn(Board, Vec<Piece>) -> Result<Puzzle, Error> = Puzzle::new;
    fn with_title(it: Puzzle, title: impl Into<String>) -> Puzzle {
        Puzzle::with_title(it, title)
    }
    let _: fn(&Puzzle) -> Option<Puzzle> = Puzzle::with_flips;
    let _: fn(&Puzzle) -> Option<&str> = Puzzle::title;
    let _: fn(&Puzzle) -> Lattice = Puzzle::lattice;
    let _: fn(&Puzzle) -> &Board = Puzzle::board;
    let _: fn(&Puzzle) -> &[Piece] = Puzzle::pieces;
    let _: fn(&Puzzle, &str) -> Option<usize> = Puzzle::piece_named;
    let _: fn(&Puzzle) -> Option<u32> = Puzzle::max_holes;
    let _: fn(&Puzzle) -> Option<&BTreeSet<(Colour, Colour)>> = Puzzle::colour_pairs;
    let _: fn(&Puzzle, &Piece, Cell) -> bool = Puzzle::colours_suit;
    let _: fn(&Puzzle) -> Vec<Note> = Puzzle::notes;
    let _: fn(&[u8], Option<usize>, &Overrides) -> Result<Puzzle, Error> = Puzzle::from_xmpuzzle;
    let _: fn(&str, &Overrides) -> Result<Puzzle, Error> = Puzzle::from_toml;
    let _: fn(&str, &Overrides) -> Result<Puzzle, Error> = Puzzle::from_size;
    let _: fn(&str, &Overrides) -> Result<Puzzle, Error> = Puzzle::from_picture;
    let _: fn(&Puzzle, &Placements) -> Option<Vec<Symmetry>> = Puzzle::symmetries;
    let _: fn(&Puzzle) -> Vec<Option<usize>> = Puzzle::twins;
}

fn shape() {
    implements!(Shape: AutoTraits, Clone, Debug, PartialEq, Eq, Hash);
    let _: fn(&Shape) -> Identity = Shape::identify;
    let _: fn(&str, Option<Lattice>) -> Result<Shape, Error> = Shape::parse;
    let _: fn(&str) -> Result<Shape, Error> = Shape::from_walk;
    fn new(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Result<Shape, Error> {
        Shape::new(lattice, cells)
    }
    let _: fn(Shape, Lattice) -> Result<Shape, Error> = Shape::on;
    let _: fn(&Shape) -> Lattice = Shape::lattice;
    let _: fn(&Shape) -> &[Cell] = Shape::cells;
    let _: fn(&Shape) -> usize = Shape::size;
    let _: fn(&Shape, Cell) -> bool = Shape::contains;
    let _: fn(&Shape) -> Bounds = Shape::bounds;
    let _: fn(&Shape) -> [usize; 3] = Shape::extent;
    let _: fn(&Shape) -> [f64; 3] = Shape::centroid;
    let _: fn(&Shape) -> bool = Shape::is_connected;
    let _: fn(&Shape) -> Shape = Shape::at_origin;
    let _: fn(&Shape, Plane) -> Option<Shape> = Shape::turned;
    let _: fn(&Shape) -> Shape = Shape::mirrored;
    let _: fn(&Shape, bool) -> Vec<Shape> = Shape::orientations;
    let _: fn(&Shape, bool) -> Shape = Shape::normal_form;
    let _: fn(&Shape) -> bool = Shape::is_chiral;
}

fn spot() {
    implements!(Spot: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Hash);
    let _: fn(i32, i32, i32) -> Spot = |column, row, layer| Spot { column, row, layer };
}

fn symmetry() {
    implements!(Symmetry: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: fn(&Symmetry) -> bool = Symmetry::is_reflection;
    let _: fn(&Symmetry) -> &[u32] = Symmetry::cells;
    let _: fn(&Symmetry, usize) -> Option<usize> = Symmetry::image;
}

fn functions_and_constants() {
    const _: usize = limits::PLACEMENT_TRIALS;
    const _: usize = limits::PLACEMENT_CELLS;
    const _: usize = limits::PLACEMENTS;
    const _: usize = limits::PIECE_CELLS;
    const _: usize = limits::PIECES;
    const _: usize = limits::FILE_BYTES;
    const _: i32 = limits::COORDINATE;
    const _: usize = limits::CELLS;
    const _: usize = limits::BOX_VOLUME;
    let _: fn(Colour) -> u32 = |it| it;
    let _: fn(Vertex) -> [i32; 2] = |it| it;
    let _: fn(&[u8]) -> Cow<'_, str> = decode_text;
    let _: fn(&str) -> Option<char> = honeycomb_letter;
    let _: fn(&str) -> bool = is_picture;
    let _: fn(&str) -> bool = looks_like_size;
}
