//! Langford pairs: `cargo run --release --example langford 11`.
//!
//! Two copies of each number from 1 to n go in a row, with k numbers between the two copies of k, as in
//! `3 1 2 1 3 2`. Every number and every slot is used once, so all the items are primary.

use pavane_dlx::{Error, Problem, Solution};

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Number(usize),
    Slot(usize),
}

struct Pair {
    number: usize,
    slots: [usize; 2],
}

fn langford(n: usize) -> Result<Problem<Item, Pair>, Error<Item>> {
    let mut builder = Problem::builder();
    builder.primary((1..=n).map(Item::Number))?.primary((0..2 * n).map(Item::Slot))?;
    for number in 1..=n {
        for (left, right) in (number + 1..2 * n).enumerate() {
            let items = [Item::Number(number), Item::Slot(left), Item::Slot(right)];
            builder.option(Pair { number, slots: [left, right] }, items)?;
        }
    }
    Ok(builder.build())
}

fn row(solution: &Solution<Pair>) -> Vec<usize> {
    let mut row = vec![0; 2 * solution.options().len()];
    for pair in solution.values() {
        pair.slots.iter().for_each(|&slot| row[slot] = pair.number);
    }
    row
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let problem = langford(std::env::args().nth(1).map_or(Ok(7), |n| n.parse())?)?;
    for solution in problem.solutions().take(3) {
        println!("{:?}", row(&solution));
    }
    println!("{} rows, reversals included", problem.count());
    Ok(())
}

#[test]
fn three_pairs_have_one_row_and_its_reversal() {
    let mut rows: Vec<_> = langford(3).unwrap().solutions().map(|solution| row(&solution)).collect();
    rows.sort();
    assert_eq!(rows, [[2, 3, 1, 2, 1, 3], [3, 1, 2, 1, 3, 2]]);
}

#[test]
fn the_counts_are_twice_those_of_oeis_a014552() {
    for (n, count) in (1..).zip([0, 0, 1, 1, 0, 0, 26, 150, 0, 0, 17792]) {
        assert_eq!(langford(n).unwrap().count(), 2 * count);
    }
}
