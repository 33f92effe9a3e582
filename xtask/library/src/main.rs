//! Solves the sudokus on standard input, one a line, and proves each solution unique.
//!
//!     xtask-library ENGINE SIMD < sudokus.txt

mod grid;

use std::error::Error;

use pavane_dlx::{Engine, Problem, Simd};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, simd] = &arguments[..] else { return Err("expected an engine and a backend".into()) };
    let engine = named(engine, [Engine::Auto, Engine::Links, Engine::Bits])?;
    let simd = named(simd, Simd::available())?;

    let mut builder = Problem::builder();
    builder.primary(0..grid::ITEMS)?;
    let options = grid::CHOICES.map(|choice| builder.option((), grid::items(choice)));
    let options = options.collect::<Result<Vec<_>, _>>()?;
    let problem = builder.build();

    let mut search = problem.search();
    search.engine(engine, simd)?;
    let (mut solutions, mut nodes) = (0, 0);
    for line in std::io::stdin().lines() {
        search.clear().assume(grid::givens(&line?).map(|choice| options[choice]))?;
        solutions += search.count_up_to(2)?;
        nodes += search.nodes();
    }
    println!("{solutions} solutions, {nodes} nodes");
    Ok(())
}

fn named<T: ToString>(name: &str, choices: impl IntoIterator<Item = T>) -> Result<T, String> {
    choices.into_iter().find(|choice| choice.to_string() == name).ok_or(format!("{name} is not available"))
}
