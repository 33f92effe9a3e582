//! The kinds of candidate that a race may have, and which of them each engine stands for.

use strum::{Display, EnumString, VariantArray};

use super::{Engine, Setup};

/// A kind of candidate. `docs/engines.md` names a problem that needs each. The plain search is not among them, since it is the
/// one that takes every problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Strategy {
    Restarts,
    Weights,
    Colours,
    Prices,
    Orbits,
    Learn,
    Remainders,
    Shortfall,
    Sweep,
    Tables,
    Buckets,
    Pfaffian,
    Packing,
    Matching,
    Ejections,
    Flips,
    Symmetric,
    Copies,
    Beam,
    Rationing,
    Enumeration,
    Recounts,
}

impl Setup {
    /// Whether candidates of this kind may enter a race.
    pub(crate) fn uses(&self, strategy: Strategy) -> bool {
        use Strategy::*;
        let suits_engine = match (self.engine, strategy) {
            (Engine::Auto, _) => true,
            (Engine::Learn, _) => strategy == Learn,
            (_, Restarts)
            | (Engine::Tries, Colours)
            | (Engine::Sweep, Sweep | Tables | Beam | Rationing | Recounts) => true,
            _ => false,
        };
        let has_tasks = matches!(strategy, Sweep | Orbits | Copies);
        suits_engine && self.without != Some(strategy) && (has_tasks || !self.needs_tasks)
    }
}
