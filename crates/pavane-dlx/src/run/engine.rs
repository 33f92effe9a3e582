//! The names of the engines.

/// A way to search or count. Every engine gives the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever a short trial finds fastest.
    #[default]
    Auto,
    /// Dancing links alone.
    Links,
    /// The vector engine, on every subtree that it can take. Dancing links searches what lies above.
    Bits,
    /// Counting without listing. It finds no solutions, so for those it means the same as `Auto`.
    Sweep,
    /// A search that branches on colours, for problems such as word squares. Where it does not apply, dancing links
    /// and the vector engine stand in.
    Tries,
    /// A search that learns from its dead ends, for hard problems with few solutions.
    Learn,
}

impl Engine {
    /// Every one. It is no part of the stable API.
    #[doc(hidden)]
    pub const ALL: [Self; 6] = [Self::Auto, Self::Links, Self::Bits, Self::Sweep, Self::Tries, Self::Learn];
}

impl std::fmt::Display for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Links => "links",
            Self::Bits => "bits",
            Self::Sweep => "sweep",
            Self::Tries => "tries",
            Self::Learn => "learn",
        })
    }
}
