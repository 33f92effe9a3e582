#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod arrangement;
mod board;
mod cell;
mod colour;
mod conditions;
mod copies;
mod error;
mod form;
mod geometry;
mod grid;
mod identify;
mod labels;
mod lattice;
pub mod limits;
mod motions;
mod offsets;
mod order;
mod piece;
mod placements;
mod puzzle;
mod read;
mod renumbering;
mod rule;
mod sets;
mod shape;
mod spelling;
mod symmetry;
mod transform;
mod wrap;

pub use arrangement::{Arrangement, PlacedPiece};
pub use board::{Board, Group};
pub use cell::{Bounds, Cell};
pub use colour::{Colour, NEUTRAL, colour_letter, colour_name, colour_named};
pub use conditions::{Condition, Conditions};
pub use copies::Copies;
pub use error::{Error, ErrorKind, Position};
pub use geometry::{Body, Boxes, Geometry, Notation};
pub use identify::{Identity, Member, honeycomb_letter};
pub use lattice::{Lattice, Spot, Vertex};
pub use offsets::Offsets;
pub use piece::{LockGroup, Piece};
pub use placements::Placements;
pub use puzzle::{Note, Puzzle};
pub use read::{
    Boards, Overrides, Part, is_picture, is_picture_on_a_line, looks_like_named_board, looks_like_size,
};
pub use rule::Rule;
pub use sets::PieceSet;
pub use shape::Shape;
pub use symmetry::Symmetry;
pub use transform::Plane;
pub use wrap::Wrap;
