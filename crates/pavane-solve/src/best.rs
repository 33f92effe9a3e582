//! The questions about costs: the best solutions by a goal, and how many have each cost.

use pavane_dlx::{Aim, Cost, Costs, Count, OptionId, Ranked};
use pavane_drive::Driver;
use pavane_place::Piece;
use strum::{Display, EnumString, VariantArray};

use crate::{Answer, Error, Input, Mode, Packing};

/// What makes one solution better than another. The last three are for puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Goal {
    /// The least cost of its options or pieces.
    #[default]
    Cheapest,
    /// The greatest cost of its options or pieces.
    Dearest,
    /// The most cells covered.
    MostCells,
    /// The most pieces.
    MostPieces,
    /// The fewest pieces.
    FewestPieces,
}

impl Goal {
    fn aim(self) -> Aim {
        if matches!(self, Self::Cheapest | Self::FewestPieces) { Aim::Cheapest } else { Aim::Dearest }
    }

    fn measure(self, piece: &Piece, cells: usize) -> Result<Cost, pavane_dlx::ParseCostError> {
        match self {
            Self::Cheapest | Self::Dearest => piece.cost().map_or(Ok(0.into()), str::parse),
            Self::MostCells => Ok((cells as i64).into()),
            Self::MostPieces | Self::FewestPieces => Ok(1.into()),
        }
    }
}

impl Packing {
    /// What each option adds to a goal. A hole adds nothing.
    fn costs(&self, goal: Goal) -> Result<Costs, Error> {
        let pieces = self.puzzle().pieces();
        let mut costs = Costs::default();
        let fault = |piece: &Piece, cause: &dyn std::error::Error| Error::Cost {
            piece: piece.name().to_owned(),
            cause: cause.to_string(),
        };
        let placements = &self.model()?.placements;
        for (index, piece) in pieces.iter().enumerate() {
            let measure = |cells| goal.measure(piece, cells).map_err(|error| fault(piece, &error));
            // The cost changes only with the size, so it is seldom measured again.
            let mut size = piece.size();
            let mut cost = measure(size)?;
            for option in placements.of_piece(index) {
                let cells = placements.cells(option).len();
                if cells != size {
                    size = cells;
                    cost = measure(size)?;
                }
                if cost != 0 {
                    costs.set(OptionId::new(option), cost).map_err(|error| fault(piece, &error))?;
                }
            }
        }
        Ok(costs)
    }
}

impl Input {
    /// Whether some piece or option has been given a cost.
    pub fn has_costs(&self) -> bool {
        match self {
            Self::Packing(packing) => packing.puzzle().pieces().iter().any(|piece| piece.cost().is_some()),
            Self::Problem(problem) => !problem.costs().is_empty(),
        }
    }

    /// The goal that was `given`, or else [`Goal::Cheapest`]. It is an error if none was given and nothing has a cost.
    pub fn goal(&self, given: Option<Goal>) -> Result<Goal, Error> {
        given.or(self.has_costs().then_some(Goal::Cheapest)).ok_or(Error::NoCosts)
    }

    pub(crate) fn costs(&self, goal: Goal) -> Result<Costs, Error> {
        match self {
            Self::Packing(packing) => packing.costs(goal),
            Self::Problem(problem) if matches!(goal, Goal::Cheapest | Goal::Dearest) => {
                Ok(problem.costs().clone())
            }
            Self::Problem(_) => Err(Error::Inapplicable(
                "only a puzzle has cells and pieces; this has the goals cheapest and dearest",
            )),
        }
    }

    /// Each cost that some solution has, ascending, with the number of solutions that have it.
    pub fn count_by_cost(&self, driver: &Driver) -> Result<Vec<(Cost, Count)>, Error> {
        let driver = &driver.started();
        let question = self.ask(Mode::Total, driver)?;
        if self.packing().and_then(Packing::obstacle).is_some() {
            return Ok(Vec::new());
        }
        Ok(driver.count_by_cost(question.costs(self.costs(Goal::Cheapest)?))?)
    }

    /// The `count` best of all solutions, each as its options in ascending order. Each cost is what the goal measures.
    /// A limit that stops the search gives an error that has the [best so far](Error::unproven), and a bound.
    pub fn best(&self, goal: Goal, count: usize, driver: &Driver) -> Result<Ranked, Error> {
        Ok(self.decide_best(goal, count, driver)?.solved().unwrap_or_default())
    }

    /// The [best](Self::best) solutions, or else why there is none.
    pub fn decide_best(&self, goal: Goal, count: usize, driver: &Driver) -> Result<Answer<Ranked>, Error> {
        let driver = &driver.started();
        let question = self.ask(Mode::Usual, driver)?;
        if let Some(obstacle) = self.packing().and_then(Packing::obstacle) {
            return Ok(Answer::Unsolvable(Some(obstacle)));
        }
        Ok(self.answer(driver.decide_best(question.costs(self.costs(goal)?), goal.aim(), count)?))
    }
}
