//! Uniformly random solutions: from a sweep's tables, or else by their numbers in the order of a search.

use pavane_dlx::strategy::{Settings, Survey};
use pavane_dlx::sweep::{self, Sampler, SweepError};
use pavane_dlx::walk::{Event, Subtree, Walker};
use pavane_dlx::{Engine, Matrix, OptionId};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::run::Watch;
use crate::{Error, Question};

/// A search of more work than this, about an hour's, is not begun unless its engine is demanded.
const MOST_SEARCH_WORK: f64 = 4e12;
const PROBES: u64 = 30;

type Samples = Vec<Vec<OptionId>>;

pub(crate) fn sample(
    question: &Question,
    count: usize,
    seed: u64,
    settings: &Settings,
    watch: &mut Watch,
) -> Result<Samples, Error> {
    let (rest, lift) =
        question.whole.at(&question.subtree, &mut pavane_dlx::control::Budget::default().control())?;
    let walker = || {
        let mut walker = Walker::new(&rest.matrix);
        walker.set_engine(settings.engine, settings.simd).map(|()| walker)
    };
    let mut samples = None;
    if matches!(settings.engine, Engine::Auto | Engine::Sweep) {
        let mut work = f64::INFINITY;
        if settings.engine == Engine::Auto {
            let (mut survey, mut walker) = (Survey::new([(Subtree::default(), 1)], 0), walker()?);
            while survey.probes() < PROBES && survey.mean().work < MOST_SEARCH_WORK * 1e6 {
                watch.planning(0.0, 0)?;
                survey.probe(&mut walker)?;
            }
            work = survey.mean().work;
        }
        let mut hints = sweep::Settings::default();
        (hints.orders, hints.memory) = (rest.orders.clone(), settings.memory);
        samples = from_tables(&rest.matrix, &hints, work, watch)?
            .map(|sampler| sampler.samples(seed).take(count).collect());
        if samples.is_none() && work > MOST_SEARCH_WORK {
            return Err(Error::NoUniformSample);
        }
    }
    let mut samples = samples.map_or_else(|| by_number(walker()?, count, seed, watch), Ok)?;
    samples.iter_mut().for_each(|sample| *sample = lift.solution(sample));
    Ok(samples)
}

/// `None` if the tables outgrow their memory, or cost a good part of the search.
fn from_tables(
    matrix: &Matrix,
    hints: &sweep::Settings,
    search_work: f64,
    watch: &mut Watch,
) -> Result<Option<Sampler>, Error> {
    match watch.sweeping(0, |hook| Sampler::new(matrix, hints, (search_work / 3.0) as u64, hook)) {
        Err(Error::Sweep(SweepError::TooLarge | SweepError::OverBudget | SweepError::DoesNotApply(_))) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

/// One search counts the solutions, and a second picks those whose numbers were drawn.
fn by_number(mut walker: Walker, count: usize, seed: u64, watch: &mut Watch) -> Result<Samples, Error> {
    while walker.count(pavane_dlx::tuning::TUNING.check_work, u64::MAX) != Event::Finished {
        watch.planning(0.0, walker.tally().nodes)?;
    }
    let total = walker.tally().solutions;
    if total == 0 {
        return Ok(Vec::new());
    }
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut wanted: Vec<_> = (0..count).map(|place| (rng.random_range(1..=total), place)).collect();
    wanted.sort_unstable();

    walker.restart();
    let (mut samples, mut found) = (vec![Vec::new(); count], 0);
    for (number, place) in wanted {
        while found < number {
            if !walker.find_within(&watch.limits, 0)? {
                return Err(Error::Inconsistent);
            }
            found += 1;
        }
        samples[place] = walker.solution().to_vec();
    }
    Ok(samples)
}
