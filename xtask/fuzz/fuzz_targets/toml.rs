#![no_main]

use pavane_place::{Overrides, Puzzle, decode_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pavane_fuzz::check_puzzle(Puzzle::from_toml(&decode_text(bytes), &Overrides::default()));
});
