//! Ctrl-C, SIGTERM and the time limit.
//!
//! The libraries check their limits, and then end in good order. But some stages take seconds on the largest
//! inputs and cannot be stopped, such as reading a file or freeing a table. A watchdog ends the process from
//! within those, wherever nothing is lost by it.

use std::io::{Write, stdout};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use pavane_dlx::Limits;
use pavane_drive::Error;
use serde_json::Value;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::json;
use crate::outcome::{INTERRUPTED, report_stop};

/// When the command began. Each driver that it makes has the same deadline.
pub static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

const POLL: Duration = Duration::from_millis(20);
/// How long work has to notice a limit by itself.
const GRACE: Duration = Duration::from_millis(120);
/// `timeout` and other wrappers send one signal twice, so only a later Ctrl-C is a second one.
const ECHO: Duration = Duration::from_millis(500);
/// What the main thread has on Linux.
const MAIN_STACK_BYTES: usize = 8 << 20;

/// Set by Ctrl-C or SIGTERM. SIGHUP gets no handler, since one would undo `nohup`.
pub static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::new(AtomicBool::new(false));
    let ctrl_c = Arc::new(AtomicBool::new(false));
    // Without a handler a signal still ends the process, and without a watchdog the libraries still stop.
    for (signal, flag) in [(SIGTERM, &flag), (SIGINT, &flag), (SIGINT, &ctrl_c)] {
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    let _ = std::thread::Builder::new().spawn(move || watchdog(&ctrl_c));
    flag
});

/// Work that may be abandoned.
struct Stage {
    limits: Limits,
    /// Whether the command answers a stop with a line of JSON.
    as_json: bool,
    overdue_since: Option<Instant>,
}

/// The watchdog holds this while it ends the process, so that the command cannot also give its answer.
fn stage() -> MutexGuard<'static, Option<Stage>> {
    static STAGE: Mutex<Option<Stage>> = Mutex::new(None);
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does work that writes nothing. If it overruns the limits, the process ends as if it had stopped by itself.
pub fn promptly<T>(limits: Limits, as_json: bool, work: impl FnOnce() -> T) -> T {
    let outer = stage().replace(Stage { limits, as_json, overdue_since: None });
    let result = work();
    *stage() = outer;
    result
}

/// Does work that writes nothing, on a thread of its own. If it overruns the limits it is left to end by itself, and the
/// command goes on as if it had stopped.
pub fn abandoning<T: Send + 'static>(
    limits: &Limits,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    limits.check(0).map_err(Error::from)?;
    let (sender, receiver) = channel();
    std::thread::Builder::new().stack_size(MAIN_STACK_BYTES).spawn(move || drop(sender.send(work())))?;
    loop {
        let stop = limits.check(0).err();
        match (receiver.recv_timeout(if stop.is_some() { GRACE } else { POLL }), stop) {
            (Ok(result), _) => return result,
            (Err(RecvTimeoutError::Disconnected), _) => bail!("a fault in Pavane ended the work"),
            (Err(RecvTimeoutError::Timeout), Some(reason)) => return Err(Error::from(reason).into()),
            (Err(RecvTimeoutError::Timeout), None) => {}
        }
    }
}

pub fn is_interrupted() -> bool {
    INTERRUPT.load(Relaxed)
}

fn watchdog(ctrl_c: &AtomicBool) {
    let mut first_ctrl_c = None;
    loop {
        sleep(POLL);
        if ctrl_c.swap(false, Relaxed) && first_ctrl_c.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(INTERRUPTED.into());
        }
        if let Some(stage) = &mut *stage()
            && let Err(Error::Stopped(partial)) = stage.limits.check(0).map_err(Error::from)
            && stage.overdue_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
        {
            if stage.as_json {
                let known = json::partial(&partial, STARTED.elapsed().as_secs_f64());
                let _ = writeln!(stdout(), "{}", Value::from(known));
            }
            std::process::exit(report_stop(&partial).into());
        }
    }
}
