//! Learning in a race. It has no tasks: what it has learnt is in no file, and is shared with no thread.

use num_bigint::BigUint;

use crate::candidates::{Entrant, Quest};
use crate::engines::learn::Learner;
use crate::race::{Candidate, Field, Forecast, Found, Late, Turn, Wish, breadth};
use crate::reduce::Subproblem;
use crate::run::{Control, Crew, Engine, Event, Halt, Setup, TUNING};

const NAME: &str = "a search that learns from its dead ends";

pub(crate) struct Learning;

/// A candidate that uses a learner for some `purpose`, unless another engine is demanded.
fn enter<P: Clone + Send + 'static, T: 'static>(
    problem: &Subproblem,
    setup: Setup,
    [unseen_odds, odds]: [f64; 2],
    purpose: P,
) -> Option<Late<T>>
where
    Using<P>: Candidate<T>,
{
    let (matrix, cost) = (problem.matrix.clone(), Learner::set_up_work(&problem.matrix) as f64);
    let breadth = breadth(&matrix);
    matches!(setup.engine, Engine::Auto | Engine::Learn).then(|| {
        let late = Late::new(NAME, Engine::Learn, cost, unseen_odds * breadth, move |control| {
            let learner = Learner::new(&matrix, setup.memory / setup.cores, setup.seed, control)?;
            Ok(Ok(Box::new(Using { learner, purpose: purpose.clone(), breadth })))
        });
        late.then_trusted(odds)
    })
}

impl Entrant for Learning {
    fn counters(&self, problem: &Subproblem, setup: &Setup) -> Field<BigUint> {
        let most = if setup.engine == Engine::Auto { TUNING.few_solutions } else { u64::MAX };
        let late =
            enter(problem, *setup, [TUNING.unseen_counting_learn, TUNING.counting_learn_odds], Counted(0))
                .filter(|_| !setup.needs_tasks);
        late.map(|late| late.for_at_most(most)).into_iter().collect()
    }

    /// It knows nothing of costs, and so lists every solution. It runs only if it is demanded.
    fn optimisers(&self, problem: &Subproblem, setup: &Setup, quest: &Quest) -> Field<Found> {
        if setup.engine == Engine::Learn { self.gamblers(problem, setup, &quest.wish()) } else { Vec::new() }
    }

    fn gamblers(&self, problem: &Subproblem, setup: &Setup, wish: &Wish) -> Field<Found> {
        let late = enter(problem, *setup, [TUNING.learn_odds; 2], wish.clone());
        late.map(|late| Box::new(late) as _).into_iter().collect()
    }
}

struct Using<P> {
    learner: Learner,
    purpose: P,
    breadth: f64,
}

#[derive(Clone)]
struct Counted(u64);

impl<P> Using<P> {
    /// The more levels that its clauses span, the less each rules out, and the less it gains on a plain search.
    /// Below `best_glue` it is not believed to gain more.
    fn claim(&self, best_glue: f64, odds: f64) -> Forecast {
        let spent = self.learner.work() as f64;
        let penalty = self.learner.usual_glue().map_or(self.breadth, |glue| {
            let excess = glue.max(best_glue) / TUNING.useful_glue;
            self.breadth.min(TUNING.lasting_breadth) * libm::pow(excess, TUNING.glue_penalty)
        });
        Forecast::blind(spent).expecting(odds * penalty * spent)
    }
}

impl Candidate<BigUint> for Using<Counted> {
    fn advance(&mut self, time: f64, _: &mut dyn Crew, control: &mut Control) -> Result<Turn<BigUint>, Halt> {
        let last_work = self.learner.work().saturating_add(time as u64);
        loop {
            match self.learner.find_until(last_work, control)? {
                Event::Solution => self.purpose.0 += 1,
                Event::Paused => return Ok(Turn::Paused),
                Event::Finished => return Ok(Turn::Finished(self.purpose.0.into())),
            }
        }
    }

    fn forecast(&self) -> Forecast {
        self.claim(TUNING.best_glue, 1.0 + self.purpose.0 as f64 / TUNING.burdensome_solutions)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Learn
    }

    fn solutions(&self) -> u64 {
        self.purpose.0
    }
}

impl Candidate<Found> for Using<Wish> {
    fn advance(&mut self, time: f64, _: &mut dyn Crew, control: &mut Control) -> Result<Turn<Found>, Halt> {
        let last_work = self.learner.work().saturating_add(time as u64);
        loop {
            match self.learner.find_until(last_work, control)? {
                Event::Solution if !self.purpose.is_met_by(self.learner.solution()) => {}
                Event::Solution => return Ok(Turn::Finished(Some(self.learner.solution().to_vec()))),
                Event::Paused => return Ok(Turn::Paused),
                Event::Finished => return Ok(Turn::Finished(None)),
            }
        }
    }

    fn forecast(&self) -> Forecast {
        self.claim(TUNING.useful_glue, 1.0)
    }

    fn describe(&self) -> String {
        NAME.to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Learn
    }
}
