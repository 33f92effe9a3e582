//! The best solutions, and the proof that they are. Only what the crate exports of this is part of the stable API.
//!
//! Every search offers what it meets to one `Podium`, whose worst solution sets a *ceiling* on what is still wanted.
//! A race that has seen all there is under the ceiling has finished the proof. These take turns:
//!
//! | Stage | Does |
//! |---|---|
//! | the first solution | the race of `solve`, which also sees soonest that there is none |
//! | the root | finds prices on the items, and so a bound and each option's reduced cost |
//! | the whole | a race over everything, which keeps lowering the ceiling |
//! | rounds | a race under a low ceiling of its own, which rules most options out. Each that ends raises the bound |

mod bound;

use std::sync::Arc;

use num_integer::Integer;

use crate::candidates::Quest;
use crate::engines::podium::Podium;
use crate::engines::priced::{Costing, Pricing, Root};
use crate::model::{Cost, Costs, OptionId, Refutation, Subtree};
use crate::questions::Finding;
use crate::race::{Found, Race, Wish};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Crew, Engine, Halt, Setup, Stopped, TUNING};

/// Which end of the costs is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The least.
    #[default]
    Cheapest,
    /// The greatest.
    Dearest,
}

/// The best solutions with their costs, the best first. There are fewer than were asked for only if there are no more.
pub type Ranking<S> = Result<Vec<(Cost, S)>, Unproven<S>>;

/// What a search for the best had come to when a limit stopped it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}, and no solution is better than {bound}")]
#[non_exhaustive]
pub struct Unproven<S> {
    /// The limit.
    pub reason: Stopped,
    /// The best that it had found, the best first. There may be better ones.
    pub found: Vec<(Cost, S)>,
    /// It has proved that no solution is better than this.
    pub bound: Cost,
}

/// A search for the best in progress.
pub struct Optimising {
    problem: Subproblem,
    lift: Lift,
    setup: Setup,
    costs: Costs,
    /// What the podium's unit is worth. It is negative where the dearest is wanted.
    step: i128,
    podium: Arc<Podium>,
    /// Every solution that costs less has been offered, or is no better than those on the podium.
    bound: i128,
    is_over: bool,
    /// A short proof, if it has found that there is no solution.
    pub refutation: Option<Refutation>,
    first: Option<Finding>,
    stage: Stage,
}

enum Stage {
    Unstarted,
    Root(Box<Root>),
    Priced(Box<Races>),
}

struct Races {
    costing: Arc<Costing>,
    root_work: f64,
    whole: Race<Found>,
    /// The latest round with its ceiling, and the time of those before it.
    round: Option<(Race<Found>, i128)>,
    earlier_rounds: f64,
}

impl Optimising {
    /// For so many of the best solutions within a subtree.
    pub fn new(
        (mut problem, lift): (Subproblem, Lift),
        costs: &Costs,
        (aim, places): (Aim, usize),
        setup: &Setup,
    ) -> Self {
        let units: Vec<_> =
            problem.matrix.options().map(|(option, _)| costs.units(lift.option(option))).collect();
        let divisor = units.iter().fold(0, |divisor, units| units.gcd(&divisor)).max(1);
        let step = if aim == Aim::Cheapest { divisor } else { -divisor };
        let steps: Vec<_> = units.iter().map(|units| units / step).collect();
        // One of each family of symmetric subtrees will do only for one solution, whose images cost the same.
        let keeps_costs = |images: &[OptionId]| {
            images.iter().zip(&steps).all(|(image, &cost)| steps[image.index()] == cost)
        };
        problem
            .group
            .take_if(|group| places > 1 || !group.generators.iter().all(|it| keeps_costs(&it.images)));
        let bound = bound::first_bound(&problem.matrix, &steps);
        Self {
            problem,
            lift,
            setup: Setup { cores: 1, ..*setup },
            costs: costs.clone(),
            step: step.into(),
            bound,
            podium: Podium::new(steps, places).into(),
            is_over: places == 0,
            refutation: None,
            first: None,
            stage: Stage::Unstarted,
        }
    }

    /// The time that the stages have had since the root.
    pub fn spent(&self) -> f64 {
        if let Stage::Priced(races) = &self.stage { races.whole.spent() + races.rounds_spent() } else { 0.0 }
    }

    /// Gives one stage a turn, and says whether the proof is then complete.
    pub fn turn(&mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<bool, Halt> {
        self.first.take_if(|_| !self.podium.solutions().is_empty());
        let others = match &self.stage {
            Stage::Unstarted => 0.0,
            Stage::Root(root) => root.work() as f64,
            Stage::Priced(races) => races.root_work + self.spent(),
        };
        match (&mut self.first, &mut self.stage) {
            _ if self.is_over => {}
            (Some(first), _) if first.spent() * TUNING.first_solution_odds <= others => {
                match first.turn(crew, control)? {
                    Some(Ok(solution)) => self.podium.offer(&solution),
                    Some(Err(proof)) => {
                        (self.is_over, self.refutation) = (true, proof.map(|it| self.lift.refutation(it)))
                    }
                    None => {}
                }
            }
            (_, Stage::Unstarted) => {
                self.first = Some(Finding::new(
                    &self.problem,
                    &Subtree::default(),
                    Wish::default(),
                    &self.setup,
                    control,
                )?);
                self.stage =
                    Stage::Root(Root::new(&self.problem.matrix, self.podium.costs.clone(), control)?.into());
            }
            (_, Stage::Root(root)) => {
                if root.advance(self.podium.ceiling(), control)? {
                    self.leave_root();
                }
            }
            (_, Stage::Priced(_)) => self.race(crew, control)?,
        }
        self.is_over |= self.bound > self.podium.ceiling();
        Ok(self.is_over)
    }

    fn leave_root(&mut self) {
        let Stage::Root(root) = std::mem::replace(&mut self.stage, Stage::Unstarted) else { return };
        let (root_work, costing) = (root.work() as f64, Arc::new(root.into_costing()));
        self.bound = self.bound.max(costing.bound());
        let whole = self.race_under(&costing, None);
        self.stage =
            Stage::Priced(Races { costing, root_work, whole, round: None, earlier_rounds: 0.0 }.into());
    }

    /// A race for the solutions that would win a place, and cost at most so much if that is given.
    fn race_under(&self, costing: &Arc<Costing>, most: Option<i128>) -> Race<Found> {
        let pricing = Pricing {
            costing: costing.clone(),
            most: most.unwrap_or(i128::MAX),
            podium: Some(self.podium.clone()),
        };
        let barred = most.map(|most| costing.ruled_out(most)).unwrap_or_default();
        let quest = Quest { podium: self.podium.clone(), pricing: pricing.into(), barred, round: most };
        Race::optimising(&self.problem, &self.setup, &quest)
    }

    fn race(&mut self, crew: &mut dyn Crew, control: &mut Control) -> Result<(), Halt> {
        let Stage::Priced(races) = &self.stage else { return Ok(()) };
        let has_rounds = self.setup.engine != Engine::Learn;
        let is_rounds_turn =
            has_rounds && races.rounds_spent() <= TUNING.whole_search_odds * races.whole.spent();
        let fresh = (is_rounds_turn && races.round.is_none()).then(|| {
            let most = races.costing.next_ceiling(self.bound).min(self.podium.ceiling());
            (self.race_under(&races.costing, Some(most)), most)
        });
        let Stage::Priced(races) = &mut self.stage else { return Ok(()) };
        races.round = races.round.take().or(fresh);
        let race =
            races.round.as_mut().filter(|_| is_rounds_turn).map_or(&mut races.whole, |(round, _)| round);
        race.shorten_turn(TUNING.longest_best_turn);
        if race.turn_together(crew, control)?.is_none() {
            return Ok(());
        }
        match races.round.take_if(|_| is_rounds_turn) {
            Some((round, most)) => {
                races.earlier_rounds += round.spent() + TUNING.shortest_turn;
                // A search that does not use the ceiling has seen every solution of the options that it had.
                let seen = if round.latest().prunes() { Some(most) } else { races.costing.same_until(most) };
                self.bound = seen.unwrap_or(self.podium.ceiling()) + 1;
            }
            None => self.is_over = true,
        }
        Ok(())
    }

    /// What a cost on the podium comes to, with the position's own options.
    fn cost(&self, steps: i128) -> Cost {
        let taken: i128 =
            self.lift.solution(&[]).iter().map(|&option| i128::from(self.costs.units(option))).sum();
        self.costs.cost(taken + steps * self.step)
    }

    /// The best cost so far, and what no solution can beat.
    pub fn standing(&self) -> (Option<Cost>, Cost) {
        let best = self.podium.solutions().first().map(|&(cost, _)| cost);
        (best.map(|best| self.cost(best)), self.cost(best.unwrap_or(self.bound).min(self.bound)))
    }

    /// The answer, given how its turns ended. `present` makes each solution from its options.
    pub fn ranking<S>(
        &self,
        outcome: Result<(), Stopped>,
        present: impl Fn(Vec<OptionId>) -> S,
    ) -> Ranking<S> {
        let lift = |(_, solution): &(i128, Vec<OptionId>)| {
            let options = self.lift.solution(solution);
            (self.costs.of(&options), present(options))
        };
        let found = self.podium.solutions().iter().map(lift).collect();
        match outcome {
            Ok(()) => Ok(found),
            Err(reason) => Err(Unproven { reason, found, bound: self.standing().1 }),
        }
    }
}

impl Races {
    fn rounds_spent(&self) -> f64 {
        self.earlier_rounds + self.round.as_ref().map_or(0.0, |(round, _)| round.spent())
    }
}
