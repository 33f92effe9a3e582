//! Generating polynomials. That of the whole is the product of the parts'.

use std::sync::Arc;

use super::Summary;
use crate::engines::buckets::{Polynomials, Semiring};
use crate::model::{Cost, Costs, Count, Matrix, OptionId, Polynomial};
use crate::race::Race;
use crate::reduce::{Lift, Subproblem};
use crate::run::{Control, Halt, Setup, Stopped};
use crate::symmetry::{Cover, Permutation};

/// Asks for the numbers of solutions by the sums of their options' exponents, which must fit 128 bits.
pub struct ByExponent(pub Arc<[i128]>);

impl ByExponent {
    /// Asks for the numbers of solutions by cost.
    pub fn of_costs(matrix: &Matrix, costs: &Costs) -> Self {
        Self(matrix.options().map(|(option, _)| costs.units(option).into()).collect())
    }

    /// The answer to [`Self::of_costs`], as each cost with its number of solutions.
    pub fn by_cost(polynomial: Polynomial, costs: &Costs) -> Vec<(Cost, Count)> {
        polynomial.terms.into_iter().map(|(units, count)| (costs.cost(units), count.into())).collect()
    }
}

impl Summary for ByExponent {
    type Answer = Polynomial;

    fn of_part(&mut self, part: &Matrix, lift: &Lift) -> Self {
        Self(part.options().map(|(option, _)| self.0[lift.option(option).index()]).collect())
    }

    fn is_kept_by(&self, symmetry: &Permutation) -> bool {
        symmetry.keeps(&self.0)
    }

    fn race(&self, part: &Subproblem, cover: Option<&Arc<Cover>>, setup: &Setup) -> Race<Polynomial> {
        Race::by_exponent(part, cover, setup, &self.0)
    }

    fn has_solutions(polynomial: &Polynomial, _: &Matrix) -> Result<bool, Halt> {
        Ok(!polynomial.terms.is_empty())
    }

    fn combine(
        &self,
        forced: &[OptionId],
        parts: &[(Lift, Polynomial)],
        setup: &Setup,
        control: &mut Control,
    ) -> Result<Polynomial, Stopped> {
        let shift = Polynomial::power(forced.iter().map(|option| self.0[option.index()]).sum());
        let room = setup.memory_or_least();
        Polynomials::product(shift, parts.iter().map(|(_, polynomial)| polynomial), room, control)
    }
}
