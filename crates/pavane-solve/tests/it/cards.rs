//! Cards, held to the brute force.

use std::collections::HashSet;

use pavane_drive::Driver;

use pavane_solve::{Card, Packing};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::brute::{Brute, indexed};
use crate::{packing, random};

fn deal(packing: &Packing, grade: Option<u8>, seed: u64, limit: usize) -> Vec<Card> {
    packing.cards(grade, seed, &Driver::new()).unwrap().take(limit).map(Result::unwrap).collect()
}

#[test]
fn every_card_has_one_completion_and_no_two_are_alike() {
    let mut rng = Pcg64::seed_from_u64(19);
    let mut dealt = 0;
    for case in 0..240 {
        let puzzle = random::of_any_kind(case, &mut rng);
        let Some(brute) = Brute::new(&puzzle, 2000) else { continue };
        let packing = Packing::new(puzzle.clone());
        let mut seen = HashSet::new();
        for card in [1, 2].into_iter().flat_map(|grade| deal(&packing, Some(grade), case as u64, 3)) {
            let given = indexed(&puzzle, &card.given);
            let solution = indexed(&puzzle, &card.solution);
            let completions = Vec::from_iter(brute.solutions.iter().filter(|it| it.is_superset(&given)));
            assert_eq!(completions, [&solution], "{puzzle:?}");
            assert!(given != solution && card.solution.pieces().starts_with(card.given.pieces()));
            if puzzle.pieces().iter().all(|piece| piece.turns()) {
                assert!(seen.insert((card.grade, brute.least_outline(&given))), "{puzzle:?}");
            }
            dealt += 1;
        }
    }
    assert!(dealt > 150, "{dealt}");
}

#[test]
fn a_grade_bounds_the_wrong_moves_and_a_seed_repeats_the_cards() {
    let pentominoes = packing("board = '5x12'; pieces = 'pentominoes'");
    let cards = deal(&pentominoes, None, 7, 5);
    for (card, (grade, wrong_moves)) in
        cards.iter().zip((1..).zip([0..=0, 1..=5, 6..=25, 26..=125, 126..=2500]))
    {
        assert!(card.grade == grade && wrong_moves.contains(&card.wrong_moves), "{card:?}");
        assert_eq!(crate::total(&pentominoes.with_position(card.given.clone()).unwrap().into()), 1);
    }
    assert!(cards.len() == 5 && cards[..2] == deal(&pentominoes, None, 7, 2));
    assert_ne!(cards[..2], deal(&pentominoes, None, 8, 2));
    assert!(pentominoes.cards(Some(6), 0, &Driver::new()).is_err());
}

#[test]
fn a_forced_move_is_no_wrong_move() {
    let strip = packing("board = '1x6'; pieces = 'dominoes'; copies = 'any'");
    let cards = deal(&strip, None, 0, 100);
    // Nothing, an end, the middle, an end and the middle, or both ends is given.
    assert!(cards[0].given.pieces().is_empty() && cards.iter().all(|card| card.wrong_moves == 0));
    assert_eq!(cards.len(), 5);
}
