//! Items that differ only in name.

use pavane_dlx::internal::{Budget, Copies, Race, Setup, Subproblem, Turn};
use pavane_dlx::{Entry, ItemId, Kind, Limits, Matrix, OptionId, Problem};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::oracle::{brute_force, is_solution};
use crate::support::{candidate, first_found, indices, run_alone};

/// One or two sets of names over a few shared items of any kind. Now and then an option is missing, or has two names.
fn with_copies(seed: u64) -> Matrix {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let mut matrix = Matrix::new();
    let kinds =
        [Kind::ONCE, Kind::Secondary, Kind::Secondary, Kind::Secondary, Kind::Primary { lower: 0, upper: 2 }];
    let mut shared: Vec<_> = (0..6).map(|_| matrix.add_item(*kinds.choose(rng).unwrap()).unwrap()).collect();
    let mut options = Vec::new();
    for _ in 0..rng.random_range(1..=2) {
        let mut rests = Vec::new();
        for _ in 0..rng.random_range(2..=4) {
            shared.shuffle(rng);
            let items = &shared[..rng.random_range(1..=2)];
            let entry = |&item: &ItemId| match matrix.kinds()[item.index()] {
                Kind::Secondary if rng.random_bool(0.1) => Entry::coloured(item, rng.random_range(0..2)),
                _ => Entry::plain(item),
            };
            rests.push(Vec::from_iter(items.iter().map(entry)));
        }
        for _ in 0..rng.random_range(2..=3) {
            let copies = if rng.random_bool(0.15) { 2 } else { 1 };
            let name = matrix.add_item(Kind::Primary { lower: copies, upper: copies }).unwrap();
            options.extend(rests.iter().map(|rest| [&rest[..], &[Entry::plain(name)]].concat()));
            shared.extend(rng.random_bool(0.1).then_some(name));
        }
    }
    options.shuffle(rng);
    options.into_iter().take(14).for_each(|option| _ = matrix.add_option(option).unwrap());
    matrix
}

#[test]
fn merged_items_agree_with_brute_force() {
    let mut solvable = 0;
    for seed in 0..1200 {
        let problem = Subproblem::new(with_copies(seed));
        let copies = Copies::of(&problem, &Setup::default(), &mut Budget::default().control()).unwrap();
        let Some(copies) = copies else { continue };
        let all = brute_force(&problem.matrix);
        let merged = brute_force(&copies.problem.matrix);
        assert_eq!(&copies.namings * merged.len(), all.len().into(), "seed {seed}");
        for solution in merged {
            let lifted = copies.lift(&Vec::from_iter(solution.into_iter().map(OptionId::new)));
            assert!(all.contains(&indices(&lifted)), "seed {seed}");
        }
        let race = Race::finding(&problem, &Setup::default());
        let mut finder = candidate(race, "a search with equal items merged").unwrap();
        let Turn::Answered(found) = run_alone(&mut *finder, f64::INFINITY) else { panic!("seed {seed}") };
        let found = first_found(&found);
        assert!(found.map_or(all.is_empty(), |found| is_solution(&problem.matrix, &found)), "seed {seed}");
        solvable += usize::from(!all.is_empty());
    }
    assert!(solvable > 80, "{solvable}");
}

/// Forty bars of three and forty of four, each with a name, fill a line in any order.
#[test]
fn named_copies_are_counted_as_soon_as_copies() {
    let mut builder = Problem::builder();
    builder.primary((0..280).map(|cell| (false, cell)).chain((0..80).map(|bar| (true, bar)))).unwrap();
    for (bar, length) in (0..80).map(|bar| (bar, 3 + bar % 2)) {
        for start in 0..=280 - length {
            builder
                .option((), (start..start + length).map(|cell| (false, cell)).chain([(true, bar)]))
                .unwrap();
        }
    }
    let count = builder.build().search().limits(Limits::none().nodes(3_000_000)).count();
    assert_eq!(count, Ok((1..=80_u32).product::<num_bigint::BigUint>().into()));
}
