//! The settings of a question.

use crate::model::Simd;
use crate::run::{Engine, Strategy};

/// The default for [`Setup::memory`].
const DEFAULT_MEMORY: usize = 2 << 30;
/// What a question cannot do without has so many bytes under any limit, since the program itself takes more.
const LEAST_MEMORY: usize = 1 << 20;

/// What a caller has set for one question. None of it changes an answer.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    /// The engine demanded, if it is not `Auto`.
    pub engine: Engine,
    /// The vector backend.
    pub simd: Simd,
    /// The most bytes that a sweep may take, or learnt clauses.
    pub memory: usize,
    /// How many cores will share the tasks.
    pub cores: usize,
    /// 0 for the fastest sweep. Others give independent checks: each has its own modulus and uses no symmetry, and the
    /// odd ones sweep backwards.
    pub variant: u32,
    /// What decides a random order, if solutions are wanted in one.
    pub seed: Option<u64>,
    /// Whether only candidates may enter whose tasks can be dealt out to shards.
    pub needs_tasks: bool,
    /// A kind of candidate that is left out of every race.
    pub without: Option<Strategy>,
}

impl Setup {
    /// The memory for what a question cannot do without.
    pub(crate) fn memory_or_least(&self) -> usize {
        self.memory.max(LEAST_MEMORY)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            engine: Engine::Auto,
            simd: Simd::Auto,
            memory: DEFAULT_MEMORY,
            cores: 1,
            variant: 0,
            seed: None,
            needs_tasks: false,
            without: None,
        }
    }
}
