//! A packing as a question for a driver.

use pavane_dlx::internal::Subtree;
use pavane_dlx::{Kind, Matrix};
use pavane_drive::internal::{budget, with_former};
use pavane_drive::{Driver, Question};
use pavane_place::Piece;

use super::{Packing, Shared};
use crate::{Error, Mode};

impl Packing {
    /// The question for a [`Driver`] to count, list or sample. It has the board's symmetries, unless there is a
    /// position or a piece may not turn.
    pub fn question(&self) -> Result<Question, Error> {
        self.ask(Mode::Usual, &Driver::new())
    }

    /// The [question](Self::question) in a [`Mode`]. The driver's limits can stop the work of setting it up.
    pub fn ask(&self, mode: Mode, driver: &Driver) -> Result<Question, Error> {
        let budget = budget(driver);
        let control = &mut budget.control();
        let is_symmetric =
            mode != Mode::Every && self.position.is_none() && self.puzzle().pieces().iter().all(Piece::turns);
        if self.find_obstacle(control)?.is_some() {
            return Ok(mode.apply(if is_symmetric { unsolvable()?.symmetries([])? } else { unsolvable()? }));
        }
        let model = self.build_model(control)?;
        let question =
            if is_symmetric { model.question(self.puzzle(), control)? } else { self.plain_question()? };
        let packing = self.clone();
        Ok(mode.apply(with_former(question, move || {
            packing.as_formerly_numbered()?.ask(mode, &Driver::new()).ok()
        })))
    }

    /// The question of all solutions that hold the position, with no symmetries and no regard for obstacles.
    pub(crate) fn plain_question(&self) -> Result<Question, Error> {
        let Subtree { taken, barred } = self.subtree()?;
        Ok(self.model()?.plain_question().assume(taken).bar(barred))
    }

    /// The packing as earlier releases numbered it, if that differs: with all its placements, and with a BurrTools
    /// file read upside down. Checkpoints that were stored for it must resume.
    fn as_formerly_numbered(&self) -> Option<Self> {
        let as_it_is = || self.offsets().map(|_| (self.puzzle().clone(), self.position.clone()));
        let (puzzle, position) = self.puzzle().as_formerly_numbered(self.position()).or_else(as_it_is)?;
        Self::of(Shared::new(puzzle, None.into())).starting_at(position.as_ref()).ok()
    }
}

/// Stands in for a puzzle that is known to have no solution, so that no one searches for one.
fn unsolvable() -> Result<Question, Error> {
    let mut matrix = Matrix::new();
    matrix.add_item(Kind::ONCE)?;
    Ok(Question::new(matrix))
}
