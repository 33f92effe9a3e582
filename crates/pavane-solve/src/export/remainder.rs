//! What a position leaves of an input's problem, with names and costs.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

use pavane_dlx::internal::{Subtree, Walker};
use pavane_dlx::{Costs, Entry, ItemId, Matrix, OptionId, Problem};

use super::has_empty_option;
use crate::{Error, Goal, Input};

/// The problem that is left to solve. With no position it is the whole one.
pub(super) struct Remainder<'a> {
    pub matrix: Cow<'a, Matrix>,
    pub costs: Costs,
    /// By item.
    names: Vec<String>,
    /// No solution covers an item more often.
    most_covers: u32,
}

/// An item by its number, which displays as its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NamedItem<'a> {
    index: usize,
    name: &'a str,
}

impl Display for NamedItem<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl<'a> Remainder<'a> {
    pub fn of(input: &'a Input) -> Result<Self, Error> {
        let (position, matrix, names, most_covers) = match input {
            Input::Packing(packing) => {
                let cells = packing.puzzle().board().size() as u32;
                (packing.subtree()?, &*packing.model()?.matrix, packing.item_names()?, cells)
            }
            Input::Problem(problem) => {
                let position = Subtree { taken: problem.taken().to_vec(), barred: problem.barred().to_vec() };
                (position, problem.matrix(), problem.items().to_vec(), u32::MAX)
            }
        };
        let whole =
            Self { matrix: Cow::Borrowed(matrix), costs: input.costs(Goal::Cheapest)?, names, most_covers };
        if position == Subtree::default() { Ok(whole) } else { whole.after(&position) }
    }

    fn after(self, position: &Subtree) -> Result<Self, Error> {
        let rest = Walker::new(&self.matrix).residual(position)?;
        let mut costs = Costs::default();
        for (index, &option) in rest.options.iter().enumerate() {
            costs.set(OptionId::new(index), self.costs.of(&[option]))?;
        }
        let names = rest.items.iter().map(|item| self.names[item.index()].clone()).collect();
        Ok(Self { matrix: Cow::Owned(rest.matrix), costs, names, ..self })
    }

    /// The problem as DLX text can hold it.
    ///
    /// Other programs have no way to say "any number", so no upper bound is above `most_covers` without need. Nor can text
    /// hold an empty option, such as a row of zeros. It gets a secondary item, so that it keeps its number and is never chosen.
    pub fn named(&self) -> Result<Problem<NamedItem<'_>, ()>, Error> {
        let Self { matrix, costs, names, most_covers } = self;
        let mut builder = Problem::builder();
        let numbered = |error: pavane_dlx::Error<NamedItem>| error.map_item(|item| ItemId::new(item.index));
        let item = |index: usize| NamedItem { index, name: &names[index] };
        for (index, kind) in matrix.kinds().iter().enumerate() {
            let (lower, upper) = kind.bounds();
            let declared = match kind.is_primary() {
                true => builder.multiple([item(index)], lower..=upper.min(*most_covers).max(lower)),
                false => builder.secondary([item(index)]),
            };
            declared.map_err(numbered)?;
        }
        let free_name =
            ["idle", "idle_", "#idle#"].into_iter().find(|name| names.iter().all(|used| used != name));
        let idle =
            free_name.filter(|_| has_empty_option(matrix)).map(|name| NamedItem { index: names.len(), name });
        builder.secondary(idle).map_err(numbered)?;
        for (option, entries) in matrix.options() {
            let name = |entry: &Entry| item(entry.item().index());
            let plain = entries.iter().filter(|entry| entry.colour().is_none());
            let filler = idle.filter(|_| entries.is_empty()).map(|idle| (idle, 1));
            let weighted = plain.map(|entry| (name(entry), entry.weight())).chain(filler);
            let coloured = entries.iter().filter_map(|entry| Some((name(entry), entry.colour()?)));
            builder.weighted_coloured_option((), weighted, coloured).map_err(numbered)?;
            builder.cost(option, costs.of(&[option]))?;
        }
        Ok(builder.build())
    }
}
