//! What a caller may tell the sweep.

use crate::model::{ItemId, OptionId};

/// Hints and limits for a sweep. None of them changes the count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// Candidate orders of the items, of which the narrowest is taken. The items that an order
    /// leaves out are global: pieces, and counters of holes.
    pub orders: Vec<Vec<ItemId>>,
    /// Whether to look for an order even though some are given.
    pub find_order: bool,
    /// Symmetries of the problem, each as the image of every option. One that swaps pieces with
    /// their twins nearly halves the passes. Each is checked, and ignored if it is no symmetry.
    pub symmetries: Vec<Vec<OptionId>>,
    /// The most bytes that the tables may take, with one thread's scratch. The default is 2 GiB.
    pub memory: usize,
    /// 0 for the fastest way. Others give independent checks: each has its own modulus and uses no
    /// symmetry, and the odd ones sweep backwards.
    pub variant: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { orders: Vec::new(), find_order: false, symmetries: Vec::new(), memory: 1 << 31, variant: 0 }
    }
}
