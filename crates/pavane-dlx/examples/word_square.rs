//! Fills a square with different words, across and down: `cargo run --example word_square`.
//!
//! Each row and column needs a word, so those items are primary. A cell is secondary, and its colour is its
//! letter: two words may cross there only if they agree.

use pavane_dlx::{Error, Problem, Solution};

const WORDS: [&str; 18] = [
    "are", "awe", "bat", "bed", "cab", "car", "cow", "ear", "ewe", "net", "ore", "owe", "red", "ten", "ton",
    "tow", "wed", "wet",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Item {
    Across(usize),
    Down(usize),
    Cell(usize, usize),
    /// Secondary with no colour, so a word is used at most once.
    Word(&'static str),
}

/// An option writes a word across or down.
type Entry = (Item, &'static str);

fn word_square(size: usize, words: &[&'static str]) -> Result<Problem<Item, Entry>, Error<Item>> {
    use Item::*;
    let mut builder = Problem::builder();
    builder.primary((0..size).flat_map(|k| [Across(k), Down(k)]))?;
    builder.secondary((0..size * size).map(|cell| Cell(cell / size, cell % size)))?;
    builder.secondary(words.iter().copied().map(Word))?;
    for k in 0..size {
        for &word in words.iter().filter(|word| word.chars().count() == size) {
            let across = (0..size).map(|column| Cell(k, column)).zip(word.chars());
            builder.coloured_option((Across(k), word), [Across(k), Word(word)], across)?;
            let down = (0..size).map(|row| Cell(row, k)).zip(word.chars());
            builder.coloured_option((Down(k), word), [Down(k), Word(word)], down)?;
        }
    }
    Ok(builder.build())
}

/// Values come in the order in which their options were added, so the rows are in order.
fn rows(solution: &Solution<Entry>) -> Vec<&'static str> {
    solution.values().filter(|(line, _)| matches!(line, Item::Across(_))).map(|&(_, word)| word).collect()
}

fn main() -> Result<(), Error<Item>> {
    for solution in word_square(3, &WORDS)?.solutions() {
        println!("{}\n", rows(&solution).join("\n"));
    }
    Ok(())
}

#[test]
fn the_squares_are_those_found_by_trying_every_three_rows() {
    let mut expected = Vec::new();
    for rows in WORDS.into_iter().flat_map(|a| WORDS.into_iter().flat_map(move |b| WORDS.map(|c| [a, b, c])))
    {
        let columns = [0, 1, 2].map(|k| rows.map(|row| &row[k..=k]).concat());
        let used = |word: &&str| rows.contains(word) || columns.iter().any(|column| column == word);
        if WORDS.into_iter().filter(used).count() == 6 {
            expected.push(rows);
        }
    }
    let mut found: Vec<_> = word_square(3, &WORDS).unwrap().solutions().map(|square| rows(&square)).collect();
    found.sort();
    assert!(!found.is_empty());
    assert_eq!(found, expected);
}
