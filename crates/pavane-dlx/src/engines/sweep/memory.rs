//! The account of a sweep's memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::error::{Result, SweepError};

/// The bytes in use, held below a limit. Threads share it.
pub(super) struct Memory {
    limit: usize,
    used: AtomicUsize,
    peak: AtomicUsize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: 0.into(), peak: 0.into() }
    }

    pub fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }

    pub fn claim(&self, bytes: usize) -> Result<()> {
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        let before = self.used.fetch_update(Relaxed, Relaxed, add).map_err(|_| SweepError::TooLarge)?;
        self.peak.fetch_max(before + bytes, Relaxed);
        Ok(())
    }

    pub fn release(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
    }

    /// Frees a vector that grew through this account.
    pub fn free<T>(&self, mut vector: Vec<T>) {
        let bytes = vector.capacity() * size_of::<T>();
        self.release(bytes);
        // Once glibc has freed a large block, it keeps all smaller ones on its heap, where the gaps between them can take half as
        // much again. A block that has shrunk first does not have that effect.
        if bytes > self.limit / 256 {
            vector.clear();
            vector.shrink_to(1);
        }
    }

    /// Gives back a vector's spare room.
    pub fn trim<T>(&self, vector: &mut Vec<T>) {
        let before = vector.capacity();
        vector.shrink_to_fit();
        self.release((before - vector.capacity()) * size_of::<T>());
    }

    /// Makes room for `extra` more elements. Lengths stay within 31 bits.
    #[inline]
    pub fn reserve<T>(&self, vector: &mut Vec<T>, extra: usize) -> Result<()> {
        if vector.capacity() - vector.len() >= extra { Ok(()) } else { self.grow(vector, extra) }
    }

    #[cold]
    fn grow<T>(&self, vector: &mut Vec<T>, extra: usize) -> Result<()> {
        let (length, before) = (vector.len(), vector.capacity());
        let extra = extra.max(if length < 1 << 16 { length } else { length / 4 });
        if length.saturating_add(extra) > i32::MAX as usize {
            return Err(SweepError::TooLarge);
        }
        self.claim((length + extra - before).saturating_mul(size_of::<T>()))?;
        vector.try_reserve_exact(extra).map_err(|_| SweepError::TooLarge)
    }

    #[inline]
    pub fn push<T>(&self, vector: &mut Vec<T>, value: T) -> Result<()> {
        self.reserve(vector, 1)?;
        vector.push(value);
        Ok(())
    }

    /// Replaces a vector's contents with `length` copies of a value.
    pub fn fill<T: Clone>(&self, vector: &mut Vec<T>, length: usize, value: T) -> Result<()> {
        vector.clear();
        self.reserve(vector, length)?;
        vector.resize(length, value);
        Ok(())
    }

    pub fn filled<T: Clone>(&self, length: usize, value: T) -> Result<Vec<T>> {
        let mut vector = Vec::new();
        self.fill(&mut vector, length, value)?;
        Ok(vector)
    }
}
