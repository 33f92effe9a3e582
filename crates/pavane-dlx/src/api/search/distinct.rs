//! The questions about a problem's symmetries.

use std::sync::Arc;

use super::Search;
use crate::api::Solution;
use crate::model::{Costs, Count, OptionId, Subtree};
use crate::questions::{Counting, Wanted};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Alone, Halt, Stopped};
use crate::symmetry::{Classes, Group};

impl<'p, I, T> Search<'p, I, T> {
    /// The number of the problem's *symmetries*: the ways to move its options that come of renaming its items, and each
    /// item's colours, so that kinds, bounds, costs and the options stay as they were. Equal options may swap too.
    ///
    /// Under assumptions, here and in the two methods below, they are those of the problem that is left.
    pub fn count_symmetries(&mut self) -> Result<Count, Stopped> {
        let (_, _, group) = self.symmetric().map_err(Halt::into_limit)?;
        Ok(group.found.clone().expect("the search for them was complete").into())
    }

    /// The number of classes of solutions under [those symmetries](Self::count_symmetries).
    pub fn count_distinct(&mut self) -> Result<Count, Stopped> {
        let count = self.symmetric().and_then(|(rest, lift, group)| {
            let (rest, control) = (Subproblem { group: Some(group), ..rest }, &mut self.budget.control());
            let counting = Counting::new((&rest, &lift), Wanted::Classes(None), &self.setup, control)?;
            counting.finish(&mut Alone(self.setup), control)
        });
        count.map(Count::from).map_err(Halt::into_limit)
    }

    /// One solution of each of those classes, each found when it is asked for. An error is the last element.
    pub fn distinct_solutions(&mut self) -> impl Iterator<Item = Result<Solution<'p, T>, Stopped>> {
        let begun = self.symmetric().and_then(|(rest, lift, group)| {
            Ok((Classes::new(&rest.matrix, &group, None, &self.setup, &mut self.budget.control())?, lift))
        });
        let mut state = Some(begun);
        std::iter::from_fn(move || {
            let next = state.take()?.and_then(|(mut classes, lift)| {
                let options =
                    classes.next(&mut self.budget.control())?.map(|options| lift.solution(&options));
                state = Some(Ok((classes, lift)));
                Ok(options.map(|options| Solution { values: &self.problem.values, options }))
            });
            next.map_err(Halt::into_limit).transpose()
        })
    }

    /// Starts a question about what the assumptions leave, and finds the symmetries of that.
    fn symmetric(&mut self) -> Result<(Subproblem, Lift, Arc<Group>), Halt> {
        self.restart();
        let (rest, lift) = match self.subtree == Subtree::default() {
            true => (Subproblem::new(self.problem.matrix.clone()), Lift::default()),
            false => Subproblem::default().left_by(&mut self.walker, &self.subtree)?,
        };
        let mut costs = Costs::default();
        for option in (0..rest.matrix.option_count()).map(OptionId::new) {
            costs.set(option, self.problem.costs.of(&[lift.option(option)]))?;
        }
        let group = Group::of(&rest.matrix, &costs, self.setup.memory, &mut self.budget.control())?;
        Ok((rest, lift, group.into()))
    }
}
