//! From a problem to formulas over terms, by reductions alone.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Counting, Formula, Formulas, Slot};
use crate::model::Refutation;
use crate::race::Race;
use crate::reduce::{Copies, Lift, Simplified, Subproblem, Symmetric};
use crate::run::{Control, Engine, Halt, OneThread, Setup, TUNING};

pub(super) struct Planner<'a, 'c> {
    pub setup: Setup,
    pub control: &'a mut Control<'c>,
    slots: Vec<Slot>,
    /// Whether the terms now being made are factors of the total.
    in_total: bool,
    engine: Engine,
    refutation: Option<Refutation>,
}

/// A part that its first turns did not count.
struct Unfinished {
    part: Subproblem,
    lift: Lift,
    race: Race<BigUint>,
}

impl Counting {
    /// Plans the count of a problem, and of its classes if a problem for those is given. `lift` leads back to the problem that was
    /// asked about. Each part has a short turn or two, and enters the formulas as a constant if that is enough.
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
        let mut formulas = Formulas { total, up_to_rotation: None, distinct: None };
        if let Some(symmetric) = classes
            && let Some(group) = &symmetric.problem.group
        {
            let counts = planner.all_classes(symmetric, group, &formulas.total)?;
            // Nothing in a matrix tells a rotation from a reflection.
            formulas.up_to_rotation = group.found.is_none().then_some(counts.up_to_rotation);
            formulas.distinct = Some(counts.distinct);
            if group.found.is_some() {
                let order = symmetric.order(planner.control)?;
                choices.push(format!("the group of symmetries has order {order}"));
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
    /// The formula for the count of a problem. What cannot be counted at once becomes slots.
    pub(super) fn count(&mut self, problem: &Subproblem, lift: &Lift) -> Result<Formula, Halt> {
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
                None => unfinished.push(Unfinished { part, lift, race }),
            }
        }
        if is_split && unfinished.len() == 1 && finished.is_one() && problem.group.is_some() {
            // Nothing is gained by splitting, and the symmetries would be lost.
            let race = Race::counting(problem, &self.setup);
            unfinished = vec![Unfinished { part: problem.clone(), lift, race }];
        }
        *product *= finished;
        for part in unfinished {
            if !self.factor_unfinished(part, product, slots)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Reduces a part and factors what is left, if its search looks long enough to pay for that. Otherwise the part becomes a slot.
    fn factor_unfinished(
        &mut self,
        Unfinished { part, lift, race }: Unfinished,
        product: &mut BigUint,
        slots: &mut Vec<Slot>,
    ) -> Result<bool, Halt> {
        let search_time = race.candidates().next().map_or(0.0, |search| search.forecast().left);
        if search_time * self.setup.cores as f64 > TUNING.simplifying_odds * part.simplifying_work() {
            if let Some(copies) = Copies::of(&part, &self.setup, self.control)? {
                return self.factor_copies(&copies, product, slots);
            }
            match part.simplified(&self.setup, self.control)? {
                Simplified::Smaller(smaller, inner) => {
                    return self.factor(&smaller, &lift.then(inner.without_taken()), product, slots);
                }
                Simplified::Refuted(refutation) => return Ok(self.refute(Some(refutation), &lift)),
                Simplified::Same => {}
            }
        }
        let mut slot = Slot::racing(part.matrix, self.in_total, race, self.setup.engine);
        slot.lift = Some(lift);
        slots.push(slot);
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

    /// Keeps the proof if it is of the total. It returns `false`, as `factor` does for a count of 0.
    fn refute(&mut self, refutation: Option<Refutation>, lift: &Lift) -> bool {
        if self.in_total {
            self.refutation = refutation.map(|refutation| lift.refutation(refutation));
        }
        false
    }
}
