//! Whether a solution is the only one.

use pavane_dlx::OptionId;
use pavane_drive::{Driver, Question};

use crate::Error;

/// How many solutions there are, up to two. Each is given as its options in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// There is no solution.
    None,
    /// There is just this solution, and its images under the symmetries.
    Unique(Vec<OptionId>),
    /// There are at least these two solutions. Where the symmetries are few, the second is turned to share most with
    /// the first.
    Several(Vec<OptionId>, Vec<OptionId>),
}

impl Uniqueness {
    /// Lists classes of solutions until it has met two.
    pub fn of(question: impl Into<Question>, driver: &Driver) -> Result<Self, Error> {
        let mut classes = driver.list_in_any_order(question)?;
        let Some(first) = classes.next().transpose()? else { return Ok(Self::None) };
        let Some(second) = classes.next().transpose()? else { return Ok(Self::Unique(first)) };
        let images = if classes.has_small_classes() { classes.class_of(&second) } else { Vec::new() };
        let shared =
            |image: &Vec<OptionId>| image.iter().filter(|one| first.binary_search(one).is_ok()).count();
        let closest = images.into_iter().max_by_key(shared).unwrap_or(second);
        Ok(Self::Several(first, closest))
    }
}
