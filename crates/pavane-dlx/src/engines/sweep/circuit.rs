//! A graph restated as sums, which count its paths.
//!
//! The paths through a graph are many, but those from a state to the nearer end are mostly few, and small numbers
//! take little memory. So the graph is *folded*. A state is *low* if it has no more paths to the end than from the root,
//! and then so are all that it leads to. Each path crosses once from the high states to the low ones.
//!
//! Say that the edges are 5→4, 5→3, 4→3, 4→2, 3→2 and 2→end, that 5 is the root, and that 2 and 3 are low:
//!
//! | nodes            | each counts the paths     | here                  |
//! |------------------|---------------------------|-----------------------|
//! | the low states   | from a state to the end   | n2 = 1, n3 = n2       |
//! | the high ones    | from the root to a state  | r5 = 1, r4 = r5       |
//! | their crossings  | that cross from one state | c5 = n3, c4 = n3 + n2 |
//!
//! Each crossing has its state's node as a *factor*, and the answer is r5 × c5 + r4 × c4 = 3.

use super::error::Result;
use super::graph::{DEAD, END, Edge, FIRST, Graph};
use crate::run::Control;
use crate::util::Lists;

/// Node [`END`] is 1, and each later node is the sum of the earlier ones that its edges lead to. The answer is the
/// sum of the nodes that have factors, each times its factor. No edge leads to such a node.
#[derive(Default)]
pub(super) struct Circuit {
    pub sums: Lists<Edge>,
    /// By node. It leads to an earlier one, or to [`DEAD`] where there is none.
    pub factors: Vec<Edge>,
}

/// What pruning notes for each node.
#[derive(Default)]
pub(super) struct Marks {
    reached: Vec<bool>,
    images: Vec<Edge>,
}

impl Circuit {
    /// The graph as it is, and one more node for the root.
    pub fn unfolded(graph: Graph) -> Self {
        let is_empty = graph.is_empty();
        let Graph { edges: mut sums, root } = graph;
        let mut factors = vec![Edge::to(DEAD); sums.len()];
        if !is_empty {
            sums.push([root]);
            factors.push(Edge::to(END));
        }
        Self { sums, factors }
    }

    pub fn folded(graph: Graph, control: &mut Control) -> Result<Self> {
        if graph.root.to <= END {
            return Ok(Self::unfolded(graph));
        }
        let is_low = low_states(&graph, control)?;
        let states = FIRST..graph.states();
        // The low states come first, and then the high ones from the root down, each followed by its crossing.
        let mut nodes = vec![END; graph.states()];
        let mut factors = vec![Edge::to(DEAD); FIRST];
        let low = states.clone().filter(|&state| is_low[state]);
        for state in low.chain(states.clone().rev().filter(|&state| !is_low[state])) {
            control.spend(2 * graph.edges[state].len())?;
            nodes[state] = factors.len() as u32;
            factors.push(Edge::to(DEAD));
            if !is_low[state] && graph.edges[state].iter().any(|edge| is_low[edge.to as usize]) {
                factors.push(Edge::to(nodes[state]));
            }
        }

        let mut each_term = |add: &mut dyn FnMut(usize, Edge)| {
            add(nodes[graph.root.to as usize] as usize, Edge { to: END, ..graph.root });
            states.clone().try_for_each(|state| {
                for &Edge { to, label } in &graph.edges[state] {
                    let (node, to) = match (is_low[state], is_low[to as usize]) {
                        (true, _) => (nodes[state], nodes[to as usize]),
                        (false, true) => (nodes[state] + 1, nodes[to as usize]),
                        (false, false) => (nodes[to as usize], nodes[state]),
                    };
                    add(node as usize, Edge { to, label });
                }
                control.spend(10 * graph.edges[state].len())
            })
        };
        // Each list is filled from its end, which leaves its start in `starts`.
        let mut starts = vec![0; factors.len() + 1];
        let mut values = vec![Edge::to(DEAD); graph.size() + 1];
        each_term(&mut |node, _| starts[node] += 1)?;
        (1..starts.len()).for_each(|node| starts[node] += starts[node - 1]);
        each_term(&mut |node, edge| {
            starts[node] -= 1;
            values[starts[node] as usize] = edge;
        })?;
        let circuit = Self { sums: Lists { starts, values }, factors };
        debug_assert!(circuit.is_sane());
        Ok(circuit)
    }

    pub fn nodes(&self) -> usize {
        self.sums.len()
    }

    pub fn size(&self) -> usize {
        self.sums.values.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Edge>() * self.size() + (size_of::<u32>() + size_of::<Edge>()) * self.nodes()
    }

    /// Whether it counts no path.
    pub fn is_empty(&self) -> bool {
        self.factors.iter().rev().all(|factor| factor.to == DEAD)
    }

    /// Whether every node has an edge, and its edges and its factor lead to earlier nodes that have no factor.
    fn is_sane(&self) -> bool {
        (FIRST..self.nodes()).all(|node| {
            let leads_down =
                |edge: &Edge| (edge.to as usize) < node && self.factors[edge.to as usize].to == DEAD;
            let edges = &self.sums[node];
            !edges.is_empty()
                && edges.iter().all(|edge| edge.to != DEAD && leads_down(edge))
                && leads_down(&self.factors[node])
        })
    }

    /// Makes `pruned` count the paths that use none of the pieces `left_out`. A node with one edge left is bypassed.
    /// Some nodes that nothing needs may stay, until the next pruning.
    pub fn prune(
        &self,
        left_out: u32,
        pruned: &mut Self,
        Marks { reached, images }: &mut Marks,
        control: &mut Control,
    ) -> Result<()> {
        let allowed = |edge: Edge| if edge.label & left_out == 0 { edge.to } else { DEAD } as usize;
        reached.clear();
        reached.extend(self.factors.iter().map(|&factor| allowed(factor) != DEAD as usize));
        let mut most = 0;
        for node in (FIRST..self.nodes()).rev() {
            if reached[node] {
                let edges = &self.sums[node];
                control.spend(2 * edges.len())?;
                most += edges.len();
                reached[self.factors[node].to as usize] = true;
                edges.iter().for_each(|&edge| reached[allowed(edge)] = true);
            }
        }

        let Self { sums: Lists { starts, values }, factors } = pruned;
        starts.clear();
        starts.extend([0; FIRST + 1]);
        factors.clear();
        factors.extend([Edge::to(DEAD); FIRST]);
        images.resize(images.len().max(self.nodes()), Edge::to(DEAD));
        images[END as usize] = Edge::to(END);
        values.reserve_exact(most.saturating_sub(values.len()));
        values.resize(most, Edge::to(DEAD));
        let mut written = 0;
        for node in (FIRST..self.nodes()).filter(|&node| reached[node]) {
            let start = written;
            let edges = &self.sums[node];
            let has_factor = self.factors[node].to != DEAD;
            let factor = self.factors[node].then(images[self.factors[node].to as usize]);
            if has_factor && factor.to == DEAD {
                continue;
            }
            control.spend(3 * edges.len())?;
            for &edge in edges {
                let image = edge.then(images[allowed(edge)]);
                values[written] = image;
                written += usize::from(image.to != DEAD);
            }
            // With no edge left, the slot at `start` holds a dead one.
            let fewest_edges = if has_factor { 1 } else { 2 };
            images[node] = if written - start < fewest_edges {
                written = start;
                values[start]
            } else {
                starts.push(written as u32);
                factors.push(factor);
                Edge::to(starts.len() as u32 - 2)
            };
        }
        values.truncate(written);
        debug_assert!(pruned.is_sane());
        Ok(())
    }
}

/// Puts in `values` the sum of each node, up to `u64::MAX`.
pub(super) fn evaluate(sums: &Lists<Edge>, values: &mut Vec<u64>, control: &mut Control) -> Result<()> {
    values.clear();
    values.extend([0, 1]);
    for node in FIRST..sums.len() {
        control.spend(2 * sums[node].len())?;
        values.push(sums[node].iter().fold(0, |sum, edge| values[edge.to as usize].saturating_add(sum)));
    }
    Ok(())
}

/// Which states are low. The root is not.
fn low_states(graph: &Graph, control: &mut Control) -> Result<Vec<bool>> {
    let mut to_end = Vec::new();
    let mut from_root = vec![0_u64; graph.states()];
    evaluate(&graph.edges, &mut to_end, control)?;
    from_root[graph.root.to as usize] = 1;
    for state in (FIRST..graph.states()).rev() {
        control.spend(4 * graph.edges[state].len())?;
        for to in graph.edges[state].iter().map(|edge| edge.to as usize) {
            from_root[to] = from_root[to].saturating_add(from_root[state]);
        }
    }
    let is_low = |state: usize| state != graph.root.to as usize && to_end[state] <= from_root[state];
    Ok((0..graph.states()).map(is_low).collect())
}
