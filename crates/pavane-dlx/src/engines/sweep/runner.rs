//! Passes as tasks.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, TryLockError};

use num_bigint::BigUint;

use super::passes::Scratch;
use super::{Sweep, SweepBuilder};
use crate::model::{Matrix, Recipe, Simd};
use crate::run::{
    Control, Done, Effort, Engine, Event, Executor, Findings, Guess, Halt, Method, NAP, Prober, Runner,
    Setup, TUNING, Task, Visitor,
};

/// The method of a term whose tasks are the passes of a sweep.
pub struct Passes {
    matrix: Arc<Matrix>,
    recipe: Recipe,
    pass_work: f64,
    built: OnceLock<Arc<Sweep>>,
    /// Held during the build, so that the threads of several shards build once.
    building: Mutex<()>,
}

impl Passes {
    /// A sweep that will be built when it is first run. The recipe is proved then.
    pub fn new(matrix: Arc<Matrix>, recipe: Recipe, pass_work: f64) -> Self {
        Self { matrix, recipe, pass_work, built: OnceLock::new(), building: Mutex::default() }
    }

    pub(crate) fn built(matrix: Arc<Matrix>, sweep: Sweep) -> Self {
        let unbuilt = Self::new(matrix, sweep.recipe.clone(), sweep.work() / sweep.recipe.passes as f64);
        Self { built: Arc::new(sweep).into(), ..unbuilt }
    }

    fn build(&self, executor: &mut dyn Executor, control: &mut Control) -> Result<&Sweep, Halt> {
        // A thread that waits for its executor may be handed another shard, which must not then wait for that thread.
        thread_local!(static IS_BUILDING: Cell<bool> = const { Cell::new(false) });
        let _turn = loop {
            match self.building.try_lock() {
                Err(TryLockError::WouldBlock) if !IS_BUILDING.get() => {
                    control.check()?;
                    std::thread::sleep(NAP);
                }
                turn => break turn,
            }
        };
        if let Some(sweep) = self.built.get() {
            return Ok(sweep);
        }
        let was_building = IS_BUILDING.replace(true);
        let builder = SweepBuilder::from_recipe(&self.matrix, &self.recipe, executor.setup().memory, control);
        let sweep = builder.and_then(|builder| builder.finish(executor, control));
        IS_BUILDING.set(was_building);
        let sweep = sweep.map_err(|error| error.into_halt(control))?;
        Ok(self.built.get_or_init(|| sweep.into()))
    }
}

fn passes_of(task: &Task) -> Result<Range<u64>, Halt> {
    if let Task::Passes(passes) = task { Ok(passes.clone()) } else { Err(Halt::Inconsistent) }
}

fn work_of(task: &Task, pass_work: f64) -> Result<f64, Halt> {
    passes_of(task).map(|passes| pass_work * (passes.end - passes.start) as f64)
}

impl Method for Passes {
    fn prepare(&self, executor: &mut dyn Executor, control: &mut Control) -> Result<usize, Halt> {
        let sweep = self.build(executor, control)?;
        // The build's peak allows for one runner.
        Ok(1 + executor.setup().memory.saturating_sub(sweep.peak_bytes()) / sweep.scratch_bytes().max(1))
    }

    fn runner(&self, setup: &Setup, _: &mut Control) -> Result<Box<dyn Runner>, Halt> {
        let sweep = self.built.get().ok_or(Halt::Inconsistent)?.clone();

        Ok(Box::new(PassRunner {
            sweep,
            simd: setup.simd,
            pass_work: self.pass_work,
            pass: None,
            scratch: Scratch::default(),
            done: Done::default(),
        }))
    }

    fn prober(&self, _: &Setup, _: &mut Control) -> Result<Box<dyn Prober>, Halt> {
        Ok(Box::new(PassProber { pass_work: self.pass_work }))
    }

    fn work_of(&self, task: &Task) -> Option<f64> {
        work_of(task, self.pass_work).ok()
    }

    fn count(&self, sum: &BigUint) -> BigUint {
        self.recipe.reduce(sum.clone())
    }

    /// Passes are signed, so some of them tell nothing.
    fn at_least(&self, _: &BigUint) -> BigUint {
        BigUint::ZERO
    }

    fn recipe(&self) -> Option<(&Recipe, f64)> {
        Some((&self.recipe, self.pass_work))
    }
}

/// A runner that takes one pass at a time, which cannot be paused.
struct PassRunner {
    sweep: Arc<Sweep>,
    simd: Simd,
    pass_work: f64,
    pass: Option<u64>,
    scratch: Scratch,
    done: Done,
}

impl Runner for PassRunner {
    fn start(&mut self, task: Task) -> Result<Option<Task>, Halt> {
        let mut passes = passes_of(&task)?;
        self.pass = passes.next();
        Ok((!passes.is_empty()).then_some(Task::Passes(passes)))
    }

    fn run(&mut self, _: u64, _: Option<Visitor>, control: &mut Control) -> Result<Event, Halt> {
        if let Some(pass) = self.pass {
            let sum = self.sweep.run(pass..pass + 1, self.simd, &mut self.scratch, control);
            let sum = sum.map_err(|error| error.into_halt(control))?;
            self.done.add(Done { sum, work: self.pass_work, engine: Engine::Sweep });
            control.visited(if self.sweep.recipe.is_all_build() {
                self.sweep.nodes()
            } else {
                self.scratch.take_nodes()
            });
            self.pass = None;
        }
        Ok(Event::Finished)
    }

    fn collect(&mut self) -> Done {
        std::mem::take(&mut self.done)
    }

    fn split(&mut self) -> Option<Task> {
        None
    }

    fn remaining(&self, _: usize) -> Vec<Task> {
        self.pass.iter().map(|&pass| Task::Passes(pass..pass + 1)).collect()
    }

    fn work_left(&self) -> f64 {
        if self.pass.is_some() { self.pass_work } else { 0.0 }
    }
}

/// Passes are taken to be alike, and nothing is known of their values.
struct PassProber {
    pass_work: f64,
}

impl Prober for PassProber {
    fn survey(
        &mut self,
        tasks: &[Task],
        _: u64,
        _: &mut dyn FnMut(&Effort) -> bool,
        _: &mut Control,
    ) -> Result<Findings, Halt> {
        let work = tasks.iter().map(|task| work_of(task, self.pass_work)).sum::<Result<f64, _>>()?;
        let mean = Guess { work, nodes: TUNING.pass_node_rate * work, ..Guess::default() };
        Ok(Findings {
            mean,
            effort: Effort { is_complete: true, ..Effort::default() },
            ..Findings::default()
        })
    }

    fn size(&mut self, task: &Task, _: u64, _: f64, _: &mut Control) -> Result<f64, Halt> {
        work_of(task, self.pass_work)
    }

    fn cut(&mut self, task: &Task, _: &mut Control) -> Result<Option<(Vec<Task>, BigUint)>, Halt> {
        let Range { start, end } = passes_of(task)?;
        let middle = start.midpoint(end);
        Ok((middle > start)
            .then(|| (vec![Task::Passes(start..middle), Task::Passes(middle..end)], BigUint::ZERO)))
    }
}
