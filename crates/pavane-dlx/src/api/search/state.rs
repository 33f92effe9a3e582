//! What a search keeps from question to question. It knows the problem by numbers alone, and so is compiled once.
//!
//! It keeps a walker that is set up already, which spares a caller with many small questions most of their cost. That walker has a
//! short try at a question before the pipeline is begun.

use std::sync::{Arc, Mutex, PoisonError};

use super::cursor::{Cursor, walker_patience};
use crate::candidates::KeptLearner;
use crate::engines::walk::{Restarts, Tree, Walker, trial_work};
use crate::model::{Conflict, Costs, Count, Error, Matrix, OptionId, Simd, Subtree};
use crate::questions::{
    Aim, Counting, Explaining, Finding, Listing, Optimising, Ranked, Summarising, Summary, Unproven, Verdict,
    finish,
};
use crate::race::Order;
use crate::reduce::{Lift, Subproblem, Symmetric};
use crate::run::{Budget, Control, Engine, Event, Executor, Halt, Limits, OneThread, Setup, Stopped};
use crate::util::lock;

/// A walker that gave up on the last question has its usual time divided by this.
const PATIENCE_DIVISOR: u64 = 4;
const ACCEPTED: &str = "these settings were accepted before";

/// How many options are assumed, and how many barred.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub assumed: usize,
    pub barred: usize,
}

pub(super) struct SearchState {
    matrix: Arc<Matrix>,
    subtree: Subtree,
    /// What each `push` has saved.
    pub marks: Vec<Mark>,
    pub setup: Setup,
    pub limits: Limits,
    /// The budget of the latest question.
    pub budget: Arc<Budget>,
    /// A walker that is started on the subtree. A cursor borrows it.
    walker: Arc<Mutex<Walker>>,
    learner: KeptLearner,
    /// Whether the walker gave up on the last count up to a limit, so that it has less time for the next.
    was_hard: bool,
    stopped_count: Option<StoppedCount>,
}

/// How far a count had come when a limit stopped it.
enum StoppedCount {
    Unplanned,
    /// The lock is never taken. It only lets threads share a search that none of them changes.
    Planned(Box<Mutex<Counting>>),
}

impl SearchState {
    pub fn new(matrix: &Arc<Matrix>) -> Self {
        Self {
            matrix: matrix.clone(),
            subtree: Subtree::default(),
            marks: Vec::new(),
            setup: Setup::default(),
            limits: Limits::none(),
            budget: Arc::default(),
            walker: Arc::new(Walker::new(matrix).into()),
            learner: KeptLearner::default(),
            was_hard: false,
            stopped_count: None,
        }
    }

    /// Makes a new walker, if a cursor still has the old one.
    fn own_walker(&mut self) {
        if Arc::strong_count(&self.walker) > 1 {
            let mut walker = Walker::new(&self.matrix);
            walker.set_engine(self.setup.engine, self.setup.simd).expect(ACCEPTED);
            walker.start(&self.subtree).expect(ACCEPTED);
            self.walker = Arc::new(walker.into());
        }
    }

    /// The walker, which no cursor then shares.
    pub fn walker(&mut self) -> &mut Walker {
        self.own_walker();
        let own = Arc::get_mut(&mut self.walker).expect("nothing else has it");
        own.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn mark(&self) -> Mark {
        Mark { assumed: self.subtree.taken.len(), barred: self.subtree.barred.len() }
    }

    /// After an error nothing has changed.
    pub fn restrict(
        &mut self,
        taken: impl IntoIterator<Item = OptionId>,
        barred: impl IntoIterator<Item = OptionId>,
    ) -> Result<(), Error> {
        let before = self.mark();
        self.own_walker();
        self.subtree.taken.extend(taken);
        self.subtree.barred.extend(barred);
        self.move_walker().inspect_err(|_| self.go_back_to(before))
    }

    pub fn go_back_to(&mut self, mark: Mark) {
        self.own_walker();
        self.subtree.taken.truncate(mark.assumed);
        self.subtree.barred.truncate(mark.barred);
        self.move_walker().expect(ACCEPTED);
    }

    fn move_walker(&mut self) -> Result<(), Error> {
        self.stopped_count = None;
        lock(&self.walker).start(&self.subtree)
    }

    pub fn set_engine(&mut self, engine: Engine, simd: Simd) -> Result<(), Error> {
        self.walker().set_engine(engine, simd)?;
        self.setup = Setup { engine, simd, ..self.setup };
        self.stopped_count = None;
        Ok(())
    }

    pub fn set_memory(&mut self, bytes: usize) {
        self.setup.memory = bytes;
        self.learner = KeptLearner::default();
        self.stopped_count = None;
    }

    /// Begins a question.
    fn begin(&mut self) -> Arc<Budget> {
        self.walker().restart();
        self.budget = Arc::new(Budget::new(&self.limits));
        self.budget.clone()
    }

    /// Begins a question whose answer has an order, which earlier questions must not affect.
    pub fn begin_ordered(&mut self) -> Arc<Budget> {
        let seed = self.setup.seed;
        self.walker().set_seed(seed);
        self.begin()
    }

    /// What the assumptions leave.
    fn rest(&self) -> (Subproblem, Lift) {
        let whole = Subproblem::new(self.matrix.clone());
        if self.subtree == Subtree::default() {
            return (whole, Lift::default());
        }
        whole.left_by(&mut lock(&self.walker), &self.subtree).expect(ACCEPTED)
    }

    /// What the assumptions leave, with its own symmetries.
    fn symmetric_rest(&self, costs: &Costs) -> Result<Symmetric, Halt> {
        let (rest, lift) = self.rest();
        Symmetric::own(&rest, &lift, costs, &self.setup, &mut self.budget.control())
    }

    pub fn first(&mut self) -> Result<Option<Vec<OptionId>>, Halt> {
        let budget = self.begin_ordered();
        if let Some(patience) = walker_patience(&self.matrix, &self.setup) {
            let mut walker = lock(&self.walker);
            let last_work = walker.tally().work.saturating_add(patience);
            let control = &mut budget.control();
            let event = match self.setup.seed {
                None => walker.find_until(last_work, control)?,
                Some(_) => {
                    Restarts::new(&self.matrix, &walker).find_until(&mut walker, last_work, control)?
                }
            };
            if event != Event::Paused {
                return Ok((event == Event::Solution).then(|| walker.solution().to_vec()));
            }
        }
        Ok(self.race_for_first()?.ok())
    }

    pub fn decide(&mut self) -> Result<Verdict, Halt> {
        self.begin();
        self.race_for_first()
    }

    fn race_for_first(&self) -> Result<Verdict, Halt> {
        let (rest, lift) = self.rest();
        let mut finding = Finding::new(rest, lift, &self.setup);
        self.take_turns(|executor, control| finding.turn(executor, control))
    }

    /// Gives a question turns on this thread, until it has its answer or a limit is reached.
    fn take_turns<A>(
        &self,
        mut turn: impl FnMut(&mut dyn Executor, &mut Control) -> Result<Option<A>, Halt>,
    ) -> Result<A, Halt> {
        let control = &mut self.budget.control();
        finish(|| turn(&mut OneThread(self.setup), control))
    }

    pub fn conflict(&mut self) -> Result<Option<Conflict>, Halt> {
        self.begin();
        let (rest, lift) = self.rest();
        let mut explaining = Explaining::new(rest, lift, false, &self.setup);
        Ok(self.take_turns(|executor, control| explaining.turn(executor, control))?.err())
    }

    pub fn solutions(&mut self) -> Cursor {
        self.begin_ordered();
        self.cursor(self.setup, None)
    }

    pub fn distinct_solutions(&mut self, costs: &Costs) -> Cursor {
        let budget = self.begin();
        let listing = self.symmetric_rest(costs).and_then(|symmetric| {
            Listing::of_classes(&symmetric, Order::Fixed, &self.setup, &mut budget.control())
        });
        self.cursor(self.setup, None).with_listing(listing)
    }

    fn cursor(&self, setup: Setup, learner: Option<KeptLearner>) -> Cursor {
        Cursor::new(
            self.walker.clone(),
            self.matrix.clone(),
            self.subtree.clone(),
            setup,
            learner,
            self.budget.clone(),
        )
    }

    pub fn count_up_to(&mut self, limit: u64) -> Result<u64, Halt> {
        self.begin();
        let mut cursor = self.cursor(Setup { seed: None, ..self.setup }, Some(self.learner.clone()));
        if self.was_hard && self.setup.engine == Engine::Auto {
            cursor.patience = cursor.patience.map(|work| work / PATIENCE_DIVISOR);
        }
        let mut count = 0;
        while count < limit && cursor.advance(None)? {
            count += 1;
        }
        self.was_hard = cursor.has_left_walker;
        Ok(count)
    }

    pub fn summarise<S: Summary>(&mut self, summary: S) -> Result<S::Answer, Halt> {
        self.begin();
        let (rest, lift) = self.rest();
        let mut summarising = Summarising::new(rest, lift, summary, &self.setup);
        self.take_turns(|executor, control| summarising.turn(executor, control))
    }

    pub fn best(&mut self, costs: &Costs, aim: Aim, count: usize) -> Result<Ranked, Unproven> {
        self.begin();
        let (rest, lift) = self.rest();
        let mut optimising = Optimising::new(rest, lift, costs, aim, count, &self.setup);
        match self.take_turns(|executor, control| optimising.turn(executor, control)) {
            Ok(verdict) => Ok(verdict.unwrap_or_default()),
            Err(halt) => Err(optimising.unproven(halt.into())),
        }
    }

    pub fn count(&mut self) -> Result<Count, Halt> {
        let budget = self.begin();
        let control = &mut budget.control();
        let mut counting = match self.stopped_count.replace(StoppedCount::Unplanned) {
            None => {
                if let Some(count) = self.count_briefly(control)? {
                    self.stopped_count = None;
                    return Ok(count);
                }
                self.plan_count(control)?
            }
            // A plan is made in one go, so a small budget of nodes must not stop it for ever.
            Some(StoppedCount::Unplanned) => {
                let planning = Budget::new(&budget.limits().clone().nodes(u64::MAX));
                self.plan_count(&mut planning.control())?
            }
            Some(StoppedCount::Planned(counting)) => {
                counting.into_inner().unwrap_or_else(PoisonError::into_inner)
            }
        };
        let count = counting.finish(&mut OneThread(self.setup), control);
        let can_go_on =
            matches!(count, Err(Halt::Stopped(Stopped::Deadline | Stopped::Nodes | Stopped::Cancelled)));
        self.stopped_count = can_go_on.then(|| StoppedCount::Planned(Box::new(counting.into())));
        Ok(count?.into())
    }

    fn count_briefly(&self, control: &mut Control) -> Result<Option<Count>, Stopped> {
        let mut walker = lock(&self.walker);
        let before = walker.tally().solutions;
        let is_over = matches!(self.setup.engine, Engine::Auto | Engine::Links | Engine::Bits)
            && walker.count_for(trial_work(&self.matrix), control)? == Event::Finished;
        Ok(is_over.then(|| (walker.tally().solutions - before).into()))
    }

    fn plan_count(&self, control: &mut Control) -> Result<Counting, Halt> {
        let (rest, lift) = self.rest();
        Counting::new(&rest, &lift, None, &self.setup, control)
    }

    pub fn count_distinct(&mut self, costs: &Costs) -> Result<Count, Halt> {
        let budget = self.begin();
        let symmetric = self.symmetric_rest(costs)?;
        let (rest, lift) = self.rest();
        let control = &mut budget.control();
        let mut counting = Counting::new(&rest, &lift, Some(&symmetric), &self.setup, control)?;
        Ok(counting.finish(&mut OneThread(self.setup), control)?.into())
    }

    pub fn count_symmetries(&mut self, costs: &Costs) -> Result<Count, Halt> {
        self.begin();
        Ok(self.symmetric_rest(costs)?.order(&mut self.budget.control())?.into())
    }
}
