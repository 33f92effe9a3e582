#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod cover;
mod frame;
mod labels;
mod legend;
mod moves;
mod outline;
mod palette;
mod read;
mod svg;
mod text;

pub use cover::swatches;
pub use moves::moves_in_words;
pub use outline::outline;
pub use palette::{PALETTE, Rgb, Swatch};
pub use read::{LabelledCells, ReadError, ReadErrorKind, read_text};
pub use svg::pieces_to_lay;
pub use svg::{Challenge, Chances, card_sheets, heat_map, svg, svg_of_moves};
pub use text::{TextBoard, TextStyle, colour_rule, rules_in_words, show_pieces, show_puzzle, show_shape};
