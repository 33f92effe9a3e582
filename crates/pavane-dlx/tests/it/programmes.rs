//! The linear programme of `best`, on problems that are too large for the oracles but have a planted optimum.

use pavane_dlx::{Aim, Limits, Problem};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// Each person may do so many jobs. A cost is the prices of its person and its job, plus a surcharge that is 0 for the planted pairs.
fn assignment(people: usize, choices: usize, seed: u64) -> (Problem<usize, ()>, i64) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let prices: Vec<i64> = (0..2 * people).map(|_| rng.random_range(-50..200)).collect();
    let mut builder = Problem::builder();
    builder.primary(0..2 * people).unwrap();
    for person in 0..people {
        for choice in (0..choices).rev() {
            let job = people + if choice == 0 { person } else { rng.random_range(0..people) };
            let surcharge = if choice == 0 { 0 } else { rng.random_range(1..100) };
            let option = builder.option((), [person, job]).unwrap();
            builder.cost(option, prices[person] + prices[job] + surcharge).unwrap();
        }
    }
    (builder.build(), prices.iter().sum())
}

#[test]
fn the_root_alone_settles_an_assignment_whether_it_is_tall_or_wide() {
    for (people, choices) in [(1500, 3), (60, 60)] {
        let (problem, least) = assignment(people, choices, 1);
        let best = problem.search().limits(Limits::none().nodes(50_000)).best(Aim::Cheapest, 1).unwrap();
        assert_eq!(best[0].0, least, "{people}");
    }
}

#[test]
fn a_simplex_that_outgrows_the_memory_leaves_the_answer_to_rough_prices() {
    for seed in 0..3 {
        let (problem, least) = assignment(12, 5, seed);
        for memory in (0..70_000).step_by(4000) {
            assert_eq!(
                problem.search().memory(memory).best(Aim::Cheapest, 1).unwrap()[0].0,
                least,
                "{seed}, {memory}"
            );
        }
    }
}

/// Without its colours the programme would serve each customer from the nearest site, and open none.
#[test]
fn colours_bound_a_choice_of_sites() {
    const SITES: usize = 12;
    let mut rng = Pcg64::seed_from_u64(2);
    let rents: Vec<i64> = (0..SITES).map(|_| rng.random_range(100..300)).collect();
    let fares: Vec<Vec<i64>> =
        (0..60).map(|_| (0..SITES).map(|_| rng.random_range(0..100)).collect()).collect();
    let mut builder = Problem::builder();
    builder.primary(0..SITES + fares.len()).unwrap().secondary(100..100 + SITES).unwrap();
    let opening = (0..SITES).flat_map(|site| [(site, site, false, 0), (site, site, true, rents[site])]);
    let serving = (SITES..)
        .zip(&fares)
        .flat_map(|(customer, fares)| (0..SITES).map(move |site| (customer, site, true, fares[site])));
    for (item, site, is_open, cost) in opening.chain(serving) {
        let option = builder.coloured_option((), [item], [(100 + site, is_open)]).unwrap();
        builder.cost(option, cost).unwrap();
    }

    let cost_of = |open: usize| {
        let sites = || (0..SITES).filter(move |site| open >> site & 1 == 1);
        let nearest = |fares: &Vec<i64>| sites().map(|site| fares[site]).min().unwrap();
        sites().map(|site| rents[site]).sum::<i64>() + fares.iter().map(nearest).sum::<i64>()
    };
    let problem = builder.build();
    let best = problem.search().limits(Limits::none().nodes(100_000)).best(Aim::Cheapest, 1).unwrap();
    assert_eq!(best[0].0, (1..1 << SITES).map(cost_of).min().unwrap());
}
