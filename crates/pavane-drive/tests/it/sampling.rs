//! Samples are uniform, by either method.

use pavane_dlx::{Engine, OptionId};
use pavane_drive::{Driver, Error, Question};

use crate::problems::{dominoes, naive_solutions, queens};

#[test]
fn samples_pass_a_chi_square_test() {
    let (problem, taken) = (dominoes(4, 4), OptionId::new(0));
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
