//! The next decision: the subtree's own options, then those of the path, and then a free choice.
//!
//! Where most entries have a colour, the colours are decided first. Those are far fewer than the options, and each says more.

use super::trail::Reason;
use super::{Learner, State};
use crate::engines::logic::Literal;
use crate::model::Matrix;

impl Learner {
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

    /// Opens the next level, unless every variable has a value.
    pub(super) fn decide(&mut self) {
        match self.trail.level() {
            0 => self.assume_subtree(),
            level if level < self.path_level() => self.follow_path(),
            _ => self.decide_freely(),
        }
    }

    fn assume_subtree(&mut self) {
        self.trail.open_level();
        self.steps += self.assumed.len() as u64;
        if !self.assumed.iter().all(|&literal| self.trail.require(literal, Reason::Decision)) {
            self.state = State::Finished;
        }
    }

    fn decide_freely(&mut self) {
        let was_steady = self.pace.is_steady;
        if self.pace.restarts() {
            self.go_back_to(self.path_level());
            if !was_steady {
                self.fullest = 0;
            }
        }
        let Some(variable) = self.order.next(&self.trail) else {
            self.state = State::AtSolution;
            return;
        };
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

    /// At a conflict, makes the levels before it the target of steady decisions, if no earlier ones assigned as much.
    pub(super) fn note_fullest(&mut self) {
        let sound = &self.trail.literals[..self.trail.level_starts.last().map_or(0, |&start| start as usize)];
        if self.pace.is_steady && sound.len() > self.fullest {
            self.fullest = sound.len();
            sound.iter().for_each(|literal| self.targets[literal.variable()] = Some(literal.is_positive()));
        }
    }
}
