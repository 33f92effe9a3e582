//! Sudoku as exact cover, the same for Pavane and its peers. A choice is 9 × cell + digit, both from 0.

use std::ops::Range;

pub const ITEMS: usize = 4 * 81;
pub const CHOICES: Range<usize> = 0..9 * 81;

/// The cell, and the digit in its row, its column and its block.
pub fn items(choice: usize) -> [usize; 4] {
    let (cell, digit) = (choice / 9, choice % 9);
    let (row, column) = (cell / 9, cell % 9);
    let block = row / 3 * 3 + column / 3;
    [cell, 81 + 9 * row + digit, 162 + 9 * column + digit, 243 + 9 * block + digit]
}

/// The choices made by a line of 81 characters, in which `.` is an empty cell.
pub fn givens(line: &str) -> impl Iterator<Item = usize> {
    let filled = line.bytes().enumerate().filter(|&(_, symbol)| symbol != b'.');
    filled.map(|(cell, symbol)| 9 * cell + usize::from(symbol - b'1'))
}
