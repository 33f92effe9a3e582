//! Drawing the consequences of what is assigned, and undoing them.

use super::Learner;
use super::rules::Rules;
use super::trail::{ConflictClause, Reason, Trail};
use crate::engines::logic::Literal;
use crate::run::TUNING;

impl Learner {
    pub(super) fn propagate(&mut self) -> Result<(), ConflictClause> {
        let Self { rules, trail, steps, .. } = self;
        while let Some(&literal) = trail.literals.get(trail.propagated) {
            trail.propagated += 1;
            *steps += TUNING.literal_steps;
            // The sums come first, since undoing takes it that they have all counted the literal.
            if !rules.sums.is_empty() {
                rules.add_to_sums(literal, trail, steps)?;
            }
            rules.imply(literal, trail, steps)?;
            if literal.is_positive() {
                rules.exclude_rivals(literal, trail, steps)?;
            }
            rules.clauses.propagate(!literal, trail, steps)?;
        }
        Ok(())
    }

    /// Undoes the levels above this one, if there are any.
    pub(super) fn go_back_to(&mut self, level: u32) {
        let Some(&start) = self.trail.level_starts.get(level as usize) else { return };
        let Self { rules, trail, order, .. } = self;
        if !rules.sums.is_empty() {
            for literal in &trail.literals[start as usize..trail.propagated] {
                for &(sum, weight) in &rules.sums_of[literal.index()] {
                    rules.sums[sum as usize].most += i64::from(weight);
                }
            }
        }
        trail.literals[start as usize..].iter().for_each(|&literal| order.release(literal));
        trail.cut_to(level);
    }
}

impl Rules {
    #[inline]
    fn imply(&self, cause: Literal, trail: &mut Trail, steps: &mut u64) -> Result<(), ConflictClause> {
        let reason = Reason::Other(!cause);
        let implications = &self.implications[cause.index()];
        *steps += implications.len() as u64;
        let refused = implications.iter().find(|&&implied| !trail.require(implied, reason));
        refused.map_or(Ok(()), |&implied| Err(ConflictClause { implied, reason }))
    }

    #[inline]
    fn exclude_rivals(
        &self,
        chosen: Literal,
        trail: &mut Trail,
        steps: &mut u64,
    ) -> Result<(), ConflictClause> {
        let reason = Reason::Other(!chosen);
        for &group in &self.groups_of[chosen.variable()] {
            let members = &self.groups[group as usize];
            *steps += members.len() as u64;
            for rival in members.iter().map(|&member| Literal::of(member as usize)) {
                if !trail.require(!rival, reason) && rival != chosen {
                    return Err(ConflictClause { implied: !rival, reason });
                }
            }
        }
        Ok(())
    }

    fn add_to_sums(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        steps: &mut u64,
    ) -> Result<(), ConflictClause> {
        let sums = &self.sums_of[literal.index()];
        sums.iter().for_each(|&(sum, weight)| self.sums[sum as usize].most -= i64::from(weight));
        for &(number, _) in sums {
            let sum = &self.sums[number as usize];
            let reason = Reason::Sum(number);
            if sum.most < 0 {
                return Err(ConflictClause { implied: !literal, reason });
            }
            for &(_, term) in sum.terms.iter().take_while(|&&(weight, _)| i64::from(weight) > sum.most) {
                *steps += 1;
                // A true term that is not yet counted will be the conflict when its turn comes.
                trail.require(!term, reason);
            }
        }
        Ok(())
    }

    /// Shows `visit` the false literals that a reason for `implied` stands for, until it says no. Says whether it
    /// never did.
    #[inline]
    pub(super) fn all_causes(
        &self,
        implied: Literal,
        reason: Reason,
        trail: &Trail,
        mut visit: impl FnMut(Literal) -> bool,
    ) -> bool {
        match reason {
            Reason::Decision => unreachable!("a decision has no causes"),
            Reason::Other(other) => visit(other),
            Reason::Clause(clause) => self.clauses.literals(clause).skip(1).all(visit),
            Reason::Sum(sum) => {
                let place = trail.of(implied).place;
                let terms = self.sums[sum as usize].terms.iter().map(|&(_, term)| term);
                terms
                    .filter(|&term| trail.is_true(term) && trail.of(term).place < place)
                    .all(|term| visit(!term))
            }
        }
    }
}
