//! A candidate that seldom wins, and is set up only when its first turn comes.

use super::{Candidate, Forecast, Turn, Withdrawal};
use crate::model::{Matrix, Refutation};
use crate::run::{Control, Crew, Engine, Halt, TUNING, Term};

type Made<T> = Result<Result<Box<dyn Candidate<T>>, Withdrawal>, Halt>;
type Maker<T> = Box<dyn Fn(&mut Control) -> Made<T> + Send>;

/// Searches that learn do best where items have few options. This is how many times longer their odds are, before
/// they are tried.
pub(crate) fn breadth(matrix: &Matrix) -> f64 {
    (matrix.entry_count() as f64 / matrix.item_count().max(1) as f64 / TUNING.narrow_item).max(1.0)
}

pub(crate) struct Late<T> {
    name: &'static str,
    engine: Engine,
    /// The time of setting it up.
    cost: f64,
    /// Its time counts so many times over, since it so seldom pays: before it is set up, and after.
    odds: [f64; 2],
    least_hope: f64,
    most_solutions: u64,
    make: Maker<T>,
    made: Option<Box<dyn Candidate<T>>>,
}

impl<T: 'static> Late<T> {
    pub(crate) fn new(
        name: &'static str,
        engine: Engine,
        cost: f64,
        odds: f64,
        make: impl Fn(&mut Control) -> Made<T> + Send + 'static,
    ) -> Self {
        Self {
            name,
            engine,
            cost,
            odds: [odds; 2],
            least_hope: 0.0,
            most_solutions: u64::MAX,
            make: Box::new(make),
            made: None,
        }
    }

    /// With other odds once it is set up, for one that can then forecast.
    pub(crate) fn then_trusted(self, odds: f64) -> Self {
        Self { odds: [self.odds[0], odds], ..self }
    }

    /// Until it is set up, it expects to need at least so long.
    pub(crate) fn hoping_at_least(self, least_hope: f64) -> Self {
        Self { least_hope, ..self }
    }

    /// As a candidate that leaves a count once more than so many solutions are known.
    pub(crate) fn for_at_most(self, most_solutions: u64) -> Box<dyn Candidate<T>> {
        Box::new(Self { most_solutions, ..self })
    }
}

impl<T> Candidate<T> for Late<T> {
    fn advance(&mut self, time: f64, crew: &mut dyn Crew, control: &mut Control) -> Result<Turn<T>, Halt> {
        match &mut self.made {
            Some(made) => made.advance(time, crew, control),
            none => match (self.make)(control)? {
                // It should have as long to work as it took to set up.
                Ok(made) => none.insert(made).advance(time.max(self.cost), crew, control),
                Err(why) => Ok(Turn::Withdrawn(why)),
            },
        }
    }

    fn forecast(&self) -> Forecast {
        let Some(made) = &self.made else {
            let least_turn = TUNING.shortest_turn + 2.0 * self.cost;
            return Forecast { least_turn, ..Forecast::blind(0.0) }
                .expecting(self.least_hope.max(self.odds[0] * least_turn));
        };
        let forecast = made.forecast();
        let setting_up = if forecast.is_blind { self.cost } else { 0.0 };
        Forecast { spent: forecast.spent + self.cost, ..forecast }
            .expecting(self.odds[1] * (forecast.left + setting_up))
    }

    fn describe(&self) -> String {
        self.made.as_ref().map_or_else(|| self.name.to_owned(), |made| made.describe())
    }

    fn engine(&self) -> Engine {
        self.made.as_ref().map_or(self.engine, |made| made.engine())
    }

    fn term(&self) -> Option<&Term> {
        self.made.as_ref()?.term()
    }

    fn solutions(&self) -> u64 {
        self.made.as_ref().map_or(0, |made| made.solutions())
    }

    fn most_solutions(&self) -> u64 {
        self.most_solutions
    }

    fn refutation(&self) -> Option<&Refutation> {
        self.made.as_ref()?.refutation()
    }
}
