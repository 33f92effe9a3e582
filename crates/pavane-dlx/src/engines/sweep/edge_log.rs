//! The edges as the walk finds them, and their reduction to a graph.

use num_bigint::BigUint;

use super::error::{Result, SweepError};
use super::graph::{DEAD, END, Edge, Graph};
use super::layout::SweepLayout;
use super::memory::Memory;
use super::table::hash;
use crate::run::Control;
use crate::util::Lists;

/// What an edge's label says.
pub(super) enum Labels {
    /// The pieces of its moves, a bit each.
    Pieces,
    /// Its one move, or else the number of moves plus the number of a list here.
    Moves(Lists<u32>),
}

/// What becomes of states that have equal edges. To merge them costs more than a pass or two over the graph in small numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Equals {
    /// They become one.
    Merge,
    /// They stay apart.
    Stay,
}

/// States are named from 1 as they are found. The walk expands a state before those it leads to.
pub(super) struct EdgeLog {
    pub labels: Labels,
    edges: Vec<Edge>,
    /// The name and the number of edges of each expanded state that has any.
    states: Vec<(u32, u32)>,
    ended: usize,
    names: u32,
}

impl EdgeLog {
    pub fn new(labels: Labels) -> Self {
        Self { labels, edges: Vec::new(), states: Vec::new(), ended: 0, names: 1 }
    }

    /// Adds an edge, for the moves `made`, to the state with this name, which is given one if it is 0.
    #[inline(always)]
    pub fn add_edge(
        &mut self,
        name: &mut u64,
        layout: &SweepLayout,
        made: &[u32],
        memory: &Memory,
    ) -> Result<()> {
        if *name == 0 {
            self.names += 1;
            *name = self.names.into();
        }
        let moves = &layout.moves.values;
        let label = match &mut self.labels {
            Labels::Pieces => made.iter().fold(0, |set, &at| set | moves[at as usize].pieces),
            Labels::Moves(_) if made.len() == 1 => made[0],
            Labels::Moves(lists) => {
                memory.reserve(&mut lists.values, made.len())?;
                memory.reserve(&mut lists.starts, 1)?;
                lists.push(made.iter().copied());
                u32::try_from(moves.len() + lists.len() - 1).map_err(|_| SweepError::TooLarge)?
            }
        };
        memory.push(&mut self.edges, Edge { to: *name as u32, label })
    }

    #[inline(always)]
    pub fn end_state(&mut self, name: u32, memory: &Memory) -> Result<()> {
        let degree = self.edges.len() - std::mem::replace(&mut self.ended, self.edges.len());
        memory.push(&mut self.states, (name, degree as u32))
    }

    /// The paths from the first state to the one named `last`, which is 0 if there are none. Where
    /// labels are pieces, a state with one edge is bypassed.
    pub fn into_graph(
        self,
        last: &BigUint,
        equals: Equals,
        memory: &Memory,
        control: &mut Control,
    ) -> Result<(Graph, Labels)> {
        let Self { labels, mut edges, states, names, .. } = self;
        memory.trim(&mut edges);
        let mut images = memory.filled(names as usize + 1, Edge::to(DEAD))?;
        images[usize::try_from(last).unwrap_or(0)] = Edge::to(END);
        let mut starts = memory.filled(END as usize + 2, 0u32)?;
        let slots = if equals == Equals::Merge { (states.len() * 3 / 2 + 2).next_power_of_two() } else { 0 };
        let mut index = memory.filled(slots, DEAD)?;
        edges.reverse();
        let mut read = 0;
        let mut written = 0;
        for &(name, degree) in states.iter().rev() {
            control.spend(50 + 10 * degree as usize)?;
            let start = written;
            for at in read..read + degree as usize {
                edges[written] = edges[at].then(images[edges[at].to as usize]);
                written += usize::from(edges[written].to != DEAD);
            }
            read += degree as usize;
            if equals == Equals::Merge {
                edges[start..written].sort_unstable();
            }
            let own = &edges[start..written];
            images[name as usize] = match *own {
                [] => continue,
                [only] if matches!(labels, Labels::Pieces) => only,
                _ if equals == Equals::Stay => {
                    memory.push(&mut starts, written as u32)?;
                    Edge::to(starts.len() as u32 - 2)
                }
                _ => {
                    let words = own.iter().map(|edge| u64::from(edge.to) << 32 | u64::from(edge.label));
                    let mut at = (hash(words) >> (64 - index.len().trailing_zeros())) as usize;
                    let of =
                        |state: u32| starts[state as usize] as usize..starts[state as usize + 1] as usize;
                    while index[at] != DEAD && edges[of(index[at])] != *own {
                        at = (at + 1) & (index.len() - 1);
                    }
                    if index[at] == DEAD {
                        index[at] = starts.len() as u32 - 1;
                        memory.push(&mut starts, written as u32)?;
                    }
                    Edge::to(index[at])
                }
            };
            written = starts[starts.len() - 1] as usize;
        }
        let root = images[1];
        edges.truncate(written);
        memory.trim(&mut edges);
        memory.trim(&mut starts);
        memory.free(images);
        memory.free(index);
        memory.free(states);
        let graph = Graph { edges: Lists { starts, values: edges }, root };
        debug_assert!(graph.is_sane());
        Ok((graph, labels))
    }
}
