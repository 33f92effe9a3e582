//! Places n queens so that none attacks another: `cargo run --release --example queens 12`.
//!
//! Each rank and file needs a queen, so those items are primary. A diagonal may stay empty, so it is secondary.

use pavane_dlx::{Error, Problem};

#[derive(Debug, PartialEq, Eq, Hash)]
enum Line {
    Rank(usize),
    File(usize),
    Rising(usize),
    Falling(usize),
}

/// Each option's value is a rank and a file.
fn queens(n: usize) -> Result<Problem<Line, (usize, usize)>, Error<Line>> {
    use Line::*;
    let mut builder = Problem::builder();
    builder.primary((0..n).flat_map(|k| [Rank(k), File(k)]))?;
    builder.secondary((0..2 * n).flat_map(|k| [Rising(k), Falling(k)]))?;
    for rank in 0..n {
        for file in 0..n {
            builder.option(
                (rank, file),
                [Rank(rank), File(file), Rising(rank + file), Falling(n + rank - file)],
            )?;
        }
    }
    Ok(builder.build())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;
    let problem = queens(n)?;
    if let Some(solution) = problem.first() {
        for &(_, file) in solution.values() {
            println!("{}Q{}", ". ".repeat(file), " .".repeat(n - 1 - file));
        }
    }
    println!("{} solutions", problem.count());
    Ok(())
}

#[test]
fn the_counts_are_those_of_oeis_a000170() {
    for (n, count) in [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680].into_iter().enumerate() {
        assert_eq!(queens(n).unwrap().count(), count);
    }
}
