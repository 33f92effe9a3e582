//! The names of the engines.

use strum::{Display, EnumString, VariantArray};

/// A way to search or count, which [`Search::engine`](crate::Search::engine) can demand. Every engine gives the same answers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The engines take turns, and most of the time goes to the one that looks fastest.
    #[default]
    Auto,
    /// Dancing links alone.
    Links,
    /// The vector engine, on every subtree that it can take. Dancing links searches what lies above.
    Bits,
    /// Tables of what partial solutions leave behind. They count without listing, and a search stands in for them where solutions are wanted.
    Sweep,
    /// A search that branches on colours, for problems such as word squares. Where it does not apply, dancing links
    /// and the vector engine stand in.
    Tries,
    /// A search that learns from its dead ends, for hard problems with few solutions.
    Learn,
}
