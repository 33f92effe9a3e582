//! Learning in a race. It has no tasks: what it has learnt is in no file, and is shared with no thread.

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use crate::candidates::Objective;
use crate::engines::incumbents::Incumbents;
use crate::engines::learn::Learner;
use crate::model::{Matrix, Subtree};
use crate::race::{Candidate, Candidates, Forecast, Found, Odds, Prior, Status, Traits, Turn, breadth};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Event, Executor, Halt, Setup, Strategy, TUNING};
use crate::util::lock;

const NAME: &str = "a search that learns from its dead ends";
/// On a problem with no more entries, any candidate might end at once.
const SMALL_ENTRIES: usize = 10_000;

pub(super) fn counters(problem: &Subproblem, setup: &Setup) -> Candidates<BigUint> {
    exhaustive(problem, setup)
}

/// A lister whose caller needs every solution.
pub(super) fn exhaustive_listers(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    exhaustive(problem, setup)
}

fn exhaustive<T: 'static>(problem: &Subproblem, setup: &Setup) -> Candidates<T>
where
    Learning: Candidate<T>,
{
    let most_solutions = (setup.engine == Engine::Auto).then_some(TUNING.few_solutions);
    KeptLearner::default().enter(
        &problem.matrix,
        Subtree::default(),
        setup,
        Purpose::Count { most_solutions },
    )
}

pub(super) fn finders(problem: &Subproblem, setup: &Setup) -> Candidates<Found> {
    KeptLearner::default().finders(&problem.matrix, Subtree::default(), setup)
}

/// The learner knows nothing of costs, and so meets every solution. It runs only if it is demanded.
pub(super) fn optimisers(problem: &Subproblem, setup: &Setup, objective: &Objective) -> Candidates<Found> {
    if setup.engine != Engine::Learn {
        return Vec::new();
    }
    let purpose = Purpose::Offer(objective.incumbents.clone());
    KeptLearner::default().enter(&problem.matrix, Subtree::default(), setup, purpose)
}

/// What stands for [`breadth`] where the learner decides colours first. Few options for each colour make it the favourite, unless
/// the problem is so small that any candidate might end at once.
fn colour_breadth(matrix: &Matrix) -> Option<f64> {
    if matrix.entry_count() <= SMALL_ENTRIES {
        return None;
    }
    let options = Learner::options_for_each_colour(matrix)?;
    Some((options / TUNING.narrow_colour).powi(2).max(TUNING.least_colour_breadth))
}

/// The place of one problem's learner, which the first race that needs it fills. Whoever keeps a clone keeps its clauses for the
/// next race.
#[derive(Clone, Default)]
pub(crate) struct KeptLearner(Arc<Mutex<Option<Learner>>>);

impl KeptLearner {
    /// A candidate for the solutions of a subtree.
    pub(crate) fn finders(&self, matrix: &Arc<Matrix>, subtree: Subtree, setup: &Setup) -> Candidates<Found> {
        self.enter(matrix, subtree, setup, Purpose::Find)
    }

    fn enter<T: 'static>(
        &self,
        matrix: &Arc<Matrix>,
        subtree: Subtree,
        setup: &Setup,
        purpose: Purpose,
    ) -> Candidates<T>
    where
        Learning: Candidate<T>,
    {
        if !setup.uses(Strategy::Learn) {
            return Vec::new();
        }
        let colour_breadth = colour_breadth(matrix);
        let breadth = colour_breadth.unwrap_or_else(|| breadth(matrix));
        // A level that decides only a colour is so short that a clause may span many and still be of use.
        let most_glue = if colour_breadth.is_some() { TUNING.useful_glue } else { f64::INFINITY };
        let odds = match purpose {
            Purpose::Count { .. } => {
                Odds { before: TUNING.unseen_counting_learn * breadth, after: TUNING.counting_learn_odds }
            }
            _ => Odds { before: TUNING.learn_odds * breadth, after: TUNING.learn_odds },
        };
        let cost = if lock(&self.0).is_some() { 0.0 } else { Learner::set_up_work(matrix) as f64 };
        let prior = Prior {
            name: NAME,
            engine: Engine::Learn,
            traits: purpose.traits(),
            cost,
            odds,
            least_time: 0.0,
        };
        let kept = self.clone();
        let matrix = matrix.clone();
        let setup = *setup;
        vec![prior.lazily(move |control| {
            let mut place = lock(&kept.0);
            let (learner, work_before) = match place.take() {
                Some(learner) => {
                    let work = learner.work();
                    (learner, work)
                }
                None => (Learner::new(&matrix, setup.memory / setup.cores, setup.seed, control)?, 0),
            };
            place.insert(learner).start(&subtree)?;
            Ok(Ok(Box::new(Learning {
                kept: kept.clone(),
                work_before,
                purpose: purpose.clone(),
                breadth,
                most_glue,
                solutions: 0,
            })))
        })]
    }

    fn with<T>(&self, work: impl FnOnce(&mut Learner) -> T) -> T {
        work(lock(&self.0).as_mut().expect("a candidate is made with its learner"))
    }
}

#[derive(Clone)]
enum Purpose {
    /// To see every solution, unless there prove to be more than these.
    Count {
        most_solutions: Option<u64>,
    },
    Find,
    /// To offer every solution to the incumbents.
    Offer(Arc<Incumbents>),
}

impl Purpose {
    fn traits(&self) -> Traits {
        let most_solutions = if let Self::Count { most_solutions } = *self { most_solutions } else { None };
        Traits { most_solutions, ..Traits::default() }
    }
}

struct Learning {
    kept: KeptLearner,
    /// The learner's work in earlier races.
    work_before: u64,
    purpose: Purpose,
    breadth: f64,
    /// A higher glue counts as this.
    most_glue: f64,
    solutions: u64,
}

impl Learning {
    /// Searches until the time is up, or until a solution that is to be handed over.
    fn search(&mut self, time: f64, hands_over: bool, control: &mut Control) -> Result<Turn<Found>, Halt> {
        self.kept.with(|learner| {
            let last_work = learner.work().saturating_add(time as u64);
            loop {
                match (learner.find_until(last_work, control)?, &self.purpose) {
                    (Event::Paused, _) => return Ok(Turn::Paused),
                    (Event::Finished, _) => return Ok(Turn::Answered(Found::default())),
                    (Event::Solution, Purpose::Find) => {}
                    (Event::Solution, Purpose::Offer(incumbents)) => incumbents.offer(learner.solution()),
                    (Event::Solution, Purpose::Count { .. }) => self.solutions += 1,
                }
                if hands_over {
                    return Ok(Turn::Answered(Found::one(learner.solution())));
                }
            }
        })
    }
}

impl Candidate<Found> for Learning {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Found>, Halt> {
        self.search(time, !matches!(self.purpose, Purpose::Offer(_)), control)
    }
}

impl Candidate<BigUint> for Learning {
    fn advance(
        &mut self,
        time: f64,
        _: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<BigUint>, Halt> {
        Ok(self.search(time, false, control)?.and_then(|_| Turn::Answered(self.solutions.into())))
    }
}

impl Status for Learning {
    /// The more levels that its clauses span, the less each rules out, and the less it gains on a plain search.
    fn forecast(&self) -> Forecast {
        let (work, glue) = self.kept.with(|learner| (learner.work(), learner.usual_glue()));
        let is_count = matches!(self.purpose, Purpose::Count { .. });
        let best_glue = if is_count { TUNING.best_glue } else { TUNING.useful_glue };
        let penalty = glue.map_or(self.breadth, |glue| {
            let excess = glue.max(best_glue).min(self.most_glue) / TUNING.useful_glue;
            self.breadth.min(TUNING.lasting_breadth) * libm::pow(excess, TUNING.glue_penalty)
        });
        let odds = 1.0 + self.solutions as f64 / TUNING.burdensome_solutions;
        let spent = (work - self.work_before) as f64;
        Forecast::guess(spent).expecting(odds * penalty * spent)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Learn
    }

    fn traits(&self) -> Traits {
        self.purpose.traits()
    }

    fn solutions(&self) -> u64 {
        self.solutions
    }
}
