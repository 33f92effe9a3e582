//! The decisions that a listing keeps, so that it meets each solution once.

use super::trail::Reason;
use super::{ASSUMED, Learner, State};
use crate::engines::logic::Literal;

/// A decision that is kept until all below it is searched.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    literal: Literal,
    /// Whether the other way is searched already.
    is_second: bool,
}

impl Learner {
    /// The level of the path's last decision.
    pub(super) fn path_level(&self) -> u32 {
        ASSUMED + self.path.len() as u32
    }

    /// Makes the path's next decision again, after a conflict or a solution has undone it.
    pub(super) fn follow_path(&mut self) {
        let depth = (self.trail.level() - ASSUMED) as usize;
        self.trail.open_level();
        if !self.trail.require(self.path[depth].literal, Reason::Decision) {
            self.path.truncate(depth + 1);
            self.turn_back();
        }
    }

    /// The decisions that led to a solution join the path, so that it is never met again.
    pub(super) fn pass_solution(&mut self) {
        let starts = &self.trail.level_starts[self.path_level() as usize..];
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
                self.go_back_to(self.path_level());
                self.path.push(Decision { literal: !literal, is_second: true });
                return;
            }
        }
        self.state = State::Finished;
    }
}
