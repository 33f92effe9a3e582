//! The choice between search and sweep.
//!
//! Probes of the search and the build of the sweep take turns, with budgets that double. The sweep is
//! dropped once its forecast, which rises as it is built, comes near the estimate for the search.
//! Budgets are in work and not in time, so the choice is the same on every machine.

use super::survey::HASTE;
use super::{Settings, Survey, haste};
use crate::sweep::{self, Sweep, SweepError};
use crate::walk::Walker;
use crate::{Engine, Matrix, Stopped};

/// The share of a run that may go on probes of the search, and on a sweep that is then dropped.
const PROBE_SHARE: f64 = 0.01;
const SWEEP_SHARE: f64 = 0.04;
/// [`HASTE`] is kept as a margin, since a sweep's forecast is the surer one, until there are so many probes
/// that their error can be trusted.
const TRUSTED_PROBES: u64 = 100;
/// The work of setting a sweep up, for each entry.
const SETUP_WORK: f64 = 120.0;
/// A sweep's forecast is early until this share of it is built.
const EARLY: f64 = 0.35;
/// Until a sweep is built, its passes are forecast over the edges that lead nowhere too. About this share of
/// that work remains.
const LIVE_SHARE: f64 = 0.5;
const FIRST_BUDGET: u64 = 500_000;
const MOST_PROBES: u64 = 400;
/// Most probes of a hard problem die early, and a few of them can miss nearly all of its tree. So they go
/// on longer where the trial suggests a large one: this much work for each leaf of its outlook.
const OUTLOOK_WORK: f64 = 1.0;
const MOST_SUSPECTED: f64 = 2e10;
/// With so large an outlook, a sweep of up to so much work is done without any probe.
const VAST_OUTLOOK: f64 = 1e15;
const UNQUESTIONED_WORK: f64 = 1e8;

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
    /// The search looked vast, and the sweep was quick.
    Vast,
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
            Self::Vast => f.write_str("the search looked vast, and the sweep was quick"),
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

/// Chooses how to count `matrix`, whose search `survey` describes and `walker` can probe. The walker
/// is where its [`trial`](super::trial) left it.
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
    let threads = settings.threads.max(1) as f64;
    let mut race = Race { outlook: walker.outlook(), survey, walker, pulse, threads, stopped: None };
    let entry_fee = SETUP_WORK * matrix.entry_count() as f64 + FIRST_BUDGET as f64;
    if !demanded && race.search_takes_under(2.0 * entry_fee / SWEEP_SHARE)? {
        return Ok((Method::Search, Reason::Short));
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
    outlook: f64,
    stopped: Option<Stopped>,
}

impl Race<'_> {
    fn hook(&mut self) -> impl FnMut(f64) -> bool {
        |share| (self.pulse)(share).map_err(|stopped| self.stopped = Some(stopped)).is_ok()
    }

    /// The estimate of the search's work on each thread.
    fn search(&self) -> f64 {
        let mut work = self.survey.work();
        if self.survey.probes() >= TRUSTED_PROBES {
            work = work.min((work + 2.0 * self.survey.error().work) / haste(self.walker));
        }
        work / self.threads
    }

    /// Probes until the estimate passes `bar`, or is sure enough to be below it.
    fn search_takes_under(&mut self, bar: f64) -> Result<bool, Stopped> {
        if self.outlook > VAST_OUTLOOK && bar < UNQUESTIONED_WORK {
            return Ok(false);
        }
        let suspected = (self.outlook * OUTLOOK_WORK / self.threads).min(MOST_SUSPECTED);
        while self.search() < bar {
            let (probes, due) = (self.survey.probes(), PROBE_SHARE * (self.search() / HASTE).max(suspected));
            let is_sure = probes >= MOST_PROBES || (probes >= 3 && self.survey.spent() as f64 >= due);
            if is_sure {
                return Ok(true);
            }
            (self.pulse)(0.0)?;
            if self.survey.probe(self.walker).is_err() || self.survey.probes() == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same, while a sweep is being built. An estimate that rests on one lucky probe may be too high, so
    /// the probes first get their share of what the sweep has spent.
    fn search_beats(&mut self, sweep: f64, spent: f64) -> Result<bool, SweepError> {
        let mut compare = || {
            while (self.survey.spent() as f64) < (spent / 8.0).min(PROBE_SHARE * self.search() / HASTE)
                && self.survey.probes() < MOST_PROBES
                && self.survey.probe(self.walker).is_ok()
            {
                (self.pulse)(0.0)?;
            }
            self.search_takes_under(sweep)
        };
        compare().map_err(|stopped| {
            self.stopped = Some(stopped);
            SweepError::Stopped
        })
    }

    fn run(&mut self, mut builder: sweep::Builder, memory: f64) -> Result<(Method, Reason), SweepError> {
        let (mut budget, mut last_build) = (FIRST_BUDGET, f64::INFINITY);
        loop {
            let advanced = builder.advance(
                budget,
                &mut crate::control::Budget::default().control().with_hook(&mut self.hook()),
            );
            let is_built = match advanced {
                Err(SweepError::OverBudget) => false,
                outcome => outcome.map(|()| true)?,
            };
            let forecast = builder.forecast();
            let passes = forecast.passes / self.threads * if is_built { 1.0 } else { LIVE_SHARE };
            let (spent, sweep) = (forecast.spent as f64, forecast.build + passes);
            let is_costly = spent > SWEEP_SHARE * self.search();
            // An early forecast that is rising will rise further, so past its share the sweep must win by a margin.
            // The last one is too high if anything, since many states turn out to be dead.
            let rise = (forecast.build / std::mem::replace(&mut last_build, forecast.build)).clamp(1.0, 2.0);
            let margin = match (is_built, is_costly) {
                (true, _) => 0.25,
                (false, true) if forecast.share < EARLY => rise * rise * rise,
                (false, _) => 1.0,
            };
            if self.search_beats((sweep - spent) * margin, spent)? {
                return Ok((Method::Search, Reason::Cheaper { search: self.search(), sweep }));
            }
            if is_built {
                let built = builder.finish(&mut self.hook())?;
                let passes = built.work() / self.threads.min(built.recipe().passes as f64);
                let method = if self.search_beats(passes, spent)? {
                    Method::Search
                } else {
                    Method::Sweep(built.into())
                };
                let cheaper = Reason::Cheaper { search: self.search(), sweep: passes + spent };
                return Ok((method, if self.survey.probes() == 0 { Reason::Vast } else { cheaper }));
            }
            if is_costly && forecast.bytes > 2.0 * memory {
                return Err(SweepError::TooLarge);
            }
            budget = forecast.spent.max(budget).saturating_mul(3) / 2;
        }
    }
}
