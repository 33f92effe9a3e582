//! Preprocessing: the same solutions, from a smaller matrix.

use super::redundant::without_redundant_items;
use super::settled::settle;
use super::{Lift, Subproblem};
use crate::model::{Argument, Matrix, OptionId, Refutation};
use crate::run::{Control, Engine, Halt, Setup, TUNING};

/// What preprocessing came to.
pub enum Simplified {
    /// Too little to be worth a new start.
    Same,
    /// A problem with as many solutions, and the same symmetries.
    Smaller(Subproblem, Lift),
    /// There is no solution.
    Refuted(Refutation),
}

/// Whether it pays to copy a matrix without so many of its entries.
pub(super) fn is_worth_rebuilding(entries: usize, matrix: &Matrix) -> bool {
    entries as f64 > TUNING.worthwhile_reduction * matrix.entry_count() as f64
}

impl Subproblem {
    /// The problem, and every one that the plan of its total may make of it.
    pub fn with_reductions(self, setup: &Setup, control: &mut Control) -> Result<Vec<Self>, Halt> {
        let mut all: Vec<_> = self.components(control)?.into_iter().map(|(part, _)| part).collect();
        if all.len() > 1 {
            all.push(self);
        }
        for at in 0..all.len() {
            if let Simplified::Smaller(smaller, _) = all[at].simplified(setup, control)? {
                all.extend(smaller.with_reductions(setup, control)?);
            }
        }
        Ok(all)
    }

    /// About what simplifying costs, if it finds little.
    pub(crate) fn simplifying_work(&self) -> f64 {
        TUNING.simplifying_work * self.matrix.entry_count() as f64
    }

    /// Drops redundant items, and options that are forced or useless. A demanded engine has the problem as it was given,
    /// so that it can serve as a second check.
    pub fn simplified(&self, setup: &Setup, control: &mut Control) -> Result<Simplified, Halt> {
        if self.is_simplified || setup.engine != Engine::Auto {
            return Ok(Simplified::Same);
        }
        let mut steps = Steps { problem: self.clone(), lift: None };
        // Redundant items go first, since options are compared item by item.
        let mut columns = self.matrix.columns(control)?;
        if let Some(part) = without_redundant_items(&self.matrix, &columns, control)? {
            steps.push(self.part(part), control)?;
            columns = steps.problem.matrix.columns(control)?;
        }

        let Subproblem { matrix, group, .. } = steps.problem.clone();
        let settled = match settle(&matrix, &columns, group.as_deref(), control)? {
            Ok(settled) => settled,
            Err(item) => {
                let refutation = Refutation::new(Argument::Uncovered(item), Vec::new());
                return Ok(Simplified::Refuted(steps.lift.unwrap_or_default().refutation(refutation)));
            }
        };
        let entries = settled.taken.iter().chain(&settled.barred).map(|&option| matrix.option(option).len());
        if is_worth_rebuilding(entries.sum(), &matrix) {
            let (rest, mut lift) = steps.problem.at(&settled, control)?;
            lift.is_argued = true;
            steps.push((rest, lift), control)?;
            let matrix = &steps.problem.matrix;
            if let Some(part) = without_redundant_items(matrix, &matrix.columns(control)?, control)? {
                steps.push(steps.problem.part(part), control)?;
            }
        }
        let problem = Self { is_simplified: true, ..steps.problem };
        Ok(steps.lift.map_or(Simplified::Same, |lift| Simplified::Smaller(problem, lift)))
    }
}

/// The problem after some reductions, and the way back unless there were none.
struct Steps {
    problem: Subproblem,
    lift: Option<Lift>,
}

impl Steps {
    /// Adds a reduction that keeps every solution, and so the symmetries.
    fn push(&mut self, (mut smaller, inner): (Subproblem, Lift), control: &mut Control) -> Result<(), Halt> {
        if let Some(group) = &self.problem.group {
            let kept: Vec<_> =
                (0..smaller.matrix.option_count()).map(|it| inner.option(OptionId::new(it))).collect();
            smaller.group = group.on(&kept, control)?.map(Into::into);
        }
        self.problem = smaller;
        self.lift = Some(self.lift.take().unwrap_or_default().then(inner));
        Ok(())
    }
}
