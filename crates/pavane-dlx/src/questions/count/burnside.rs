//! The formulas for the classes of solutions under a group.
//!
//! By Burnside's lemma, the number of classes is the mean number of solutions that an element of the group fixes. Where the
//! group is too large to list, the classes are listed instead.

use std::sync::Arc;

use super::Formula;
use super::planner::Planner;
use crate::questions::Listing;
use crate::race::Order;
use crate::reduce::{Lift, Subproblem, Symmetric};
use crate::run::{Halt, OneThread};
use crate::symmetry::{Group, Mirrored, conjugacy_classes};

/// The numbers of classes.
pub(super) struct Classes {
    /// Under the rotations of a group.
    pub up_to_rotation: Formula,
    /// Under the whole group.
    pub distinct: Formula,
}

/// The part of Burnside's sum that one conjugacy class makes.
struct Summand {
    is_reflection: bool,
    elements: u64,
    /// The number of solutions that each element fixes.
    fixed: Formula,
}

fn mean<'a>(summands: impl Iterator<Item = &'a Summand> + Clone) -> Formula {
    let order = summands.clone().map(|it| it.elements).sum();
    let products =
        summands.map(|it| Formula::Product(vec![Formula::constant(it.elements), it.fixed.clone()]));
    Formula::Quotient(Formula::Sum(products.collect()).into(), order)
}

impl Planner<'_, '_> {
    /// The classes of the problem that `symmetric` stands for, which has `total` solutions.
    pub(super) fn all_classes(
        &mut self,
        symmetric: &Symmetric,
        group: &Arc<Group>,
        total: &Formula,
    ) -> Result<Classes, Halt> {
        let problem = &symmetric.problem;
        let members = match symmetric.has_all_solutions() || total.is_zero() {
            true => total.clone(),
            false => self.count(problem, &Lift::default())?,
        };
        let classes = self.classes(problem, group, &members)?;
        let Some(Mirrored { matrix, group }) = symmetric.mirrored.as_ref().filter(|_| !total.is_zero())
        else {
            return Ok(classes);
        };
        // Reflections join classes only among the solutions that they keep.
        let narrow = Subproblem { matrix: matrix.clone(), group: Some(group.clone()), ..problem.clone() };
        let kept = self.count(&narrow, &Lift::default())?;
        let Classes { up_to_rotation: unjoined, distinct: joined } = self.classes(&narrow, group, &kept)?;
        let distinct =
            Formula::Difference(Formula::Sum(vec![classes.distinct, joined]).into(), unjoined.into());
        Ok(Classes { distinct, ..classes })
    }

    fn classes(
        &mut self,
        problem: &Subproblem,
        group: &Arc<Group>,
        total: &Formula,
    ) -> Result<Classes, Halt> {
        let Some(elements) = group.elements() else { return self.listed_classes(problem, group, total) };
        let mut summands = Vec::new();
        for (symmetry, size) in conjugacy_classes(&elements) {
            let fixed = if total.is_zero() || symmetry.moves_nothing() {
                total.clone()
            } else {
                let (folded, _) = problem.fixed_by(&[symmetry], self.control)?;
                self.count(&folded, &Lift::default())?
            };
            summands.push(Summand { is_reflection: symmetry.is_reflection, elements: size, fixed });
        }
        let rotations = summands.iter().filter(|it| !it.is_reflection);
        Ok(Classes { up_to_rotation: mean(rotations), distinct: mean(summands.iter()) })
    }

    /// The classes under a group that is too large to list.
    fn listed_classes(
        &mut self,
        problem: &Subproblem,
        group: &Arc<Group>,
        total: &Formula,
    ) -> Result<Classes, Halt> {
        let distinct = if total.is_zero() {
            total.clone()
        } else {
            let problem = Subproblem { group: Some(group.clone()), ..problem.clone() };
            let symmetric = Symmetric::given(problem, Lift::default(), None);
            let mut listing = Listing::of_classes(&symmetric, Order::Fixed, &self.setup, self.control)?;
            Formula::constant(listing.count_up_to(u64::MAX, &mut OneThread(self.setup), self.control)?)
        };
        let up_to_rotation = match group.rotations(self.control)? {
            Some(rotations) => self.classes(problem, &rotations.into(), total)?.up_to_rotation,
            None => distinct.clone(),
        };
        Ok(Classes { up_to_rotation, distinct })
    }
}
