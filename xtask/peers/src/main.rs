//! Counts solutions with another crate.
//!
//!     xtask-peers dlx|exact-cover|exact-covers dlx|sudokus < input
//!
//! `xtask-peers calls` times small calls of `pavane-dlx` beside the crate `dlx`.

mod calls;
mod crates;
#[path = "../../library/src/grid.rs"]
mod grid;
mod problem;

use anyhow::{Result, bail};

use problem::Problem;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments == ["calls"] {
        return calls::run();
    }
    let [peer, format] = &arguments[..] else { bail!("expected a crate and a format") };
    let count = match peer.as_str() {
        "dlx" => crates::dlx,
        "exact-cover" => crates::exact_cover,
        "exact-covers" => crates::exact_covers,
        _ => bail!("no peer is called {peer}"),
    };
    let text = std::io::read_to_string(std::io::stdin())?;
    let solutions = match format.as_str() {
        "dlx" => count(&Problem::from_dlx(&text)?)?,
        "sudokus" => text.lines().map(|line| count(&Problem::from_sudoku(line))).sum::<Result<u64>>()?,
        _ => bail!("no format is called {format}"),
    };
    println!("{solutions} solutions");
    Ok(())
}
