//! Solutions one after another, found on many threads in an order that does not depend on them.

use std::fmt;
use std::time::Instant;

use pavane_dlx::internal::{self as dlx, Event, Order, Status, Symmetric};
use pavane_dlx::{OptionId, Refutation};

use crate::run::{Pool, Run};
use crate::{Driver, Error, Progress, Question};

impl<'a> Driver<'a> {
    /// Lists the solutions as they are asked for. If the question has symmetries, it lists one solution of each class
    /// of symmetric ones. The order is the same in every run, on any number of threads.
    pub fn list(&self, question: impl Into<Question>) -> Result<Listing<'a>, Error> {
        Listing::new(self, &question.into(), Order::Fixed)
    }

    /// Lists as [`list`](Self::list) does, in whatever order is quickest. It suits a caller who wants only a few.
    pub fn list_in_any_order(&self, question: impl Into<Question>) -> Result<Listing<'a>, Error> {
        Listing::new(self, &question.into(), Order::Any)
    }

    /// Lists every solution, whatever symmetries the question has.
    pub fn solutions(&self, question: impl Into<Question>) -> Result<Listing<'a>, Error> {
        self.list(question.into().without_symmetries())
    }

    /// Lists the solutions, taking those that a symmetry maps to each other as one. [`Question::distinct`] says which
    /// symmetries apply.
    pub fn distinct_solutions(&self, question: impl Into<Question>) -> Result<Listing<'a>, Error> {
        self.list(question.into().distinct())
    }

    /// The number of solutions, or `limit` if there are more. With a limit of 2, a result of 1 means that the solution is unique.
    pub fn count_up_to(&self, question: impl Into<Question>, limit: u64) -> Result<u64, Error> {
        let mut listing = self.list_in_any_order(question.into().without_symmetries())?;
        let mut count = 0;
        while count < limit && listing.advance(|| Ok::<_, Error>(()))?.is_some() {
            count += 1;
        }
        Ok(count)
    }
}

/// An iterator over solutions, each as its options in ascending order. If a limit stops the search, the last element is
/// that error.
pub struct Listing<'a> {
    pub(crate) run: Run<'a>,
    started: Instant,
    listed: u64,
    classes: Symmetric,
    /// An error if a limit was reached during the setup: the first step gives it, as if the search had begun. `None`
    /// once an error has been given.
    source: Option<Result<dlx::Listing, Error>>,
}

impl<'a> Listing<'a> {
    pub(crate) fn new(driver: &Driver<'a>, question: &Question, order: Order) -> Result<Self, Error> {
        let run = Run::new(driver)?;
        let mut classes = Symmetric::default();
        let source = run.controlled(|control| {
            classes = question.symmetric(&run.setup, control)?;
            Ok(dlx::Listing::of_classes(&classes, order, &run.setup, control)?)
        });
        let source = match source {
            Err(stopped @ Error::Stopped(_)) => Err(stopped),
            source => Ok(source?),
        };
        Ok(Self { run, started: Instant::now(), listed: 0, classes, source: Some(source) })
    }

    /// The next solution, or `None` after the last. Unlike [`Iterator::next`], it allocates nothing for the solution.
    ///
    /// Whenever no solution is ready, it calls `before_search` before it searches on, so that a caller can flush its
    /// output. An error from that is returned, and the listing can still go on afterwards.
    pub fn advance<E: From<Error>>(
        &mut self,
        mut before_search: impl FnMut() -> Result<(), E>,
    ) -> Result<Option<&[OptionId]>, E> {
        loop {
            match self.step()? {
                Event::Paused => before_search()?,
                Event::Solution => return Ok(Some(self.solution())),
                Event::Finished => return Ok(None),
            }
        }
    }

    /// Goes on to the next solution that is at hand, or searches for a moment.
    pub(crate) fn step(&mut self) -> Result<Event, Error> {
        let Some(Ok(source)) = &mut self.source else {
            return match self.source.take() {
                Some(Err(stopped)) => Err(stopped),
                _ => Ok(Event::Finished),
            };
        };
        let mut pool = Pool::new(&self.run);
        let event =
            self.run.controlled(|control| source.step(&mut pool, control)).map_err(|halt| pool.error(halt));
        match event {
            Ok(Event::Solution) => self.listed += 1,
            Ok(Event::Paused) => {
                let mut watch = self.run.watch();
                if watch.latest.examined.is_none() && watch.needs_fresh_progress() {
                    let so_far = Progress::at(source.share_listed().unwrap_or(0.0), self.started);
                    let solutions = Some(u128::from(self.listed).into());
                    watch.latest = Progress { solutions, nodes: self.run.budget.nodes(), ..so_far };
                }
            }
            Ok(Event::Finished) => {}
            Err(_) => self.source = None,
        }
        event
    }

    fn source(&self) -> Option<&dlx::Listing> {
        self.source.as_ref()?.as_ref().ok()
    }

    /// The solution that the last step found.
    pub(crate) fn solution(&self) -> &[OptionId] {
        self.source().map_or(&[], dlx::Listing::solution)
    }

    /// A short proof that there is no solution, if the listing has ended without one and came upon a proof.
    pub fn refutation(&self) -> Option<&Refutation> {
        self.source()?.refutation.as_ref()
    }

    /// Every solution that the listing's symmetries map this one to, itself included, once each and in order.
    pub fn class_of(&self, solution: &[OptionId]) -> Vec<Vec<OptionId>> {
        self.classes.class_of(solution)
    }

    /// Whether the listing has so few symmetries that [`class_of`](Self::class_of) is quick.
    pub fn has_small_classes(&self) -> bool {
        self.classes.has_small_classes()
    }
}

impl Iterator for Listing<'_> {
    type Item = Result<Vec<OptionId>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance(|| Ok::<_, Error>(())).map(|solution| solution.map(<[OptionId]>::to_vec)).transpose()
    }
}

impl fmt::Debug for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listing").field("listed", &self.listed).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use pavane_dlx::{Entry, ItemId, Kind, Matrix};
    use rustc_hash::FxHashSet;

    use super::*;
    use crate::{Driver, Symmetry};

    /// With no memory for marks, classes are found by their least member.
    #[test]
    fn each_bracelet_is_listed_once() {
        let mut matrix = Matrix::new();
        for bead in 0..8 {
            matrix.add_item(Kind::Primary { lower: 0, upper: 1 }).unwrap();
            matrix.add_option([Entry::plain(ItemId::new(bead))]).unwrap();
        }
        let turn = Symmetry::rotation((0..8).map(|bead| OptionId::new((bead + 1) % 8)));
        let flip = Symmetry::reflection((0..8).rev().map(OptionId::new));
        let question = Question::new(matrix).symmetries([turn, flip]).unwrap();
        let listed: Vec<_> = Driver::new().memory(0).list(&question).unwrap().map(Result::unwrap).collect();
        let listing = Driver::new().list(&question).unwrap();
        let all: FxHashSet<_> = listed.iter().flat_map(|solution| listing.class_of(solution)).collect();
        assert_eq!((listed.len(), all.len()), (30, 256), "OEIS A000029");
    }
}
