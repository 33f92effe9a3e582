//! A search's solutions, one after another.
//!
//! The warm walker lists them for as long as they keep coming. Once it has waited for one as long as it took to find all the
//! others, the pipeline takes over, and leaves out those that the walker has passed.

use std::sync::{Arc, Mutex};

use crate::candidates::KeptLearner;
use crate::engines::walk::{Tree, Walker, trial_work};
use crate::model::{Matrix, OptionId, Subtree};
use crate::questions::Listing;
use crate::race::{Candidates, Found, Order};
use crate::reduce::Subproblem;
use crate::run::{Budget, Control, Engine, Event, Halt, OneThread, Setup, Stopped, Strategy, TUNING};
use crate::util::lock;

pub(super) struct Cursor {
    walker: Arc<Mutex<Walker>>,
    matrix: Arc<Matrix>,
    subtree: Subtree,
    setup: Setup,
    /// What earlier questions have learnt, where the order does not matter.
    learner: Option<KeptLearner>,
    budget: Arc<Budget>,
    /// The walker's work when the cursor was made.
    first_work: u64,
    /// How long the walker waits for a solution at the least. `None` if it is not to be used.
    pub patience: Option<u64>,
    has_walker_found: bool,
    pub has_left_walker: bool,
    stage: Stage,
}

enum Stage {
    Walking,
    Listing(Box<Listing>),
    /// The error is yet to be told.
    Failed(Halt),
    Over,
}

impl Cursor {
    pub fn new(
        walker: Arc<Mutex<Walker>>,
        matrix: Arc<Matrix>,
        subtree: Subtree,
        setup: Setup,
        learner: Option<KeptLearner>,
        budget: Arc<Budget>,
    ) -> Self {
        let first_work = lock(&walker).tally().work;
        Self {
            patience: walker_patience(&matrix, &setup),
            has_left_walker: false,
            walker,
            matrix,
            subtree,
            setup,
            learner,
            budget,
            first_work,
            has_walker_found: false,
            stage: Stage::Walking,
        }
    }

    /// Has it give the solutions of this listing instead.
    pub fn with_listing(self, listing: Result<Listing, Halt>) -> Self {
        Self { stage: listing.map_or_else(Stage::Failed, |listing| Stage::Listing(listing.into())), ..self }
    }

    /// Goes on to the next solution, copies it if there is a place for that, and says whether there is one. There is none after an error.
    pub fn advance(&mut self, solution: Option<&mut Vec<OptionId>>) -> Result<bool, Halt> {
        let outcome = self.find(solution);
        if outcome != Ok(true) {
            self.stage = Stage::Over;
        }
        outcome
    }

    fn find(&mut self, solution: Option<&mut Vec<OptionId>>) -> Result<bool, Halt> {
        let control = &mut self.budget.control();
        let mut walker = lock(&self.walker);
        if matches!(self.stage, Stage::Walking) {
            match self.walk(&mut walker, control)? {
                Event::Solution => {
                    self.has_walker_found = true;
                    if let Some(place) = solution {
                        walker.solution().clone_into(place);
                    }
                    return Ok(true);
                }
                Event::Finished => return Ok(false),
                Event::Paused => {
                    self.has_left_walker = true;
                    self.stage = Stage::Listing(self.pipeline(control)?.into());
                }
            }
        }
        let listing = match &mut self.stage {
            Stage::Listing(listing) => listing,
            Stage::Failed(halt) => return Err(halt.clone()),
            Stage::Walking | Stage::Over => return Ok(false),
        };
        while listing.find_next(&mut OneThread(self.setup), control)? {
            if !(self.has_walker_found && walker.has_passed(listing.solution())) {
                if let Some(place) = solution {
                    listing.solution().clone_into(place);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn walk(&self, walker: &mut Walker, control: &mut Control) -> Result<Event, Stopped> {
        let Some(patience) = self.patience else { return Ok(Event::Paused) };
        let now = walker.tally().work;
        walker.find_until(now.saturating_add(patience.max(now - self.first_work)), control)
    }

    fn pipeline(&self, control: &mut Control) -> Result<Listing, Halt> {
        let mut fresh = |setup: &Setup| {
            let (rest, lift) = Subproblem::new(self.matrix.clone()).at(&self.subtree, control)?;
            Ok(Listing::new(rest, lift, Order::Fixed, setup))
        };
        let Some(learner) = &self.learner else { return fresh(&self.setup) };
        let mut candidates: Candidates<Found> = Vec::new();
        if self.setup.engine != Engine::Learn {
            candidates.push(Box::new(fresh(&Setup { without: Some(Strategy::Learn), ..self.setup })?));
        }
        candidates.extend(learner.finders(&self.matrix, self.subtree.clone(), &self.setup));
        Ok(Listing::among(candidates, &self.setup))
    }
}

/// How long the walker may look for a solution. `None` if an engine is demanded that it lacks.
pub(super) fn walker_patience(matrix: &Matrix, setup: &Setup) -> Option<u64> {
    match setup.engine {
        Engine::Links | Engine::Bits => Some(u64::MAX),
        Engine::Auto | Engine::Sweep => Some(TUNING.lone_trials * trial_work(matrix)),
        Engine::Tries | Engine::Learn => None,
    }
}
