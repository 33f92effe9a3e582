//! What the fuzz targets check. Run one with `cargo fuzz run --fuzz-dir xtask/fuzz --sanitizer none toml`.

use pavane_place::{Error, Placements, Puzzle};

/// An error is one line. A puzzle can be placed, and each symmetry maps a placement onto a placement.
pub fn check_puzzle(read: Result<Puzzle, Error>) {
    let puzzle = match read {
        Ok(puzzle) => puzzle,
        Err(error) => return assert!(!error.to_string().contains('\n')),
    };
    let piece_cells: usize = puzzle.pieces().iter().map(|piece| piece.size()).sum();
    if puzzle.board().size() * piece_cells > 10_000 {
        return;
    }
    let placements = Placements::new(&puzzle).expect("a small puzzle is within the limits");
    for symmetry in puzzle.symmetries(&placements).unwrap_or_default() {
        for (placement, (_, cells)) in placements.iter().enumerate() {
            let mut moved: Vec<u32> = cells.iter().map(|&cell| symmetry.cells()[cell as usize]).collect();
            moved.sort_unstable();
            assert!(symmetry.image(placement).is_none_or(|image| placements.cells(image) == moved));
        }
    }
}
