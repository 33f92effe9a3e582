//! The arguments that say how to search, and the driver that they make.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, ValueEnum};
use pavane_dlx::{Engine, Limits, OptionId, Simd};
use pavane_drive::{Driver, Question};
use pavane_solve::{Answer, Input};

use crate::meter::Meter;
use crate::outcome::note;
use crate::stopping::{self, INTERRUPT};

/// When the command began. Each driver that it makes has the same deadline.
pub static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Args, Clone)]
pub struct SearchArgs {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096), help_heading = "Search")]
    threads: Option<u16>,

    /// Stop after this long, such as 90s or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Search")]
    time_limit: Option<Duration>,

    /// Off a terminal, print a line of progress now and then
    #[arg(long, help_heading = "Search")]
    progress: bool,

    /// Say which engine was chosen, and why
    #[arg(long, short, help_heading = "Search")]
    pub verbose: bool,

    /// The most memory for a sweep or for learnt clauses, such as 500MB or 8GiB [default: a quarter of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Search", hide_short_help = true)]
    memory: Option<usize>,

    /// The engine. All give the same answers
    #[arg(long, default_value = "auto", help_heading = "Search", hide_short_help = true)]
    engine: EngineArg,

    /// 1 or more makes a sweep count in another order and with other moduli, as a second check
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search", hide_short_help = true)]
    sweep_variant: u32,

    /// The vector instructions to use
    #[arg(long, default_value = "auto", help_heading = "Search", hide_short_help = true)]
    simd: SimdArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineArg {
    Auto,
    Links,
    Bits,
    Sweep,
    Tries,
    Learn,
}

#[derive(Clone, Copy, ValueEnum)]
enum SimdArg {
    Auto,
    Avx512,
    Avx2,
    Portable,
}

impl SearchArgs {
    /// The backend, if this CPU has it.
    pub fn check(&self) -> Result<Simd> {
        let simd = match self.simd {
            SimdArg::Auto => Simd::Auto,
            SimdArg::Avx512 => Simd::Avx512,
            SimdArg::Avx2 => Simd::Avx2,
            SimdArg::Portable => Simd::Portable,
        };
        Ok(simd.resolve()?)
    }

    /// A driver that shows its progress on stderr, until it is dropped.
    pub fn driver(&self) -> Result<Driver<'static>> {
        let engine = match self.engine {
            EngineArg::Auto => Engine::Auto,
            EngineArg::Links => Engine::Links,
            EngineArg::Bits => Engine::Bits,
            EngineArg::Sweep => Engine::Sweep,
            EngineArg::Tries => Engine::Tries,
            EngineArg::Learn => Engine::Learn,
        };
        let mut driver = Driver::new()
            .engine(engine)
            .simd(self.check()?)
            .sweep_variant(self.sweep_variant)
            .limits(self.limits())
            .warnings(|warning| note(warning));
        driver = driver.threads(self.threads());
        if let Some(bytes) = self.memory {
            driver = driver.memory(bytes);
        }
        if let Some(mut meter) = Meter::new(self.progress) {
            driver = driver.progress(move |progress| meter.show(progress));
        }
        if self.verbose {
            driver = driver.choices(|choice| note(choice));
        }
        Ok(driver)
    }

    /// 0 for one on each core.
    pub fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }

    /// Does work that writes nothing, and ends the process if that overruns the limits.
    pub fn promptly<T>(&self, work: impl FnOnce() -> T) -> T {
        stopping::promptly(self.limits(), false, work)
    }

    pub fn question(&self, input: &Input) -> Result<Question> {
        Ok(input.question_within(&self.limits())?)
    }

    pub fn plain_question(&self, input: &Input) -> Result<Question> {
        Ok(input.plain_question_within(&self.limits())?)
    }

    pub fn solve(&self, input: &Input) -> Result<Answer<Vec<OptionId>>> {
        self.promptly(|| Ok(input.solve_with(self.driver()?, &Limits::none())?))
    }

    pub fn hint(&self, input: &Input) -> Result<Answer<Option<OptionId>>> {
        self.promptly(|| Ok(input.hint_with(self.driver()?, &Limits::none())?))
    }

    /// The same with a further time limit, counted from now.
    pub fn within(&self, limit: Option<Duration>) -> Self {
        let further = limit.map(|limit| limit.saturating_add(STARTED.elapsed()));
        Self { time_limit: self.time_limit.into_iter().chain(further).min(), ..self.clone() }
    }

    pub fn limits(&self) -> Limits {
        let (limits, started) = (Limits::none().cancel(INTERRUPT.clone()), *STARTED);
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
