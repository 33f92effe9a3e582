//! A puzzle, ready to be asked about.

use std::sync::OnceLock;

use pavane_dlx::{Kind, Matrix, OptionId};
use pavane_drive::Question;
use pavane_place::{Arrangement, Piece, Puzzle};

use crate::model::Model;
use crate::{Error, Obstacle};

/// A puzzle with its exact-cover problem, which is built when it is first needed.
#[derive(Clone, Debug)]
pub struct Packing {
    puzzle: Puzzle,
    model: OnceLock<Model>,
}

impl Packing {
    /// Takes a puzzle. It costs nothing yet.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, model: OnceLock::new() }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn model(&self) -> Result<&Model, Error> {
        if let Some(model) = self.model.get() {
            return Ok(model);
        }
        let model = Model::new(&self.puzzle)?;
        Ok(self.model.get_or_init(|| model))
    }

    /// A reason why there is no solution, if a cheap argument finds one.
    pub fn obstacle(&self) -> Option<Obstacle> {
        Obstacle::find(&self.puzzle)
    }

    /// What to ask a driver, with the board's symmetries unless a piece may not turn.
    pub fn question(&self) -> Result<Question, Error> {
        match self.obstacle() {
            Some(_) if self.puzzle.pieces().iter().all(Piece::turns) => Ok(unsolvable()?.symmetries([])?),
            Some(_) => unsolvable(),
            None => self.model()?.question(&self.puzzle),
        }
    }

    /// The same without the symmetries, so that every solution is a class of its own.
    pub fn plain_question(&self) -> Result<Question, Error> {
        if self.obstacle().is_some() { unsolvable() } else { Ok(self.model()?.plain_question()) }
    }

    /// The pieces that a solution of one of this puzzle's questions lays on the board.
    pub fn arrangement(&self, solution: &[OptionId]) -> Result<Arrangement, Error> {
        let placements = &self.model()?.placements;
        Ok(placements.arrangement(
            solution.iter().map(|option| option.index()).filter(|&option| option < placements.len()),
        ))
    }
}

/// Stands in for a puzzle that is known to have no solution, so that no one searches for one.
fn unsolvable() -> Result<Question, Error> {
    let mut matrix = Matrix::new();
    matrix.add_item(Kind::ONCE)?;
    Ok(Question::new(matrix))
}
