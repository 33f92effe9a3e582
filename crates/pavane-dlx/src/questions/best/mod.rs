//! The best solutions: each part's own, and then the least sums of those.

mod bound;
mod part;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::{Inquiry, Plan, Verdict, compose};
use crate::model::{Cost, Costs, OptionId};
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Executor, Halt, Setup, Stopped, unlimited};
use part::BestOfPart;

/// The most solutions in an [`Unproven`]. To put more together, and to print them, would keep a limit waiting.
const MOST_UNPROVEN: usize = 10_000;

/// Whether [`Search::best`](crate::Search::best) looks for the least cost or the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The solutions whose options cost least together.
    #[default]
    Cheapest,
    /// The solutions whose options cost most together.
    Dearest,
}

/// Solutions with their costs, the best first.
pub type Ranked<S = Vec<OptionId>> = Vec<(Cost, S)>;

/// What a search for the best had come to when a limit stopped it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}, and no solution is better than {bound}")]
#[non_exhaustive]
pub struct Unproven {
    /// The limit that stopped the search.
    pub reason: Stopped,
    /// Up to 10,000 of the best solutions that were found, each as its options in ascending order. There may be better ones.
    pub found: Ranked,
    /// A cost that no solution can beat.
    pub bound: Cost,
}

/// Which solutions are wanted, and how many.
struct Goal {
    costs: Costs,
    /// 1 where the cheapest are wanted, and -1 for the dearest.
    sign: i64,
    places: usize,
}

impl Goal {
    /// An option's cost in whole units, with a sign by which less is better. All costs inside this module are such.
    fn cost_of(&self, option: OptionId) -> i64 {
        self.sign * self.costs.units(option)
    }
}

/// What is known of a part: its best solutions so far, and what none can beat.
struct Standing {
    solutions: Vec<(i128, Vec<OptionId>)>,
    bound: i128,
}

/// A search for the best, in progress.
pub struct Optimising {
    plan: Plan<BestOfPart>,
    /// How many solutions were asked for. The parts look for at least one.
    count: usize,
}

impl Optimising {
    /// Begins a search for the `count` best solutions. `lift` leads back to the problem that was asked about, whose costs these are.
    pub fn new(
        problem: Subproblem,
        lift: Lift,
        costs: &Costs,
        aim: Aim,
        count: usize,
        setup: &Setup,
    ) -> Self {
        let goal = Goal {
            costs: costs.clone(),
            sign: if aim == Aim::Cheapest { 1 } else { -1 },
            places: count.max(1),
        };
        Self { plan: Plan::new(problem, lift, goal, &Setup { seed: None, ..*setup }), count }
    }

    /// Takes a turn, and returns the verdict if the proof is then complete.
    pub fn turn(
        &mut self,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<Verdict<Ranked>>, Halt> {
        let verdict = if self.count == 0 { Some(Ok(())) } else { self.plan.turn(executor, control)? };
        Ok(match verdict {
            Some(Ok(())) => Some(Ok(self.assemble(self.count, control)?.0)),
            Some(Err(proof)) => Some(Err(proof)),
            None => None,
        })
    }

    /// What to tell of a search that a limit has stopped.
    pub fn unproven(&mut self, reason: Stopped) -> Unproven {
        let (found, bound) = self.standing(self.count.min(MOST_UNPROVEN));
        Unproven { reason, found, bound }
    }

    /// Up to so many of the best solutions so far, and what no solution can beat.
    pub fn standing(&mut self, most: usize) -> (Ranked, Cost) {
        unlimited(|control| self.assemble(most, control))
    }

    fn assemble(&mut self, most: usize, control: &mut Control) -> Result<(Ranked, Cost), Stopped> {
        let Plan { question: goal, setup, forced, waiting, running, answered, .. } = &mut self.plan;
        let mut open: Vec<_> =
            running.iter().map(|part| (&part.lift, part.state.inquiry.standing(most))).collect();
        for part in waiting.iter() {
            open.push((&part.lift, BestOfPart::begin(&part.problem, &part.lift, goal, setup).standing(0)));
        }
        let answered = answered.iter().map(|(lift, standing)| (lift, standing));
        let parts: Vec<_> = answered.chain(open.iter().map(|(lift, standing)| (*lift, standing))).collect();

        let mut found = Vec::new();
        least_sums(parts.iter().map(|&(_, standing)| standing), most, |ranks| {
            let chosen =
                parts.iter().zip(ranks).map(|(&(lift, part), &rank)| (lift, &part.solutions[rank].1[..]));
            let mut solution = Vec::new();
            compose(forced, chosen, &mut solution);
            control.handle(solution.len())?;
            found.push((goal.costs.of(&solution), solution));
            Ok(())
        })?;
        let mut taken = Vec::new();
        compose(forced, [], &mut taken);
        let of_taken: i128 = taken.iter().map(|&option| i128::from(goal.cost_of(option))).sum();
        let bound = of_taken + parts.iter().map(|(_, part)| part.bound).sum::<i128>();
        Ok((found, goal.costs.cost(bound * i128::from(goal.sign))))
    }
}

/// A choice of one solution from each of the first parts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    cost: i128,
    /// Its rank among the choices for the parts before the last.
    earlier: usize,
    /// The rank of the last part's solution.
    rank: usize,
}

/// Shows up to `most` choices of a solution from each part, as their ranks, the cheapest first.
fn least_sums<'a>(
    parts: impl Iterator<Item = &'a Standing>,
    most: usize,
    mut show: impl FnMut(&[usize]) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let mut layers = vec![vec![Choice { cost: 0, earlier: 0, rank: 0 }]];
    for part in parts {
        let before = &layers[layers.len() - 1];
        let choice = |earlier: usize, rank: usize| {
            Some(Reverse(Choice {
                cost: before.get(earlier)?.cost + part.solutions.get(rank)?.0,
                earlier,
                rank,
            }))
        };
        let mut next = BinaryHeap::from_iter(choice(0, 0));
        let mut layer = Vec::new();
        while layer.len() < most
            && let Some(Reverse(cheapest)) = next.pop()
        {
            next.extend(choice(cheapest.earlier, cheapest.rank + 1));
            next.extend(choice(cheapest.earlier + 1, 0).filter(|_| cheapest.rank == 0));
            layer.push(cheapest);
        }
        layers.push(layer);
    }
    let mut ranks = vec![0; layers.len() - 1];
    for mut at in 0..layers[ranks.len()].len().min(most) {
        for (rank, layer) in ranks.iter_mut().zip(&layers[1..]).rev() {
            *rank = layer[at].rank;
            at = layer[at].earlier;
        }
        show(&ranks)?;
    }
    Ok(())
}
