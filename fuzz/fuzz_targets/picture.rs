#![no_main]

use pavane_place::{Lattice, Overrides, Picture, Puzzle, Shape};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Picture::words(text);
    let _ = Shape::parse(text, None);
    for (lattice, set) in Lattice::ALL.into_iter().zip(["trominoes", "dicubes", "dihexes", "triamonds"]) {
        let mut overrides = Overrides::default();
        (overrides.lattice, overrides.pieces) = (Some(lattice), vec![set.to_owned()]);
        pavane_fuzz::check_puzzle(Puzzle::from_picture(text, &overrides));
    }
});
