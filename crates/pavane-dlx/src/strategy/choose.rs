//! The choice between search and sweep.
//!
//! Probes of the search and the build of the sweep take turns, with budgets that double. The sweep is
//! dropped once its forecast, which rises as it is built, comes near the estimate for the search.
//! Budgets are in work and not in time, so the choice is the same on every machine.

use super::{Settings, Survey};
use crate::sweep::{self, Sweep, SweepError};
use crate::walk::Walker;
use crate::{Engine, Matrix, Stopped};

/// The share of a run that may go on probes of the search, and on a sweep that is then dropped.
const PROBE_SHARE: f64 = 0.01;
const SWEEP_SHARE: f64 = 0.04;
/// The work of setting a sweep up, for each entry.
const SETUP_WORK: f64 = 120.0;
const FIRST_BUDGET: u64 = 500_000;
const MOST_PROBES: u64 = 400;

/// How to count.
pub enum Method {
    /// By search.
    Search,
    /// By this sweep, which is built.
    Sweep(Box<Sweep>),
}

/// Why a method was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The caller demanded it.
    Demanded,
    /// The search is too short for a sweep to be worth setting up.
    Short,
    /// It looked cheaper, by these estimates of work.
    Cheaper {
        /// The search's.
        search: f64,
        /// The sweep's. If the sweep was dropped, it is likely to be more.
        sweep: f64,
    },
    /// The sweep outgrew its memory.
    Memory,
    /// The sweep cannot take the problem.
    DoesNotApply(&'static str),
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Demanded => f.write_str("that engine was asked for"),
            Self::Short => f.write_str("the search is too short for a sweep to pay"),
            Self::Cheaper { search, sweep } => {
                write!(
                    f,
                    "probes put the search at {:.1e} s and the sweep at {:.1e} s",
                    search / 1e9,
                    sweep / 1e9
                )
            }
            Self::Memory => f.write_str("the sweep outgrew the memory allowed"),
            Self::DoesNotApply(why) => write!(f, "the sweep does not apply: {why}"),
        }
    }
}

/// Chooses how to count `matrix`, whose search `survey` describes and `walker` can probe.
///
/// `hints` gives the sweep's settings, if it comes to that. `pulse` is called every few milliseconds
/// with the share of a sweep that is built, and can stop the work.
pub fn choose(
    matrix: &Matrix,
    (survey, walker): (&mut Survey, &mut Walker),
    settings: &Settings,
    hints: impl FnOnce() -> sweep::Settings,
    pulse: &mut dyn FnMut(f64) -> Result<(), Stopped>,
) -> Result<(Method, Reason), Stopped> {
    let demanded = match settings.engine {
        Engine::Auto => false,
        Engine::Sweep => true,
        Engine::Links | Engine::Bits => return Ok((Method::Search, Reason::Demanded)),
    };
    let mut race = Race { survey, walker, pulse, threads: settings.threads.max(1) as f64, stopped: None };
    if !demanded {
        let setup = SETUP_WORK * matrix.entry_count() as f64;
        if race.search_work(setup as u64 / 2)? * SWEEP_SHARE < setup {
            return Ok((Method::Search, Reason::Short));
        }
    }

    let mut hints = hints();
    (hints.memory, hints.variant) = (settings.memory, settings.variant);
    let outcome = sweep::Builder::new(matrix, &hints).and_then(|builder| match demanded {
        true => Ok((Method::Sweep(Box::new(builder.finish(&mut race.hook())?)), Reason::Demanded)),
        false => race.run(builder, settings.memory as f64),
    });
    match (outcome, race.stopped) {
        (_, Some(stopped)) => Err(stopped),
        (Ok(choice), _) => Ok(choice),
        (Err(SweepError::DoesNotApply(why)), _) => Ok((Method::Search, Reason::DoesNotApply(why))),
        (Err(_), _) if demanded => Err(Stopped::Memory),
        (Err(_), _) => Ok((Method::Search, Reason::Memory)),
    }
}

struct Race<'a> {
    survey: &'a mut Survey,
    walker: &'a mut Walker,
    pulse: &'a mut dyn FnMut(f64) -> Result<(), Stopped>,
    threads: f64,
    stopped: Option<Stopped>,
}

impl Race<'_> {
    fn hook(&mut self) -> impl FnMut(f64) -> bool {
        |share| (self.pulse)(share).map_err(|stopped| self.stopped = Some(stopped)).is_ok()
    }

    /// The search's work on each thread, after probes for at most `budget` in all.
    fn search_work(&mut self, budget: u64) -> Result<f64, Stopped> {
        loop {
            let work = self.survey.mean().work / self.threads;
            let enough = self.survey.spent() as f64 >= (PROBE_SHARE * work).min(budget as f64)
                || self.survey.probes() >= MOST_PROBES;
            // One probe may end early by chance, so a low estimate takes a few.
            let trusted = self.survey.probes() >= 3 || work > 1e9;
            if enough && trusted && self.survey.is_complete() {
                return Ok(work);
            }
            (self.pulse)(0.0)?;
            if self.survey.probe(self.walker).is_err() || self.survey.probes() == 0 {
                return Ok(0.0);
            }
        }
    }

    fn run(&mut self, mut builder: sweep::Builder, memory: f64) -> Result<(Method, Reason), SweepError> {
        let mut budget = FIRST_BUDGET;
        loop {
            let built = builder.advance(budget, &mut self.hook());
            let forecast = builder.forecast();
            let search = self.search_work(forecast.spent / 8).map_err(|stopped| {
                self.stopped = Some(stopped);
                SweepError::Stopped
            })?;
            let spent = forecast.spent as f64;
            let sweep = forecast.build + forecast.passes / self.threads;
            match built {
                Ok(()) if sweep - spent < 4.0 * search => {
                    let built = builder.finish(&mut self.hook())?;
                    let sweep = built.work() / self.threads.min(built.recipe().passes as f64);
                    let method = if sweep < search { Method::Sweep(Box::new(built)) } else { Method::Search };
                    return Ok((method, Reason::Cheaper { search, sweep: sweep + spent }));
                }
                Ok(()) => return Ok((Method::Search, Reason::Cheaper { search, sweep })),
                Err(SweepError::OverBudget) => {}
                Err(error) => return Err(error),
            }
            // An early forecast is too low, so past its share the sweep must win by a margin.
            let margin =
                if spent < SWEEP_SHARE * search { 1.0 } else { 1.0 / forecast.share.clamp(0.1, 1.0) };
            if (sweep - spent) * margin > search {
                return Ok((Method::Search, Reason::Cheaper { search, sweep }));
            }
            if forecast.bytes > 2.0 * memory && spent > SWEEP_SHARE * search {
                return Err(SweepError::TooLarge);
            }
            budget = forecast.spent.max(budget).saturating_mul(3) / 2;
        }
    }
}
