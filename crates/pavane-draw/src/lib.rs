//! Text and SVG pictures of packing puzzles on every lattice, and a reader for the text.
//! The crate knows no search: it draws what it is given, legal or not.
//!
//! ```
//! use pavane_draw::{TextBoard, TextStyle, read_text};
//! use pavane_place::{Arrangement, Cell, Overrides, Puzzle};
//!
//! let puzzle = Puzzle::from_size("2x6", &Overrides::default())?;
//! let straight = puzzle.piece_named("I").unwrap();
//! let mut position = Arrangement::new();
//! position.push(straight, (1..6).map(|x| Cell::flat(x, 0)));
//!
//! let text = TextBoard::new(&puzzle, TextStyle::default()).draw(&position);
//! assert_eq!(text, ".IIIII\n......\n");
//!
//! let groups = read_text(&puzzle, &text)?;
//! assert_eq!(groups[0].piece, Some(straight));
//! assert_eq!(groups[0].cells, position.pieces()[0].cells);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
