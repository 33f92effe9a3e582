//! A problem with the symmetries that make its classes of solutions.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Lift, Subproblem};
use crate::model::{Costs, OptionId, Part};
use crate::run::{Control, Halt, Setup};
use crate::symmetry::{Group, Mirrored, Twins};

/// A problem that has a member of each class of the *original* problem's solutions. Its group, if it has one, makes the same classes.
#[derive(Clone, Debug, Default)]
pub struct Symmetric {
    /// The problem.
    pub problem: Subproblem,
    /// The way back to the original.
    pub lift: Lift,
    /// Where reflections keep only some solutions, the problem that has just those.
    pub mirrored: Option<Mirrored>,
    /// The twins among the original's options. All but two of each set are left out.
    twins: Twins,
}

impl Symmetric {
    /// Takes the symmetries that a problem has been given, if it has any.
    pub fn given(problem: Subproblem, lift: Lift, mirrored: Option<Mirrored>) -> Self {
        Self { problem, lift, mirrored, twins: Twins::default() }
    }

    /// Finds all the symmetries that keep the costs, which are those of the problem that it lifts to.
    pub fn own(
        whole: &Subproblem,
        lift: &Lift,
        costs: &Costs,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let mut labels: Vec<_> =
            whole.matrix.options().map(|(option, _)| costs.units(lift.option(option))).collect();
        let twins = Twins::of(&whole.matrix, &labels, control)?;
        let (mut problem, inner) = whole.without(twins.spare(), control)?;
        if !twins.is_empty() {
            // A symmetry must keep the number of an option's twins, as it does its cost.
            let mut numbers = FxHashMap::default();
            let mut label = |option: OptionId| {
                let next = numbers.len() as i64;
                *numbers.entry((labels[option.index()], twins.size_of(option))).or_insert(next)
            };
            labels = problem.matrix.options().map(|(option, _)| label(inner.option(option))).collect();
        }
        problem.group = Some(Group::of(&problem.matrix, &labels, setup.memory, control)?.into());
        Ok(Self {
            problem,
            lift: lift.then(inner),
            mirrored: None,
            twins: twins.renamed(|option| lift.option(option)),
        })
    }

    /// Whether it has every solution of the original, and so its total.
    pub(crate) fn has_all_solutions(&self) -> bool {
        self.twins.is_empty()
    }

    /// The number of the original's symmetries.
    pub fn order(&self, control: &mut Control) -> Result<BigUint, Halt> {
        let Some(group) = self.mirrored.as_ref().map(|it| &it.group).or(self.problem.group.as_ref()) else {
            return Ok(1_u8.into());
        };
        Ok(group.found.clone().map_or_else(|| group.order(control), Ok)? * self.twins.swaps())
    }

    /// Whether [`Self::class_of`] is quick.
    pub fn has_small_classes(&self) -> bool {
        self.twins.is_empty() && self.problem.group.as_ref().is_none_or(|group| group.elements().is_some())
    }

    /// Every solution of the original in the class of this one, once each and in order.
    pub fn class_of(&self, solution: &[OptionId]) -> Vec<Vec<OptionId>> {
        let Some(group) = &self.problem.group else { return vec![solution.to_vec()] };
        let group = self.mirrored.as_ref().filter(|it| it.has(solution)).map_or(group, |it| &it.group);
        let images = group.images_of(&self.lift.reduced(&self.twins.first_like(solution)));
        let all: BTreeSet<_> =
            images.iter().flat_map(|image| self.twins.all_like(&self.lift.solution(image))).collect();
        all.into_iter().collect()
    }
}

impl Subproblem {
    /// The problem without some options. Its items stay, and so do the options that no solution can hold.
    fn without(&self, mut spare: Vec<OptionId>, control: &mut Control) -> Result<(Self, Lift), Halt> {
        if spare.is_empty() {
            return Ok((self.clone(), Lift::default()));
        }
        spare.sort_unstable();
        let mut part = Part::default();
        for &kind in self.matrix.kinds() {
            part.items.push(part.matrix.add_item(kind)?);
        }
        for (option, entries) in
            self.matrix.options().filter(|(option, _)| spare.binary_search(option).is_err())
        {
            control.handle(entries.len())?;
            part.matrix.add_option(entries.iter().copied())?;
            part.options.push(option);
        }
        Ok(self.part(part))
    }
}
