//! The arguments that say how to search, and the driver that they make.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::{Args, ValueEnum};
use pavane_dlx::{Engine, Limits, Simd};
use pavane_drive::Driver;

use crate::meter::Meter;
use crate::outcome::INTERRUPTED;

/// When the command began. Each driver that it makes has the same deadline.
pub static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

/// `timeout` and other wrappers send one signal twice, so only a later Ctrl-C is a second one.
const ECHO: Duration = Duration::from_millis(500);

/// Set by Ctrl-C or SIGTERM, which lets the search end in good order. A second Ctrl-C ends the process.
/// SIGHUP gets no handler, since one would undo `nohup`.
static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::new(AtomicBool::new(false));
    let (seen, mut first) = (flag.clone(), None);
    // Without a handler the signal still ends the process, only less politely.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, flag.clone());
    let _ = ctrlc::set_handler(move || {
        seen.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(INTERRUPTED.into());
        }
    });
    flag
});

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

    /// The most memory for a sweep, such as 500MB or 8GiB [default: a quarter of the machine's]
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
}

#[derive(Clone, Copy, ValueEnum)]
enum SimdArg {
    Auto,
    Avx512,
    Avx2,
    Portable,
}

impl SearchArgs {
    /// The backend, if this CPU has it. Until a driver is made, Ctrl-C simply ends the process.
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
        };
        let mut driver = Driver::new()
            .engine(engine)
            .simd(self.check()?)
            .sweep_variant(self.sweep_variant)
            .limits(self.limits());
        driver = driver.threads(self.threads.map_or(0, usize::from));
        if let Some(bytes) = self.memory {
            driver = driver.memory(bytes);
        }
        if let Some(mut meter) = Meter::new(self.progress) {
            driver = driver.progress(move |progress| meter.show(progress));
        }
        Ok(driver)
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
