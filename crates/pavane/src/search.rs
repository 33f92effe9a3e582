//! The arguments that say how to search, and the driver that they make.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use pavane_dlx::internal::Strategy;
use pavane_dlx::{Engine, Limits, OptionId, Simd};
use pavane_drive::internal::without;
use pavane_drive::{Driver, Question};
use pavane_solve::{Answer, Input, Mode};

use crate::meter::Meter;
use crate::names::named;
use crate::outcome::note;
use crate::stopping::{self, INTERRUPT, STARTED};

#[derive(Args, Clone)]
pub struct SearchArgs {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096), help_heading = "Search")]
    threads: Option<u16>,

    /// Stop after this long, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Search")]
    time_limit: Option<Duration>,

    /// Print a line of progress now and then, where stderr is no terminal and so shows no bar
    #[arg(long, help_heading = "Search")]
    progress: bool,

    /// Say which engine was chosen, and why
    #[arg(long, short, help_heading = "Search")]
    pub verbose: bool,

    /// The most memory for tables, learnt clauses and symmetries, such as 500MB or 8GiB [default: a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Search", hide_short_help = true)]
    memory: Option<usize>,

    /// The method to use. All give the same answers, and `auto` races them
    #[arg(long, default_value = "auto", value_parser = named::<Engine>(), help_heading = "Search", hide_short_help = true)]
    engine: Engine,

    /// For a second check, give 1 or more: a sweep then counts, in another order and with other moduli
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search", hide_short_help = true)]
    sweep_variant: u32,

    /// The vector instructions to use
    #[arg(long, default_value = "auto", value_parser = named::<Simd>(), help_heading = "Search", hide_short_help = true)]
    simd: Simd,

    /// For the benchmark: leave one kind of candidate out of every race
    #[arg(long, value_parser = named::<Strategy>(), conflicts_with = "engine", hide = true)]
    without: Option<Strategy>,
}

/// The flags that say which counts are wanted.
#[derive(Args, Clone, Copy)]
pub struct ModeArgs {
    /// Count only the total, and skip the work of counting solutions up to rotation and reflection
    #[arg(long)]
    total: bool,

    /// For DLX text, a matrix or a position, also count the solutions up to every symmetry that it has
    #[arg(long, conflicts_with = "total")]
    distinct: bool,
}

impl ModeArgs {
    pub fn mode(self) -> Mode {
        Mode::of_count(self.total, self.distinct)
    }
}

impl SearchArgs {
    /// The vector instructions to use, or an error if this CPU lacks them.
    pub fn check(&self) -> Result<Simd> {
        Ok(self.simd.resolve()?)
    }

    /// A driver that shows its progress on stderr, until it is dropped.
    pub fn driver(&self) -> Result<Driver<'static>> {
        let driver = self.silent_driver()?;
        Ok(match Meter::new(self.progress) {
            Some(mut meter) => driver.progress(move |progress| meter.show(progress)),
            None => driver,
        })
    }

    /// A driver that shows no progress.
    pub fn silent_driver(&self) -> Result<Driver<'static>> {
        ensure!(
            self.sweep_variant == 0 || matches!(self.engine, Engine::Auto | Engine::Sweep),
            "--sweep-variant is for the sweep, and cannot go with --engine {}",
            self.engine
        );
        let mut driver = Driver::new()
            .engine(self.engine)
            .simd(self.check()?)
            .sweep_variant(self.sweep_variant)
            .threads(self.threads.map_or(0, usize::from))
            .limits(self.limits())
            .warnings(|warning| note(warning));
        if let Some(bytes) = self.memory {
            driver = driver.memory(bytes);
        }
        if let Some(strategy) = self.without {
            driver = without(driver, strategy);
        }
        if self.verbose {
            driver = driver.choices(|choice| note(choice));
        }
        Ok(driver)
    }

    /// Does work that writes nothing, and ends the process if that overruns the limits.
    pub fn promptly<T>(&self, work: impl FnOnce() -> T) -> T {
        stopping::promptly(self.limits(), false, work)
    }

    /// Asks a driver that shows its progress, as [`Self::promptly`] does. The progress bar is gone when this returns.
    pub fn ask<T, E>(&self, question: impl FnOnce(&Driver<'static>) -> Result<T, E>) -> Result<T>
    where
        anyhow::Error: From<E>,
    {
        self.promptly(|| Ok(question(&self.driver()?)?))
    }

    pub fn question(&self, input: &Input, mode: Mode) -> Result<Question> {
        Ok(input.ask(mode, &self.silent_driver()?)?)
    }

    pub fn solve(&self, input: &Input) -> Result<Answer<Vec<OptionId>>> {
        self.ask(|driver| input.solve_with(driver))
    }

    /// These arguments with a further time limit, counted from now.
    pub fn within(&self, limit: Option<Duration>) -> Self {
        let further = limit.map(|limit| limit.saturating_add(STARTED.elapsed()));
        Self { time_limit: self.time_limit.into_iter().chain(further).min(), ..self.clone() }
    }

    pub fn limits(&self) -> Limits {
        let limits = Limits::none().cancel(INTERRUPT.clone());
        let started = *STARTED;
        match self.time_limit.and_then(|limit| started.checked_add(limit)) {
            Some(deadline) => limits.deadline(deadline),
            None => limits,
        }
    }
}

/// A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    match text.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text)
            .map_err(|error| format!("{error}; write a time such as 90s, 1.5h or 100ms")),
    }
}

fn parse_memory(text: &str) -> Result<usize, String> {
    let bytes = parse_size::parse_size(text)
        .map_err(|error| format!("{error}; write a size such as 500MB or 8GiB"))?;
    Ok(usize::try_from(bytes).unwrap_or(usize::MAX))
}
