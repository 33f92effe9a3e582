//! Hard sudokus: seeded disguises of well-known ones. A disguise has one solution, as its original has.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

/// Arto Inkala's puzzles of 2006 ("AI Escargot") and 2012, and those that the players' forums call
/// Easter Monster, Golden Nugget and Platinum Blonde.
const ORIGINALS: [&[u8; 81]; 5] = [
    b"1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    b"8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    b"1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
    b".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
    b".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6...",
];

pub fn batch(size: usize) -> Vec<String> {
    let mut random = Pcg64::seed_from_u64(0);
    ORIGINALS.iter().cycle().take(size).map(|original| disguise(original, &mut random)).collect()
}

fn disguise(original: &[u8; 81], random: &mut Pcg64) -> String {
    let (rows, columns) = (shuffled_lines(random), shuffled_lines(random));
    let mut digits = *b"123456789";
    digits.shuffle(random);
    let symbol = |cell: usize| match original[9 * rows[cell / 9] + columns[cell % 9]] {
        b'.' => '.',
        digit => digits[usize::from(digit - b'1')].into(),
    };
    (0..81).map(symbol).collect()
}

/// An order of the nine lines that keeps each band together.
fn shuffled_lines(random: &mut Pcg64) -> Vec<usize> {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    bands.shuffle(random);
    bands.iter_mut().for_each(|band| band.shuffle(random));
    bands.concat()
}
