//! One solution of each class under a question's symmetries.

use pavane_dlx::internal::{Budget, Classes, Control, Halt, Lister, Setup};
use pavane_dlx::{Limits, OptionId, Stopped};

use crate::{Error, Question};

/// Solutions, each as its options in ascending order. An error is the last element.
pub struct Listing {
    question: Question,
    budget: Budget,
    /// `None` after the last element.
    source: Option<Result<Source, Stopped>>,
}

enum Source {
    All(Lister),
    Classes(Box<Classes>),
}

impl Source {
    fn new(question: &mut Question, setup: &Setup, control: &mut Control) -> Result<Self, Halt> {
        question.find_symmetries(setup, control)?;
        let Some(group) = question.group() else {
            let mut lister = Lister::new(question.matrix(), setup, control)?;
            lister.start(&question.subtree)?;
            return Ok(Self::All(lister));
        };
        Ok(Self::Classes(
            Classes::new(question.matrix(), group, question.mirrored().cloned(), setup, control)?.into(),
        ))
    }
}

impl Listing {
    pub(crate) fn new(mut question: Question, setup: &Setup, limits: Limits) -> Result<Self, Error> {
        let budget = Budget::new(limits);
        // A limit that is reached here is the listing's first element, and no error in making it.
        let source = match Source::new(&mut question, setup, &mut budget.control()) {
            Err(Halt::Stopped(stopped)) => Err(stopped),
            source => Ok(source?),
        };
        Ok(Self { question, budget, source: Some(source) })
    }

    /// Every solution in the class of this one, once each and in order.
    pub fn class_of(&self, solution: &[OptionId]) -> Vec<Vec<OptionId>> {
        self.question.class_of(solution)
    }
}

impl Iterator for Listing {
    type Item = Result<Vec<OptionId>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let control = &mut self.budget.control();
        let next = match self.source.as_mut()? {
            Ok(Source::All(lister)) => lister.next(control).map(|it| it.map(<[OptionId]>::to_vec)),
            Ok(Source::Classes(classes)) => classes.next(control).map_err(Halt::into_limit),
            Err(stopped) => Err(*stopped),
        };
        self.source.take_if(|_| !matches!(next, Ok(Some(_))));
        next.transpose()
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
