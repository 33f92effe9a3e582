//! Solves a sudoku, and makes a new one: `cargo run --release --example sudoku [SEED]`.
//!
//! One problem serves for every puzzle, and a puzzle's clues are assumptions.

use std::error::Error;

use pavane_dlx::{OptionId, Problem, Search};

/// Each cell holds one digit, and each row, column and box holds each digit once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Rule {
    Cell(usize),
    Row(usize, u8),
    Column(usize, u8),
    Box(usize, u8),
}

/// An option puts a digit in a cell, and that pair is its value.
type Sudoku = Problem<Rule, (usize, u8)>;

const PUZZLE: &str = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn rules() -> Result<Sudoku, Box<dyn Error>> {
    let mut builder = Problem::builder();
    builder.primary((0..81).map(Rule::Cell))?;
    for digit in b'1'..=b'9' {
        builder.primary(
            (0..9).flat_map(|k| [Rule::Row(k, digit), Rule::Column(k, digit), Rule::Box(k, digit)]),
        )?;
    }
    for cell in 0..81 {
        let (row, column) = (cell / 9, cell % 9);
        for digit in b'1'..=b'9' {
            let square = Rule::Box(row / 3 * 3 + column / 3, digit);
            builder.option(
                (cell, digit),
                [Rule::Cell(cell), Rule::Row(row, digit), Rule::Column(column, digit), square],
            )?;
        }
    }
    Ok(builder.build())
}

/// A grid is 81 characters, row by row, with `.` for an empty cell.
fn clues(sudoku: &Sudoku, grid: &str) -> Vec<OptionId> {
    sudoku.options_where(|&(cell, digit)| grid.as_bytes().get(cell) == Some(&digit)).collect()
}

fn grid(sudoku: &Sudoku, options: &[OptionId]) -> String {
    let mut grid = ['.'; 81];
    for option in options {
        let (cell, digit) = sudoku.values()[option.index()];
        grid[cell] = digit.into();
    }
    grid.iter().collect()
}

fn solve(sudoku: &Sudoku, puzzle: &str) -> Result<String, Box<dyn Error>> {
    let solution = sudoku.search().assume(clues(sudoku, puzzle))?.first()?.ok_or("no solution")?;
    Ok(grid(sudoku, solution.options()))
}

fn is_unique(search: &mut Search<Rule, (usize, u8)>, clues: &[OptionId]) -> Result<bool, Box<dyn Error>> {
    Ok(search.clear().assume(clues.iter().copied())?.count_up_to(2)? == 1)
}

/// Fills a grid at random, and then drops each clue that the others imply.
fn generate(sudoku: &Sudoku, seed: u64) -> Result<String, Box<dyn Error>> {
    let full = sudoku.search().shuffle(seed).first()?.ok_or("no solution")?;
    let mut clues = full.options().to_vec();
    let mut search = sudoku.search();
    // A stride that is prime to 81 visits every cell, and spreads the gaps over the grid.
    for dropped in (0..81).map(|step| full.options()[step * 50 % 81]) {
        clues.retain(|&clue| clue != dropped);
        if !is_unique(&mut search, &clues)? {
            clues.push(dropped);
        }
    }
    Ok(grid(sudoku, &clues))
}

fn main() -> Result<(), Box<dyn Error>> {
    let sudoku = rules()?;
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    for puzzle in [PUZZLE, &generate(&sudoku, seed)?] {
        let solved = solve(&sudoku, puzzle)?;
        for start in (0..81).step_by(9) {
            println!("{}   {}", &puzzle[start..][..9], &solved[start..][..9]);
        }
        println!();
    }
    Ok(())
}

#[test]
fn arto_inkalas_puzzle_is_solved() {
    let answer = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
    assert_eq!(solve(&rules().unwrap(), PUZZLE).unwrap(), answer);
}

#[test]
fn clues_that_clash_are_an_error() {
    let error = solve(&rules().unwrap(), "5.......5").unwrap_err();
    assert!(error.to_string().contains("conflict on item Row(0"), "{error}");
}

#[test]
fn a_new_puzzle_has_one_solution_and_no_spare_clue() {
    let sudoku = rules().unwrap();
    let puzzle = generate(&sudoku, 1).unwrap();
    assert_ne!(puzzle, generate(&sudoku, 2).unwrap());
    let clues = clues(&sudoku, &puzzle);
    assert_eq!(sudoku.search().assume(clues.clone()).unwrap().count().unwrap(), 1);
    for dropped in &clues {
        let others = clues.iter().filter(|&clue| clue != dropped).copied();
        assert!(sudoku.search().assume(others).unwrap().solutions().nth(1).is_some());
    }
}
