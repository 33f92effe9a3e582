//! Counting the perfect matchings of a planar graph in polynomial time, by Kasteleyn's method.
//!
//! Where every option has two items, the items are vertices, the options are edges, and a solution is a perfect matching. The edges
//! of a planar graph can be directed so that every matching adds the same sign to the Pfaffian of its skew-symmetric matrix.
//!
//! `graph` reads the graph from the matrix, `planarity` draws it in the plane, and `orientation` directs its edges. `band` works out
//! the Pfaffian modulo one number, and here enough of those remainders are joined.

mod band;
mod graph;
mod modulus;
mod orientation;
mod planarity;

use num_bigint::BigUint;

use crate::model::Matrix;
use crate::run::{Control, Executor, Halt, Stopped};
use crate::util::Congruence;
use band::{Band, Failure};
use graph::Graph;
use modulus::Modulus;

/// A count of matchings in progress.
pub(crate) struct Pfaffian {
    band: Band,
    /// It is known once its modulus has more bits than this.
    bits: u64,
    known: Congruence,
    last_modulus: Modulus,
    memory: usize,
    pub work: f64,
}

/// Where a count stands after a turn.
pub(crate) enum Progress {
    Paused,
    Counted(BigUint),
    TooLarge,
}

impl Pfaffian {
    /// A quick test that most other problems fail.
    pub(crate) fn may_apply(matrix: &Matrix) -> bool {
        matrix.entry_count() <= 2 * matrix.option_count()
    }

    /// `None` unless the solutions are the matchings of a planar graph.
    pub(crate) fn new(
        matrix: &Matrix,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let Some(graph) = Graph::of(matrix, control)? else { return Ok(None) };
        let Some(rotation) = planarity::embed(&graph, control)? else { return Ok(None) };
        let Some(is_forward) = orientation::orient(&graph, &rotation) else { return Ok(None) };
        Ok(Some(Self {
            band: Band::new(&graph, &is_forward),
            // One bit more tells the sign.
            bits: graph.bits_of_matchings() + 1,
            known: Congruence::default(),
            last_modulus: Modulus::FIRST,
            memory,
            work: 0.0,
        }))
    }

    /// The work of one modulus.
    pub(crate) fn step_work(&self) -> f64 {
        self.band.work
    }

    pub(crate) fn moduli_left(&self) -> u64 {
        (self.bits + 1).saturating_sub(self.known.modulus.bits()).div_ceil(Modulus::BITS)
    }

    /// Works for about so long on each thread, and for at least one modulus.
    pub(crate) fn run(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Progress, Halt> {
        let threads = executor.width();
        let wanted = ((time / self.step_work()).ceil() as u64).saturating_mul(threads as u64);
        let mut steps = Vec::new();
        for _ in 0..wanted.min(self.moduli_left()) {
            self.last_modulus = self.last_modulus.next_prime();
            steps.push((self.last_modulus, None));
        }
        let outcome = executor.each(&mut steps, control, |(modulus, remainder), control| {
            *remainder = self.band.pfaffian(*modulus, self.memory / threads, control)?;
            Ok(())
        })?;
        for (modulus, remainder) in steps {
            if let Some(remainder) = remainder {
                self.known.join(remainder, modulus.value());
                self.work += self.step_work();
            }
        }
        match outcome {
            Err(Failure::Stopped(stopped)) => Err(stopped.into()),
            Err(Failure::TooLarge) => Ok(Progress::TooLarge),
            Ok(()) if self.moduli_left() > 0 => Ok(Progress::Paused),
            Ok(()) => {
                let Congruence { value, modulus } = &self.known;
                Ok(Progress::Counted((modulus - value).min(value.clone())))
            }
        }
    }
}
