//! How many solutions hold each option.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::model::{Count, Kind, Matrix, OptionId};

/// For each option, the number of solutions that hold it. It comes from [`Search::count_by_option`](crate::Search::count_by_option).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shares {
    pub(crate) total: BigUint,
    /// By option. Where there is no solution it may be empty.
    pub(crate) by_option: Vec<BigUint>,
}

impl Shares {
    /// The number of all solutions.
    pub fn total(&self) -> Count {
        self.total.clone().into()
    }

    /// The number of solutions that hold an option.
    pub fn of(&self, option: OptionId) -> Count {
        self.by_option.get(option.index()).cloned().unwrap_or_default().into()
    }

    /// Each option in turn, with the number of solutions that hold it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (OptionId, Count)> {
        (0..self.by_option.len()).map(OptionId::new).map(|option| (option, self.of(option)))
    }

    /// The options that every solution holds. With no solution there are none.
    pub fn in_all(&self) -> impl Iterator<Item = OptionId> {
        self.options_where(|share| *share == self.total && !share.is_zero())
    }

    /// The options that no solution holds.
    pub fn in_none(&self) -> impl Iterator<Item = OptionId> {
        self.options_where(BigUint::is_zero)
    }

    fn options_where(&self, test: impl Fn(&BigUint) -> bool) -> impl Iterator<Item = OptionId> {
        let options = (0..self.by_option.len()).filter(move |&option| test(&self.by_option[option]));
        options.map(OptionId::new)
    }

    /// The shares of a problem with so many options and no solution.
    pub(crate) fn none(options: usize) -> Self {
        Self { total: BigUint::ZERO, by_option: vec![BigUint::ZERO; options] }
    }

    /// Whether each primary item is covered, over all solutions, as often as its bounds demand. A wrong share all but surely fails this.
    pub(crate) fn fit(&self, matrix: &Matrix) -> bool {
        let mut loads = vec![BigUint::ZERO; matrix.item_count()];
        for ((_, entries), share) in matrix.options().zip(&self.by_option) {
            for entry in entries {
                match entry.weight() {
                    1 => loads[entry.item().index()] += share,
                    weight => loads[entry.item().index()] += share * weight,
                }
            }
        }
        matrix.kinds().iter().zip(loads).all(|(&kind, load)| {
            let Kind::Primary { lower, upper } = kind else { return true };
            load >= &self.total * lower && (upper == Kind::UNBOUNDED || load <= &self.total * upper)
        })
    }
}
