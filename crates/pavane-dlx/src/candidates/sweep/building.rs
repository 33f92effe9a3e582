//! A build in turns, with its forecast.

use std::sync::Arc;

use crate::engines::sweep::{BuildCost, Settings, SweepBuilder, SweepError, check_items, choose_order};
use crate::model::{Frontier, ItemId, Recipe};
use crate::race::{Basis, Forecast, Status, Turn, Withdrawal, longest_turn};
use crate::reduce::Subproblem;
use crate::run::{Control, Engine, Executor, Halt, Setup, TUNING};

/// A build tells of its nodes this often.
const BUILD_STRETCH: u64 = 4_000_000;
/// A build is saved between turns, so none is longer.
const LONGEST_BUILD_TURN: f64 = 1e8;

pub(super) enum Purpose {
    Count,
    /// A count in one pass, which a file has held.
    Resume(Recipe, Option<Arc<Frontier>>),
    Tables,
}

pub(super) struct Building {
    pub problem: Subproblem,
    pub setup: Setup,
    purpose: Purpose,
    /// None before the first turn, and after the last.
    builder: Option<SweepBuilder>,
    /// The builder's latest forecast.
    cost: Option<BuildCost>,
    nodes: u64,
}

impl Building {
    pub fn new(problem: &Subproblem, setup: &Setup, purpose: Purpose) -> Self {
        Self { problem: problem.clone(), setup: *setup, purpose, builder: None, cost: None, nodes: 0 }
    }

    fn set_up(&self, control: &mut Control) -> Result<SweepBuilder, SweepError> {
        let matrix = &self.problem.matrix;
        let settings = settings(&self.problem, self.setup.memory, self.setup.variant);
        match &self.purpose {
            Purpose::Count => SweepBuilder::new(matrix, &settings, control),
            Purpose::Resume(recipe, frontier) => {
                let mut builder = SweepBuilder::from_recipe(matrix, recipe, self.setup.memory, control)?;
                frontier.iter().try_for_each(|it| builder.restore(it, self.setup.cores, control))?;
                Ok(builder)
            }
            Purpose::Tables => SweepBuilder::for_tables(matrix, &settings, control),
        }
    }

    /// Builds for so long, and hands the builder over once it knows every state.
    pub fn advance(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Option<SweepBuilder>, SweepError> {
        let mut builder = self.builder.take().map_or_else(|| self.set_up(control), Ok)?;
        if let Purpose::Resume(_, frontier) = &mut self.purpose {
            *frontier = None;
        }
        // Setting up tells nothing of the frontiers, so it earns no longer turn.
        let time = time.min(longest_turn(builder.walked() as f64));
        let last_work = builder.spent() + time.min(LONGEST_BUILD_TURN) as u64;
        let outcome = loop {
            let outcome = builder.advance(last_work.min(builder.spent() + BUILD_STRETCH), executor, control);
            control.visited(builder.nodes().saturating_sub(self.nodes));
            self.nodes = builder.nodes();
            if outcome != Err(SweepError::OverBudget) || builder.spent() >= last_work {
                break outcome;
            }
        };
        self.cost = Some(builder.cost());
        // What follows uses the builder up, so it must not begin under a limit that is already reached.
        let outcome = outcome.and_then(|()| Ok(control.check().map(drop)?));
        match outcome {
            Ok(()) => Ok(Some(builder)),
            Err(SweepError::OverBudget) => {
                self.builder = Some(builder);
                Ok(None)
            }
            Err(error) => {
                self.builder = (error == SweepError::Stopped).then_some(builder);
                Err(error)
            }
        }
    }

    /// The recipe and the work of a sweep whose build is its only pass.
    pub fn only_pass(&self) -> Option<(Recipe, f64)> {
        Some((self.builder.as_ref()?.only_pass()?.clone(), self.cost?.build.min(f64::MAX)))
    }

    pub fn frontier(&self) -> Option<Arc<Frontier>> {
        match (&self.builder, &self.purpose) {
            (None, Purpose::Resume(_, stored)) => stored.clone(),
            (builder, _) => builder.as_ref()?.frontier().map(Arc::new),
        }
    }
}

impl Status for Building {
    fn describe(&self) -> String {
        "a sweep".to_owned()
    }

    fn engine(&self) -> Engine {
        Engine::Sweep
    }

    fn forecast(&self) -> Forecast {
        let Some(cost) = self.cost else {
            // Until it is set up, all that is known is what that will cost.
            let Subproblem { matrix, orders, is_folded, .. } = &self.problem;
            let has_order = !orders.is_empty() && !is_folded;
            let (entry_work, odds) = match has_order {
                true => (TUNING.ordered_setup_work, TUNING.unseen_ordered_sweep),
                false => (TUNING.unordered_setup_work, TUNING.unseen_sweep),
            };
            // What was stored leads until it has a forecast, so that no save drops it.
            let odds = if matches!(self.purpose, Purpose::Resume(..)) { 0.0 } else { odds };
            let setup = TUNING.shortest_turn + entry_work * matrix.entry_count() as f64;
            return Forecast { is_building: true, least_turn: setup, ..Forecast::new(0.0, odds * setup) };
        };
        let spent = cost.spent as f64;
        let to_build = cost.build - spent;
        let passes = cost.passes / self.setup.cores as f64;
        let pass_nodes = TUNING.pass_node_rate * self.setup.cores as f64;
        let building_share = if passes > 0.0 { 1.0 - (passes / (to_build + passes)).min(1.0) } else { 1.0 };
        Forecast {
            spent,
            left: to_build + passes,
            trust: TUNING.sweep_trust,
            least_turn: TUNING.shortest_turn,
            node_rate: building_share * self.nodes as f64 / spent + (1.0 - building_share) * pass_nodes,
            is_building: true,
            is_open_ended: cost.growth > TUNING.foreseeable_growth,
            lacks_memory: cost.bytes > self.setup.memory as f64,
            basis: Basis::Model,
        }
    }
}

/// A sweep that cannot go on leaves the race to the others.
pub(super) fn turn_of<T>(outcome: Result<Turn<T>, SweepError>, control: &Control) -> Result<Turn<T>, Halt> {
    match outcome {
        Err(SweepError::TooLarge) => Ok(Turn::Withdrawn(Withdrawal::Memory)),
        outcome => outcome.map_err(|error| error.into_halt(control)),
    }
}

fn settings(problem: &Subproblem, memory: usize, variant: u32) -> Settings {
    let Subproblem { matrix, group, orders, is_folded, .. } = problem;
    Settings {
        // Orders are only hints, so a faulty one is passed over.
        orders: orders.iter().filter(|&order| check_items(matrix, order).is_ok()).cloned().collect(),
        find_order: *is_folded,
        symmetries: group.as_ref().map(|group| group.some_reflections()).unwrap_or_default(),
        memory,
        variant,
    }
}

/// The order in which a sweep would cover the items. It is empty if there is no memory to find one.
pub(crate) fn narrowest_order(
    problem: &Subproblem,
    memory: usize,
    control: &mut Control,
) -> Result<Vec<ItemId>, Halt> {
    match choose_order(&problem.matrix, &settings(problem, memory, 0), control) {
        Err(SweepError::TooLarge) => Ok(Vec::new()),
        chosen => chosen.map(|(order, _)| order).map_err(|error| error.into_halt(control)),
    }
}
