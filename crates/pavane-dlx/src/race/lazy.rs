//! A candidate that seldom wins, and is set up only when its first turn comes.

use super::{Candidate, Forecast, Status, Traits, Turn, Withdrawal};
use crate::model::Matrix;
use crate::run::{Control, Engine, Executor, Halt, TUNING};

/// A candidate, or why it does not apply.
type Made<T> = Result<Box<dyn Candidate<T>>, Withdrawal>;
type Maker<T> = Box<dyn Fn(&mut Control) -> Result<Made<T>, Halt> + Send>;

/// How many times more options the items have than suits a search that learns, and at least 1. It multiplies the odds of
/// such a search until that has been tried.
pub(crate) fn breadth(matrix: &Matrix) -> f64 {
    (matrix.entry_count() as f64 / matrix.item_count().max(1) as f64 / TUNING.narrow_item).max(1.0)
}

/// How many times over a candidate's time counts, since it so seldom pays.
#[derive(Clone, Copy, Default)]
pub(crate) struct Odds {
    /// Until it is set up.
    pub before: f64,
    /// From then on.
    pub after: f64,
}

impl Odds {
    pub(crate) fn always(odds: f64) -> Self {
        Self { before: odds, after: odds }
    }

    /// The odds of a candidate that is taken at its word once it is set up.
    pub(crate) fn until_set_up(before: f64) -> Self {
        Self { before, after: 1.0 }
    }
}

/// What is known of a candidate before it is set up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prior {
    pub name: &'static str,
    pub engine: Engine,
    pub traits: Traits,
    /// The time of setting it up.
    pub cost: f64,
    pub odds: Odds,
    /// Until it is set up, it expects to need at least so long.
    pub least_time: f64,
}

impl Prior {
    /// The candidate that `make` will set up.
    pub(crate) fn lazily<T: 'static>(
        self,
        make: impl Fn(&mut Control) -> Result<Made<T>, Halt> + Send + 'static,
    ) -> Box<dyn Candidate<T>> {
        Box::new(Lazy { prior: self, make: Box::new(make), made: None })
    }
}

struct Lazy<T> {
    prior: Prior,
    make: Maker<T>,
    made: Option<Box<dyn Candidate<T>>>,
}

impl<T> Candidate<T> for Lazy<T> {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<T>, Halt> {
        if let Some(made) = &mut self.made {
            return made.advance(time, executor, control);
        }
        match (self.make)(control)? {
            // It should have as long to work as it took to set up.
            Ok(made) => self.made.insert(made).advance(time.max(self.prior.cost), executor, control),
            Err(why) => Ok(Turn::Withdrawn(why)),
        }
    }
}

impl<T> Status for Lazy<T> {
    fn inner(&self) -> Option<&dyn Status> {
        Some(self.made.as_deref()?)
    }

    fn forecast(&self) -> Forecast {
        let Prior { cost, odds, least_time, .. } = self.prior;
        let Some(made) = &self.made else {
            let least_turn = TUNING.shortest_turn + 2.0 * cost;
            return Forecast { least_turn, ..Forecast::guess(0.0) }
                .expecting(least_time.max(odds.before * least_turn));
        };
        let forecast = made.forecast();
        let setting_up = if forecast.is_guess() { cost } else { 0.0 };
        Forecast { spent: forecast.spent + cost, ..forecast }
            .expecting(odds.after * (forecast.left + setting_up))
    }

    fn describe(&self) -> String {
        self.inner().map_or_else(|| self.prior.name.to_owned(), Status::describe)
    }

    fn engine(&self) -> Engine {
        self.inner().map_or(self.prior.engine, Status::engine)
    }

    fn traits(&self) -> Traits {
        self.inner().map_or(self.prior.traits, Status::traits)
    }
}
