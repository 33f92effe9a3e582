#![no_main]

use pavane_place::{Overrides, Puzzle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    pavane_fuzz::check_puzzle(Puzzle::from_toml(&pavane_text::decode(bytes).0, &Overrides::default()));
});
