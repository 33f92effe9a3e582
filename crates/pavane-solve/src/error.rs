//! What can go wrong between a user's input and its answers.

/// What can go wrong between a user's input and its answers.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A range of sizes is faulty, for this reason.
    #[error("{0}")]
    Range(String),
    /// A file cannot be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A file, inflated if it is gzipped, has more than this many bytes.
    #[error("the file has more than {} MiB", .0 >> 20)]
    FileTooLarge(u64),
    /// A file has nothing in it.
    #[error("the file is empty")]
    Empty,
    /// A setting was given that this kind of input has no use for.
    #[error("{0}")]
    Inapplicable(&'static str),
    /// A puzzle is faulty, or too large.
    #[error(transparent)]
    Puzzle(#[from] pavane_place::Error),
    /// DLX text or a matrix is faulty.
    #[error(transparent)]
    Text(#[from] pavane_dlx::text::ReadError),
    /// A file cannot be read as it was meant to be, but seems to be in another format.
    #[error("{cause}; {}", .format.advice())]
    #[non_exhaustive]
    OtherFormat {
        /// Why it cannot be read.
        cause: Box<Error>,
        /// The format that it seems to have.
        format: crate::Format,
    },
    /// A file is in this format of another kind of solver.
    #[error("this is {0}, which Pavane does not read; write its options as DLX text or as a matrix")]
    ForeignFormat(&'static str),
    /// A file has only 0 and 1, and nothing says whether those are cells or a matrix.
    #[error(
        "rows of 0 and 1 may be a matrix, which --format matrix reads, or a board, which needs its --pieces or --format picture"
    )]
    BoardOrMatrix,
    /// Standard input has rows of this character, and no format is given.
    #[error("this looks like a board drawn with `{}`, which --format picture reads if its cells are `#`; for DLX text add --format dlx", .0.escape_debug())]
    PictureOnStdin(char),
    /// The best solution is asked for by its cost, and there are no costs.
    #[error("nothing has a cost, so no solution is best: give costs, or a goal such as most-cells")]
    NoCosts,
    /// A problem cannot be written as DLX text.
    #[error(transparent)]
    Export(#[from] pavane_dlx::text::WriteError),
    /// A drawn position cannot be read.
    #[error(transparent)]
    Drawing(#[from] pavane_draw::ReadError),
    /// A position cannot be read, for this reason.
    #[error("{0}")]
    Unreadable(String),
    /// A text that should hold one position has a second on this line.
    #[error("line {0}: a second position starts here, but a run starts from only one")]
    SeveralPositions(usize),
    /// A piece of a position breaks a rule.
    #[error(transparent)]
    Refused(#[from] crate::Refusal),
    /// No solution can hold the chosen options of a problem. The message names one, and the item.
    #[error("{0}")]
    Clash(String),
    /// A piece has a cost that cannot be held.
    #[error("the cost of piece `{piece}`: {cause}")]
    #[non_exhaustive]
    Cost {
        /// The name of the piece.
        piece: String,
        /// What is wrong with its cost.
        cause: String,
    },
    /// An assembly is too large to take apart.
    #[error(transparent)]
    Apart(#[from] pavane_apart::Error),
    /// The searches of some assemblies reached their limit on positions, so those may come apart or not.
    #[error("undecided: the search of {undecided} {} reached the limit on positions; of the others, {apart} can be taken apart", if *.undecided == 1 { "assembly" } else { "assemblies" })]
    #[non_exhaustive]
    Undecided {
        /// How many are known to come apart.
        apart: u64,
        /// How many are undecided.
        undecided: u64,
    },
    /// A search gave no answer.
    #[error(transparent)]
    Search(#[from] pavane_drive::Error),
}

impl Error {
    /// Whether a position was read well, but breaks a rule.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Clash(_))
    }

    /// The limit that stopped a search, if that is the error.
    pub fn stopped(&self) -> Option<pavane_dlx::Stopped> {
        match self {
            Self::Search(pavane_drive::Error::Stopped(partial)) => Some(partial.reason),
            _ => self.unproven().map(|unproven| unproven.reason),
        }
    }

    /// What a search for the best had come to, if the error is that a limit stopped it.
    pub fn unproven(&self) -> Option<&pavane_dlx::Unproven> {
        if let Self::Search(pavane_drive::Error::Unproven(unproven)) = self { Some(unproven) } else { None }
    }
}

impl From<pavane_dlx::Error> for Error {
    fn from(error: pavane_dlx::Error) -> Self {
        Self::Search(error.into())
    }
}

impl From<pavane_dlx::Stopped> for Error {
    fn from(stopped: pavane_dlx::Stopped) -> Self {
        Self::Search(stopped.into())
    }
}

impl From<pavane_dlx::internal::Halt> for Error {
    fn from(halt: pavane_dlx::internal::Halt) -> Self {
        Self::Search(halt.into())
    }
}
