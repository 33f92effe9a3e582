//! Conflicts and their certificates.

use pavane_dlx::{Certificate, Conflict, Entry, Kind, Limits, Matrix, Problem};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::oracle::{brute_force, random_matrix};
use crate::support::{engines, parse, random_subtree, seeds, typed, within};

/// The problem with all other items struck.
fn keeping(matrix: &Matrix, items: &[usize]) -> Matrix {
    let mut kept = Matrix::new();
    let ids = Vec::from_iter(items.iter().map(|&item| kept.add_item(matrix.kinds()[item]).unwrap()));
    for (_, entries) in matrix.options() {
        let own =
            |entry: &Entry| Some(entry.on(ids[items.iter().position(|&it| it == entry.item().index())?]));
        kept.add_option(entries.iter().filter_map(own)).unwrap();
    }
    kept
}

/// As the documentation of [`Certificate`] says to check one.
fn proves(certificate: &Certificate, matrix: &Matrix) -> bool {
    let bounds = |item: pavane_dlx::ItemId| matrix.kinds()[item.index()].bounds();
    let weight = |item| certificate.weights.iter().find(|it| it.0 == item).map_or(0, |it| it.1);
    let is_usable = |entries: &&[Entry]| {
        entries.iter().any(|it| matrix.kinds()[it.item().index()] != Kind::Secondary)
            && entries.iter().all(|it| it.weight() <= bounds(it.item()).1)
    };
    let weigh = |entries: &[Entry]| -> i64 {
        entries
            .iter()
            .filter(|it| it.colour().is_none())
            .map(|it| weight(it.item()) * i64::from(it.weight()))
            .sum()
    };
    let mut options = matrix.options().map(|(_, entries)| entries).filter(is_usable).map(weigh);
    let least = |&(item, weight): &(_, i64)| {
        weight * i64::from(if weight > 0 { bounds(item).0 } else { bounds(item).1 })
    };
    let needed: i64 = certificate.weights.iter().map(least).sum();
    match certificate.modulus {
        None => options.filter(|&weight| weight > 0).sum::<i64>() < needed,
        Some(modulus) => {
            certificate.weights.iter().all(|&(item, _)| bounds(item).0 == bounds(item).1)
                && needed % modulus != 0
                && options.all(|weight| weight % modulus == 0)
        }
    }
}

fn items(conflict: &Conflict) -> Vec<usize> {
    conflict.items.iter().map(|item| item.index()).collect()
}

#[test]
fn a_conflict_has_no_solution_until_any_one_item_is_struck() {
    let mut large = 0;
    let mut certified = 0;
    for seed in seeds(3) {
        let matrix = random_matrix(seed);
        let is_solvable = !brute_force(&matrix).is_empty();
        let problem = typed(&matrix);
        let (engine, simd) = engines().nth(seed as usize % engines().count()).unwrap();
        let conflict = problem.search().engine(engine, simd).unwrap().conflict().unwrap();
        assert_eq!(conflict.is_none(), is_solvable, "seed {seed}");
        let Some(conflict) = conflict else { continue };
        let items = items(&conflict);
        assert!(conflict.is_minimal && brute_force(&keeping(&matrix, &items)).is_empty(), "seed {seed}");
        for struck in 0..items.len() {
            let fewer = [&items[..struck], &items[struck + 1..]].concat();
            assert!(!brute_force(&keeping(&matrix, &fewer)).is_empty(), "seed {seed}");
        }
        assert!(conflict.certificate.as_ref().is_none_or(|it| proves(it, &matrix)), "seed {seed}");
        large += usize::from(items.len() > 2);
        certified += usize::from(conflict.certificate.is_some());
    }
    assert!(large > 20 && certified > 100, "{large} {certified}");
}

#[test]
fn under_assumptions_there_is_a_conflict_just_if_no_solution_is_left() {
    let mut conflicts = 0;
    for seed in seeds(3) {
        let matrix = random_matrix(seed);
        let all = brute_force(&matrix);
        let subtree = random_subtree(&matrix, &all, &mut Pcg64::seed_from_u64(seed));
        let problem = typed(&matrix);
        let mut search = problem.search();
        search.assume(subtree.taken.clone()).unwrap().bar(subtree.barred.clone()).unwrap();
        let conflict = search.conflict().unwrap();
        assert_eq!(conflict.is_none(), !within(&subtree, &all).is_empty(), "seed {seed}");
        let Some(conflict) = conflict.filter(|_| !all.is_empty()) else { continue };
        // Options that clash with the assumed ones are gone, whichever items are struck.
        let fits = |option: usize| {
            let mut chosen = Vec::from_iter(subtree.taken.iter().copied());
            chosen.push(pavane_dlx::OptionId::new(option));
            problem.search().assume(chosen).is_ok()
        };
        let struck = keeping(&matrix, &items(&conflict));
        let has_primary = |option: &&pavane_dlx::OptionId| struck.has_primary(**option);
        let taken = subtree.taken.iter().filter(has_primary).copied().collect();
        let left = within(&pavane_dlx::internal::Subtree { taken, ..subtree.clone() }, &brute_force(&struck));
        assert!(!left.iter().any(|solution| solution.iter().all(|&option| fits(option))), "seed {seed}");
        conflicts += 1;
    }
    assert!(conflicts > 10, "{conflicts}");
}

#[test]
fn an_odd_cycle_is_blamed_with_weights_that_prove_it() {
    let problem = parse("a b c d e; a b; b c; c a; d e; d; e");
    let conflict = problem.search().conflict().unwrap().unwrap();
    assert_eq!(items(&conflict), [0, 1, 2]);
    assert!(conflict.certificate.is_some_and(|it| it.modulus == Some(2) && proves(&it, problem.matrix())));
}

#[test]
fn an_item_that_only_keeps_equal_options_apart_is_to_blame() {
    let conflict = parse("2|a b c | x; a x; a x; a x; b; c").search().conflict().unwrap().unwrap();
    assert_eq!(items(&conflict), [0, 3]);
}

/// One pigeon too many, among very many that have holes of their own.
fn crowded(pigeons: usize) -> Problem<(bool, usize), ()> {
    let mut builder = Problem::builder();
    builder.primary((0..pigeons).map(|it| (true, it))).unwrap();
    builder.secondary((0..pigeons).map(|it| (false, it))).unwrap();
    for pigeon in 0..pigeons {
        for hole in if pigeon < 12 { 0..11 } else { pigeon..pigeon + 1 } {
            builder.option((), [(true, pigeon), (false, hole)]).unwrap();
        }
    }
    builder.build()
}

#[test]
fn a_small_conflict_is_found_in_a_large_problem() {
    let conflict = crowded(20_000).search().conflict().unwrap().unwrap();
    assert_eq!((conflict.items.len(), conflict.is_minimal), (12 + 11, true));
}

#[test]
fn a_limit_gives_a_stop_or_a_true_conflict_that_is_not_called_minimal() {
    let problem = parse("a b c d e f; a b; b c; c a; d e; d; e; f; f d");
    let outcomes = (0..60).map(|nodes| problem.search().limits(Limits::none().nodes(nodes)).conflict());
    let conflicts = Vec::from_iter(outcomes.flatten().flatten());
    assert!(
        conflicts
            .iter()
            .all(|it| items(it).starts_with(&[0, 1, 2]) && (!it.is_minimal || it.items.len() == 3))
    );
    assert!(conflicts.iter().any(|it| it.is_minimal) && conflicts.iter().any(|it| !it.is_minimal));
}
