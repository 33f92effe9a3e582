//! The account of a sweep's memory.

use super::error::{Result, SweepError};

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
