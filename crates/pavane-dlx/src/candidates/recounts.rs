//! Shares by a count for each option: that of the problem with the option taken. Options of one orbit need only one.
//!
//! It brings to the shares whatever only a count can do: inclusion–exclusion, and the search by orbits.

use num_bigint::BigUint;
use num_traits::Zero;

use super::own_symmetries;
use crate::engines::walk::Walker;
use crate::model::{OptionId, Shares, Subtree};
use crate::race::{Candidate, Candidates, Forecast, Odds, Prior, Race, Status, Turn, Withdrawal};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, Stopped, Strategy, TUNING};
use crate::symmetry::OptionOrbits;

pub(super) fn by_option(problem: &Subproblem, setup: &Setup) -> Candidates<Shares> {
    if !setup.uses(Strategy::Recounts) {
        return Vec::new();
    }
    let problem = problem.clone();
    let setup = *setup;
    let cost = TUNING.layout_work * problem.matrix.entry_count() as f64;
    let odds = Odds::until_set_up(problem.matrix.option_count() as f64);
    let prior =
        Prior { name: "a count for each option", engine: Engine::Links, cost, odds, ..Prior::default() };
    vec![prior.lazily(move |control| Ok(Ok(Box::new(Recounts::new(&problem, &setup, control)?))))]
}

struct Recounts {
    problem: Subproblem,
    setup: Setup,
    walker: Walker,
    /// By option, the first of its orbit.
    firsts: Vec<OptionId>,
    /// The first options of the orbits that are yet to be counted.
    waiting: Vec<OptionId>,
    /// The option whose share the race is counting, or `None` while it counts the total.
    current: Option<OptionId>,
    race: Race<BigUint>,
    shares: Shares,
    /// The counts that are finished, and their time.
    finished: usize,
    finished_time: f64,
}

impl Recounts {
    fn new(problem: &Subproblem, setup: &Setup, control: &mut Control) -> Result<Self, Halt> {
        let matrix = &problem.matrix;
        let own = own_symmetries(matrix, &[], setup, control)?;
        let generators = problem.group.iter().flat_map(|given| &given.generators).chain(&own.generators);
        let images = generators.map(|generator| generator.images.iter().map(|image| image.index()));
        let firsts = OptionOrbits::new(matrix.option_count(), images).firsts();
        let usable = matrix.usable_options().map(|(option, _)| option);
        Ok(Self {
            problem: problem.clone(),
            setup: *setup,
            walker: Walker::within(matrix, control)?,
            waiting: usable.filter(|&option| firsts[option.index()] == option).collect(),
            firsts,
            current: None,
            race: Race::counting(problem, setup),
            shares: Shares::none(matrix.option_count()),
            finished: 0,
            finished_time: 0.0,
        })
    }

    /// Keeps the count that has ended, and begins the next if there is one.
    fn go_on(&mut self, count: BigUint) -> Result<bool, Halt> {
        match self.current {
            Some(option) => self.shares.by_option[option.index()] = count,
            None => self.shares.total = count,
        }
        let Some(option) = self.waiting.pop().filter(|_| !self.shares.total.is_zero()) else {
            return Ok(false);
        };
        let subtree = Subtree { taken: vec![option], barred: Vec::new() };
        let (rest, _) = self.problem.left_by(&mut self.walker, &subtree)?;
        self.finished += 1;
        self.finished_time += self.race.spent() + TUNING.layout_work * rest.matrix.entry_count() as f64;
        self.current = Some(option);
        self.race = Race::counting(&rest, &self.setup);
        Ok(true)
    }
}

impl Candidate<Shares> for Recounts {
    fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Turn<Shares>, Halt> {
        self.race.shorten_turn(time);
        let count = match self.race.turn(executor, control) {
            Err(Halt::Stopped(Stopped::Memory)) => return Ok(Turn::Withdrawn(Withdrawal::Memory)),
            turn => turn?,
        };
        let Some(count) = count else { return Ok(Turn::Paused) };
        if self.go_on(count)? {
            return Ok(Turn::Paused);
        }
        let by_option =
            self.firsts.iter().map(|first| self.shares.by_option[first.index()].clone()).collect();
        Ok(Turn::Answered(Shares { total: self.shares.total.clone(), by_option }))
    }
}

impl Status for Recounts {
    /// Each count is taken to be like those before it, or else like the one in hand.
    fn forecast(&self) -> Forecast {
        let leader = self.race.leader().forecast();
        let spent = self.finished_time + self.race.spent();
        let (each, trust) = match self.finished {
            0 => (self.race.spent() + leader.priority(), leader.trust),
            finished => (spent / finished as f64, 1.0),
        };
        Forecast { trust, ..Forecast::new(spent, each * (self.waiting.len() + 1) as f64) }
    }

    fn describe(&self) -> String {
        format!("a count for each of {} orbits of options", self.finished + self.waiting.len())
    }

    fn engine(&self) -> Engine {
        self.race.leader().engine()
    }
}
