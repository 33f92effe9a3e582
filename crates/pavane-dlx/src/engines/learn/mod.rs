//! Conflict-driven clause learning (CDCL), as in a SAT solver, on the matrix itself.
//!
//! The search guesses that an option is taken or barred, and draws the consequences. When it meets a contradiction, it
//! works out which guesses caused that, and adds a clause so that they are never combined again.
//!
//! Each option is a variable, and so is each colour of an item. Items are rules that draw their own
//! consequences, and give reasons only when asked, so they need not be spelt out as clauses.
//!
//! | File | Job |
//! |---|---|
//! | `rules`, `clauses`, `trail` | the problem, what has been learnt, and what is assigned |
//! | `decide`, `order`, `pace` | the next guess, by VSIDS, and when to restart |
//! | `propagate`, `analyse` | its consequences, and the clause that a conflict teaches |
//! | `path` | going on from one solution to the next |
//!
//! # Levels
//!
//! | Level | Holds |
//! |---|---|
//! | 0 | what is true of every solution |
//! | 1 | the subtree's taken and barred options |
//! | 2 and on | one decision of `path` each, and then one free decision each |
//!
//! # Invariants
//!
//! - Every clause follows from the matrix alone. So any may be dropped, and all serve for the next subtree.
//! - The options decide every other variable, so assignments and solutions match one to one.
//! - The solutions not yet found are those that agree with `path`, and those that first leave it at a decision that
//!   is not `is_second`. So listing them takes no clauses and no memory.

mod analyse;
mod clauses;
mod decide;
mod order;
mod pace;
mod path;
mod propagate;
mod rules;
mod trail;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::engines::logic::Literal;
use crate::model::{Error, Matrix, OptionId, Subtree};
use crate::run::{CHECK_WORK, Control, Event, Stopped, TUNING};
use analyse::Analysis;
use order::VariableOrder;
use pace::{Pace, RECENT_CONFLICTS};
use path::Decision;
use rules::{Rules, Start};
use trail::{ConflictClause, Reason, Trail};

/// The level of the subtree's own options.
const ASSUMED: u32 = 1;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Searching,
    AtSolution,
    /// Nothing is left of the subtree.
    Finished,
    /// The whole problem has no solution.
    Refuted,
}

/// A search that learns from its dead ends, and keeps that from one subtree to the next.
pub struct Learner {
    options: usize,
    decides_colours: bool,
    rules: Rules,
    trail: Trail,
    order: VariableOrder,
    analysis: Analysis,
    pace: Pace,
    /// The most bytes for learnt clauses.
    memory: usize,
    /// The subtree's taken and barred options.
    assumed: Vec<Literal>,
    path: Vec<Decision>,
    state: State,
    solution: Vec<OptionId>,
    /// The length of the longest trail without a conflict since the search last turned steady.
    fullest: usize,
    /// By variable, its target phase: its latest value on such a trail.
    targets: Vec<Option<bool>>,
    steps: u64,
    decisions: u64,
}

impl Learner {
    /// A search of the whole problem. With a seed it starts in a random order.
    pub fn new(
        matrix: &Matrix,
        memory: usize,
        seed: Option<u64>,
        control: &mut Control,
    ) -> Result<Self, Stopped> {
        let Start { rules, trail, is_contradictory } = Start::new(matrix, control)?;
        let variables = trail.assignments.len();
        let decides_colours = Self::options_for_each_colour(matrix).is_some();
        let mut rng = seed.map(Pcg64Mcg::seed_from_u64);
        let activities =
            (0..variables).map(|variable| rng.as_mut().map_or(1.0 / (variable + 2) as f32, Rng::random));
        Ok(Self {
            options: matrix.option_count(),
            decides_colours,
            rules,
            trail,
            order: VariableOrder::new(
                activities.collect(),
                if decides_colours { matrix.option_count() } else { 0 },
            ),
            analysis: Analysis::new(variables),
            pace: Pace::new(),
            memory,
            assumed: Vec::new(),
            path: Vec::new(),
            state: if is_contradictory { State::Refuted } else { State::Searching },
            solution: Vec::new(),
            fullest: 0,
            targets: vec![None; variables],
            steps: 0,
            decisions: 0,
        })
    }

    pub(crate) fn set_up_work(matrix: &Matrix) -> u64 {
        TUNING.learn_entry_work * matrix.entry_count() as u64
    }

    /// Drops the search in progress and starts on a subtree.
    pub fn start(&mut self, subtree: &Subtree) -> Result<(), Error> {
        subtree.check_within(self.options)?;
        self.go_back_to(0);
        let taken = subtree.taken.iter().map(|&option| Literal::taken(option));
        let barred = subtree.barred.iter().map(|&option| !Literal::taken(option));
        self.assumed = taken.chain(barred).collect();
        self.path.clear();
        if self.state != State::Refuted {
            self.state = State::Searching;
        }
        Ok(())
    }

    /// The cost so far.
    pub fn work(&self) -> u64 {
        TUNING.learn_step_work * (self.steps + self.order.steps + self.analysis.steps)
    }

    /// The usual number of levels that its clauses span, once it has learnt enough of them to tell.
    pub(crate) fn usual_glue(&self) -> Option<f64> {
        (self.pace.conflicts >= RECENT_CONFLICTS).then(|| self.pace.usual_glue())
    }

    /// The solution at which it stands, with its options ascending.
    pub fn solution(&mut self) -> &[OptionId] {
        self.solution.clear();
        let taken = (0..self.options).filter(|&option| self.trail.is_true(Literal::of(option)));
        self.solution.extend(taken.map(OptionId::new));
        &self.solution
    }

    /// Goes on to the next solution, or pauses once it has done this much work in all. Each decision is a node.
    pub fn find_until(&mut self, last_work: u64, control: &mut Control) -> Result<Event, Stopped> {
        loop {
            let nodes = control.check()?;
            let before = self.decisions;
            let event = self.run(last_work.min(self.work() + CHECK_WORK), before.saturating_add(nodes));
            control.visited(self.decisions - before);
            if event != Event::Paused || self.work() >= last_work {
                return Ok(event);
            }
        }
    }

    fn run(&mut self, last_work: u64, last_decision: u64) -> Event {
        if self.state == State::AtSolution {
            self.pass_solution();
        }
        while self.state == State::Searching {
            match self.propagate() {
                Err(conflict) => match self.trail.level() {
                    0 => self.state = State::Refuted,
                    ASSUMED => self.state = State::Finished,
                    _ => self.learn_from(conflict),
                },
                Ok(()) if self.work() >= last_work || self.decisions >= last_decision => {
                    return Event::Paused;
                }
                Ok(()) => self.decide(),
            }
        }
        if self.state == State::AtSolution { Event::Solution } else { Event::Finished }
    }

    /// Adds the clause that a conflict teaches, and jumps back to the level at which that implies a literal.
    fn learn_from(&mut self, conflict: ConflictClause) {
        self.note_fullest();
        self.analysis.run(conflict, &mut self.rules, &self.trail, &mut self.order);
        let fade = if self.decides_colours { TUNING.colour_activity_fade } else { TUNING.activity_fade };
        self.order.fade(fade as f32);
        self.pace.note_conflict(self.analysis.glue);
        self.go_back_to(self.analysis.clause.get(1).map_or(0, |&second| self.trail.of(second).level));
        let reason = match &self.analysis.clause[..] {
            [_] => Reason::Decision,
            clause => Reason::Clause(self.rules.clauses.add(clause, self.analysis.glue)),
        };
        self.trail.assign(self.analysis.clause[0], reason);
        let lacks_memory = self.rules.clauses.exceed(self.memory);
        if self.pace.thins() || lacks_memory {
            self.steps += self.rules.clauses.thin_out(&mut self.trail, lacks_memory);
        }
    }
}
