//! When to restart, and when to thin the clauses out.
//!
//! Two modes take turns, for ever longer. A *restless* search always takes the option that it decides on, which
//! rules out far more than barring it, and restarts whenever its clauses get worse than usual. A *steady* one seldom
//! restarts, and heads for the fullest assignment that it has seen. CaDiCaL calls them focused and stable.
//!
//! The *glue* of a learnt clause, or its LBD, is the number of levels among its literals. The lower, the more useful it is.

use crate::run::TUNING;
use crate::util::Luby;

/// The recent glue is a mean over about so many conflicts.
pub(super) const RECENT_CONFLICTS: u64 = 32;
/// The usual glue is a mean over about so many conflicts.
const USUAL_CONFLICTS: u64 = 16_384;

pub(super) struct Pace {
    pub conflicts: u64,
    pub is_steady: bool,
    /// The conflicts at the last restart, and when the mode and the clauses are next due.
    restarted: u64,
    next_mode: u64,
    next_thinning: u64,
    modes: u64,
    thinnings: u64,
    luby: Luby,
    recent_glue: f64,
    usual_glue: f64,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            conflicts: 0,
            is_steady: false,
            restarted: 0,
            next_mode: TUNING.mode_conflicts,
            next_thinning: TUNING.thinning_conflicts,
            modes: 1,
            thinnings: 1,
            luby: Luby::START,
            recent_glue: 0.0,
            usual_glue: 0.0,
        }
    }

    pub fn note_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        for (mean, span) in
            [(&mut self.recent_glue, RECENT_CONFLICTS), (&mut self.usual_glue, USUAL_CONFLICTS)]
        {
            *mean += (f64::from(glue) - *mean) / span.min(self.conflicts) as f64;
        }
    }

    /// The mean number of levels in a learnt clause. The lower, the more that each is worth.
    pub fn usual_glue(&self) -> f64 {
        self.usual_glue
    }

    /// Whether to restart now. If so, the next run has begun.
    pub fn restarts(&mut self) -> bool {
        let run = self.conflicts - self.restarted;
        if self.conflicts >= self.next_mode {
            self.is_steady = !self.is_steady;
            self.modes += 1;
            self.luby = Luby::START;
            self.next_mode = self.conflicts + TUNING.mode_conflicts * self.modes.div_ceil(2).pow(2);
        } else if self.is_steady && run >= TUNING.steady_run * self.luby.length {
            self.luby.advance();
        } else if self.is_steady
            || run < TUNING.restless_run
            || self.recent_glue <= TUNING.worse_glue * self.usual_glue
        {
            return false;
        }
        self.restarted = self.conflicts;
        true
    }

    /// Whether to thin the clauses out now. If so, the next time is set.
    pub fn thins(&mut self) -> bool {
        let is_due = self.conflicts >= self.next_thinning;
        if is_due {
            self.thinnings += 1;
            self.next_thinning = self.conflicts + TUNING.thinning_conflicts * self.thinnings.isqrt();
        }
        is_due
    }
}
