//! A problem from DLX text, perhaps with some options chosen already.

use std::ops::Deref;
use std::sync::Arc;

use pavane_dlx::{Kind, OptionId, Problem};
use pavane_drive::Question;

use crate::Error;

/// A [`Problem`] whose items are names and whose options are their lines, with the options that every
/// solution must hold.
#[derive(Clone, Debug)]
pub struct TextProblem {
    problem: Arc<Problem<String, String>>,
    taken: Vec<OptionId>,
    is_solved: bool,
}

impl TextProblem {
    pub(crate) fn new(problem: Problem<String, String>) -> Self {
        Self { problem: problem.into(), taken: Vec::new(), is_solved: false }
    }

    /// A copy with these options chosen, in place of any that were. Options that no solution
    /// can hold together give [`Error::Clash`]. The check uses no engine.
    pub fn with_options(&self, options: impl IntoIterator<Item = OptionId>) -> Result<Self, Error> {
        let matrix = self.matrix();
        let mut taken = Vec::from_iter(options);
        taken.sort_unstable();
        // How often each item is covered, and in which colour.
        let mut covers = vec![(0_u64, None); matrix.item_count()];
        for (place, &option) in taken.iter().enumerate() {
            let line = self.values().get(option.index());
            let line = line.ok_or_else(|| Error::Clash(format!("there is no option {option}")))?;
            let clash = |why: &str| Err(Error::Clash(format!("option {option}, `{line}`, {why}")));
            if taken[..place].last() == Some(&option) {
                return clash("is given twice");
            }
            if !matrix.option(option).iter().any(|entry| matrix.kinds()[entry.item().index()].is_primary()) {
                return clash("has no primary item, so it is never chosen");
            }
            for entry in matrix.option(option) {
                let item = entry.item().index();
                let (times, colour) = covers[item];
                let is_allowed = match matrix.kinds()[item] {
                    Kind::Primary { upper, .. } => times + u64::from(entry.weight()) <= upper.into(),
                    _ => times == 0 || (colour.is_some() && colour == entry.colour()),
                };
                if !is_allowed {
                    return clash(&format!("conflicts with the others on `{}`", self.items()[item]));
                }
                covers[item] = (times + u64::from(entry.weight()), entry.colour());
            }
        }
        let is_met = |(kind, (times, _)): (&Kind, _)| !kind.is_primary() || times >= kind.bounds().0.into();
        let is_solved = matrix.kinds().iter().zip(covers).all(is_met);
        Ok(Self { problem: self.problem.clone(), taken, is_solved })
    }

    /// The options that are chosen already, ascending.
    pub fn taken(&self) -> &[OptionId] {
        &self.taken
    }

    /// Whether options were chosen that are a solution as they stand.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }
}

impl Deref for TextProblem {
    type Target = Problem<String, String>;

    fn deref(&self) -> &Self::Target {
        &self.problem
    }
}

impl From<&TextProblem> for Question {
    fn from(problem: &TextProblem) -> Self {
        Self::from(&**problem).assume(problem.taken.iter().copied())
    }
}
