//! Parts of the search: starting on one, and naming those that remain.

use std::ops::Range;

use super::{Level, Phase, Shape, Walker};
use crate::reduce::Part;
use crate::tuning::TUNING;
use crate::{Error, OptionId};

/// The solutions that hold all of some options and none of others. It means the same to every engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subtree {
    /// The options that are in every solution.
    pub taken: Vec<OptionId>,
    /// The options that are in none.
    pub barred: Vec<OptionId>,
}

impl Walker {
    /// Drops the search in progress and starts on a subtree. An option may be listed more than once.
    /// After an error there is nothing to search.
    pub fn start(&mut self, subtree: &Subtree) -> Result<(), Error> {
        self.unwind_to(0);
        (self.phase, self.refused) = (Phase::Done, true);
        while let Some(option) = self.base.taken.pop() {
            self.links.untake(option);
        }
        while let Some(option) = self.base.barred.pop() {
            self.links.unbar(option);
        }
        self.taken = 0;

        let mut listed = subtree.taken.iter().chain(&subtree.barred);
        if let Some(&unknown) = listed.find(|option| option.index() >= self.links.option_count()) {
            return Err(Error::UnknownOption(unknown));
        }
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
                return Err(self
                    .links
                    .overfilled_by(option)
                    .map_or(Error::NeverChosen(option), Error::Conflict));
            }
            if let Some(item) = self.links.conflict(option) {
                return Err(Error::Conflict(item));
            }
            self.links.take(option);
            self.base.taken.push(option);
        }
        (self.taken, self.phase, self.refused) = (self.base.taken.len(), Phase::Open, false);
        Ok(())
    }

    /// What is left of the problem in a subtree: a problem of its own. Its solutions, with
    /// the subtree's taken options added, are those of the subtree.
    pub fn residual(&mut self, subtree: &Subtree) -> Result<Part, Error> {
        self.start(subtree)?;
        self.links.residual()
    }

    /// Gives away half of the untried branches nearest the root, which this walker will then skip.
    pub fn split(&mut self) -> Option<Subtree> {
        let depth = self.levels.iter().position(|level| level.next < level.stop)?;
        let Level { next, stop, .. } = self.levels[depth];
        let middle = next + (stop - next) / 2;
        self.levels[depth].stop = middle;
        Some(self.subtree(depth, middle..stop))
    }

    /// Disjoint subtrees that hold all the solutions that a paused count has yet to find, from the root down.
    pub fn remaining(&self) -> impl Iterator<Item = Subtree> {
        let open = self.levels.iter().enumerate().filter(|(_, level)| level.next < level.stop);
        let current = matches!(self.phase, Phase::Open).then_some(self.levels.len());
        open.map(|(depth, level)| self.subtree(depth, level.next..level.stop))
            .chain(current.into_iter().map(|depth| self.ancestor(depth)))
    }

    /// A forecast of the work that is left, from the path to the current node. From the bottom up, the branches
    /// that a level has yet to try are taken to be like those that it has tried or is in.
    pub(crate) fn work_left(&self) -> f64 {
        let now = self.tally().work;
        self.levels.iter().rev().fold(0.0, |left_below, level| {
            let tried = (now - level.work_before) as f64 + left_below;
            match level.shape {
                _ if level.next == level.stop => left_below,
                Shape::OneOf { .. } => {
                    left_below + tried * f64::from(level.stop - level.next) / f64::from(level.next)
                }
                Shape::Either { .. } => left_below + tried * (level.shape.odds(0) - 1.0),
            }
        })
    }

    /// How far [`Self::work_left`] can be trusted. Barring an option leaves a subtree that is nothing like that
    /// of taking it, so with such branches it is often a thousand times too high.
    pub(crate) fn trust(&self) -> f64 {
        if self.has_split_in_two { TUNING.lopsided_search_trust } else { TUNING.search_trust }
    }

    /// The node below the first `depth` levels.
    fn ancestor(&self, depth: usize) -> Subtree {
        let mut subtree = self.base.clone();
        self.levels[..depth]
            .iter()
            .for_each(|level| self.restrict(&mut subtree, level, level.next - 1..level.next));
        subtree
    }

    fn subtree(&self, depth: usize, branches: Range<u32>) -> Subtree {
        let mut subtree = self.ancestor(depth);
        self.restrict(&mut subtree, &self.levels[depth], branches);
        subtree
    }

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
