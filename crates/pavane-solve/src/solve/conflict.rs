//! Why there is no solution: a few items that conflict.

use pavane_dlx::{Conflict, ItemId, OptionId};
use pavane_drive::Driver;
use pavane_drive::internal::blame;
use pavane_place::Cell;

use crate::{Answer, Error, Input, Mode};

/// A [`Conflict`], in the input's own terms. From a position it is about what is left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The conflict, by the numbers of its items.
    pub conflict: Conflict,
    /// In a puzzle, the cells among the items of the conflict, in reading order.
    pub cells: Vec<Cell>,
    names: Vec<String>,
}

impl Explanation {
    /// What an item is called. A puzzle's are named as in its [export](Input::export_to).
    pub fn name(&self, item: ItemId) -> &str {
        &self.names[item.index()]
    }
}

impl Input {
    /// One solution, or else the items that conflict. Once there is known to be none, a limit on time ends the work with a conflict
    /// that may not be minimal.
    pub fn solve_or_explain(&self, driver: &Driver) -> Result<Result<Vec<OptionId>, Explanation>, Error> {
        let driver = &driver.started();
        let (question, is_refuted) = match (self.packing(), self.answer_without_race(driver)?) {
            (_, Some(Answer::Solved(solution))) => return Ok(Ok(solution)),
            (Some(packing), Some(Answer::Unsolvable(_))) => (packing.plain_question()?, true),
            _ => (self.ask(Mode::Usual, driver)?, false),
        };
        match blame(driver, &question, is_refuted)? {
            Ok(solution) => Ok(Ok(solution)),
            Err(conflict) => self.explanation(conflict).map(Err),
        }
    }

    fn explanation(&self, conflict: Conflict) -> Result<Explanation, Error> {
        let packing = match self {
            Self::Packing(packing) => packing,
            Self::Problem(problem) => {
                return Ok(Explanation { conflict, cells: Vec::new(), names: problem.items().to_vec() });
            }
        };
        let cells = packing.puzzle().board().cells().iter().zip(&packing.model()?.cell_items);
        let blamed = cells.filter(|(_, item)| conflict.items.binary_search(item).is_ok());
        Ok(Explanation {
            cells: blamed.map(|(&cell, _)| cell).collect(),
            conflict,
            names: packing.item_names()?,
        })
    }
}
