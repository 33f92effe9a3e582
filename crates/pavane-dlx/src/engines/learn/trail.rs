//! What is assigned, in which order, and why.

use crate::engines::logic::Literal;

/// A clause whose literals are all false: `reason` implies a literal that is false already.
#[derive(Clone, Copy, Debug)]
pub(super) struct ConflictClause {
    pub implied: Literal,
    pub reason: Reason,
}

/// Why a literal is true. Each reason but `Decision` stands for the other literals of a clause, which are all false.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    Decision,
    /// The other literal of a clause of two.
    Other(Literal),
    /// The rest of the clause at this place.
    Clause(u32),
    /// The negations of the terms of this sum that were true before.
    Sum(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub level: u32,
    /// Its place on the trail.
    pub place: u32,
    pub reason: Reason,
}

pub(super) struct Trail {
    /// By literal: 1 for true, -1 for false, and 0 for open.
    values: Vec<i8>,
    /// By variable. That of an open one is stale.
    pub assignments: Vec<Assignment>,
    /// The true literals, in order.
    pub literals: Vec<Literal>,
    /// Where each level above 0 starts among them.
    pub level_starts: Vec<u32>,
    /// So many of them have had their consequences drawn.
    pub propagated: usize,
}

impl Trail {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![0; 2 * variables],
            assignments: vec![Assignment { level: 0, place: 0, reason: Reason::Decision }; variables],
            literals: Vec::with_capacity(variables),
            level_starts: Vec::new(),
            propagated: 0,
        }
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        self.values[literal.index()] == 0
    }

    #[inline]
    pub fn of(&self, literal: Literal) -> &Assignment {
        &self.assignments[literal.variable()]
    }

    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    pub fn open_level(&mut self) {
        debug_assert_eq!(self.propagated, self.literals.len(), "a level is complete before the next");
        self.level_starts.push(self.literals.len() as u32);
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(self.is_open(literal));
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        let level = self.level();
        let place = self.literals.len() as u32;
        self.assignments[literal.variable()] = Assignment { level, place, reason };
        self.literals.push(literal);
    }

    /// Makes a literal true unless it is false, and says whether it now is true.
    #[inline(always)]
    pub fn require(&mut self, literal: Literal, reason: Reason) -> bool {
        let value = self.values[literal.index()];
        if value == 0 {
            self.assign(literal, reason);
        }
        value >= 0
    }

    /// Undoes the levels above this one, of which there must be some.
    pub fn cut_to(&mut self, level: u32) {
        let start = self.level_starts[level as usize] as usize;
        for literal in self.literals.drain(start..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
        }
        self.level_starts.truncate(level as usize);
        self.propagated = start;
    }
}
