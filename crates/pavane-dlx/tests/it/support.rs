//! Ways to ask the engines, with answers in the oracles' form.

use std::ops::Range;

use num_bigint::BigUint;
use pavane_dlx::internal::{
    Budget, Candidate, Event, Found, OneThread, Race, Setup, Subproblem, Subtree, Tree, Turn, Walker, finish,
};
use pavane_dlx::{Builder, Engine, Entry, Kind, Matrix, OptionId, Problem, Simd, Solution, text};
use rand::{Rng, seq::IndexedRandom};

pub type Solutions = Vec<Vec<usize>>;

/// The seeds of a test that has one part in so many of the problems.
pub fn seeds(parts: u64) -> Range<u64> {
    0..std::env::var("PAVANE_SOAK").map_or(3000, |problems| problems.parse().unwrap()) / parts
}

/// Each engine that lists solutions, on each backend that bears on it.
pub fn searchers() -> impl Iterator<Item = (Engine, Simd)> {
    let vector = Simd::available().flat_map(|simd| [(Engine::Bits, simd), (Engine::Auto, simd)]);
    vector.chain([(Engine::Links, Simd::Auto)])
}

/// Each engine on each backend.
pub fn engines() -> impl Iterator<Item = (Engine, Simd)> {
    searchers()
        .chain(Simd::available().map(|simd| (Engine::Sweep, simd)))
        .chain([Engine::Tries, Engine::Learn].map(|engine| (engine, Simd::Auto)))
}

/// Reads DLX text in which `;` stands for a line break.
pub fn parse(lines: &str) -> Problem<String, String> {
    text::read(&lines.replace(';', "\n")).unwrap()
}

pub fn ids<const N: usize>(numbers: [usize; N]) -> [OptionId; N] {
    numbers.map(OptionId::new)
}

pub fn numbers<T>(solution: &Solution<T>) -> Vec<usize> {
    indices(solution.options())
}

pub fn indices(options: &[OptionId]) -> Vec<usize> {
    options.iter().map(|option| option.index()).collect()
}

/// The first solution that a candidate has handed over, if there is any.
pub fn first_found(found: &Found) -> Option<Vec<usize>> {
    found.solutions.iter().next().map(indices)
}

/// So many numbered names for DLX text, each with a blank after it.
pub fn names(prefix: &str, count: usize) -> String {
    (0..count).map(|number| format!("{prefix}{number} ")).collect()
}

pub fn sorted(mut solutions: Solutions) -> Solutions {
    solutions.sort();
    solutions
}

pub fn walker(matrix: &Matrix, (engine, simd): (Engine, Simd)) -> Walker {
    let mut walker = Walker::new(matrix);
    walker.set_engine(engine, simd).unwrap();
    walker
}

pub fn current(walker: &mut Walker) -> Vec<usize> {
    indices(walker.solution())
}

/// The solutions that a walker has yet to find, in its order.
pub fn list(walker: &mut Walker) -> Solutions {
    std::iter::from_fn(|| (walker.find(u64::MAX, u64::MAX) == Event::Solution).then(|| current(walker)))
        .collect()
}

/// A builder that holds the problem of a matrix. Each item and option is its number.
pub fn builder_of(matrix: &Matrix) -> Builder<usize, usize> {
    let mut builder = Problem::builder();
    for (item, &kind) in matrix.kinds().iter().enumerate() {
        match kind {
            Kind::Primary { lower, upper } => builder.multiple([item], lower..=upper).unwrap(),
            Kind::Secondary => builder.secondary([item]).unwrap(),
        };
    }
    for (option, entries) in matrix.options() {
        let item = |entry: &Entry| entry.item().index();
        let plain = entries.iter().filter(|entry| entry.colour().is_none()).map(|it| (item(it), it.weight()));
        let coloured = entries.iter().filter_map(|entry| Some((item(entry), entry.colour()?)));
        builder.weighted_coloured_option(option.index(), plain, coloured).unwrap();
    }
    builder
}

pub fn typed(matrix: &Matrix) -> Problem<usize, usize> {
    builder_of(matrix).build()
}

/// Takes a part of one solution, if there is any, and bars some other options.
pub fn random_subtree(matrix: &Matrix, solutions: &Solutions, rng: &mut impl Rng) -> Subtree {
    let solution = solutions.choose(rng).into_iter().flatten();
    let taken: Vec<_> = solution.filter(|_| rng.random_bool(0.2)).copied().map(OptionId::new).collect();
    let others = matrix.options().map(|(option, _)| option).filter(|option| !taken.contains(option));
    Subtree { barred: others.filter(|_| rng.random_bool(0.1)).collect(), taken }
}

/// The solutions that lie in a subtree.
pub fn within(subtree: &Subtree, solutions: &Solutions) -> Solutions {
    let lies_within = |solution: &&Vec<usize>| {
        let holds = |option: &OptionId| solution.contains(&option.index());
        subtree.taken.iter().all(holds) && !subtree.barred.iter().any(holds)
    };
    solutions.iter().filter(lies_within).cloned().collect()
}

/// The count that a race finds, with no reductions before it.
pub fn count_alone(matrix: &Matrix, setup: Setup) -> BigUint {
    let budget = Budget::default();
    let mut race = Race::counting(&Subproblem::new(matrix.clone()), &setup);
    finish(|| race.turn(&mut OneThread(setup), &mut budget.control())).unwrap()
}

/// The candidate that goes by this name, if it has entered.
pub fn candidate<T>(race: Race<T>, name: &str) -> Option<Box<dyn Candidate<T>>> {
    race.into_candidates().into_iter().find(|candidate| candidate.describe() == name)
}

/// Gives a candidate turns until it has something to say, or has had so much time.
pub fn run_alone<T>(candidate: &mut dyn Candidate<T>, time: f64) -> Turn<T> {
    let budget = Budget::default();
    loop {
        match candidate.advance(1e6, &mut OneThread(Setup::default()), &mut budget.control()).unwrap() {
            Turn::Paused if candidate.forecast().spent < time => {}
            turn => return turn,
        }
    }
}
