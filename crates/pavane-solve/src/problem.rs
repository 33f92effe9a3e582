//! A problem from DLX text, perhaps with some options chosen already.

use std::fmt;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use pavane_dlx::internal::problem_of;
use pavane_dlx::{Costs, Kind, Matrix, OptionId, Problem};
use pavane_drive::Question;

use crate::Error;

/// A [`Problem`] whose items are names and whose options are their lines, with the options that every
/// solution must hold, and those that none may.
#[derive(Clone, Debug)]
pub struct TextProblem {
    problem: Arc<Source>,
    taken: Vec<OptionId>,
    /// Ascending.
    barred: Vec<OptionId>,
    is_solved: bool,
}

/// Gives the names of the items, and those of the options.
type Speller = Box<dyn Fn() -> (Vec<String>, Vec<String>) + Send + Sync + RefUnwindSafe + UnwindSafe>;

enum Source {
    Named(Problem<String, String>),
    NamedLater { matrix: Arc<Matrix>, costs: Costs, spell: Speller, named: OnceLock<Problem<String, String>> },
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(problem) => problem.fmt(f),
            Self::NamedLater { matrix, .. } => matrix.fmt(f),
        }
    }
}

impl TextProblem {
    pub(crate) fn new(problem: Problem<String, String>) -> Self {
        Self::of(Source::Named(problem))
    }

    /// A problem whose names are worked out only when a message or an export needs them. `spell` gives the names of
    /// the items, and those of the options.
    pub fn named_later(
        matrix: Matrix,
        costs: Costs,
        spell: impl Fn() -> (Vec<String>, Vec<String>) + Send + Sync + RefUnwindSafe + UnwindSafe + 'static,
    ) -> Self {
        Self::of(Source::NamedLater {
            matrix: matrix.into(),
            costs,
            spell: Box::new(spell),
            named: OnceLock::new(),
        })
    }

    fn of(source: Source) -> Self {
        Self { problem: source.into(), taken: Vec::new(), barred: Vec::new(), is_solved: false }
    }

    /// The problem's matrix, in which items and options are numbers.
    pub fn matrix(&self) -> &Matrix {
        match &*self.problem {
            Source::Named(problem) => problem.matrix(),
            Source::NamedLater { matrix, .. } => matrix,
        }
    }

    /// The options' costs.
    pub fn costs(&self) -> &Costs {
        match &*self.problem {
            Source::Named(problem) => problem.costs(),
            Source::NamedLater { costs, .. } => costs,
        }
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
            self.check_known(option)?;
            let clash = |why: &str| Err(self.clash(option, why));
            if taken[..place].last() == Some(&option) {
                return clash("is given twice");
            }
            if self.barred.binary_search(&option).is_ok() {
                return clash("is barred");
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
        Ok(Self { problem: self.problem.clone(), taken, barred: self.barred.clone(), is_solved })
    }

    /// A copy that bars these options too, so that no solution holds them. An option that is chosen already gives
    /// [`Error::Clash`].
    pub fn without_options(&self, options: impl IntoIterator<Item = OptionId>) -> Result<Self, Error> {
        let mut barred = self.barred.clone();
        for option in options {
            self.check_known(option)?;
            if self.taken.binary_search(&option).is_ok() {
                return Err(self.clash(option, "is chosen already"));
            }
            barred.push(option);
        }
        barred.sort_unstable();
        barred.dedup();
        Ok(Self { barred, ..self.clone() })
    }

    fn check_known(&self, option: OptionId) -> Result<(), Error> {
        let is_known = option.index() < self.matrix().option_count();
        if is_known { Ok(()) } else { Err(Error::Clash(format!("there is no option {option}"))) }
    }

    fn clash(&self, option: OptionId, why: &str) -> Error {
        Error::Clash(format!("option {option}, `{}`, {why}", self.values()[option.index()]))
    }

    /// The options that no solution may hold, ascending.
    pub fn barred(&self) -> &[OptionId] {
        &self.barred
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
        match &*self.problem {
            Source::Named(problem) => problem,
            // Spelling may wait for a lock that another caller holds, so nobody must wait for it in turn.
            Source::NamedLater { matrix, costs, spell, named } => named.get().unwrap_or_else(|| {
                let (items, options) = spell();
                named.get_or_init(|| problem_of(matrix.clone(), items, options, costs.clone()))
            }),
        }
    }
}

impl From<&TextProblem> for Question {
    fn from(problem: &TextProblem) -> Self {
        let whole = match &*problem.problem {
            Source::Named(problem) => Self::from(problem),
            Source::NamedLater { matrix, costs, .. } => Self::new(matrix.clone()).costs(costs.clone()),
        };
        whole.assume(problem.taken.iter().copied()).bar(problem.barred.iter().copied())
    }
}
