//! Accounts of work and memory.

use super::error::{Result, SweepError};

/// Called about once a millisecond with the share done, from 0 to 1. It returns whether to go on.
pub type Hook<'a> = &'a mut dyn FnMut(f64) -> bool;

/// The work between two calls of a hook. A unit of work is roughly a nanosecond.
pub(super) const TICK: u64 = 1_000_000;

/// Calls a hook as work goes by.
pub(super) struct Pulse<'a> {
    hook: Hook<'a>,
    /// What the hook is told.
    pub share: f64,
    since: u64,
}

impl<'a> Pulse<'a> {
    pub fn new(hook: Hook<'a>, share: f64) -> Self {
        Self { hook, share, since: 0 }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.since += work as u64;
        if self.since < TICK { Ok(()) } else { self.beat() }
    }

    #[cold]
    pub fn beat(&mut self) -> Result<()> {
        self.since = 0;
        if (self.hook)(self.share) { Ok(()) } else { Err(SweepError::Stopped) }
    }
}

/// The bytes in use, held below a limit.
pub(super) struct Memory {
    limit: usize,
    used: usize,
    pub peak: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: 0, peak: 0 }
    }

    pub fn claim(&mut self, bytes: usize) -> Result<()> {
        self.used =
            self.used.checked_add(bytes).filter(|&sum| sum <= self.limit).ok_or(SweepError::TooLarge)?;
        self.peak = self.peak.max(self.used);
        Ok(())
    }

    /// Frees a vector that grew through this account.
    pub fn free<T>(&mut self, vector: Vec<T>) {
        self.used -= vector.capacity() * size_of::<T>();
    }

    /// Gives back a vector's spare room.
    pub fn trim<T>(&mut self, vector: &mut Vec<T>) {
        self.used -= vector.capacity() * size_of::<T>();
        vector.shrink_to_fit();
        self.used += vector.capacity() * size_of::<T>();
    }

    /// Makes room for `extra` more elements. Lengths stay within 31 bits.
    #[inline]
    pub fn reserve<T>(&mut self, vector: &mut Vec<T>, extra: usize) -> Result<()> {
        if vector.capacity() - vector.len() >= extra { Ok(()) } else { self.grow(vector, extra) }
    }

    #[cold]
    fn grow<T>(&mut self, vector: &mut Vec<T>, extra: usize) -> Result<()> {
        let (length, before) = (vector.len(), vector.capacity());
        let extra = extra.max(if length < 1 << 16 { length } else { length / 4 });
        if length.saturating_add(extra) > i32::MAX as usize {
            return Err(SweepError::TooLarge);
        }
        self.claim((length + extra - before).saturating_mul(size_of::<T>()))?;
        vector.try_reserve_exact(extra).map_err(|_| SweepError::TooLarge)
    }

    #[inline]
    pub fn push<T>(&mut self, vector: &mut Vec<T>, value: T) -> Result<()> {
        self.reserve(vector, 1)?;
        vector.push(value);
        Ok(())
    }

    /// Replaces a vector's contents with `length` copies of a value.
    pub fn fill<T: Clone>(&mut self, vector: &mut Vec<T>, length: usize, value: T) -> Result<()> {
        vector.clear();
        self.reserve(vector, length)?;
        vector.resize(length, value);
        Ok(())
    }

    pub fn filled<T: Clone>(&mut self, length: usize, value: T) -> Result<Vec<T>> {
        let mut vector = Vec::new();
        self.fill(&mut vector, length, value)?;
        Ok(vector)
    }
}
