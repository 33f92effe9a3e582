//! The local searches in a race.

use std::sync::Arc;

use super::room::Room;
use crate::engines::incumbents::Incumbents;
use crate::engines::local::{Ejections, Flips, LocalSearch};
use crate::model::Matrix;
use crate::race::{Candidate, Candidates, Forecast, Found, Odds, Prior, Status, Traits, Turn, breadth};
use crate::reduce::Subproblem;
use crate::run::{Control, Executor, Halt, Setup, Stopped, Strategy, TUNING};

const FLIPS: &str = "a local search by flips";
const EJECTIONS: &str = "a local search by ejections";
/// A local search makes progress when it sheds one part in so many of its faults.
const PROGRESS_PARTS: usize = 4;

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    let seed = setup.seed.unwrap_or(0);
    let mut candidates = Vec::new();
    if setup.uses(Strategy::Ejections) {
        candidates.push(enter(problem, EJECTIONS, None, move |matrix, control| {
            Ejections::new(matrix, seed, control)
        }));
    }
    if setup.uses(Strategy::Flips) && has_multiplicities(&problem.matrix) {
        candidates.push(enter(problem, FLIPS, None, move |matrix, control| {
            Flips::new(matrix, None, seed, control)
        }));
    }
    candidates
}

/// A source of good solutions. It proves nothing, but each that it offers lowers the cutoff of the searches that do.
pub(crate) fn improver(
    problem: &Subproblem,
    setup: &Setup,
    incumbents: &Arc<Incumbents>,
) -> Option<Box<dyn Candidate<Found>>> {
    let own = Some(incumbents.clone());
    let make = move |matrix: &Matrix, control: &mut Control| Flips::new(matrix, own.clone(), 0, control);
    let has_room = Room::new(problem, setup).candidates > 2;
    (has_room && setup.uses(Strategy::Flips)).then(|| enter(problem, FLIPS, Some(incumbents.clone()), make))
}

fn has_multiplicities(matrix: &Matrix) -> bool {
    matrix.kinds().iter().any(|kind| kind.bounds().1 > 1)
}

fn enter<S: LocalSearch + 'static>(
    problem: &Subproblem,
    name: &'static str,
    incumbents: Option<Arc<Incumbents>>,
    make: impl Fn(&Matrix, &mut Control) -> Result<S, Stopped> + Send + 'static,
) -> Box<dyn Candidate<Found>> {
    let matrix = problem.matrix.clone();
    let traits = Traits { repeats: true, ..Traits::default() };
    let cost = TUNING.local_layout_work * matrix.entry_count() as f64;
    let unseen = if problem.orders.is_empty() { TUNING.unseen_local } else { TUNING.unseen_local_on_board };
    // A move then weighs each of an item's many options against the colours of all its neighbours, and seldom finds one that fits.
    let handicap = if matrix.has_colours() { breadth(&matrix).min(TUNING.coloured_local_odds) } else { 1.0 };
    let odds = Odds { before: handicap * unseen, after: handicap * TUNING.local_odds };
    let prior = Prior { name, traits, cost, odds, ..Prior::default() };
    prior.lazily(move |control| {
        let search = Box::new(make(&matrix, control)?);
        Ok(Ok(Box::new(Local {
            search,
            matrix: matrix.clone(),
            incumbents: incumbents.clone(),
            name,
            traits,
            last_progress: 0,
            faults_at_progress: usize::MAX,
        })))
    })
}

struct Local {
    search: Box<dyn LocalSearch>,
    matrix: Arc<Matrix>,
    /// Who has its solutions, in a search for the best.
    incumbents: Option<Arc<Incumbents>>,
    name: &'static str,
    traits: Traits,
    /// Its work when it last had a solution, or far fewer faults than before, and its faults then.
    last_progress: u64,
    faults_at_progress: usize,
}

impl Candidate<Found> for Local {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        let last_work = self.search.work().saturating_add(time as u64);
        while self.search.work() < last_work {
            let before = self.search.work();
            let solution = self.search.step();
            control.spend((self.search.work() - before) as usize)?;
            let faults = self.search.fewest_faults();
            if solution.is_some()
                || faults < self.faults_at_progress - self.faults_at_progress / PROGRESS_PARTS
            {
                self.faults_at_progress = faults;
                self.last_progress = self.search.work();
            }
            let Some(solution) = solution else { continue };
            let found = Found::checked(&solution, &self.matrix)?;
            match &self.incumbents {
                Some(incumbents) => incumbents.offer(&solution),
                None => return Ok(Turn::Answered(found)),
            }
        }
        Ok(Turn::Paused)
    }
}

impl Status for Local {
    /// Once it has gone without progress for as long as it took before, time counts against it. That is the more so, the further it
    /// has stayed from a solution.
    fn forecast(&self) -> Forecast {
        let spent = self.search.work() as f64;
        let first_pass = TUNING.local_grace * self.matrix.entry_count() as f64;
        let idle = (spent - first_pass.max(2.0 * self.last_progress as f64)).max(0.0);
        let idle_odds = match self.incumbents {
            Some(_) => TUNING.idle_improver_odds,
            None => {
                (self.search.fewest_faults() as f64 / self.search.few_faults()).powi(2)
                    + idle / TUNING.local_patience
            }
        };
        Forecast::guess(spent).expecting(spent + idle_odds.min(TUNING.longest_local_odds) * idle)
    }

    fn describe(&self) -> String {
        self.name.to_owned()
    }

    fn traits(&self) -> Traits {
        self.traits
    }
}
