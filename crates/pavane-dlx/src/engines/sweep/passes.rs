//! A built sweep, and its passes.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};

use super::circuit::{Circuit, Marks};
use super::cost::LEAF_PIECES;
use super::error::{Result, SweepError, require};
use super::program::Program;
use super::recipe::Block;
use super::values::{Leaf, Values};
use crate::model::{Recipe, Simd};
use crate::run::Control;

/// A sweep that is ready to count.
pub struct Sweep {
    pub(super) recipe: Recipe,
    pub(super) body: Body,
    pub(super) nodes: u64,
    pub(super) bytes: usize,
}

pub(super) enum Body {
    /// With no pieces, the walk has already counted.
    Counted(BigUint),
    Subsets(Subsets),
}

/// The subsets of the pieces form a tree, with the highest bit of a label decided first.
pub(super) struct Subsets {
    pub circuit: Circuit,
    /// Enough bits for the number of all paths.
    pub bits: u64,
    /// Whether it counts in another way, as a second check. Its modulus is then odd.
    pub is_check: bool,
    pub blocks: Vec<Block>,
    pub work: f64,
    pub scratch_bytes: usize,
}

/// One thread's working memory for a sweep that threads share. Keep it from one range of passes to the next.
#[derive(Default)]
pub struct Scratch {
    /// The pruned circuits on the way down the tree.
    circuits: Vec<Circuit>,
    marks: Marks,
    program: Program,
    values: Values,
    nodes: u64,
}

impl Scratch {
    /// The edges visited since the last call, by pruning and by the lanes.
    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes) + std::mem::take(&mut self.values.visits)
    }
}

impl Sweep {
    /// What the passes mean, and how many there are.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The states and edges that the build met.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The most bytes that the build held at once.
    pub fn peak_bytes(&self) -> usize {
        self.bytes
    }

    /// About the most bytes that one [`Scratch`] grows to.
    pub fn scratch_bytes(&self) -> usize {
        if let Body::Subsets(subsets) = &self.body { subsets.scratch_bytes } else { 0 }
    }

    /// An estimate of the work of all passes, in units of roughly a nanosecond.
    pub fn work(&self) -> f64 {
        if let Body::Subsets(subsets) = &self.body { subsets.work } else { 0.0 }
    }

    /// The count, if the build has found it.
    pub(crate) fn counted(&self) -> Option<&BigUint> {
        if let Body::Counted(count) = &self.body { Some(count) } else { None }
    }

    /// The sum of some passes, reduced. Add those of disjoint ranges, and [`Recipe::reduce`] the sum.
    pub fn run(
        &self,
        passes: Range<u64>,
        simd: Simd,
        scratch: &mut Scratch,
        control: &mut Control,
    ) -> Result<BigUint> {
        require(passes.start <= passes.end && passes.end <= self.recipe.passes, "there is no such pass")?;
        let simd = simd.resolve().map_err(|_| SweepError::Unsupported(simd))?;
        let (subsets, modulus) = match (&self.body, &self.recipe.modulus) {
            (Body::Subsets(subsets), Some(modulus)) => (subsets, modulus),
            (Body::Counted(count), _) if !passes.is_empty() => return Ok(count.clone()),
            _ => return Ok(BigUint::ZERO),
        };
        let undecided = (self.recipe.pieces.len() - self.recipe.leading) as u32;
        scratch.circuits.resize_with(scratch.circuits.len().max(undecided as usize + 1), Default::default);
        let blocks = &subsets.blocks[passes.start as usize..passes.end as usize];
        let mut sum = BigInt::ZERO;
        for (done, block) in blocks.iter().enumerate() {
            control.share = done as f64 / blocks.len() as f64;
            control.check()?;
            let left_out = block.subset << undecided;
            let pass = Pass { subsets, simd, undecided, left_out };
            sum += pass.value(scratch, control, 1.0 / blocks.len() as f64)? * block.weight;
        }
        let modulus = BigInt::from(modulus.clone());
        Ok(((sum % &modulus + &modulus) % modulus).into_parts().1)
    }
}

struct Pass<'a> {
    subsets: &'a Subsets,
    simd: Simd,
    /// The pieces below the leading ones.
    undecided: u32,
    left_out: u32,
}

impl Pass<'_> {
    /// The block's signed sum, exactly. `share` is its part of the whole run.
    fn value(&self, scratch: &mut Scratch, control: &mut Control, share: f64) -> Result<BigInt> {
        let Subsets { bits, is_check, .. } = *self.subsets;
        let leaf_pieces = self.undecided.min(LEAF_PIECES);
        let mut sum = BigInt::ZERO;
        let mut leaf = 0u32;
        let start = control.share;
        // A leaf is a set of left-out pieces. Counting up, each is an earlier one plus its lowest
        // bit, and `circuits[k]` is the one without the leaf's `k` highest pieces.
        while leaf >> self.undecided == 0 {
            let depth = leaf.count_ones() as usize;
            let (above, below) = scratch.circuits.split_at_mut(depth);
            let circuit = &mut below[0];
            let lowest = leaf & leaf.wrapping_neg();
            let (parent, left_out) =
                above.last().map_or((&self.subsets.circuit, self.left_out), |parent| (parent, lowest));
            parent.prune(left_out, circuit, &mut scratch.marks, control)?;
            scratch.nodes += parent.size() as u64;
            control.spend(100)?;
            if circuit.is_empty() {
                leaf += if leaf == 0 { 1 << self.undecided } else { lowest };
                continue;
            }
            scratch.program.compile(circuit, is_check, control)?;
            let compiled = Leaf { program: &scratch.program, pieces: leaf_pieces, bits, simd: self.simd };
            let count = BigInt::from(scratch.values.count(compiled, is_check, control)?);
            sum += if (self.left_out | leaf).count_ones().is_multiple_of(2) { count } else { -count };
            leaf += 1 << leaf_pieces;
            control.share = start + share * f64::from(leaf) / f64::from(1u32 << self.undecided);
        }
        Ok(sum)
    }
}
