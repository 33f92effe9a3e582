//! A graph restated as sums for the lanes to work out.
//!
//! The paths through a long graph are too many for 32 bits, but those through half of it seldom
//! are. So the graph is *folded* at a cut. Below the cut a node counts the paths from a state to the
//! end, and above it those from the root to a state. Each path crosses the cut once, so the number
//! of paths is the sum, over the states above the cut, of the paths that reach the state times
//! those that cross from it. Only these products need 64 bits.

use super::error::Result;
use super::graph::{END, Edge, FIRST, Graph};
use crate::control::Control;
use crate::lists::Lists;

/// The cut lies at the first state with this many paths, which leaves room for a few more sums.
const CUT_PATHS: u64 = 1 << 29;
const UNSET: u32 = u32::MAX;

/// Node [`END`] is 1, and each later node is the sum of the earlier ones that its edges lead to.
/// Once slots are assigned, `edges` and `products` name slots in place of nodes.
#[derive(Default)]
pub(super) struct Circuit {
    pub edges: Lists<Edge>,
    /// The answer is the sum of the products of these pairs. Unless the circuit is narrow there is
    /// one pair, whose second is 1.
    pub products: Vec<[u32; 2]>,
    /// The slot of each node, and the number of slots. The end has slot 0.
    pub slot_of: Vec<u32>,
    pub slots: usize,
    /// Whether every node fits 32 bits, and the answer 64.
    pub narrow: bool,
    /// Enough bits for the answer.
    pub bits: u64,
    /// Scratch: the value of each node, up to `u64::MAX`, and a number for each.
    values: Vec<u64>,
    spare: Vec<u32>,
}

impl Circuit {
    /// Restates a graph that is not empty, folded if `may_fold` and if that makes it narrow.
    pub fn compile(&mut self, graph: &Graph, may_fold: bool, control: &mut Control) -> Result<()> {
        self.values.clear();
        self.values.extend([0, 1]);
        evaluate(&graph.edges, &mut self.values, control)?;
        let paths = self.values[graph.root.to as usize];
        self.bits = if paths < u64::MAX { paths.ilog2() as u64 + 1 } else { graph.path_bits(control)? };
        self.narrow = may_fold && paths <= u32::MAX.into();
        self.products.clear();
        if may_fold && !self.narrow && paths < u64::MAX {
            let cut = self.values.iter().position(|&paths| paths >= CUT_PATHS).unwrap_or(FIRST);
            self.fold(graph, cut, control)?;
            self.values.truncate(cut);
            evaluate(&self.edges, &mut self.values, control)?;
            self.narrow = self.values.iter().all(|&value| value <= u32::MAX.into());
        }
        if !self.narrow || self.products.is_empty() {
            self.copy(graph, graph.states());
            self.edges.push([graph.root]);
            self.products = vec![[graph.states() as u32, END]];
        }
        self.assign_slots(control)
    }

    /// Starts afresh with the graph's first states.
    fn copy(&mut self, graph: &Graph, states: usize) {
        let Lists { starts, values } = &mut self.edges;
        starts.clear();
        starts.extend(&graph.edges.starts[..=states]);
        values.clear();
        values.reserve_exact(graph.size() + 1);
        values.extend(&graph.edges.values[..starts[states] as usize]);
    }

    /// Restates the graph as the module explains. Say that it has the edges 5→4, 5→3, 4→3, 4→2, 3→2 and 2→end,
    /// that 5 is its root, and that the cut is 4. Then the nodes are:
    ///
    /// | nodes               | each counts the paths              | here               |
    /// |---------------------|------------------------------------|--------------------|
    /// | below the cut       | from a state to the end            | n2 = 1, n3 = n2    |
    /// | the crossings       | that cross the cut from one state  | c4 = n3 + n2, c5 = n3 |
    /// | the states above it | from the root to a state           | r5 = 1, r4 = r5    |
    ///
    /// And the answer is r4 × c4 + r5 × c5 = 3.
    fn fold(&mut self, graph: &Graph, cut: usize, control: &mut Control) -> Result<()> {
        self.copy(graph, cut);
        self.add_crossings(graph, cut, control)?;
        let (root, root_node) = (graph.root.to as usize, self.edges.len());
        let node_of = |state: usize| (root_node + root - state) as u32;
        self.add_reversed(graph, cut, node_of, control)?;
        self.products.iter_mut().for_each(|[state, _]| *state = node_of(*state as usize));
        Ok(())
    }

    /// Adds a node for each state above the cut that has edges across it, and pairs the two as a product.
    /// It leaves in `spare` how many edges lead to each state above the cut.
    fn add_crossings(&mut self, graph: &Graph, cut: usize, control: &mut Control) -> Result<()> {
        let Self { edges, products, spare: in_degrees, .. } = self;
        let root = graph.root.to as usize;
        in_degrees.clear();
        in_degrees.resize(root + 1, 0);
        in_degrees[root] = 1;
        for state in cut..=root {
            control.spend(4 * graph.edges[state].len())?;
            let before = edges.values.len();
            for &edge in &graph.edges[state] {
                match edge.to as usize >= cut {
                    true => in_degrees[edge.to as usize] += 1,
                    false => edges.values.push(edge),
                }
            }
            if edges.values.len() > before {
                products.push([state as u32, edges.len() as u32]);
                edges.push([]);
            }
        }
        Ok(())
    }

    /// Adds a node for each state above the cut, from the root down, with the edges that lead to it turned around.
    fn add_reversed(
        &mut self,
        graph: &Graph,
        cut: usize,
        node_of: impl Fn(usize) -> u32,
        control: &mut Control,
    ) -> Result<()> {
        let Self { edges, spare: next_places, .. } = self;
        // Each in-degree becomes the place of its node's first edge.
        let mut end = edges.values.len() as u32;
        for place in next_places[cut..].iter_mut().rev() {
            end += std::mem::replace(place, end);
            edges.starts.push(end);
        }
        // The one place that is not overwritten is the root's, whose path starts from the constant 1.
        edges.values.resize(end as usize, Edge { to: END, label: graph.root.label });
        for state in (cut..=graph.root.to as usize).rev() {
            control.spend(4 * graph.edges[state].len())?;
            for edge in graph.edges[state].iter().filter(|edge| edge.to as usize >= cut) {
                let place = &mut next_places[edge.to as usize];
                edges.values[*place as usize] = Edge { to: node_of(state), label: edge.label };
                *place += 1;
            }
        }
        Ok(())
    }

    /// Lets nodes share slots, so that their values stay in cache. Going backwards, a node takes a
    /// slot at its last use and gives it up where it is worked out.
    fn assign_slots(&mut self, control: &mut Control) -> Result<()> {
        let Self { edges, products, slot_of, spare: free, .. } = self;
        slot_of.clear();
        slot_of.resize(edges.len(), UNSET);
        slot_of[END as usize] = 0;
        free.clear();
        free.extend((1..=edges.len() as u32).rev());
        let mut top = free.len() - 1;
        let mut rename = |node: &mut u32, free: &[u32], top: &mut usize| {
            let slot = &mut slot_of[*node as usize];
            let is_last_use = *slot == UNSET;
            *slot = std::hint::select_unpredictable(is_last_use, free[*top], *slot);
            *top -= usize::from(is_last_use);
            *node = *slot;
        };
        products.as_flattened_mut().iter_mut().for_each(|node| rename(node, free, &mut top));
        let mut lowest = top;
        for node in (FIRST..edges.len()).rev() {
            let (range, mut slot) = (edges.range(node), node as u32);
            control.spend(3 * range.len())?;
            rename(&mut slot, free, &mut top);
            edges.values[range].iter_mut().for_each(|edge| rename(&mut edge.to, free, &mut top));
            lowest = lowest.min(top);
            top += 1;
            free[top] = slot;
        }
        self.slots = edges.len() - lowest;
        Ok(())
    }
}

/// Appends the values of the nodes that have none yet.
fn evaluate(edges: &Lists<Edge>, values: &mut Vec<u64>, control: &mut Control) -> Result<()> {
    for node in values.len()..edges.len() {
        control.spend(2 * edges[node].len())?;
        values.push(edges[node].iter().fold(0, |sum, edge| values[edge.to as usize].saturating_add(sum)));
    }
    Ok(())
}
