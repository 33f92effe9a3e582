//! The graph whose paths are the covers in which pieces may be used any number of times.

use super::error::Result;
use crate::run::Control;
use crate::util::Lists;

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

    pub fn bytes(&self) -> usize {
        size_of::<Edge>() * self.size() + size_of::<u32>() * self.states()
    }

    /// Whether every state has an edge, and every edge leads to a lower state that is not dead.
    pub fn is_sane(&self) -> bool {
        let leads_down = |state: usize, edge: &Edge| edge.to != DEAD && (edge.to as usize) < state;
        let is_live =
            |state| !self.edges[state].is_empty() && self.edges[state].iter().all(|it| leads_down(state, it));
        (self.root.to as usize) < self.states() && (FIRST..self.states()).all(is_live)
    }

    /// Keeps the paths with fewer edges: a state to which only one edge leads gives its edges to that edge's state.
    pub fn inlined(self, control: &mut Control) -> Result<Self> {
        let mut uses = vec![0_u8; self.states()];
        for edge in &self.edges.values {
            control.spend(4)?;
            uses[edge.to as usize] = uses[edge.to as usize].saturating_add(1);
        }
        let mut edges = Lists { starts: vec![0; FIRST + 1], values: Vec::with_capacity(self.size()) };
        let mut names = vec![DEAD; self.states()];
        let mut pending = Vec::new();
        names[END as usize] = END;
        for state in (FIRST..self.states()).filter(|&state| uses[state] != 1) {
            pending.extend(&self.edges[state]);
            while let Some(edge @ Edge { to, label }) = pending.pop() {
                control.spend(10)?;
                match names[to as usize] {
                    DEAD => pending.extend(self.edges[to as usize].iter().map(|&next| edge.then(next))),
                    to => edges.values.push(Edge { to, label }),
                }
            }
            names[state] = edges.len() as u32;
            edges.push([]);
        }
        let graph = Self { edges, root: Edge { to: names[self.root.to as usize], ..self.root } };
        debug_assert!(graph.is_sane());
        Ok(graph)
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
