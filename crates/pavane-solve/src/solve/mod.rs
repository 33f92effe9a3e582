//! One solution, one next piece, and whether there is a second solution.

mod greedy;
mod hunt;
mod unique;

use pavane_dlx::{Limits, OptionId};
use pavane_drive::Driver;
use pavane_place::{Arrangement, PlacedPiece};

use crate::referee::Referee;
use crate::{Answer, Error, Input, Packing};
use hunt::Restarts;
use pavane_dlx::control::Budget;
use pavane_dlx::tuning::TUNING;
pub use unique::Uniqueness;

impl Packing {
    /// One solution, with the position's pieces in it. See [`Input::solve_with`] for the method.
    pub fn solve(&self, limits: &Limits) -> Result<Answer<Arrangement>, Error> {
        self.options(Driver::new(), limits)?.try_map(|options| self.arrangement(&options))
    }

    /// A piece to lay next, after which there is still a solution. `None` if none is needed.
    pub fn hint(&self, limits: &Limits) -> Result<Answer<Option<PlacedPiece>>, Error> {
        let next = Input::from(self.clone()).hint_with(Driver::new(), limits)?;
        next.try_map(|next| Ok(self.arrangement(next.as_slice())?.pieces().first().cloned()))
    }

    /// Whether some piece may not flip, and a short search finds a solution if all may.
    pub fn is_solvable_with_flips(&self) -> bool {
        let attempt = || {
            let mut flipping = Self::new(self.puzzle().with_flips().filter(|_| self.is_modest())?);
            if let Some(position) = self.position() {
                flipping = flipping.with_position(position.clone()).ok()?;
            }
            if flipping.obstacle().is_some() {
                return None;
            }
            let limits = Limits::none();
            let by_search = || flipping.restarts().ok()?.run_for(TUNING.flips_work, &limits).ok()??;
            flipping.pack_greedily(&limits).ok()?.or_else(by_search)
        };
        attempt().is_some()
    }

    fn options(&self, driver: Driver, limits: &Limits) -> Result<Answer<Vec<OptionId>>, Error> {
        if let Some(reason) = self.obstacle() {
            return Ok(Answer::Unsolvable(Some(reason)));
        }
        if self.is_solved() {
            return Ok(Answer::Solved(self.taken()?));
        }
        let found = match self.pack_greedily(limits)? {
            None => self.restarts()?.decide(|| self.question(), driver, limits)?,
            found => found,
        };
        Ok(found.map_or(Answer::Unsolvable(None), Answer::Solved))
    }

    fn restarts(&self) -> Result<Restarts, Error> {
        Restarts::new(&self.model()?.matrix, self.taken()?)
    }

    fn pack_greedily(&self, limits: &Limits) -> Result<Option<Vec<OptionId>>, Error> {
        let (placements, taken) = (&self.model()?.placements, self.taken()?);
        let is_solution = |laid: &[OptionId]| {
            let all = placements.arrangement(taken.iter().chain(laid).map(|option| option.index()));
            Referee::trusting(self.puzzle(), &all).is_solved()
        };
        let laid =
            greedy::pack(&self.rest(), placements, &mut Budget::new(limits.clone()).control(), is_solution)?;
        Ok(laid.map(|mut options| {
            options.extend(taken);
            options.sort_unstable();
            options
        }))
    }
}

impl Input {
    /// One solution, as its options in ascending order. [`Packing::arrangement`] turns a puzzle's into
    /// pieces.
    pub fn solve(&self, limits: &Limits) -> Result<Answer<Vec<OptionId>>, Error> {
        self.solve_with(Driver::new(), limits)
    }

    /// The same, with a driver for the full search. `limits` take the place of the driver's own.
    ///
    /// It tries the [obstacles](crate::Obstacle), a greedy packing, and short searches in random
    /// orders. What those find in about half a second is the same in every run. After that they go on
    /// in one more thread, while the driver searches everything.
    pub fn solve_with(&self, driver: Driver, limits: &Limits) -> Result<Answer<Vec<OptionId>>, Error> {
        match self {
            Self::Packing(packing) => packing.options(driver, limits),
            Self::Problem(problem) => {
                let restarts = Restarts::new(problem.matrix(), self.taken()?)?;
                let found = restarts.decide(|| self.question(), driver, limits)?;
                Ok(found.map_or(Answer::Unsolvable(None), Answer::Solved))
            }
        }
    }

    /// An option to take next, after which there is still a solution. `None` if none is needed.
    pub fn hint_with(&self, driver: Driver, limits: &Limits) -> Result<Answer<Option<OptionId>>, Error> {
        if self.is_solved() {
            return Ok(Answer::Solved(None));
        }
        self.solve_with(driver, limits)?.try_map(|mut options| {
            let taken = self.taken()?;
            options.retain(|option| taken.binary_search(option).is_err());
            let Some(packing) = self.packing() else { return Ok(options.first().copied()) };
            // A piece at the first open cell is the easiest to find on a real board.
            let placements = &packing.model()?.placements;
            let pieces = options.into_iter().filter(|option| option.index() < placements.len());
            Ok(pieces.min_by_key(|option| placements.cells(option.index())[0]))
        })
    }

    /// What to tell someone who has just heard that there is no solution. It may search for a moment.
    pub fn advice(&self) -> Option<String> {
        let helps = self.packing().is_some_and(Packing::is_solvable_with_flips);
        helps.then(|| "it can be solved with flips, that is, if pieces may be mirrored".to_owned())
    }
}
