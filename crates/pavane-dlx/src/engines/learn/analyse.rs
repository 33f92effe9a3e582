//! From a conflict to a short clause that rules its cause out.
//!
//! 1. Literals of the last level are replaced by their causes, the latest first, until one is left (the first UIP).
//! 2. The same is tried on each earlier level, where it brings in nothing new from below. Many options that one
//!    choice has ruled out then become that choice.
//! 3. A literal that follows from the others is dropped.

use super::order::VariableOrder;
use super::rules::Rules;
use super::trail::{ConflictClause, Reason, Trail};
use crate::engines::logic::Literal;
use crate::run::TUNING;

/// The causes of a literal are followed so far back, which bounds the stack.
const DEEPEST_IMPLICATION: u32 = 100;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mark {
    #[default]
    Unseen,
    /// Its literal is in the clause, or follows from those that are.
    Implied,
    /// It has been found not to follow.
    Independent,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The clause. It implies its first literal at the level of its second.
    pub clause: Vec<Literal>,
    /// How many levels it has, the last aside.
    pub glue: u32,
    pub steps: u64,
    marks: Vec<Mark>,
    marked: Vec<u32>,
    /// By level, the earliest place on the trail of a literal of the clause.
    earliest: Vec<u32>,
    /// In step 2: by variable, whether it is still to be replaced, and those that ever were.
    is_pending: Vec<bool>,
    pending: Vec<u32>,
    /// The clauses that took part.
    used: Vec<u32>,
}

impl Analysis {
    pub fn new(variables: usize) -> Self {
        Self { marks: vec![Mark::Unseen; variables], is_pending: vec![false; variables], ..Self::default() }
    }

    /// Finds the clause, and credits the variables and clauses that led to it.
    pub fn run(
        &mut self,
        conflict: ConflictClause,
        rules: &mut Rules,
        trail: &Trail,
        order: &mut VariableOrder,
    ) {
        let asserted = self.resolve_last_level(conflict, rules, trail);
        self.marked.iter().for_each(|&variable| order.credit(variable as usize));
        self.used.drain(..).for_each(|clause| rules.clauses.credit(clause));
        self.steps += TUNING.analysis_steps * self.marked.len() as u64;

        let mut earlier = std::mem::take(&mut self.clause);
        earlier.sort_unstable_by_key(|&literal| std::cmp::Reverse(trail.of(literal).place));
        self.earliest.clear();
        self.earliest.resize(trail.level() as usize, u32::MAX);
        earlier.iter().map(|&it| trail.of(it)).for_each(|it| self.earliest[it.level as usize] = it.place);
        self.clause.push(!asserted);
        self.glue = 0;
        for block in earlier.chunk_by(|&a, &b| trail.of(a).level == trail.of(b).level) {
            self.glue += 1;
            if let Some(cause) = self.common_cause(block, rules, trail) {
                self.clause.push(!cause);
                continue;
            }
            for &literal in block {
                if !self.follows(!literal, 0, rules, trail) {
                    self.clause.push(literal);
                }
            }
        }
        self.marked.drain(..).for_each(|variable| self.marks[variable as usize] = Mark::Unseen);
        debug_assert!(self.clause.iter().all(|&literal| trail.is_false(literal)));
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable() as u32);
    }

    /// Puts the literals of the earlier levels in the clause, and returns the true one that is left of the last.
    fn resolve_last_level(&mut self, conflict: ConflictClause, rules: &Rules, trail: &Trail) -> Literal {
        self.clause.clear();
        let ConflictClause { mut implied, mut reason } = conflict;
        let mut open = 0;
        let mut place = trail.literals.len();
        self.meet(implied, trail, &mut open);
        loop {
            if let Reason::Clause(clause) = reason {
                self.used.push(clause);
            }
            rules.all_causes(implied, reason, trail, |cause| self.meet(cause, trail, &mut open));
            let is_marked = |literal: &Literal| self.marks[literal.variable()] != Mark::Unseen;
            place = trail.literals[..place].iter().rposition(is_marked).expect("a conflict has a cause");
            implied = trail.literals[place];
            open -= 1;
            if open == 0 {
                return implied;
            }
            reason = trail.of(implied).reason;
        }
    }

    /// Takes in a false literal of the clause being resolved. `open` counts those of the last level. It returns true,
    /// so that [`Rules::all_causes`] goes on.
    #[inline]
    fn meet(&mut self, literal: Literal, trail: &Trail, open: &mut usize) -> bool {
        let level = trail.of(literal).level;
        self.steps += 1;
        if level > 0 && self.marks[literal.variable()] == Mark::Unseen {
            self.mark(literal, Mark::Implied);
            if level == trail.level() { *open += 1 } else { self.clause.push(literal) }
        }
        true
    }

    /// One true literal that, with the clause's earlier levels, makes all of a level's block false. The block has
    /// its latest literal first.
    fn common_cause(&mut self, block: &[Literal], rules: &Rules, trail: &Trail) -> Option<Literal> {
        let [latest, _, ..] = block else { return None };
        let level = trail.of(*latest).level;
        let mut place = trail.of(*latest).place as usize + 1;
        let mut open = 0;
        block.iter().for_each(|&literal| self.add_pending(literal, &mut open));
        let found = loop {
            let is_pending = |literal: &Literal| self.is_pending[literal.variable()];
            let next = trail.literals[..place].iter().rposition(is_pending).expect("some are pending");
            self.steps += (place - next) as u64;
            place = next;
            open -= 1;
            let literal = trail.literals[place];
            let reason = trail.of(literal).reason;
            if open == 0 {
                break Some(literal);
            }
            let mut is_covered = |cause: Literal| {
                if trail.of(cause).level < level {
                    return self.is_implied(cause, 0, rules, trail);
                }
                self.add_pending(cause, &mut open);
                true
            };
            // The assumptions share a level, so a decision need not be the last that is pending.
            if reason == Reason::Decision || !rules.all_causes(literal, reason, trail, &mut is_covered) {
                break None;
            }
        };
        self.pending.drain(..).for_each(|variable| self.is_pending[variable as usize] = false);
        found
    }

    fn add_pending(&mut self, literal: Literal, open: &mut usize) {
        self.steps += 1;
        if !std::mem::replace(&mut self.is_pending[literal.variable()], true) {
            self.pending.push(literal.variable() as u32);
            *open += 1;
        }
    }

    /// Whether a false literal is so because those of the clause are, as far as a short look shows.
    #[inline]
    fn is_implied(&mut self, literal: Literal, depth: u32, rules: &Rules, trail: &Trail) -> bool {
        self.steps += 1;
        match self.marks[literal.variable()] {
            Mark::Unseen if trail.of(literal).level == 0 => true,
            Mark::Unseen => {
                let follows = self.follows(!literal, depth + 1, rules, trail);
                self.mark(literal, if follows { Mark::Implied } else { Mark::Independent });
                follows
            }
            mark => mark == Mark::Implied,
        }
    }

    /// Whether all the causes of a true literal are implied.
    fn follows(&mut self, literal: Literal, depth: u32, rules: &Rules, trail: &Trail) -> bool {
        let assignment = trail.of(literal);
        // It has a cause on its own level, so the clause must have an earlier literal there.
        self.earliest[assignment.level as usize] < assignment.place
            && assignment.reason != Reason::Decision
            && depth < DEEPEST_IMPLICATION
            && rules
                .all_causes(literal, assignment.reason, trail, |it| self.is_implied(it, depth, rules, trail))
    }
}
