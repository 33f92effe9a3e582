//! Lets each solution through once, or one solution of each class.
//!
//! While several candidates race, all that has passed is marked. A class is marked by its members in the cover. Once one candidate
//! is left, which meets nothing twice, a mark goes when it is met, and a class passes in one of two ways. A large one passes when it
//! is first met, and its other members are marked. A small one, or any once the marks have filled their memory, passes when its least
//! member in the cover is met.

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::model::OptionId;
use crate::run::{Control, Halt};
use crate::symmetry::Cover;

/// What a mark takes besides its options.
const MARK_BYTES: usize = 56;

pub(super) struct Sieve {
    pub cover: Option<Arc<Cover>>,
    marks: FxHashSet<Vec<OptionId>>,
    /// What the marks take, and may take.
    pub bytes: usize,
    memory: usize,
    /// Whether a solution may be met again.
    pub is_racing: bool,
    /// Whether every class that has passed is marked.
    marks_classes: bool,
}

fn bytes_of(mark: &[OptionId]) -> usize {
    size_of_val(mark) + MARK_BYTES
}

impl Sieve {
    pub(super) fn new(cover: Option<Arc<Cover>>, memory: usize) -> Self {
        Self { cover, marks: FxHashSet::default(), bytes: 0, memory, is_racing: true, marks_classes: true }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes > self.memory || !self.marks_classes
    }

    /// Says that from now on there is one candidate, which meets nothing twice.
    pub(super) fn settle(&mut self) {
        self.is_racing = false;
        self.marks_classes &= !self.cover.as_ref().is_some_and(|cover| cover.has_small_classes());
    }

    pub(super) fn passes(&mut self, solution: &[OptionId], control: &mut Control) -> Result<bool, Halt> {
        if self.marks.contains(solution) {
            if !self.is_racing {
                self.marks.remove(solution);
                self.bytes -= bytes_of(solution);
            }
            return Ok(false);
        }
        let passes = match self.cover.clone() {
            None => true,
            Some(cover) if self.is_racing && self.is_of_marked_class(&cover, solution, control)? => false,
            Some(cover) => match self.members(&cover, solution, control)? {
                Some(members) => return Ok(self.mark_class(solution, members)),
                None => is_least(&cover, solution, control)?,
            },
        };
        if passes && self.is_racing {
            self.mark(solution.to_vec());
        }
        Ok(passes)
    }

    fn mark(&mut self, solution: Vec<OptionId>) {
        self.bytes += bytes_of(&solution);
        self.marks.insert(solution);
    }

    /// One member tells, since a class is marked whole. That spares the others for a solution from outside the cover.
    fn is_of_marked_class(
        &self,
        cover: &Cover,
        solution: &[OptionId],
        control: &mut Control,
    ) -> Result<bool, Halt> {
        let mut is_marked = false;
        let mut look = |member: Vec<OptionId>| {
            is_marked = self.marks.contains(&member);
            ControlFlow::Break(())
        };
        let _ = cover.show_members(solution, &mut look, control)?;
        Ok(is_marked)
    }

    /// The members of a solution's class that lie in the cover, if they are to be marked and there is room.
    fn members(
        &mut self,
        cover: &Cover,
        solution: &[OptionId],
        control: &mut Control,
    ) -> Result<Option<FxHashSet<Vec<OptionId>>>, Halt> {
        let most = self.memory.saturating_sub(self.bytes) / bytes_of(solution);
        let mut members = FxHashSet::default();
        let mut keep = |member| {
            members.insert(member);
            if members.len() > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.marks_classes =
            self.marks_classes && cover.show_members(solution, &mut keep, control)?.is_continue();
        Ok(self.marks_classes.then_some(members))
    }

    /// Says whether the class passes with this solution, which is not marked.
    fn mark_class(&mut self, solution: &[OptionId], mut members: FxHashSet<Vec<OptionId>>) -> bool {
        // Once the race is over marks may have gone, so a solution outside the cover cannot be told from a new one.
        let passes = self.is_racing || members.remove(solution);
        if passes {
            members.into_iter().for_each(|member| self.mark(member));
        }
        passes
    }
}

/// Whether a solution lies in the cover, and no lesser member of its class does.
fn is_least(cover: &Cover, solution: &[OptionId], control: &mut Control) -> Result<bool, Halt> {
    let mut is_in_cover = false;
    let mut compare = |member: Vec<OptionId>| {
        is_in_cover |= member == solution;
        if member[..] < *solution { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    Ok(cover.show_members(solution, &mut compare, control)?.is_continue() && is_in_cover)
}
