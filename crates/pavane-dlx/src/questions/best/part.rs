//! The best solutions of one part, and the proof that they are.
//!
//! Every search offers what it meets to the [`Incumbents`], whose worst solution sets a *cutoff* on what is still wanted.
//! A race that has seen all there is under the cutoff has finished the proof. These take turns:
//!
//! | Stage | Does |
//! |---|---|
//! | the first solution | the race of `solve`, which also sees soonest that there is none |
//! | the tables | a sweep that keeps every state, with the least cost from it to the end |
//! | local search | offers ever better solutions, and has less of the time once it finds no more |
//! | the root | finds prices on the items, and so a bound and each option's reduced cost. Better prices start the races afresh |
//! | the whole | a race over everything, which keeps lowering the cutoff |
//! | rounds | a race under a low cutoff of its own, which rules most options out. Each that ends raises the bound |

use std::sync::Arc;

use num_integer::Integer;

use super::bound::first_bound;
use super::{Goal, Standing};
use crate::candidates::{Objective, best_by_tables, improver};
use crate::engines::incumbents::Incumbents;
use crate::engines::linear::System;
use crate::engines::priced::{Costing, Pricing, Programme, Root, RootEvent};

use crate::questions::Finding;
use crate::questions::plan::{Inquiry, Verdict};
use crate::race::{Candidate, Forecast, Found, Order, Race, Turn};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Engine, Executor, Halt, OneThread, Setup, TUNING};
use crate::symmetry::Group;

/// A search for the best keeps to one thread for so long, so that a quick answer is the same in every run.
const LONE_OPTIMISING: f64 = 2e7;
/// The best so far is shown between turns, so none is longer.
const LONGEST_BEST_TURN: f64 = 1e8;

pub(super) struct BestOfPart {
    problem: Subproblem,
    setup: Setup,
    /// What a unit of the incumbents' costs is worth.
    step: i128,
    incumbents: Arc<Incumbents>,
    /// Every solution that costs less has been offered, or is no better than the incumbents.
    bound: i128,
    is_over: bool,
    first: Option<Finding>,
    tables: Option<Box<dyn Candidate<Found>>>,
    improver: Option<Box<dyn Candidate<Found>>>,
    root: RootStage,
    /// The races under the best prices so far.
    races: Option<Box<Races>>,
    /// The time of the root once it has ended, and of races under rougher prices.
    earlier_time: f64,
}

enum RootStage {
    Unstarted,
    Running(Box<Root>),
    Ended,
}

struct Races {
    costing: Arc<Costing>,
    whole: Race<Found>,
    round: Option<Round>,
    /// The time of the rounds that have ended.
    earlier_rounds: f64,
}

/// A race for the solutions that cost at most `cutoff`.
struct Round {
    race: Race<Found>,
    cutoff: i128,
}

impl Inquiry for BestOfPart {
    type Question = Goal;
    type Answer = Standing;

    fn begin(part: &Subproblem, lift: &Lift, goal: &mut Goal, setup: &Setup) -> Self {
        let costs: Vec<_> =
            part.matrix.options().map(|(option, _)| goal.cost_of(lift.option(option))).collect();
        let step = costs.iter().fold(0, |divisor, cost| cost.gcd(&divisor)).max(1);
        let steps: Vec<_> = costs.iter().map(|cost| cost / step).collect();
        // One of each family of symmetric subtrees will do only for one solution, whose images cost the same.
        let keeps_costs = |group: &Group| group.generators.iter().all(|it| it.keeps(&steps));
        let mut problem = part.clone();
        problem.group.take_if(|group| goal.places > 1 || !keeps_costs(group));
        let bound = first_bound(&problem.matrix, &steps);
        let incumbents = Arc::new(Incumbents::new(steps, goal.places));
        Self {
            tables: best_by_tables(&problem, setup, &incumbents),
            improver: improver(&problem, setup, &incumbents),
            setup: *setup,
            step: step.into(),
            bound,
            incumbents,
            is_over: false,
            first: Some(Finding::new(problem.clone(), Lift::default(), setup)),
            root: RootStage::Unstarted,
            races: None,
            earlier_time: 0.0,
            problem,
        }
    }

    fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<()>>, Halt> {
        self.first.take_if(|_| !self.incumbents.solutions().is_empty());
        let others = self.spent();
        let one_thread = &mut OneThread(executor.setup());
        let executor: &mut dyn Executor = if others < LONE_OPTIMISING { one_thread } else { executor };
        let tables_time = self.time_for_tables(others + self.first.as_ref().map_or(0.0, Finding::spent));
        let races_time = self.races.as_ref().map(|races| races.spent());
        match (&mut self.first, &mut self.root) {
            _ if let Some(time) = tables_time => self.sweep(time, executor, control)?,
            (Some(first), _) if first.spent() * TUNING.first_solution_odds <= others => {
                match first.turn(executor, control)? {
                    Some(Ok(solution)) => self.incumbents.offer(&solution),
                    Some(Err(proof)) => return Ok(Some(Err(proof))),
                    None => {}
                }
            }
            _ if let Some(improver) = &mut self.improver
                && let Forecast { spent, left, .. } = improver.forecast()
                && TUNING.improver_odds * left <= others =>
            {
                let time = (spent / 4.0).clamp(TUNING.shortest_turn, LONGEST_BEST_TURN);
                improver.advance(time, executor, control)?;
            }
            (_, RootStage::Unstarted) => self.begin_root(executor.width(), control)?,
            (_, RootStage::Running(root))
                if races_time.is_none_or(|time| root.work() as f64 <= TUNING.rough_race_odds * time) =>
            {
                control.check()?;
                let event = root.advance(self.incumbents.cutoff());
                self.take_prices(event);
            }
            _ => self.race(executor, control)?,
        }
        self.is_over |= self.bound > self.incumbents.cutoff();
        Ok(self.is_over.then(|| if self.incumbents.solutions().is_empty() { Err(None) } else { Ok(()) }))
    }

    /// The search for a first solution, the local search and the tables are left out.
    fn spent(&self) -> f64 {
        let root = if let RootStage::Running(root) = &self.root { root.work() } else { 0 };
        self.earlier_time + root as f64 + self.races.as_ref().map_or(0.0, |races| races.spent())
    }

    fn into_answer(self) -> Standing {
        self.standing(usize::MAX)
    }
}

impl BestOfPart {
    /// What is known, with up to so many of the best solutions so far.
    pub(super) fn standing(&self, most: usize) -> Standing {
        let incumbents = self.incumbents.solutions();
        let best = incumbents.first().map(|&(cost, _)| cost);
        let bound = best.map_or(self.bound, |best| if self.is_over { best } else { best.min(self.bound) });
        let solutions =
            incumbents.iter().take(most).map(|(cost, solution)| (cost * self.step, solution.clone()));
        Standing { bound: bound * self.step, solutions: solutions.collect() }
    }

    /// The length of the tables' turn, if they expect to need no longer than the other stages have had.
    fn time_for_tables(&self, others: f64) -> Option<f64> {
        let forecast = self.tables.as_ref()?.forecast();
        let needs = if forecast.spent == 0.0 {
            TUNING.unseen_tables * forecast.least_turn
        } else {
            forecast.priority()
        };
        let is_due = needs <= others && forecast.spent <= TUNING.most_for_tables * others;
        is_due.then(|| (forecast.spent / 2.0).clamp(TUNING.shortest_turn, LONGEST_BEST_TURN))
    }

    fn sweep(&mut self, time: f64, executor: &mut dyn Executor, control: &mut Control) -> Result<(), Halt> {
        let Some(tables) = &mut self.tables else { return Ok(()) };
        match tables.advance(time, executor, control)? {
            Turn::Paused => {}
            Turn::Answered(_) => self.is_over = true,
            Turn::Withdrawn(_) => self.tables = None,
        }
        Ok(())
    }

    fn begin_root(&mut self, threads: usize, control: &mut Control) -> Result<(), Halt> {
        let matrix = &self.problem.matrix;
        let programme =
            Programme::new(matrix, System::new(matrix, control)?, self.incumbents.costs.clone(), control)?;
        // Beside the root's simplex, each thread has one for the whole race and one for a round.
        let memory = self.setup.memory / (1 + 2 * threads);
        self.root = RootStage::Running(Root::new(programme, memory).into());
        Ok(())
    }

    fn take_prices(&mut self, event: RootEvent) {
        let costing = match event {
            RootEvent::Working => None,
            RootEvent::RoughPrices(costing) => Some(costing),
            RootEvent::Done(costing, solution) => {
                solution.inspect(|solution| self.incumbents.offer(solution));
                if let RootStage::Running(root) = std::mem::replace(&mut self.root, RootStage::Ended) {
                    self.earlier_time += root.work() as f64;
                }
                costing
            }
        };
        let Some(costing) = costing.map(Arc::new) else { return };
        self.bound = self.bound.max(costing.bound());
        let whole = self.race_under(&costing, None);
        let rougher = self.races.replace(Races { costing, whole, round: None, earlier_rounds: 0.0 }.into());
        self.earlier_time += rougher.map_or(0.0, |races| races.spent());
    }

    /// A race for the solutions that would win a place, and cost at most so much if that is given.
    fn race_under(&self, costing: &Arc<Costing>, most: Option<i128>) -> Race<Found> {
        let pricing = Pricing {
            costing: costing.clone(),
            most: most.unwrap_or(i128::MAX),
            incumbents: Some(self.incumbents.clone()),
        };
        let barred = most.map(|most| costing.ruled_out(most)).unwrap_or_default();
        let objective =
            Objective { incumbents: self.incumbents.clone(), pricing: pricing.into(), barred, round: most };
        Race::optimising(&self.problem, &self.setup, &objective)
    }

    fn race(&mut self, executor: &mut dyn Executor, control: &mut Control) -> Result<(), Halt> {
        let Some(races) = &self.races else { return Ok(()) };
        let has_rounds = self.setup.engine != Engine::Learn;
        let is_rounds_turn =
            has_rounds && races.rounds_spent() <= TUNING.whole_search_odds * races.whole.spent();
        let fresh = (is_rounds_turn && races.round.is_none()).then(|| {
            let cutoff = races.costing.next_cutoff(self.bound).min(self.incumbents.cutoff());
            Round { race: self.race_under(&races.costing, Some(cutoff)), cutoff }
        });
        let Some(races) = &mut self.races else { return Ok(()) };
        races.round = races.round.take().or(fresh);
        let race =
            races.round.as_mut().filter(|_| is_rounds_turn).map_or(&mut races.whole, |round| &mut round.race);
        race.shorten_turn(LONGEST_BEST_TURN);
        if race.search(Order::Any, executor, control)?.is_none() {
            return Ok(());
        }
        match races.round.take_if(|_| is_rounds_turn) {
            Some(Round { race, cutoff }) => {
                races.earlier_rounds += race.spent() + TUNING.shortest_turn;
                // A search that does not use the cutoff has seen every solution of the options that it had.
                let seen = if race.latest().traits().ignores_cutoff {
                    races.costing.same_until(cutoff)
                } else {
                    Some(cutoff)
                };
                self.bound = seen.unwrap_or(self.incumbents.cutoff()) + 1;
            }
            None => self.is_over = true,
        }
        Ok(())
    }
}

impl Races {
    fn spent(&self) -> f64 {
        self.whole.spent() + self.rounds_spent()
    }

    fn rounds_spent(&self) -> f64 {
        self.earlier_rounds + self.round.as_ref().map_or(0.0, |round| round.race.spent())
    }
}
