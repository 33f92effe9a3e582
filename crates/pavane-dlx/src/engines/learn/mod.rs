//! Conflict-driven learning on the matrix itself.
//!
//! Each option is a variable, and so is each colour of an item. Items are rules that draw their own
//! consequences, and give reasons only when asked, so nothing is encoded. Each conflict leaves a clause.
//!
//! Where most entries have a colour, it decides the colours first. Those are far fewer than the options, and each says more.
//!
//! # Levels
//!
//! | Level | Holds |
//! |---|---|
//! | 0 | what is true of every solution |
//! | 1 | the subtree's taken and barred options |
//! | 2 and on | one turn of `path` each, and then one free decision each |
//!
//! # Invariants
//!
//! - Every clause follows from the matrix alone. So any may be dropped, and all serve for the next subtree.
//! - The options decide every other variable, so assignments and solutions match one to one.
//! - The solutions not yet found are those that agree with `path`, and those that first leave it at a turn that
//!   is not `is_second`. So listing them takes no clauses and no memory.

mod analyse;
mod clauses;
mod order;
mod pace;
mod propagate;
mod rules;
mod trail;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::engines::logic::Literal;
use crate::model::{Error, Matrix, OptionId, Subtree};
use crate::run::{CHECK_WORK, Control, Event, Stopped, TUNING};
use analyse::Analysis;
use order::Order;
use pace::{Pace, RECENT_CONFLICTS};
use rules::Rules;
use trail::{Conflict, Reason, Trail};

/// The level of the subtree's own options.
const ASSUMED: u32 = 1;

/// A decision that is kept until all below it is searched.
#[derive(Clone, Copy)]
struct Decision {
    literal: Literal,
    /// Whether the other way is searched already.
    is_second: bool,
}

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
    order: Order,
    analysis: Analysis,
    pace: Pace,
    /// The most bytes for learnt clauses.
    memory: usize,
    assumed: Vec<Literal>,
    path: Vec<Decision>,
    state: State,
    solution: Vec<OptionId>,
    /// The longest trail without a conflict in this steady mode, and by variable its latest value on one.
    fullest: usize,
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
        let (rules, trail, holds) = Rules::new(matrix, control)?;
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
            order: Order::new(activities.collect(), if decides_colours { matrix.option_count() } else { 0 }),
            analysis: Analysis::new(variables),
            pace: Pace::new(),
            memory,
            assumed: Vec::new(),
            path: Vec::new(),
            state: if holds { State::Searching } else { State::Refuted },
            solution: Vec::new(),
            fullest: 0,
            targets: vec![None; variables],
            steps: 0,
            decisions: 0,
        })
    }

    /// About how many options there are for each colour of an item, if it would decide the colours first.
    pub(crate) fn options_for_each_colour(matrix: &Matrix) -> Option<f64> {
        let entries = || matrix.options().flat_map(|(_, entries)| entries);
        if !matrix.has_colours()
            || 2 * entries().filter(|entry| entry.colour().is_some()).count() <= matrix.entry_count()
        {
            return None;
        }
        let mut palettes = vec![0_u64; matrix.item_count()];
        for entry in entries() {
            palettes[entry.item().index()] |= entry.colour().map_or(0, |colour| 1 << (colour % 64));
        }
        let colours: u64 = palettes.iter().map(|palette| u64::from(palette.count_ones())).sum();
        Some(matrix.option_count() as f64 / colours as f64)
    }

    pub(crate) fn set_up_work(matrix: &Matrix) -> u64 {
        TUNING.learn_entry_work * matrix.entry_count() as u64
    }

    /// Drops the search in progress and starts on a subtree.
    pub fn start(&mut self, subtree: &Subtree) -> Result<(), Error> {
        subtree.check_within(self.options)?;
        self.go_back_to(0);
        let taken = subtree.taken.iter().map(|option| Literal::of(option.index()));
        self.assumed =
            taken.chain(subtree.barred.iter().map(|option| !Literal::of(option.index()))).collect();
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
                Err(conflict) => self.learn_from(conflict),
                Ok(()) if self.work() >= last_work || self.decisions >= last_decision => {
                    return Event::Paused;
                }
                Ok(()) => self.decide(),
            }
        }
        if self.state == State::AtSolution { Event::Solution } else { Event::Finished }
    }

    /// The level of the path's last turn.
    fn floor(&self) -> u32 {
        ASSUMED + self.path.len() as u32
    }

    fn decide(&mut self) {
        if self.trail.level() == 0 {
            self.trail.open_level();
            self.steps += self.assumed.len() as u64;
            if !self.assumed.iter().all(|&literal| self.trail.require(literal, Reason::Decision)) {
                self.state = State::Finished;
            }
            return;
        }
        let depth = (self.trail.level() - ASSUMED) as usize;
        if let Some(&Decision { literal, .. }) = self.path.get(depth) {
            self.trail.open_level();
            if !self.trail.require(literal, Reason::Decision) {
                self.path.truncate(depth + 1);
                self.turn_back();
            }
            return;
        }
        let was_steady = self.pace.is_steady;
        if self.pace.restarts() {
            self.go_back_to(self.floor());
            self.fullest = if was_steady { self.fullest } else { 0 };
        }
        let Some(variable) = self.order.next(&self.trail) else { return self.state = State::AtSolution };
        let literal = self.literal_for(variable);
        self.decisions += 1;
        self.trail.open_level();
        self.trail.assign(literal, Reason::Decision);
    }

    /// The decision for a variable that is due. For a colour it is the one that its item had, if that can still be had.
    fn literal_for(&self, variable: usize) -> Literal {
        let was_true = |variable: usize| {
            self.targets[variable].filter(|_| self.pace.is_steady).unwrap_or(self.order.phases[variable])
        };
        if !self.decides_colours {
            let is_true = !self.pace.is_steady || was_true(variable);
            return if is_true { Literal::of(variable) } else { !Literal::of(variable) };
        }
        if variable < self.options || was_true(variable) {
            return Literal::of(variable);
        }
        let groups = self.rules.groups_of[variable].iter();
        let mut rivals = groups.flat_map(|&group| &self.rules.groups[group as usize]).map(|&it| it as usize);
        let is_wanted = |&rival: &usize| {
            rival >= self.options && was_true(rival) && self.trail.is_open(Literal::of(rival))
        };
        Literal::of(rivals.find(is_wanted).unwrap_or(variable))
    }

    /// The decisions that led to a solution join the path, so that it is never met again.
    fn pass_solution(&mut self) {
        let starts = &self.trail.level_starts[self.floor() as usize..];
        let decision =
            |&start: &u32| Decision { literal: self.trail.literals[start as usize], is_second: false };
        self.path.extend(starts.iter().map(decision));
        self.steps += self.options as u64 / 8;
        self.state = State::Searching;
        self.turn_back();
    }

    /// Goes from a path with nothing left below it to the next.
    fn turn_back(&mut self) {
        while let Some(Decision { literal, is_second }) = self.path.pop() {
            if !is_second {
                self.go_back_to(self.floor());
                return self.path.push(Decision { literal: !literal, is_second: true });
            }
        }
        self.state = State::Finished;
    }

    fn learn_from(&mut self, conflict: Conflict) {
        match self.trail.level() {
            0 => return self.state = State::Refuted,
            ASSUMED => return self.state = State::Finished,
            _ => self.note_fullest(),
        }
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
        let is_short = self.rules.clauses.exceed(self.memory);
        if self.pace.thins() || is_short {
            self.steps += self.rules.clauses.thin_out(&mut self.trail, is_short);
        }
    }

    fn note_fullest(&mut self) {
        let sound = &self.trail.literals[..self.trail.level_starts.last().map_or(0, |&start| start as usize)];
        if self.pace.is_steady && sound.len() > self.fullest {
            self.fullest = sound.len();
            sound.iter().for_each(|literal| self.targets[literal.variable()] = Some(literal.is_positive()));
        }
    }
}
