//! Reasons, positions and single solutions.

mod boxes;
#[allow(dead_code, reason = "some of it is for the counts' tests")]
#[path = "../counts/brute.rs"]
mod brute;
mod by_pieces;
mod cards;
mod colourings;
mod exports;
mod limits;
mod positions;
mod properties;
mod random;
mod reasons;
mod rules;
mod solving;

use pavane_place::{Overrides, Puzzle};
use pavane_solve::{Input, Packing};

/// A puzzle file, with `;` for a line break.
fn packing(toml: &str) -> Packing {
    Packing::new(Puzzle::from_toml(&toml.replace(';', "\n"), &Overrides::default()).unwrap())
}

fn puzzle(toml: &str) -> Input {
    packing(toml).into()
}

/// DLX text, with `;` for a line break.
fn problem(text: &str) -> Input {
    pavane_dlx::text::read(&text.replace(';', "\n")).unwrap().into()
}

fn total(input: &Input) -> pavane_dlx::Count {
    pavane_drive::Driver::new().count(input.question().unwrap()).unwrap().counts.total
}
