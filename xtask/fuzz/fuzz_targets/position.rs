#![no_main]

use std::sync::LazyLock;

use pavane_place::{Overrides, Puzzle};
use pavane_solve::Input;

const PUZZLE: &str = "board = '2x3'\npiece.A = { shape = '##', colours = 'BW', copies = 3 }";
static INPUT: LazyLock<Input> =
    LazyLock::new(|| Puzzle::from_toml(PUZZLE, &Overrides::default()).unwrap().into());

libfuzzer_sys::fuzz_target!(|text: &str| {
    for position in INPUT.positions(text).filter_map(|(_, position)| position.ok()) {
        position.question().expect("a position that is accepted can be counted");
    }
});
