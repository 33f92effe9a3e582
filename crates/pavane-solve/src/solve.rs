//! One solution, and one next piece.

use pavane_dlx::walk::{Subtree, Walker};
use pavane_dlx::{Limits, Matrix, OptionId};
use pavane_place::{Arrangement, PlacedPiece};

use crate::{Answer, Error, Input, Packing};

impl Packing {
    /// One solution, with the position's pieces in it.
    pub fn solve(&self, limits: &Limits) -> Result<Answer<Arrangement>, Error> {
        self.options(limits)?.try_map(|options| self.arrangement(&options))
    }

    /// A piece to lay next, after which there is still a solution. `None` if none is needed.
    pub fn hint(&self, limits: &Limits) -> Result<Answer<Option<PlacedPiece>>, Error> {
        if self.is_solved() {
            return Ok(Answer::Solved(None));
        }
        let placed = self.position().map_or(&[][..], Arrangement::pieces);
        self.solve(limits)?.try_map(|all| Ok(all.pieces().iter().find(|new| !placed.contains(new)).cloned()))
    }

    fn options(&self, limits: &Limits) -> Result<Answer<Vec<OptionId>>, Error> {
        match self.obstacle() {
            None => first(&self.model()?.matrix, self.taken()?, limits),
            reason => Ok(Answer::Unsolvable(reason)),
        }
    }
}

impl Input {
    /// One solution, as its options in ascending order.
    pub fn solve(&self, limits: &Limits) -> Result<Answer<Vec<OptionId>>, Error> {
        match self {
            Self::Packing(packing) => packing.options(limits),
            Self::Problem(problem) => first(problem.matrix(), problem.taken().to_vec(), limits),
        }
    }
}

fn first(matrix: &Matrix, taken: Vec<OptionId>, limits: &Limits) -> Result<Answer<Vec<OptionId>>, Error> {
    let mut walker = Walker::new(matrix);
    walker.start(&Subtree { taken, barred: Vec::new() })?;
    walker.set_seed(Some(0));
    let found = walker.find_with_restarts(limits, 0)?;
    Ok(if found { Answer::Solved(walker.solution().to_vec()) } else { Answer::Unsolvable(None) })
}
