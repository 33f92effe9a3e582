//! What carries a question's limits to every loop, and its progress back.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::run::{Limits, Stopped};

/// A loop looks at its limits this often.
pub const CHECK_WORK: u64 = 1_000_000;
/// What reading or writing a matrix is taken to cost, for the sake of those looks.
const ENTRY_WORK: usize = 20;

/// How long to sleep between two checks, while another thread or process does what this one needs.
pub const NAP: Duration = Duration::from_millis(20);

/// Is called at each check with the share that is done, from 0 to 1, and says whether to go on.
type Hook<'a> = &'a mut dyn FnMut(f64) -> bool;

/// The limits of one question, and the nodes that all its threads have visited.
#[derive(Debug, Default)]
pub struct Budget {
    limits: Limits,
    nodes: AtomicU64,
}

impl Budget {
    /// The budget of a question that begins now.
    pub fn new(limits: &Limits) -> Self {
        Self { limits: limits.started(), nodes: AtomicU64::new(0) }
    }

    /// The limits.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The nodes visited.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// One thread's control.
    pub fn control(&self) -> Control<'_> {
        Control { budget: self, hook: None, share: 0.0, unchecked: 0, stopped: None }
    }
}

/// One thread's hold on a [`Budget`]. Every loop that can be long either tells it of the work done, or
/// checks it.
pub struct Control<'a> {
    budget: &'a Budget,
    hook: Option<Hook<'a>>,
    /// How much of a sweep's stage is done, from 0 to 1. The hook is told.
    pub share: f64,
    /// The work since the last check.
    unchecked: u64,
    stopped: Option<Stopped>,
}

impl<'a> Control<'a> {
    /// Has each check call `hook` too. If that says no, the work is cancelled.
    pub fn with_hook(self, hook: Hook<'a>) -> Self {
        Self { hook: Some(hook), ..self }
    }

    /// The budget, from which other threads take their controls.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Counts nodes against the limits.
    pub fn visited(&self, nodes: u64) {
        self.budget.nodes.fetch_add(nodes, Relaxed);
    }

    /// Notes some work, and checks if that is due.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.unchecked += work as u64;
        if self.unchecked < CHECK_WORK { Ok(()) } else { self.check().map(drop) }
    }

    /// Notes that so many entries of a matrix were read or written, which may each miss the cache.
    #[inline]
    pub fn handle(&mut self, entries: usize) -> Result<(), Stopped> {
        self.spend((entries + 1) * ENTRY_WORK)
    }

    /// Whether to go on, and if so for how many more nodes. Once it has said no, it always does.
    #[cold]
    pub fn check(&mut self) -> Result<u64, Stopped> {
        self.stopped.map_or(Ok(()), Err)?;
        self.unchecked = 0;
        let allowed = match self.hook.as_mut().is_none_or(|hook| hook(self.share)) {
            true => self.budget.limits.check(self.budget.nodes()),
            false => Err(Stopped::Cancelled),
        };
        self.stopped = allowed.err();
        allowed
    }

    /// Why a check has said no, if one has.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }
}

/// Does work that nothing can stop.
pub fn unlimited<T>(work: impl FnOnce(&mut Control) -> Result<T, Stopped>) -> T {
    work(&mut Budget::default().control()).expect("work with no limits is never stopped")
}
