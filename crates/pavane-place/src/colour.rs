//! The colours of cells.

use crate::{Cell, Shape};

/// The colour of a cell, to be compared with others.
///
/// A cell with no colour is [`NEUTRAL`]. A BurrTools file numbers its colours from 1, and each letter of a puzzle file
/// has a number far above those.
pub type Colour = u32;

/// The colour of a plain cell. It agrees with every other colour.
pub const NEUTRAL: Colour = 0;

/// The colours from here on stand for letters.
const LETTERS: Colour = 1 << 31;

pub(crate) fn of_letter(letter: char) -> Colour {
    LETTERS + Colour::from(letter)
}

/// Sets one of the colours of a shape, which may have none yet.
pub(crate) fn paint(colours: &mut Vec<Colour>, shape: &Shape, cell: Cell, letter: char) {
    if let Ok(index) = shape.cells().binary_search(&cell) {
        colours.resize(shape.size(), NEUTRAL);
        colours[index] = of_letter(letter);
    }
}

/// The letter that a puzzle file has for a colour.
pub fn colour_letter(colour: Colour) -> Option<char> {
    char::from_u32(colour.checked_sub(LETTERS)?)
}

/// How a solution writes a colour: as its letter, its number, or `#` for none.
pub fn colour_name(colour: Colour) -> String {
    match colour_letter(colour) {
        Some(letter) => letter.into(),
        None if colour == NEUTRAL => "#".to_owned(),
        None => colour.to_string(),
    }
}

/// The colour with this [name](colour_name).
pub fn colour_named(name: &str) -> Option<Colour> {
    match (name.parse::<Colour>(), name.parse::<char>()) {
        (Ok(number), _) => Some(number).filter(|&number| number < LETTERS),
        (_, Ok('#')) => Some(NEUTRAL),
        (_, letter) => letter.ok().filter(|letter| letter.is_alphabetic()).map(of_letter),
    }
}
