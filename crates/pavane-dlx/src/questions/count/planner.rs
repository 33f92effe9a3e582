//! From a problem to formulas over terms, by reductions alone.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Counting, Formula, Formulas, Slot};
use crate::model::Refutation;
use crate::questions::Listing;
use crate::race::{Order, Race};
use crate::reduce::{Copies, Lift, Simplified, Subproblem, Symmetric};
use crate::run::{Control, Engine, Halt, OneThread, Setup, TUNING};
use crate::symmetry::{Group, Mirrored, conjugacy_classes};

struct Planner<'a, 'c> {
    setup: Setup,
    control: &'a mut Control<'c>,
    slots: Vec<Slot>,
    /// Whether the terms now being made are factors of the total.
    in_total: bool,
    engine: Engine,
    refutation: Option<Refutation>,
}

impl Counting {
    /// Plans the count of a problem that lifts in this way, and of its classes if a problem for those is given. Each part has a short
    /// turn or two, and enters the formulas as a constant if that is enough.
    pub fn new(
        problem: &Subproblem,
        lift: &Lift,
        classes: Option<&Symmetric>,
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Self, Halt> {
        let mut planner = Planner {
            setup: *setup,
            control,
            slots: Vec::new(),
            in_total: true,
            engine: Engine::Links,
            refutation: None,
        };
        // The symmetries of the classes shorten the total too.
        let whole = classes.filter(|it| it.has_all_solutions()).map_or(problem, |it| &it.problem);
        let total = planner.count(whole, lift)?;

        planner.in_total = false;
        if setup.engine == Engine::Sweep {
            // A symmetry joins cells that lie far apart, so these small problems may not suit a sweep.
            planner.setup.engine = Engine::Auto;
        }
        let mut choices = Vec::new();
        let mut formulas = Formulas { total: total.clone(), up_to_rotation: None, distinct: None };
        if let Some(symmetric @ Symmetric { problem: problem @ Subproblem { group: Some(group), .. }, .. }) =
            classes
        {
            let members = match symmetric.has_all_solutions() || total.is_zero() {
                true => total.clone(),
                false => planner.count(problem, &Lift::default())?,
            };
            let [up_to_rotation, mut distinct] = planner.classes(problem, group, &members)?;
            if let Some(Mirrored { matrix, group }) = symmetric.mirrored.as_ref().filter(|_| !total.is_zero())
            {
                let narrow =
                    &Subproblem { matrix: matrix.clone(), group: Some(group.clone()), ..problem.clone() };
                // Reflections join classes only among the solutions that they keep.
                let kept = planner.count(narrow, &Lift::default())?;
                let [before, after] = planner.classes(narrow, group, &kept)?;
                distinct = Formula::Difference(Formula::Sum(vec![distinct, after]).into(), before.into());
            }
            // Nothing in a matrix tells a rotation from a reflection.
            formulas.up_to_rotation = group.found.is_none().then_some(up_to_rotation);
            formulas.distinct = Some(distinct);
            if group.found.is_some() {
                choices
                    .push(format!("the group of symmetries has order {}", symmetric.order(planner.control)?));
            }
        }
        Ok(Self {
            formulas,
            slots: planner.slots,
            engine: planner.engine,
            choices,
            refutation: planner.refutation,
        })
    }
}

impl Planner<'_, '_> {
    /// The classes under the rotations and under the whole group. By Burnside's lemma, each is the mean
    /// number of solutions that an element fixes. Those of a group that is too large to list are listed themselves.
    fn classes(
        &mut self,
        problem: &Subproblem,
        group: &Arc<Group>,
        total: &Formula,
    ) -> Result<[Formula; 2], Halt> {
        let Some(elements) = group.elements() else {
            let all = match total.is_zero() {
                true => total.clone(),
                false => {
                    let problem = Subproblem { group: Some(group.clone()), ..problem.clone() };
                    let symmetric = Symmetric::given(problem, Lift::default(), None);
                    let mut classes =
                        Listing::of_classes(&symmetric, Order::Fixed, &self.setup, self.control)?;
                    Formula::constant(classes.count_up_to(
                        u64::MAX,
                        &mut OneThread(self.setup),
                        self.control,
                    )?)
                }
            };
            return Ok(match group.rotations(self.control)? {
                Some(rotations) => [self.classes(problem, &rotations.into(), total)?[0].clone(), all],
                None => [all.clone(), all],
            });
        };
        let mut fixed = Vec::new();
        for (symmetry, size) in conjugacy_classes(&elements) {
            let count = if total.is_zero() || symmetry.moves_nothing() {
                total.clone()
            } else {
                let (fixed, _) = problem.fixed_by(&[symmetry], self.control)?;
                self.count(&fixed, &Lift::default())?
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

    fn count(&mut self, problem: &Subproblem, lift: &Lift) -> Result<Formula, Halt> {
        let mut product = BigUint::one();
        let mut unfinished = Vec::new();
        if problem.matrix.unreachable_items().next().is_some()
            || !self.factor(problem, lift, &mut product, &mut unfinished)?
        {
            return Ok(Formula::constant(0_u8));
        }
        if unfinished.is_empty() {
            return Ok(Formula::Constant(product));
        }
        let terms = (self.slots.len()..).take(unfinished.len()).map(Formula::Term);
        self.slots.append(&mut unfinished);
        Ok(Formula::Product([Formula::Constant(product)].into_iter().chain(terms).collect()))
    }

    /// Adds a problem's count to a product, as a number or as slots. Says whether it may be more than 0.
    fn factor(
        &mut self,
        problem: &Subproblem,
        lift: &Lift,
        product: &mut BigUint,
        slots: &mut Vec<Slot>,
    ) -> Result<bool, Halt> {
        let parts = problem.components(self.control)?;
        let mut finished = BigUint::one();
        let mut unfinished = Vec::new();
        let is_split = parts.len() > 1;
        // Only the ids matter to a count, and there may be as many parts as forced options.
        let lift = lift.without_taken();
        for (part, inner) in parts {
            let mut race = Race::counting(&part, &self.setup);
            let lift = lift.then(inner);
            let mut count = race.turn(&mut OneThread(self.setup), self.control)?;
            // A search that has just started again has no forecast yet.
            if count.is_none() && race.leader().forecast().left == 0.0 {
                count = race.turn(&mut OneThread(self.setup), self.control)?;
            }
            match count {
                Some(count) if count.is_zero() => {
                    let refutation = self.in_total.then(|| race.refutation(self.control)).flatten();
                    self.note_engine(&race);
                    return Ok(self.refute(refutation, &lift));
                }
                Some(count) => {
                    self.note_engine(&race);
                    finished *= count;
                }
                None => unfinished.push((part, lift, race)),
            }
        }
        if is_split && unfinished.len() == 1 && finished.is_one() && problem.group.is_some() {
            // Nothing is gained by splitting, and the symmetries would be lost.
            unfinished = vec![(problem.clone(), lift, Race::counting(problem, &self.setup))];
        }
        *product *= finished;
        for (part, lift, race) in unfinished {
            let search = race.candidates().next().map_or(0.0, |search| search.forecast().left);
            let is_long =
                search * self.setup.cores as f64 > TUNING.simplifying_odds * part.simplifying_work();
            if is_long && let Some(copies) = Copies::of(&part, &self.setup, self.control)? {
                if !self.factor_copies(&copies, product, slots)? {
                    return Ok(false);
                }
                continue;
            }
            match if is_long { part.simplified(&self.setup, self.control)? } else { Simplified::Same } {
                Simplified::Same => {
                    let mut slot = Slot::racing(part.matrix, self.in_total, race, self.setup.engine);
                    slot.lift = Some(lift);
                    slots.push(slot);
                }
                Simplified::Smaller(smaller, inner) => {
                    let lift = lift.then(inner.without_taken());
                    if !self.factor(&smaller, &lift, product, slots)? {
                        return Ok(false);
                    }
                }
                Simplified::Refuted(refutation) => return Ok(self.refute(Some(refutation), &lift)),
            }
        }
        Ok(true)
    }

    /// A proof about merged items would name only one of each set, so none is kept.
    fn factor_copies(
        &mut self,
        copies: &Copies,
        product: &mut BigUint,
        slots: &mut Vec<Slot>,
    ) -> Result<bool, Halt> {
        let earlier = slots.len();
        *product *= &copies.namings;
        let may_have_solutions = self.factor(&copies.problem, &Lift::default(), product, slots)?;
        slots[earlier..].iter_mut().for_each(|slot| slot.lift = None);
        self.refutation.take_if(|_| self.in_total);
        Ok(may_have_solutions)
    }

    fn note_engine(&mut self, race: &Race<BigUint>) {
        if self.in_total {
            self.engine = self.engine.max(race.latest().engine());
        }
    }

    /// Keeps the proof if it is of the total, and says no.
    fn refute(&mut self, refutation: Option<Refutation>, lift: &Lift) -> bool {
        if self.in_total {
            self.refutation = refutation.map(|refutation| lift.refutation(refutation));
        }
        false
    }
}
