//! Pictures for a terminal. Every line ends in a line feed, and none in a space.

mod blocks;
mod board;
mod facts;
mod layout;
mod show;

pub(crate) use blocks::without_escapes;
pub use board::TextBoard;
pub(crate) use facts::wrap_rule;
pub use facts::{colour_rule, rules_in_words};
pub use show::{show_pieces, show_puzzle, show_shape};

/// How text is drawn. By default it is plain, and wrapped to 80 columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    colour: bool,
    numbers: bool,
    width: usize,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { colour: false, numbers: false, width: 80 }
    }
}

impl TextStyle {
    /// Sets whether text has ANSI colours. Stripping them gives the plain text.
    pub const fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Sets whether pictures have the coordinates of their rows, columns and layers.
    pub const fn with_numbers(self, numbers: bool) -> Self {
        Self { numbers, ..self }
    }

    /// Sets the number of columns to which legends and rows of pictures are wrapped. A picture is never cut.
    pub const fn with_width(self, width: usize) -> Self {
        Self { width, ..self }
    }
}
