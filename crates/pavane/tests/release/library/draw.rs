//! The public items of `pavane-draw`.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use pavane_draw::{
    LabelledCells, PALETTE, ReadError, ReadErrorKind, Rgb, Swatch, TextBoard, TextStyle, colour_rule,
    outline, read_text, show_pieces, show_puzzle, show_shape, svg, swatches,
};

use super::AutoTraits;

fn labelled_cells() {
    implements!(LabelledCells: AutoTraits, Clone, Debug, PartialEq, Eq);
    let _: fn(LabelledCells) -> char = |it| it.label;
    let _: fn(LabelledCells) -> Option<usize> = |it| it.piece;
    let _: fn(LabelledCells) -> Vec<pavane_place::Cell> = |it| it.cells;
    let _: fn(LabelledCells) -> pavane_place::Position = |it| it.position;
}

fn read_error() {
    implements!(ReadError: AutoTraits, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: fn(&ReadError) -> &ReadErrorKind = ReadError::kind;
    let _: fn(&ReadError) -> pavane_place::Position = ReadError::position;
}

fn read_error_kind() {
    implements!(ReadErrorKind: AutoTraits, Clone, Debug, PartialEq, Eq, std::error::Error, Display);
    let _: ReadErrorKind = ReadErrorKind::TooLarge;
    let _: ReadErrorKind = ReadErrorKind::Empty;
    let _: ReadErrorKind = ReadErrorKind::Tab;
    let _: fn(char) -> ReadErrorKind = ReadErrorKind::Character;
    let _: ReadErrorKind = ReadErrorKind::Unnumbered;
    let _: fn(pavane_place::Cell) -> ReadErrorKind = ReadErrorKind::MissingCell;
    let _: fn(char) -> ReadErrorKind = ReadErrorKind::BetweenCells;
    let _: fn(usize, usize) -> ReadErrorKind = |found, expected| ReadErrorKind::Layers { found, expected };
    let _: ReadErrorKind = ReadErrorKind::ExtraRows;
    let _: ReadErrorKind = ReadErrorKind::Legend;
    let _: fn(String) -> ReadErrorKind = ReadErrorKind::UnknownPiece;
    let _: fn(char) -> ReadErrorKind = ReadErrorKind::LabelTwice;
}

fn rgb() {
    implements!(Rgb: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Hash, Display);
    let _: fn([u8; 3]) -> Rgb = Rgb;
}

fn swatch() {
    implements!(Swatch: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Hash);
    const fn fill(it: Swatch) -> Rgb {
        Swatch::fill(it)
    }
    const fn ink(it: Swatch) -> Rgb {
        Swatch::ink(it)
    }
}

fn text_board() {
    implements!(TextBoard<'static>: AutoTraits, Clone, Debug);
    fn new<'a>(puzzle: &'a pavane_place::Puzzle, style: TextStyle) -> TextBoard<'a> {
        TextBoard::new(puzzle, style)
    }
    fn draw<'a>(it: &TextBoard<'a>, arrangement: &pavane_place::Arrangement) -> String {
        TextBoard::draw(it, arrangement)
    }
    fn difference<'a>(
        it: &TextBoard<'a>,
        first: &pavane_place::Arrangement,
        second: &pavane_place::Arrangement,
    ) -> String {
        TextBoard::difference(it, first, second)
    }
}

fn text_style() {
    implements!(TextStyle: AutoTraits, Clone, Copy, Debug, PartialEq, Eq, Default);
    const fn with_colour(it: TextStyle, colour: bool) -> TextStyle {
        TextStyle::with_colour(it, colour)
    }
    const fn with_numbers(it: TextStyle, numbers: bool) -> TextStyle {
        TextStyle::with_numbers(it, numbers)
    }
    const fn with_width(it: TextStyle, width: usize) -> TextStyle {
        TextStyle::with_width(it, width)
    }
}

fn functions_and_constants() {
    const _: &[Swatch] = PALETTE;
    let _: fn(&pavane_place::Puzzle) -> Option<String> = colour_rule;
    let _: fn(pavane_place::Lattice, &[pavane_place::Cell]) -> Vec<Vec<[f64; 2]>> = outline;
    let _: fn(&pavane_place::Puzzle, &str) -> Result<Vec<LabelledCells>, ReadError> = read_text;
    let _: fn(&[pavane_place::Piece], TextStyle) -> String = show_pieces;
    let _: fn(&pavane_place::Puzzle, TextStyle) -> String = show_puzzle;
    let _: fn(&pavane_place::Shape, TextStyle) -> String = show_shape;
    let _: fn(&pavane_place::Puzzle, &[pavane_place::Arrangement]) -> String = svg;
    let _: fn(&pavane_place::Puzzle, &pavane_place::Arrangement) -> Vec<Swatch> = swatches;
}
