//! The graph whose paths are the covers in which pieces may be used any number of times.

use super::error::Result;
use crate::control::Control;
use crate::lists::Lists;

/// The state from which nothing can be finished.
pub(super) const DEAD: u32 = 0;
/// The state in which everything is covered.
pub(super) const END: u32 = 1;
/// The first state that has edges.
pub(super) const FIRST: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub to: u32,
    pub label: u32,
}

impl Edge {
    pub fn to(to: u32) -> Self {
        Self { to, label: 0 }
    }

    /// This edge and the next as one.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self { to: next.to, label: self.label | next.label }
    }
}

/// Edges lead to lower states, and every state from [`FIRST`] on lies on a path from root to end.
#[derive(Default)]
pub(super) struct Graph {
    /// By state.
    pub edges: Lists<Edge>,
    /// The edge with which every path starts.
    pub root: Edge,
}

/// What pruning notes for each state.
#[derive(Default)]
pub(super) struct Marks {
    reached: Vec<bool>,
    images: Vec<Edge>,
}

impl Graph {
    pub fn states(&self) -> usize {
        self.edges.len()
    }

    pub fn size(&self) -> usize {
        self.edges.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.root.to == DEAD
    }

    /// Whether every state has an edge, and every edge leads to a lower state that is not dead.
    pub fn is_sane(&self) -> bool {
        let leads_down = |state: usize, edge: &Edge| edge.to != DEAD && (edge.to as usize) < state;
        let is_live =
            |state| !self.edges[state].is_empty() && self.edges[state].iter().all(|it| leads_down(state, it));
        (self.root.to as usize) < self.states() && (FIRST..self.states()).all(is_live)
    }

    /// Makes `pruned` the graph of the paths that use none of the pieces `left_out`.
    pub fn prune(
        &self,
        left_out: u32,
        pruned: &mut Graph,
        marks: &mut Marks,
        control: &mut Control,
    ) -> Result<()> {
        let Lists { starts, values } = &mut pruned.edges;
        starts.clear();
        starts.extend([0; FIRST + 1]);
        let allowed = |edge: Edge| if edge.label & left_out == 0 { edge.to } else { DEAD } as usize;
        let Marks { reached, images } = marks;
        reached.clear();
        reached.resize(self.states(), false);
        reached[allowed(self.root)] = true;
        let mut most = 0;
        for state in (FIRST..self.states()).rev() {
            if reached[state] {
                let edges = &self.edges[state];
                control.spend(2 * edges.len())?;
                most += edges.len();
                edges.iter().for_each(|&edge| reached[allowed(edge)] = true);
            }
        }
        images.resize(images.len().max(self.states()), Edge::to(DEAD));
        images[END as usize] = Edge::to(END);
        values.reserve_exact(most.saturating_sub(values.len()));
        values.resize(most, Edge::to(DEAD));
        let mut written = 0;
        for state in (FIRST..self.states()).filter(|&state| reached[state]) {
            let (start, edges) = (written, &self.edges[state]);
            control.spend(3 * edges.len())?;
            for &edge in edges {
                let image = edge.then(images[allowed(edge)]);
                values[written] = image;
                written += usize::from(image.to != DEAD);
            }
            // With no edge left, the slot at `start` holds a dead one.
            images[state] = if written - start < 2 {
                written = start;
                values[start]
            } else {
                starts.push(written as u32);
                Edge::to(starts.len() as u32 - 2)
            };
        }
        values.truncate(written);
        pruned.root = self.root.then(images[allowed(self.root)]);
        debug_assert!(pruned.is_sane());
        Ok(())
    }

    /// A number of bits that is proved to hold the number of paths.
    pub fn path_bits(&self, control: &mut Control) -> Result<u64> {
        let mut paths = vec![Bound::default(); self.states()];
        paths[END as usize].mantissa = 1;
        for state in FIRST..self.states() {
            let edges = &self.edges[state];
            control.spend(4 * edges.len())?;
            paths[state] = Bound::sum(edges.iter().map(|edge| paths[edge.to as usize]));
        }
        let Bound { mantissa, exponent } = paths[self.root.to as usize];
        Ok(u64::from(u32::BITS - mantissa.leading_zeros()) + u64::from(exponent))
    }
}

/// `mantissa << exponent`: floating point that only rounds up, and does not overflow.
#[derive(Clone, Copy, Default)]
struct Bound {
    mantissa: u32,
    exponent: u32,
}

impl Bound {
    fn sum(terms: impl Iterator<Item = Self> + Clone) -> Self {
        let shift_up = |value: u64, by: u32| (value + (1 << by) - 1) >> by;
        let exponent = terms.clone().map(|term| term.exponent).max().unwrap_or(0);
        let sum: u64 =
            terms.map(|term| shift_up(term.mantissa.into(), (exponent - term.exponent).min(32))).sum();
        let excess = (u64::BITS - sum.leading_zeros()).saturating_sub(31);
        Self { mantissa: shift_up(sum, excess) as u32, exponent: exponent + excess }
    }
}
