//! Which solutions of an input count as the same.

use pavane_drive::Question;

/// Which solutions a question tells apart. [`Input::ask`](crate::Input::ask) makes the question.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// A puzzle has the symmetries of its board, unless a piece is placed or may not turn. A problem has none.
    #[default]
    Usual,
    /// A count gives only the total. The board's symmetries still shorten it.
    Total,
    /// An input with no symmetries of a board is given all those of its matrix. From a position, they are those of
    /// what is left.
    Distinct,
    /// There are no symmetries, so every solution is a class of its own.
    Every,
}

impl Mode {
    /// The mode of a count with the command's flags `--total` and `--distinct`.
    pub fn of_count(is_total_only: bool, is_distinct: bool) -> Self {
        match (is_total_only, is_distinct) {
            (true, _) => Self::Total,
            (false, true) => Self::Distinct,
            (false, false) => Self::Usual,
        }
    }

    /// The mode of a listing with the command's flags `--with-symmetric` and `--distinct`.
    pub fn of_listing(with_symmetric: bool, is_distinct: bool) -> Self {
        if with_symmetric { Self::Every } else { Self::of_count(false, is_distinct) }
    }

    pub(crate) fn apply(self, question: Question) -> Question {
        match self {
            Self::Total => question.total_only(),
            Self::Distinct => question.distinct(),
            Self::Usual | Self::Every => question,
        }
    }
}
