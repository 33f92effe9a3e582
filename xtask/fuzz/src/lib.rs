//! What the fuzz targets check. Run one with `cargo fuzz run --fuzz-dir xtask/fuzz --sanitizer none toml`.

use pavane_dlx::Problem;
use pavane_dlx::text::{self, ReadError};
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

/// An error is one line. A problem has a value for each option, and reads back from DLX text if that can hold it.
pub fn check_problem(read: Result<Problem<String, String>, ReadError>) -> Option<Problem<String, String>> {
    let problem = read.inspect_err(|error| assert!(!error.to_string().contains(char::is_control))).ok()?;
    let matrix = problem.matrix();
    assert_eq!(problem.values().len(), matrix.option_count());
    if matrix.item_count() > 0 && matrix.options().all(|(_, entries)| !entries.is_empty()) {
        let mut bytes = Vec::new();
        text::write(&problem, &mut bytes).expect("the names suit DLX text");
        let again = text::read_bytes(&bytes).expect("what was written can be read");
        assert_eq!(again.items(), problem.items());
        assert!(again.matrix().options().eq(matrix.options()));
        assert!(
            matrix.options().all(|(option, _)| again.costs().of(&[option]) == problem.costs().of(&[option]))
        );
    }
    Some(problem)
}

/// Whether a text has a number within the limits that would declare so many items or options as to slow the fuzzer.
pub fn is_slow(bytes: &[u8]) -> bool {
    let text = pavane_text::decode(bytes).0;
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
    numbers.any(|number| (10_000..=pavane_dlx::MAX_OPTIONS).contains(&number))
}
