//! Generating polynomials. An edge raises the exponents of all paths that start with it.

use std::marker::PhantomData;

use super::{Algebra, Tables};
use crate::engines::sweep::error::Result;
use crate::engines::sweep::graph::Edge;
use crate::model::Polynomial;
use crate::run::{Control, Executor};
use crate::util::{Natural, with_natural};

/// The paths to the end by their exponents, given the exponent of each label.
struct Generating<'a, N>(&'a [i128], PhantomData<N>);

impl<N: Natural> Algebra for Generating<'_, N> {
    type Value = Polynomial<N>;

    const IS_FOR_ROOT: bool = true;

    fn at_end(&self) -> Self::Value {
        Polynomial::power(0)
    }

    fn combine(&self, edges: &[Edge], values: &[Self::Value]) -> Self::Value {
        let mut sum = Polynomial::default();
        edges.iter().for_each(|edge| sum.add_shifted(&values[edge.to as usize], self.0[edge.label as usize]));
        sum
    }

    fn heap_bytes(value: &Self::Value) -> usize {
        value.heap_bytes()
    }
}

impl Tables {
    /// The solutions by the sums of their options' exponents.
    pub(crate) fn polynomial(
        &self,
        exponents: &[i128],
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Polynomial> {
        let by_label = self.sums_by_label(|option| exponents[option.index()])?;
        with_natural!(self.graph.path_bits(control)?, N => {
            let mut values = self.backwards(&Generating::<N>(&by_label, PhantomData), executor, control)?;
            Ok(values.swap_remove(self.graph.root.to as usize).into_big())
        })
    }
}
