//! Samples are uniform, by either method.

use pavane_dlx::{Engine, OptionId};
use pavane_drive::{Driver, Error, Question, Symmetry};

use crate::problems::{dominoes, naive_solutions, queens};

#[test]
fn samples_pass_a_chi_square_test() {
    let problem = dominoes(4, 4);
    let taken = OptionId::new(0);
    let mut solutions = naive_solutions(problem.matrix());
    solutions.retain(|solution| solution.contains(&taken));
    assert_eq!(solutions.len(), 18);
    for engine in [Engine::Sweep, Engine::Links] {
        let sample = |seed| {
            Driver::new().engine(engine).sample(Question::from(&problem).assume([taken]), 9000, seed).unwrap()
        };
        let samples = sample(5);
        let mut hits = [0.0_f64; 18];
        samples.iter().for_each(|sample| hits[solutions.binary_search(sample).unwrap()] += 1.0);
        let chi_square: f64 = hits.iter().map(|hits| (hits - 500.0).powi(2) / 500.0).sum();
        // The quantiles 0.001 and 0.999 for 17 degrees of freedom.
        assert!((4.42..40.79).contains(&chi_square), "{engine}: {chi_square}");
        assert!(samples == sample(5) && samples != sample(6));
    }
}

#[test]
fn no_solution_gives_no_sample() {
    assert!(Driver::new().sample(&queens(3), 4, 0).unwrap().is_empty());
}

#[test]
fn a_sample_out_of_reach_is_refused() {
    assert!(matches!(Driver::new().memory(1 << 20).sample(&queens(30), 1, 0), Err(Error::NoUniformSample)));
}

/// The classes of the 36 tilings have 1, 2, 4 or 8 members, so a sample of a class would not do.
#[test]
fn symmetries_shorten_a_draw_and_leave_it_uniform() {
    let problem = dominoes(4, 4);
    let cells =
        |option: OptionId| Vec::from_iter(problem.matrix().option(option).iter().map(|it| it.item().index()));
    let options = || problem.options_where(|()| true);
    let images = |cell: fn(usize) -> usize| {
        let is_image = move |of, other| cells(of).into_iter().all(|it| cells(other).contains(&cell(it)));
        Vec::from_iter(options().map(|of| options().find(|&other| is_image(of, other)).unwrap()))
    };
    let turn = Symmetry::rotation(images(|cell| cell % 4 * 4 + 3 - cell / 4));
    let question =
        Question::from(&problem).symmetries([turn, Symmetry::reflection(images(|cell| cell ^ 3))]).unwrap();
    let solutions = naive_solutions(problem.matrix());
    for engine in [Engine::Links, Engine::Learn, Engine::Sweep] {
        let mut hits = [0.0_f64; 36];
        for sample in Driver::new().engine(engine).sample(&question, 18_000, 5).unwrap() {
            hits[solutions.binary_search(&sample).unwrap()] += 1.0;
        }
        let chi_square: f64 = hits.iter().map(|hits| (hits - 500.0).powi(2) / 500.0).sum();
        // The quantile 0.999 for 35 degrees of freedom.
        assert!(chi_square < 66.6, "{engine}: {chi_square}");
    }
}
