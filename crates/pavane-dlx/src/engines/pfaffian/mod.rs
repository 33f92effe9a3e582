//! Counting the perfect matchings of a planar graph in polynomial time, by Kasteleyn's method.
//!
//! Where every option has two items, the items are vertices, the options are edges, and a solution is a perfect matching. The edges
//! of a planar graph can be directed so that every matching adds the same sign to the Pfaffian of its skew-symmetric matrix.
//!
//! `graph` reads the graph from the matrix, `planarity` draws it in the plane, and `orientation` directs its edges. `band` works out
//! the Pfaffian modulo one number, and here enough of those remainders are joined. `inverse` goes on to each edge's share.

mod band;
mod graph;
mod inverse;
mod modulus;
mod orientation;
mod planarity;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::model::Matrix;
use crate::run::{Control, Executor, Halt, Stopped};
use crate::util::Congruence;
use band::{Band, Failure};
use graph::Graph;
use modulus::Modulus;

/// A count of matchings in progress.
pub(crate) struct Pfaffian {
    band: Band,
    /// The count is known once its modulus has more bits than this.
    bits: u64,
    known: Congruence,
    /// Only if the shares are wanted.
    by_edge: Option<EdgeShares>,
    last_modulus: Modulus,
    memory: usize,
    pub work: f64,
}

/// The shares of the edges. A Pfaffian of 0 under some modulus tells nothing of these, so they may be known under fewer moduli than the count.
struct EdgeShares {
    total: Congruence,
    shares: Vec<BigUint>,
    edges_of_options: Vec<Option<u32>>,
}

/// What one modulus tells.
struct Residues {
    pfaffian: u64,
    /// Each edge's part in the Pfaffian, if that is wanted and can be had.
    by_edge: Option<Vec<u64>>,
}

/// The shares take so many times the work of a count.
const SHARES_WORK: f64 = 6.0;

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
        wants_shares: bool,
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
            by_edge: wants_shares.then(|| EdgeShares {
                total: Congruence::default(),
                shares: vec![BigUint::ZERO; graph.weights.len()],
                edges_of_options: graph.edges_of_options,
            }),
            last_modulus: Modulus::FIRST,
            memory,
            work: 0.0,
        }))
    }

    /// The work of one modulus.
    pub(crate) fn step_work(&self) -> f64 {
        self.band.work * if self.by_edge.is_some() { SHARES_WORK } else { 1.0 }
    }

    pub(crate) fn moduli_left(&self) -> u64 {
        let known =
            self.by_edge.as_ref().filter(|_| !self.known.value.is_zero()).map_or(&self.known, |it| &it.total);
        (self.bits + 1).saturating_sub(known.modulus.bits()).div_ceil(Modulus::BITS)
    }

    /// `None` if this modulus tells nothing.
    fn residues(
        &self,
        modulus: Modulus,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Residues>, Failure> {
        let mut pivots = self.by_edge.as_ref().map(|_| Vec::new());
        let Some(pfaffian) = self.band.pfaffian(modulus, memory, pivots.as_mut(), control)? else {
            return Ok(None);
        };
        let by_edge =
            |pivots: Vec<_>| self.band.matchings_by_edge(&pivots, pfaffian, modulus, memory, control);
        let by_edge = pivots.filter(|_| pfaffian != 0).map(by_edge).transpose()?;
        Ok(Some(Residues { pfaffian, by_edge }))
    }

    /// Each option's share, once the count is known. There are none unless they were wanted.
    pub(crate) fn shares(&self) -> Vec<BigUint> {
        let Some(EdgeShares { total, shares, edges_of_options }) = &self.by_edge else { return Vec::new() };
        let share =
            |edge: &Option<u32>| edge.map_or(BigUint::ZERO, |edge| total.magnitude(&shares[edge as usize]));
        edges_of_options.iter().map(share).collect()
    }

    /// Works for about so long on each thread, and for at least one modulus.
    pub(crate) fn run(
        &mut self,
        time: f64,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Progress, Halt> {
        let answer_bytes = self.by_edge.as_ref().map_or(0, |it| it.shares.len() as u64 * self.bits / 8);
        if answer_bytes > self.memory as u64 {
            return Ok(Progress::TooLarge);
        }
        let threads = executor.width();
        let wanted = ((time / self.step_work()).ceil() as u64).saturating_mul(threads as u64);
        let mut steps = Vec::new();
        for _ in 0..wanted.min(self.moduli_left()) {
            self.last_modulus = self.last_modulus.next_prime();
            steps.push((self.last_modulus, None));
        }
        let outcome = executor.each(&mut steps, control, |(modulus, residues), control| {
            *residues = self.residues(*modulus, self.memory / threads, control)?;
            Ok(())
        })?;
        for (modulus, residues) in steps {
            let Some(Residues { pfaffian, by_edge }) = residues else { continue };
            self.known.join(pfaffian, modulus.value());
            self.work += self.step_work();
            if let Some((known, by_edge)) = self.by_edge.as_mut().zip(by_edge) {
                known.total.join_with(pfaffian, modulus.value(), known.shares.iter_mut().zip(by_edge));
            }
        }
        match outcome {
            Err(Failure::Stopped(stopped)) => Err(stopped.into()),
            Err(Failure::TooLarge) => Ok(Progress::TooLarge),
            Ok(()) if self.moduli_left() > 0 => Ok(Progress::Paused),
            Ok(()) => Ok(Progress::Counted(self.known.magnitude(&self.known.value))),
        }
    }
}
