//! Whether a solution is the only one.

use pavane_dlx::OptionId;
use pavane_dlx::internal::Wish;
use pavane_drive::{Driver, Question};

use crate::Error;

/// How many solutions there are, up to two. Each is given as its options in ascending order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// There is no solution.
    None,
    /// There is this one, and its images under the symmetries.
    Unique(Vec<OptionId>),
    /// There are these two at least. Where the symmetries are few and given, the second is turned to share most with the first.
    Several(Vec<OptionId>, Vec<OptionId>),
}

impl Uniqueness {
    /// Finds one solution, and then searches until it meets a second that is no image of the first. Both searches
    /// have the driver's threads.
    pub fn of(question: impl Into<Question>, driver: &Driver) -> Result<Self, Error> {
        let (question, mut driver) = (question.into(), driver.unwatched());
        let Ok(first) = driver.find(&question, Wish::default())? else { return Ok(Self::None) };
        if !question.has_small_classes() {
            let mut classes = driver
                .list(question)?
                .take(2)
                .collect::<Result<Vec<_>, _>>()
                .map_err(pavane_drive::Error::from)?
                .into_iter();
            return Ok(classes
                .next()
                .zip(classes.next())
                .map_or(Self::Unique(first), |(one, other)| Self::Several(one, other)));
        }
        let class = question.class_of(&first);
        let is_other =
            Wish::new(move |solution| class.binary_search_by(|member| member[..].cmp(solution)).is_err());
        let Ok(second) = driver.find(&question, is_other)? else { return Ok(Self::Unique(first)) };
        let shared =
            |image: &Vec<OptionId>| image.iter().filter(|one| first.binary_search(one).is_ok()).count();
        let closest = question.class_of(&second).into_iter().max_by_key(shared).unwrap_or(second);
        Ok(Self::Several(first, closest))
    }
}
