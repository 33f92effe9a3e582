//! One solution, one next piece, and whether there is a second solution.

mod blocks;
mod conflict;
mod greedy;
mod pinned;
mod unique;

use pavane_dlx::internal::{Budget, Control, Finding, OneThread, Setup, Subproblem, Subtree};
use pavane_dlx::{Limits, OptionId, Refutation, Verdict};
use pavane_drive::internal::budget;
use pavane_drive::{Driver, Question};
use pavane_place::{Arrangement, PlacedPiece};

use crate::referee::Referee;
use crate::{Answer, Error, Input, Mode, Obstacle, Packing};
pub use conflict::Explanation;
use pinned::Pinned;
pub use unique::Uniqueness;

/// A search for the sake of a note does at most so much work, in about a tenth of a second.
const WORK_FOR_ADVICE: f64 = 1e8;
/// With more entries, working out a board's symmetries takes longer than most searches for one solution. A long race finds them itself.
const VAST: usize = 500_000;

/// The options of a solution, or why there is none.
type OptionsAnswer = Answer<Vec<OptionId>>;

/// What a search with an allowance of work came to.
struct BriefSearch {
    /// `None` if the allowance ran out.
    answer: Option<OptionsAnswer>,
    work: f64,
}

impl Packing {
    /// One solution, with the position's pieces in it. See [`Input::solve_with`] for the method.
    pub fn solve(&self, limits: &Limits) -> Result<Answer<Arrangement>, Error> {
        Input::from(self.clone()).solve(limits)?.try_map(|options| self.arrangement(&options))
    }

    /// A piece to lay next, after which there is still a solution. `None` if none is needed.
    pub fn hint(&self, limits: &Limits) -> Result<Answer<Option<PlacedPiece>>, Error> {
        let next = Input::from(self.clone()).hint_with(&Driver::new().limits(limits.clone()))?;
        next.try_map(|next| Ok(self.arrangement(next.as_slice())?.pieces().first().cloned()))
    }

    /// Whether some piece may not flip, and a short search finds a solution if all may.
    pub fn is_solvable_with_flips(&self) -> bool {
        let Some(flipping) = self.puzzle().with_flips().filter(|_| self.is_modest()) else { return false };
        let found =
            Self::new(flipping).starting_at(self.position()).and_then(|packing| packing.solve_briefly());
        matches!(found, Ok(Some(_)))
    }

    /// A solution, if a moment's search finds one.
    fn solve_briefly(&self) -> Result<Option<Vec<OptionId>>, Error> {
        let unlimited = Budget::default();
        let control = &mut unlimited.control();
        if let Some(answer) = self.answer_at_once(control)? {
            return Ok(answer.solved());
        }
        Ok(self.search_briefly(WORK_FOR_ADVICE, control)?.answer.and_then(Answer::solved))
    }

    /// Searches on one thread, for about so much work.
    fn search_briefly(&self, work: f64, control: &mut Control) -> Result<BriefSearch, Error> {
        if let Some(reason) = self.find_obstacle(control)? {
            return Ok(BriefSearch { answer: Some(Answer::Unsolvable(Some(reason))), work: 0.0 });
        }
        let matrix = self.build_model(control)?.matrix.clone();
        let position = Subtree { taken: self.taken()?, barred: Vec::new() };
        let (rest, lift) = Subproblem::new(matrix).at(&position, control)?;
        let mut finding = Finding::new(rest, lift, &Setup::default());
        let mut verdict = None;
        while verdict.is_none() && finding.spent() < work {
            verdict = finding.turn(&mut OneThread(Setup::default()), control)?;
        }
        let answer = verdict.map(|verdict| verdict.map_or(Answer::Unsolvable(None), Answer::Solved));
        Ok(BriefSearch { answer, work: finding.spent() })
    }

    /// The answer, if that needs no search of the whole board.
    fn answer_at_once(&self, control: &mut Control) -> Result<Option<OptionsAnswer>, Error> {
        if let Some(reason) = self.find_obstacle(control)? {
            return Ok(Some(Answer::Unsolvable(Some(reason))));
        }
        self.build_model(control)?;
        if self.is_solved() {
            return Ok(Some(Answer::Solved(self.taken()?)));
        }
        if let Some(options) = self.pack_greedily(control)? {
            return Ok(Some(Answer::Solved(options)));
        }
        Ok(self.pack_blocks(control)?.map(Answer::Solved))
    }

    fn pack_blocks(&self, control: &mut Control) -> Result<Option<Vec<OptionId>>, Error> {
        if self.position().is_some() {
            return Ok(None);
        }
        let model = self.model()?;
        let laid = blocks::pack(self.puzzle(), model.matrix.entry_count(), control)?;
        let is_solution =
            |laid: &Arrangement| Referee::after(self, laid.pieces()).is_ok_and(|it| it.is_solved());
        let Some(laid) = laid.filter(is_solution) else { return Ok(None) };
        let option =
            |placed: &PlacedPiece| model.placements.find(placed.piece, &placed.cells).map(OptionId::new);
        let mut options: Option<Vec<_>> = laid.pieces().iter().map(option).collect();
        options.iter_mut().for_each(|options| options.sort_unstable());
        Ok(options)
    }

    /// The answer, if the puzzle has a [smaller problem](pinned) that decides it.
    fn solve_pinned(&self, driver: &Driver) -> Result<Option<OptionsAnswer>, Error> {
        if self.position().is_some() {
            return Ok(None);
        }
        let pinned = Pinned::of(self.puzzle(), &self.model()?.placements, &mut budget(driver).control())?;
        let Some(Pinned { matrix, placements }) = pinned else { return Ok(None) };
        let lift = |options: Vec<OptionId>| options.iter().map(|it| placements[it.index()]).collect();
        let verdict = driver.decide(Question::new(matrix))?;
        // A proof would speak of pins, which the puzzle does not have.
        Ok(Some(verdict.map(lift).map_or(Answer::Unsolvable(None), Answer::Solved)))
    }

    fn pack_greedily(&self, control: &mut Control) -> Result<Option<Vec<OptionId>>, Error> {
        let placements = &self.model()?.placements;
        let taken = self.taken()?;
        let is_solution = |laid: &[OptionId]| {
            let all = placements.arrangement(taken.iter().chain(laid).map(|option| option.index()));
            Referee::trusting(self, all.pieces()).is_solved()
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
        self.solve_with(&Driver::new().limits(limits.clone()))
    }

    /// One solution, from a search with these settings.
    ///
    /// It tries the [obstacles](crate::Obstacle) and a greedy packing. Then several kinds of search and of argument
    /// take turns. What they find in about half a second is the same in every run. After that they have all the
    /// driver's threads.
    pub fn solve_with(&self, driver: &Driver) -> Result<Answer<Vec<OptionId>>, Error> {
        let driver = &driver.started();
        if let Some(answer) = self.answer_without_race(driver)? {
            return Ok(answer);
        }
        let is_vast =
            self.packing().is_some_and(|it| it.model().is_ok_and(|it| it.matrix.entry_count() > VAST));
        let mode = if is_vast { Mode::Every } else { Mode::Usual };
        Ok(self.answer(driver.decide(self.ask(mode, driver)?)?))
    }

    /// The answer, if a puzzle's geometry gives it without a race on the whole problem.
    fn answer_without_race(&self, driver: &Driver) -> Result<Option<OptionsAnswer>, Error> {
        let Some(packing) = self.packing() else { return Ok(None) };
        match packing.answer_at_once(&mut budget(driver).control())? {
            None => packing.solve_pinned(driver),
            answer => Ok(answer),
        }
    }

    pub(crate) fn answer<T>(&self, verdict: Verdict<T>) -> Answer<T> {
        match verdict {
            Ok(found) => Answer::Solved(found),
            Err(proof) => Answer::Unsolvable(proof.map(|proof| Obstacle::Argument(self.explain(&proof)))),
        }
    }

    /// An option to take next, after which there is still a solution. `None` if none is needed.
    pub fn hint_with(&self, driver: &Driver) -> Result<Answer<Option<OptionId>>, Error> {
        if self.is_solved() {
            return Ok(Answer::Solved(None));
        }
        self.solve_with(driver)?.try_map(|options| {
            let Some(packing) = self.packing() else {
                let taken = self.taken()?;
                return Ok(options.into_iter().find(|option| taken.binary_search(option).is_err()));
            };
            // A piece at the first open cell is the easiest to find on a real board.
            let model = packing.model()?;
            let is_open = packing.rest().is_open;
            let first_cell = |&placement: &usize| model.placements.cells(placement)[0] as usize;
            let to_lay = model.placements_among(&options).filter(|placement| is_open[first_cell(placement)]);
            Ok(to_lay.min_by_key(first_cell).map(OptionId::new))
        })
    }

    /// A search's proof that there is no solution, as a sentence.
    pub fn explain(&self, refutation: &Refutation) -> String {
        match self {
            Self::Packing(packing) => {
                words(refutation, &packing.item_names().expect("a search has had the model"))
            }
            Self::Problem(problem) => words(refutation, problem.items()),
        }
    }

    /// A change that would make an unsolvable puzzle solvable, as a sentence, if a moment's search finds one.
    pub fn advice(&self) -> Option<String> {
        let helps = self.packing().is_some_and(Packing::is_solvable_with_flips);
        helps.then(|| "it can be solved with flips, that is, if pieces may be mirrored".to_owned())
    }
}

fn words(refutation: &Refutation, items: &[String]) -> String {
    refutation.words(|item| format!("`{}`", items[item.index()]))
}
