//! Every question, through `Search` and through `Driver`, on every engine.

use std::collections::BTreeSet;

use pavane_dlx::{Aim, Cost, Engine, Limits, Matrix, OptionId, Problem, Simd, Solution, Stopped, text};
use pavane_drive::{Driver, Error, Question};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use strum::VariantArray;

use crate::problems::{dominoes, naive_solutions, queens, random_matrix};

type Options = Vec<OptionId>;
type Named = Problem<String, String>;

/// What each question gave, or the limit that stopped it.
struct Answers {
    first: Result<Option<Options>, Stopped>,
    up_to_three: Result<u64, Stopped>,
    count: Result<String, Stopped>,
    listed: Result<Vec<Options>, Stopped>,
    samples: Result<Vec<Options>, Stopped>,
    best: Result<Vec<(Cost, Options)>, Stopped>,
}

#[derive(Clone, Copy)]
struct Asked<'a> {
    problem: &'a Named,
    taken: &'a [OptionId],
    engine: Engine,
    nodes: u64,
    most_listed: usize,
}

impl Asked<'_> {
    fn search(&self) -> pavane_dlx::Search<'_, String, String> {
        let mut search = self.problem.search();
        search.engine(self.engine, Simd::Auto).unwrap().limits(Limits::none().nodes(self.nodes));
        search.assume(self.taken.iter().copied()).unwrap();
        search
    }

    fn of_search(&self) -> Answers {
        let mut search = self.search();
        let options = |solution: Solution<String>| solution.options().to_vec();
        let best = search.best(Aim::Cheapest, 3).map_err(|unproven| unproven.reason);
        Answers {
            first: search.first().map(|first| first.map(options)),
            up_to_three: search.count_up_to(3),
            count: search.count().map(|count| count.to_string()),
            listed: search.solutions().take(self.most_listed).map(|it| it.map(options)).collect(),
            samples: search.sample(3, 1).map(|samples| samples.into_iter().map(options).collect()),
            best: best.map(|best| best.into_iter().map(|(cost, it)| (cost, options(it))).collect()),
        }
    }

    fn driver(&self) -> (Driver<'static>, Question) {
        let driver = Driver::new().threads(2).engine(self.engine).limits(Limits::none().nodes(self.nodes));
        (driver, Question::from(self.problem).assume(self.taken.iter().copied()))
    }

    fn of_driver(&self) -> Answers {
        let (driver, question) = &self.driver();
        let limit = |error| match error {
            Error::Stopped(partial) => partial.reason,
            Error::Unproven(unproven) => unproven.reason,
            error => panic!("{error}"),
        };
        Answers {
            first: driver.first(question).map_err(limit),
            up_to_three: driver.count_up_to(question, 3).map_err(limit),
            count: driver.count(question).map(|report| report.counts.total.to_string()).map_err(limit),
            listed: driver
                .solutions(question)
                .unwrap()
                .take(self.most_listed)
                .map(|it| it.map_err(limit))
                .collect(),
            samples: driver.sample(question, 3, 1).map_err(limit),
            best: driver.best(question, Aim::Cheapest, 3).map_err(limit),
        }
    }

    /// Holds all that was answered to the total and the least costs. Returns how many questions the budget stopped.
    fn check(&self, answers: Answers, total: u128, least: &[Cost], context: &str) -> usize {
        let mut stops = Vec::new();
        let at_most = |limit: usize| total.min(limit as u128) as usize;
        let are_solutions = |all: &[Options]| {
            all.iter().all(|it| {
                is_solution(self.problem.matrix(), it) && self.taken.iter().all(|option| it.contains(option))
            })
        };
        let are_different = |all: &[Options]| BTreeSet::from_iter(all).len() == all.len();
        let mut expect = |what: &str, holds: Result<bool, Stopped>| {
            assert!(holds != Ok(false), "{context}: {what}");
            stops.extend(holds.err());
        };
        expect(
            "first",
            answers.first.map(|it| it.iter().len() == at_most(1) && are_solutions(it.as_slice())),
        );
        expect("count_up_to", answers.up_to_three.map(|count| count == at_most(3) as u64));
        expect("count", answers.count.map(|count| count == total.to_string()));
        expect(
            "solutions",
            answers.listed.map(|all| {
                all.len() == at_most(self.most_listed) && are_solutions(&all) && are_different(&all)
            }),
        );
        expect("sample", answers.samples.map(|all| all.len() == 3 * at_most(1) && are_solutions(&all)));
        expect(
            "best",
            answers.best.map(|best| {
                let (costs, all): (Vec<_>, Vec<_>) = best.into_iter().unzip();
                let are_priced =
                    costs.iter().zip(&all).all(|(cost, it)| self.problem.costs().of(it) == *cost);
                costs.len() == at_most(3)
                    && costs.starts_with(least)
                    && are_priced
                    && are_solutions(&all)
                    && are_different(&all)
            }),
        );
        assert!(stops.iter().all(|&reason| reason == Stopped::Nodes), "{context}: {stops:?}");
        stops.len()
    }
}

fn is_solution(matrix: &Matrix, options: &[OptionId]) -> bool {
    let mut uses = vec![Vec::new(); matrix.item_count()];
    options
        .iter()
        .flat_map(|&option| matrix.option(option))
        .for_each(|entry| uses[entry.item().index()].push(entry));
    let is_met = |(kind, uses): (&pavane_dlx::Kind, Vec<&pavane_dlx::Entry>)| {
        let agree = !kind.is_primary() && uses.iter().all(|it| it.colour().is_some() && *it == uses[0]);
        agree || (kind.bounds().0..=kind.bounds().1).contains(&uses.iter().map(|it| it.weight()).sum())
    };
    options.is_sorted_by(|a, b| a < b) && matrix.kinds().iter().zip(uses).all(is_met)
}

/// The matrices side by side, with a cost for each option from its number within its own.
fn joined(parts: &[&Matrix], cost: impl Fn(usize) -> usize) -> Named {
    let mut declared = [String::new(), String::new()];
    let mut options = String::new();
    for (part, matrix) in parts.iter().enumerate() {
        for (item, kind) in matrix.kinds().iter().enumerate() {
            let (lower, upper) = kind.bounds();
            let bounds = if kind.is_primary() { format!("{lower}:{upper}|") } else { String::new() };
            declared[usize::from(!kind.is_primary())] += &format!("{bounds}i{part}.{item} ");
        }
        for (option, entries) in matrix.options() {
            let colour =
                |entry: &pavane_dlx::Entry| entry.colour().map(|it| format!(":{it}")).unwrap_or_default();
            options.extend(entries.iter().map(|entry| format!("i{part}.{}{} ", entry.item(), colour(entry))));
            options += &format!("|{}\n", cost(option.index()));
        }
    }
    text::read(&format!("{}| {}\n{options}", declared[0], declared[1])).unwrap()
}

fn langford(n: usize) -> Matrix {
    let mut builder = Problem::builder();
    builder.primary(0..3 * n).unwrap();
    for digit in 0..n {
        (n..3 * n - digit - 2).for_each(|at| _ = builder.option((), [digit, at, at + digit + 2]).unwrap());
    }
    builder.build().matrix().clone()
}

fn pigeons(n: usize) -> Matrix {
    let mut builder = Problem::builder();
    builder.primary(0..n).unwrap().secondary(n..2 * n - 1).unwrap();
    (0..n * (n - 1)).for_each(|pair| _ = builder.option((), [pair % n, n + pair / n]).unwrap());
    builder.build().matrix().clone()
}

/// Dancing links alone would never finish any of these. An engine that is demanded may be stopped, but is never wrong.
#[test]
fn every_question_of_hard_inputs_is_answered_in_few_nodes() {
    let scattered = |option: usize| option * option * 7919 % 101;
    let small = langford(7);
    let least_of_one = naive_least(&small, scattered);
    let inputs = [
        ("a parity", joined(&[&langford(17)], scattered), 0, Vec::new()),
        ("pigeons", joined(&[&pigeons(14)], scattered), 0, Vec::new()),
        ("a part with none", joined(&[dominoes(2, 90).matrix(), &pigeons(14)], scattered), 0, Vec::new()),
        (
            "twelve parts",
            joined(&[&small; 12], scattered),
            52_u128.pow(12),
            vec![Cost::from(12 * least_of_one)],
        ),
        // The 81st Fibonacci number.
        ("a band", joined(&[dominoes(2, 80).matrix()], |_| 1), 37_889_062_373_143_906, vec![80.into(); 3]),
    ];
    for (name, problem, total, least) in &inputs {
        for &engine in Engine::VARIANTS {
            let nodes = if engine == Engine::Auto { 5_000_000 } else { 10_000 };
            let asked = Asked { problem, taken: &[], engine, nodes, most_listed: 5 };
            for (who, answers) in [("search", asked.of_search()), ("driver", asked.of_driver())] {
                let context = format!("{name}, {engine}, {who}");
                let stops = asked.check(answers, *total, least, &context);
                assert!(engine != Engine::Auto || stops == 0, "{context}: {stops} were stopped");
            }
        }
    }
}

/// The least cost of a solution, by trying each option of each of the first items in turn.
fn naive_least(langford: &Matrix, cost: impl Fn(usize) -> usize) -> usize {
    let mut partial = vec![(0_u64, 0)];
    for digit in 0..langford.item_count() / 3 {
        let own = langford.options().filter(|(_, entries)| entries[0].item().index() == digit);
        let own: Vec<_> = own
            .map(|(option, it)| {
                (it.iter().map(|it| 1 << it.item().index()).sum::<u64>(), cost(option.index()))
            })
            .collect();
        let extend = |&(used, sum): &(u64, usize)| {
            own.iter().filter(move |it| it.0 & used == 0).map(move |it| (used | it.0, sum + it.1))
        };
        partial = partial.iter().flat_map(extend).collect();
    }
    partial.iter().map(|&(_, sum)| sum).min().unwrap()
}

/// Each problem has two independent parts, and some have a position.
#[test]
fn all_answers_agree_with_a_naive_search() {
    let mut with_classes = 0;
    for seed in (0..24).filter(|seed| seed % 4 != 3) {
        let mut rng = Pcg64::seed_from_u64(seed);
        let prices: Vec<_> =
            (0..99).map(|_| if seed % 2 == 0 { 1 } else { rng.random_range(0..9) }).collect();
        let problem = &joined(&[&random_matrix(seed), dominoes(2, 2).matrix()], |option| prices[option]);
        let mut all = naive_solutions(problem.matrix());
        // A position keeps the listing short, which the learner needs.
        let taken =
            &all.get(all.len() / 2).map_or(&[][..], |it| &it[..if all.len() > 300 { 2 } else { 0 }]).to_vec();
        all.retain(|solution| taken.iter().all(|option| solution.contains(option)));
        let mut least: Vec<_> = all.iter().map(|solution| problem.costs().of(solution)).collect();
        least.sort();
        least.truncate(3);

        let mut class_counts = BTreeSet::new();
        for &engine in Engine::VARIANTS {
            let asked = Asked { problem, taken, engine, nodes: u64::MAX, most_listed: usize::MAX };
            let context = format!("seed {seed}, {engine}");
            for answers in [asked.of_search(), asked.of_driver()] {
                assert_eq!(asked.check(answers, all.len() as u128, &least, &context), 0);
            }
            let (driver, question) = &asked.driver();
            let mut listing = driver.distinct_solutions(question).unwrap();
            let classes: Vec<_> = listing.by_ref().map(Result::unwrap).collect();
            let mut members: Vec<_> =
                classes.iter().flat_map(|solution| listing.class_of(solution)).collect();
            members.sort();
            assert!(members == all, "{context}");
            class_counts.extend(
                [classes.len(), asked.search().distinct_solutions().count()].map(|it| it.to_string()),
            );
            class_counts.extend(
                [driver.count_distinct(question).unwrap(), asked.search().count_distinct().unwrap()]
                    .map(|it| it.to_string()),
            );
            assert_eq!(
                driver.count_symmetries(question).unwrap(),
                asked.search().count_symmetries().unwrap(),
                "{context}"
            );
            with_classes += usize::from(engine == Engine::Auto && classes.len() < all.len());
        }
        assert_eq!(class_counts.len(), 1, "seed {seed}: {class_counts:?}");
    }
    assert!(with_classes >= 5, "{with_classes}");
}

#[test]
fn a_conflict_names_the_items_of_an_odd_cycle() {
    let conflict = |text| Driver::new().conflict(&text::read(text).unwrap()).unwrap();
    let items = conflict("a b c d\na b\nb c\na c\nd").unwrap().items;
    assert_eq!(Vec::from_iter(items.iter().map(|item| item.index())), [0, 1, 2]);
    assert!(conflict("a b\na\nb").is_none());
}

#[test]
fn the_order_of_a_listing_does_not_depend_on_the_threads() {
    let problem = queens(12);
    let listed = |driver: Driver| Vec::from_iter(driver.solutions(&problem).unwrap().map(Result::unwrap));
    for driver in [Driver::new(), Driver::new().engine(Engine::Links), Driver::new().shuffle(3)] {
        let [one, several] = [1, 5].map(|threads| listed(driver.clone().threads(threads)));
        assert!(
            one.len() == 14200 && one == several && BTreeSet::from_iter(&one).len() == one.len(),
            "{driver:?}"
        );
    }
    let first = |driver: Driver| driver.first(&problem).unwrap();
    assert!(first(Driver::new().shuffle(1)) != first(Driver::new().shuffle(2)));
    assert!(first(Driver::new().shuffle(1).unshuffle()) == first(Driver::new()));
}

#[test]
fn a_variant_forces_the_sweep_in_whichever_order_it_is_set() {
    let problem = queens(6);
    let engine_of = |driver: Driver| {
        let report = driver.count(&problem).unwrap();
        assert_eq!(report.counts.total.to_string(), "4");
        report.engine
    };
    assert_ne!(engine_of(Driver::new()), Engine::Sweep);
    assert_eq!(engine_of(Driver::new().sweep_variant(1)), Engine::Sweep);
    assert_eq!(engine_of(Driver::new().sweep_variant(1).unwatched().engine(Engine::Auto)), Engine::Sweep);
    assert_ne!(engine_of(Driver::new().sweep_variant(1).sweep_variant(0)), Engine::Sweep);
    assert_eq!(engine_of(Driver::new().engine(Engine::Links).sweep_variant(1)), Engine::Links);
}
