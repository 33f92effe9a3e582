//! The counts of each choice of pieces, held to the brute force.

use std::collections::{BTreeMap, HashSet};

use pavane_drive::Driver;
use pavane_place::Piece;
use pavane_solve::Packing;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::brute::Brute;
use crate::random;

#[test]
fn each_choice_has_the_solutions_and_classes_of_the_brute_force() {
    let mut rng = Pcg64::seed_from_u64(19);
    let mut with_a_choice = 0;
    for case in 0..400 {
        let puzzle = random::of_any_kind(case, &mut rng);
        let puzzle = if case % 5 == 0 { puzzle } else { puzzle.with_optional_pieces() };
        let Some(brute) = Brute::new(&puzzle, 500) else { continue };
        let mut choices = BTreeMap::<Vec<usize>, HashSet<_>>::new();
        for solution in &brute.painted {
            choices.entry(solution.iter().map(|laid| laid.0).collect()).or_default().insert(solution.clone());
        }
        let has_classes = puzzle.pieces().iter().all(Piece::turns);
        let expected = Vec::from_iter(choices.into_iter().map(|(pieces, solutions)| {
            let classes = has_classes.then(|| brute.classes_among(&solutions, true).to_string());
            (pieces, solutions.len().to_string(), classes)
        }));
        let found = Packing::new(puzzle.clone()).count_by_pieces(&Driver::new().threads(2)).unwrap();
        let found = found
            .into_iter()
            .map(|it| (it.pieces, it.total.to_string(), it.distinct.map(|it| it.to_string())));
        assert_eq!(Vec::from_iter(found), expected, "{puzzle:?}");
        with_a_choice += usize::from(expected.len() > 1);
    }
    assert!(with_a_choice > 50, "{with_a_choice}");
}
