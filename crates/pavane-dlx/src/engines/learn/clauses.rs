//! Clauses, each of which watches its first two literals.
//!
//! A watched literal is false only if the clause has a true one of no higher level, or its falsity is yet to be
//! propagated. A clause that is a reason has the literal that it implies first.

use super::trail::{ConflictClause, Reason, Trail};
use crate::engines::logic::Literal;
use crate::run::TUNING;

// A clause is a header of these four words, and then its literals.
const LENGTH: usize = 0;
/// Where the last search for a literal to watch ended. Going on from there keeps a long clause linear.
const CURSOR: usize = 1;
/// The fewest levels among its literals at a conflict. It is 0 in a clause of the problem, which is never dropped.
const GLUE: usize = 2;
/// How many more thinnings it is sure to outlast.
const LIVES: usize = 3;
const HEADER: usize = 4;

/// A word of a clause takes at most so many bytes, with its share of the watches and of spare capacity.
const WORD_BYTES: usize = 32;

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. If that is true, the clause need not be read.
    blocker: Literal,
    clause: u32,
}

pub(super) struct Clauses {
    /// The problem's clauses, and from `first_learnt` the others, the oldest first.
    words: Vec<u32>,
    first_learnt: usize,
    /// By literal, the clauses to look at when it turns false.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { words: Vec::new(), first_learnt: 0, watches: vec![Vec::new(); 2 * variables] }
    }

    /// Adds a clause of the problem, of three literals or more. They all come before anything is propagated.
    pub fn add_given(&mut self, literals: &[Literal]) {
        self.add(literals, 0);
        self.first_learnt = self.words.len();
    }

    /// Adds a clause of two literals or more, and returns its place.
    pub fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, 2, glue, 1]);
        self.words.extend(literals.iter().map(|literal| literal.0));
        self.watch(literals[0], literals[1], clause);
        clause
    }

    fn watch(&mut self, a: Literal, b: Literal, clause: u32) {
        self.watches[a.index()].push(Watch { blocker: b, clause });
        self.watches[b.index()].push(Watch { blocker: a, clause });
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> impl ExactSizeIterator<Item = Literal> {
        let start = clause as usize + HEADER;
        self.words[start..][..self.words[start - HEADER + LENGTH] as usize].iter().map(|&word| Literal(word))
    }

    /// Notes that a clause took part in a conflict.
    pub fn credit(&mut self, clause: u32) {
        let header = &mut self.words[clause as usize..][..HEADER];
        header[LIVES] = 1 + u32::from(header[GLUE] <= TUNING.good_glue);
    }

    /// Whether the learnt clauses may take more than so many bytes, or their places outgrow 32 bits.
    pub fn exceed(&self, memory: usize) -> bool {
        self.words.len() - self.first_learnt > (memory / WORD_BYTES).min(1 << 30)
    }

    /// Deals with the clauses that watch a literal which has just turned false, and adds to the steps.
    #[inline]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        steps: &mut u64,
    ) -> Result<(), ConflictClause> {
        if self.watches[falsified.index()].is_empty() {
            return Ok(());
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut kept = 0;
        let mut next = 0;
        let mut outcome = Ok(());
        *steps += watches.len() as u64;
        while next < watches.len() {
            let Watch { blocker, clause } = watches[next];
            watches[kept] = watches[next];
            kept += 1;
            next += 1;
            if trail.is_true(blocker) {
                continue;
            }
            *steps += TUNING.clause_steps;
            let (implied, replacement) = self.rewatch(clause, falsified, trail, steps);
            watches[kept - 1].blocker = implied;
            if let Some(replacement) = replacement {
                self.watches[replacement.index()].push(Watch { blocker: implied, clause });
                kept -= 1;
                continue;
            }
            let reason = Reason::Clause(clause);
            if !trail.require(implied, reason) {
                outcome = Err(ConflictClause { implied, reason });
                break;
            }
        }
        watches.drain(kept..next);
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Returns a clause's other watched literal. Unless that is true, it is put first, and a literal that is not
    /// false takes the place of `falsified` and is returned too, if there is one.
    #[inline]
    fn rewatch(
        &mut self,
        clause: u32,
        falsified: Literal,
        trail: &Trail,
        steps: &mut u64,
    ) -> (Literal, Option<Literal>) {
        let (header, rest) = self.words[clause as usize..].split_at_mut(HEADER);
        let literals = &mut rest[..header[LENGTH] as usize];
        let other = Literal(literals[0] ^ literals[1] ^ falsified.0);
        if trail.is_true(other) {
            return (other, None);
        }
        (literals[0], literals[1]) = (other.0, falsified.0);
        let cursor = header[CURSOR] as usize;
        let is_free = |&word: &u32| !trail.is_false(Literal(word));
        let after = literals[cursor..].iter().position(is_free).map(|at| at + cursor);
        let Some(found) = after.or_else(|| literals[2..cursor].iter().position(is_free).map(|at| at + 2))
        else {
            *steps += literals.len() as u64;
            return (other, None);
        };
        *steps += (if found >= cursor { found - cursor } else { found + literals.len() - cursor }) as u64;
        header[CURSOR] = found as u32;
        literals.swap(1, found);
        (other, Some(Literal(literals[1])))
    }

    /// Drops the worse of the learnt clauses that have been idle, or of all if memory is short. Reasons stay.
    /// Returns the steps.
    pub fn thin_out(&mut self, trail: &mut Trail, lacks_memory: bool) -> u64 {
        let steps = (self.words.len() - self.first_learnt + self.watches.len()) as u64;
        let mut learnt = Vec::new();
        let mut droppable = Vec::new();
        let mut clause = self.first_learnt;
        while clause < self.words.len() {
            let is_reason = self.implied_by(clause, trail).is_some();
            let header = &mut self.words[clause..][..HEADER];
            let is_idle = header[LIVES] == 0 && header[GLUE] > TUNING.lasting_glue;
            if !is_reason && (is_idle || lacks_memory) {
                droppable.push((header[GLUE], header[LENGTH], std::cmp::Reverse(learnt.len())));
            }
            header[LIVES] = header[LIVES].saturating_sub(1);
            learnt.push(Some(clause));
            clause += HEADER + header[LENGTH] as usize;
        }
        droppable.sort_unstable();
        let spared = (droppable.len() as f64 * TUNING.spared_clauses) as usize;
        droppable[spared..].iter().for_each(|(.., number)| learnt[number.0] = None);

        let mut end = self.first_learnt;
        for watches in &mut self.watches {
            watches.retain(|watch| (watch.clause as usize) < end);
            watches.shrink_to(if lacks_memory { 0 } else { 4 * (watches.len() + 4) });
        }
        for clause in learnt.into_iter().flatten() {
            if let Some(implied) = self.implied_by(clause, trail) {
                trail.assignments[implied.variable()].reason = Reason::Clause(end as u32);
            }
            let size = HEADER + self.words[clause + LENGTH] as usize;
            self.words.copy_within(clause..clause + size, end);
            self.watch(Literal(self.words[end + HEADER]), Literal(self.words[end + HEADER + 1]), end as u32);
            end += size;
        }
        self.words.truncate(end);
        steps
    }

    fn implied_by(&self, clause: usize, trail: &Trail) -> Option<Literal> {
        let first = Literal(self.words[clause + HEADER]);
        (trail.is_true(first) && trail.of(first).reason == Reason::Clause(clause as u32)).then_some(first)
    }
}
