//! A graph restated as sums for the lanes to work out.
//!
//! The paths through a long graph are too many for 32 bits, but those through half of it seldom
//! are. So the graph is *folded* at a cut. Below the cut a node counts the paths from a state to the
//! end, and above it those from the root to a state. Each path crosses the cut once, so the number
//! of paths is the sum, over the states above the cut, of the paths that reach the state times
//! those that cross from it. Only these products need 64 bits.

use super::error::Result;
use super::graph::{END, Edge, FIRST, Graph};
use super::lists::Lists;
use super::meter::Pulse;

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
    pub fn compile(&mut self, graph: &Graph, may_fold: bool, pulse: &mut Pulse) -> Result<()> {
        self.values.clear();
        self.values.extend([0, 1]);
        evaluate(&graph.edges, &mut self.values, pulse)?;
        let paths = self.values[graph.root.to as usize];
        self.bits = if paths < u64::MAX { paths.ilog2() as u64 + 1 } else { graph.path_bits(pulse)? };
        self.narrow = may_fold && paths <= u32::MAX.into();
        self.products.clear();
        if may_fold && !self.narrow && paths < u64::MAX {
            let cut = self.values.iter().position(|&paths| paths >= CUT_PATHS).unwrap_or(FIRST);
            self.fold(graph, cut, pulse)?;
            self.values.truncate(cut);
            evaluate(&self.edges, &mut self.values, pulse)?;
            self.narrow = self.values.iter().all(|&value| value <= u32::MAX.into());
        }
        if !self.narrow || self.products.is_empty() {
            self.copy(graph, graph.states());
            self.edges.push([graph.root]);
            self.products = vec![[graph.states() as u32, END]];
        }
        self.assign_slots(pulse)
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

    /// The nodes are the states below `cut`, then the crossings, then the other states from the root.
    fn fold(&mut self, graph: &Graph, cut: usize, pulse: &mut Pulse) -> Result<()> {
        self.copy(graph, cut);
        let Self { edges, products, spare: places, .. } = self;
        let (top, above) = (graph.root.to as usize, |edge: &&Edge| edge.to as usize >= cut);
        places.clear();
        places.resize(top + 1, 0);
        places[top] = 1;
        for state in cut..=top {
            let (own, before) = (&graph.edges[state], edges.values.len());
            pulse.spend(4 * own.len())?;
            own.iter().filter(above).for_each(|edge| places[edge.to as usize] += 1);
            edges.values.extend(own.iter().filter(|edge| !above(edge)));
            if edges.values.len() > before {
                products.push([state as u32, edges.len() as u32]);
                edges.push([]);
            }
        }
        // Turn the edges above the cut around. `places` goes from in-degrees to where each goes.
        let first = edges.len();
        let node = |state: usize| (first + top - state) as u32;
        let mut end = edges.values.len() as u32;
        for place in places[cut..].iter_mut().rev() {
            end += std::mem::replace(place, end);
            edges.starts.push(end);
        }
        edges.values.resize(end as usize, Edge { to: END, label: graph.root.label });
        for state in (cut..=top).rev() {
            pulse.spend(4 * graph.edges[state].len())?;
            for edge in graph.edges[state].iter().filter(above) {
                let place = &mut places[edge.to as usize];
                edges.values[*place as usize] = Edge { to: node(state), label: edge.label };
                *place += 1;
            }
        }
        products.iter_mut().for_each(|pair| pair[0] = node(pair[0] as usize));
        Ok(())
    }

    /// Lets nodes share slots, so that their values stay in cache. Going backwards, a node takes a
    /// slot at its last use and gives it up where it is worked out.
    fn assign_slots(&mut self, pulse: &mut Pulse) -> Result<()> {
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
            pulse.spend(3 * range.len())?;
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
fn evaluate(edges: &Lists<Edge>, values: &mut Vec<u64>, pulse: &mut Pulse) -> Result<()> {
    for node in values.len()..edges.len() {
        pulse.spend(2 * edges[node].len())?;
        values.push(edges[node].iter().fold(0, |sum, edge| values[edge.to as usize].saturating_add(sum)));
    }
    Ok(())
}
