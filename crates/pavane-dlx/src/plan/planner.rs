//! From a problem to formulas over terms, by reductions alone.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Counting, Formula, Formulas, Slot};
use crate::control::Control;
use crate::race::Race;
use crate::reduce::Subproblem;
use crate::reduce::symmetry::Group;
use crate::task::{Alone, Setup};
use crate::{Engine, Halt};

/// Which counts are wanted.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// Only the total.
    Total,
    /// The classes too, if the problem has symmetries. Where reflections keep only some solutions, this is the
    /// problem that has just those.
    Classes(Option<&'a Subproblem>),
}

struct Planner<'a, 'c> {
    setup: Setup,
    control: &'a mut Control<'c>,
    slots: Vec<Slot>,
    /// Whether the terms now being made are factors of the total.
    in_total: bool,
    engine: Engine,
}

impl Counting {
    /// Plans a count. Each part has one short turn, and enters the formulas as a constant if that is enough.
    pub fn new(
        problem: &Subproblem,
        wanted: Wanted,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let mut planner =
            Planner { setup: *setup, control, slots: Vec::new(), in_total: true, engine: Engine::Links };
        let total = planner.count(problem)?;

        planner.in_total = false;
        if setup.engine == Engine::Sweep {
            // A symmetry joins cells that lie far apart, so these small problems may not suit a sweep.
            planner.setup.engine = Engine::Auto;
        }
        let mut classes = None;
        if let (Wanted::Classes(mirrored), Some(group)) = (wanted, &problem.group) {
            let [up_to_rotation, mut distinct] = planner.classes(problem, group, &total)?;
            if let Some(narrow @ Subproblem { group: Some(group), .. }) =
                mirrored.filter(|_| !total.is_zero())
            {
                // Reflections join classes only among the solutions that they keep.
                let kept = planner.count(narrow)?;
                let [before, after] = planner.classes(narrow, group, &kept)?;
                distinct = Formula::Difference(Formula::Sum(vec![distinct, after]).into(), before.into());
            }
            classes = Some([up_to_rotation, distinct]);
        }
        let (formulas, choices) = (Formulas { total, classes }, Vec::new());
        Ok(Self { formulas, slots: planner.slots, engine: planner.engine, choices })
    }
}

impl Planner<'_, '_> {
    /// The classes under the rotations and under the whole group. By Burnside's lemma, each is the mean
    /// number of solutions that an element fixes.
    fn classes(
        &mut self,
        problem: &Subproblem,
        group: &Group,
        total: &Formula,
    ) -> Result<[Formula; 2], Halt> {
        let mut fixed = Vec::new();
        for (symmetry, size) in group.classes() {
            let count = if total.is_zero() || symmetry.moves_nothing() {
                total.clone()
            } else {
                let fixed = problem.fixed_by(symmetry, self.control)?;
                self.count(&fixed)?
            };
            fixed.push((
                symmetry.is_reflection,
                size,
                Formula::Product(vec![Formula::constant(size), count]),
            ));
        }
        Ok([false, true].map(|reflections| {
            let counted = fixed.iter().filter(|(is_reflection, ..)| reflections || !is_reflection);
            let order = counted.clone().map(|(_, size, _)| size).sum();
            Formula::Quotient(Formula::Sum(counted.map(|(.., count)| count.clone()).collect()).into(), order)
        }))
    }

    fn count(&mut self, problem: &Subproblem) -> Result<Formula, Halt> {
        if problem.matrix.unreachable_items().next().is_some() {
            return Ok(Formula::constant(0_u8));
        }
        let parts = problem.components(self.control)?;
        let (mut product, mut unfinished, is_split) = (BigUint::one(), Vec::new(), parts.len() > 1);
        for (part, _) in parts {
            match self.try_out(&part)? {
                Ok(count) if count.is_zero() => return Ok(Formula::Constant(count)),
                Ok(count) => product *= count,
                Err(slot) => unfinished.push(slot),
            }
        }
        if is_split && unfinished.len() == 1 && product.is_one() && problem.group.is_some() {
            // Nothing is gained by splitting, and the symmetries would be lost.
            match self.try_out(problem)? {
                Ok(count) => return Ok(Formula::Constant(count)),
                Err(slot) => unfinished = vec![slot],
            }
        }
        if unfinished.is_empty() {
            return Ok(Formula::Constant(product));
        }
        let terms = (self.slots.len()..).take(unfinished.len()).map(Formula::Term);
        self.slots.append(&mut unfinished);
        Ok(Formula::Product([Formula::Constant(product)].into_iter().chain(terms).collect()))
    }

    /// The count, if its race ends in the first turn. Otherwise the race.
    fn try_out(&mut self, problem: &Subproblem) -> Result<Result<BigUint, Slot>, Halt> {
        let mut race = Race::counting(problem, &self.setup);
        let Some(count) = race.turn(&mut Alone(self.setup), self.control)? else {
            return Ok(Err(Slot::racing(problem.matrix.clone(), self.in_total, race, self.setup.engine)));
        };
        if self.in_total {
            self.engine = self.engine.max(race.latest().engine());
        }
        Ok(Ok(count))
    }
}
