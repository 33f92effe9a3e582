//! One solution, one next piece, and whether there is a second solution.

mod greedy;
mod unique;

use pavane_dlx::internal::{
    Alone, Budget, Control, Finding, Refutation, Setup, Subproblem, Subtree, TUNING, Verdict, Wish,
};
use pavane_dlx::{Limits, OptionId};
use pavane_drive::Driver;
use pavane_place::{Arrangement, PlacedPiece};

use crate::referee::Referee;
use crate::{Answer, Error, Input, Obstacle, Packing};
pub use unique::Uniqueness;

impl Packing {
    /// One solution, with the position's pieces in it. See [`Input::solve_with`] for the method.
    pub fn solve(&self, limits: &Limits) -> Result<Answer<Arrangement>, Error> {
        Input::from(self.clone()).solve(limits)?.try_map(|options| self.arrangement(&options))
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
            let unlimited = Budget::default();
            let control = &mut unlimited.control();
            flipping.pack_greedily(control).ok()?.or_else(|| flipping.search_briefly(control).ok()?)
        };
        attempt().is_some()
    }

    fn options(&self, mut driver: Driver, control: &mut Control) -> Result<Answer<Vec<OptionId>>, Error> {
        if let Some(reason) = self.obstacle_under(control)? {
            return Ok(Answer::Unsolvable(Some(reason)));
        }
        self.model_under(control)?;
        if self.is_solved() {
            return Ok(Answer::Solved(self.taken()?));
        }
        match self.pack_greedily(control)? {
            Some(found) => Ok(Answer::Solved(found)),
            None => Ok(answer(driver.find(self.question_under(control)?, Wish::default())?, |it| {
                self.explain(it)
            })),
        }
    }

    fn explain(&self, refutation: &Refutation) -> String {
        words(refutation, &self.item_names().expect("a search has had the model"))
    }

    /// A solution, if a moment's search finds one.
    fn search_briefly(&self, control: &mut Control) -> Result<Option<Vec<OptionId>>, Error> {
        let (problem, setup) = (Subproblem::new(self.model()?.matrix.clone()), Setup::default());
        let position = Subtree { taken: self.taken()?, barred: Vec::new() };
        let mut search = || {
            let mut finding = Finding::new(&problem, &position, Wish::default(), &setup, control)?;
            while finding.spent() < TUNING.flips_work {
                if let Some(found) = finding.turn(&mut Alone(setup), control)? {
                    return Ok(found.ok());
                }
            }
            Ok(None)
        };
        search().map_err(Error::Search)
    }

    fn pack_greedily(&self, control: &mut Control) -> Result<Option<Vec<OptionId>>, Error> {
        let (placements, taken) = (&self.model()?.placements, self.taken()?);
        let is_solution = |laid: &[OptionId]| {
            let all = placements.arrangement(taken.iter().chain(laid).map(|option| option.index()));
            Referee::trusting(self.puzzle(), &all).is_solved()
        };
        let laid = greedy::pack(&self.rest(), placements, control, is_solution)?;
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

    /// The same, with a driver for the search. Both its limits and `limits` hold.
    ///
    /// It tries the [obstacles](crate::Obstacle) and a greedy packing. Then several kinds of search and of argument
    /// take turns. What they find in about half a second is the same in every run. After that they have all the
    /// driver's threads.
    pub fn solve_with(&self, driver: Driver, limits: &Limits) -> Result<Answer<Vec<OptionId>>, Error> {
        let mut driver = driver.also_within(limits);
        match self {
            Self::Packing(packing) => {
                let budget = driver.budget();
                packing.options(driver, &mut budget.control())
            }
            Self::Problem(problem) => {
                Ok(answer(driver.find(problem, Wish::default())?, |it| words(it, problem.items())))
            }
        }
    }

    /// An option to take next, after which there is still a solution. `None` if none is needed.
    pub fn hint_with(&self, driver: Driver, limits: &Limits) -> Result<Answer<Option<OptionId>>, Error> {
        if self.is_solved() {
            return Ok(Answer::Solved(None));
        }
        self.solve_with(driver, limits)?.try_map(|options| {
            let Some(packing) = self.packing() else {
                let taken = self.taken()?;
                return Ok(options.into_iter().find(|option| taken.binary_search(option).is_err()));
            };
            // A piece at the first open cell is the easiest to find on a real board.
            let (placements, is_open) = (&packing.model()?.placements, packing.rest().is_open);
            let first_cell = |option: &OptionId| placements.cells(option.index())[0] as usize;
            let pieces = options.into_iter().filter(|option| option.index() < placements.len());
            Ok(pieces.filter(|option| is_open[first_cell(option)]).min_by_key(first_cell))
        })
    }

    /// A search's proof that there is no solution, as a sentence. It is no part of the stable API.
    #[doc(hidden)]
    pub fn explain(&self, refutation: &Refutation) -> String {
        match self {
            Self::Packing(packing) => packing.explain(refutation),
            Self::Problem(problem) => words(refutation, problem.items()),
        }
    }

    /// What to tell someone who has just heard that there is no solution. It may search for a moment.
    pub fn advice(&self) -> Option<String> {
        let helps = self.packing().is_some_and(Packing::is_solvable_with_flips);
        helps.then(|| "it can be solved with flips, that is, if pieces may be mirrored".to_owned())
    }
}

fn words(refutation: &Refutation, items: &[String]) -> String {
    refutation.words(|item| format!("`{}`", items[item.index()]))
}

fn answer(verdict: Verdict, explain: impl Fn(&Refutation) -> String) -> Answer<Vec<OptionId>> {
    verdict.map_or_else(
        |proof| Answer::Unsolvable(proof.map(|it| Obstacle::Argument(explain(&it)))),
        Answer::Solved,
    )
}
