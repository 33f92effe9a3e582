//! Parts of the search: starting on one, and naming those that remain.

use std::ops::Range;

use super::{Level, Phase, Walker};
use crate::engines::stepper::Shape;
use crate::model::{Error, OptionId, Part, Subtree};

impl Walker {
    /// See [`Tree::start`](super::Tree::start).
    pub(super) fn move_to(&mut self, subtree: &Subtree) -> Result<(), Error> {
        self.unwind_to(0);
        self.phase = Phase::Done;
        self.refused = true;
        while let Some(option) = self.base.taken.pop() {
            self.links.untake(option);
        }
        while let Some(option) = self.base.barred.pop() {
            self.links.unbar(option);
        }
        self.taken = 0;

        subtree.check_within(self.links.option_count())?;
        self.base.barred.extend(subtree.barred.iter().filter(|&&option| self.links.is_usable(option)));
        self.base.barred.sort_unstable();
        self.base.barred.dedup();
        self.base.barred.iter().for_each(|&option| self.links.bar(option));
        self.path.clone_from(&subtree.taken);
        self.path.sort_unstable();
        self.path.dedup();
        for &option in &self.path {
            if self.base.barred.binary_search(&option).is_ok() {
                return Err(Error::AssumedAndBarred(option));
            }
            if !self.links.is_usable(option) {
                let overfilled = self.links.overfilled_by(option);
                return Err(overfilled.map_or(Error::NeverChosen(option), Error::Conflict));
            }
            if let Some(item) = self.links.conflict(option) {
                return Err(Error::Conflict(item));
            }
            self.links.take(option);
            self.base.taken.push(option);
        }
        self.taken = self.base.taken.len();
        self.phase = Phase::Open;
        self.refused = false;
        Ok(())
    }

    /// What is left of the problem in a subtree: a problem of its own. Its solutions, with
    /// the subtree's taken options added, are those of the subtree.
    pub fn residual(&mut self, subtree: &Subtree) -> Result<Part, Error> {
        self.move_to(subtree)?;
        self.links.residual()
    }

    /// Whether a listing that has paused has already met this solution of its subtree. The options must ascend.
    pub(crate) fn has_passed(&self, solution: &[OptionId]) -> bool {
        debug_assert!(matches!(self.phase, Phase::Open));
        let is_held = |option: &OptionId| solution.binary_search(option).is_ok();
        for level in &self.levels {
            let options = &self.branches[level.first..];
            let branch = match level.shape {
                Shape::Either { .. } => usize::from(!is_held(&options[0])),
                Shape::OneOf { .. } => options.iter().position(is_held).expect("a solution lies in a branch"),
            };
            let current = level.next as usize - 1;
            if branch != current {
                return branch < current;
            }
        }
        false
    }

    /// The node below the first `depth` levels.
    pub(super) fn ancestor(&self, depth: usize) -> Subtree {
        let mut subtree = self.base.clone();
        self.levels[..depth]
            .iter()
            .for_each(|level| self.restrict(&mut subtree, level, level.next - 1..level.next));
        subtree
    }

    /// Some branches of the node below the first `depth` levels.
    pub(super) fn subtree(&self, depth: usize, branches: Range<u32>) -> Subtree {
        let mut subtree = self.ancestor(depth);
        self.restrict(&mut subtree, &self.levels[depth], branches);
        subtree
    }

    /// Narrows a subtree to some branches of a level, by taking or barring that level's options.
    fn restrict(&self, subtree: &mut Subtree, level: &Level, kept: Range<u32>) {
        let options = &self.branches[level.first..];
        match level.shape {
            Shape::Either { .. } if kept.start == 0 => subtree.taken.push(options[0]),
            Shape::Either { .. } => subtree.barred.push(options[0]),
            Shape::OneOf { .. } if kept.len() == 1 => subtree.taken.push(options[kept.start as usize]),
            Shape::OneOf { count, .. } => {
                let others = (0..kept.start).chain(kept.end..count);
                subtree.barred.extend(others.map(|branch| options[branch as usize]));
            }
        }
    }
}
