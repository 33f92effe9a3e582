//! The moves that build a solution, in words.
//!
//! The first layer lies on the table, and the picture of each layer is a map of it, with north at the top.

use pavane_apart::{Building, Move, Point};
use pavane_place::{Arrangement, Puzzle};

use crate::labels::Labels;

/// Each axis, with its words for backward and forward.
const WAYS: [(usize, [&str; 2]); 3] = [(2, ["down", "up"]), (1, ["north", "south"]), (0, ["west", "east"])];

/// A sentence for each move, such as `move 3: slide A C, going 2 west`. The pieces have the labels of the arrangement's picture.
pub fn moves_in_words(puzzle: &Puzzle, arrangement: &Arrangement, building: &Building) -> Vec<String> {
    let labels = Labels::new(puzzle).assign(arrangement.pieces());
    let numbered = building.moves.iter().zip(1..);
    numbered.map(|(next, number)| format!("move {number}: {}", sentence(next, &labels))).collect()
}

fn sentence(next: &Move, labels: &[char]) -> String {
    let named = |parts: &[usize]| {
        Vec::from_iter(parts.iter().filter_map(|&part| Some(labels.get(part)?.to_string()))).join(" ")
    };
    let parts = named(&next.parts);
    let way = way(next.step);
    match next.joins {
        true => format!("join {parts} to {}, going {} {way}", named(&next.held), next.steps),
        false => format!("slide {parts}, going {} {way}", next.steps),
    }
}

fn way(step: Point) -> String {
    let along = WAYS.into_iter().filter(|&(axis, _)| step[axis] != 0);
    Vec::from_iter(along.map(|(axis, words)| words[usize::from(step[axis] > 0)])).join("-")
}
