//! Shares. The paths through an edge are those from the root to its start, times those from its end to the last state.

use super::Tables;
use crate::engines::sweep::error::Result;
use crate::engines::sweep::graph::FIRST;
use crate::model::Shares;
use crate::run::{Control, Executor};
use crate::util::{Natural, with_natural};

impl Tables {
    /// The shares of a problem with so many options.
    pub(crate) fn shares(
        &self,
        options: usize,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Shares> {
        // Every state lies on a path, so no number here exceeds that of all paths.
        with_natural!(self.graph.path_bits(control)?, N => self.shares_in::<N>(options, executor, control))
    }

    fn shares_in<N: Natural>(
        &self,
        options: usize,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Shares> {
        let Self { graph, memory, .. } = self;
        let to_end = self.paths_to_end::<N>(executor, control)?;
        let total = to_end[graph.root.to as usize].clone();
        let mut shares = memory.filled(options, N::default())?;
        memory.claim(options.saturating_mul(total.heap_bytes()))?;
        let mut from_root = memory.filled(graph.states(), N::default())?;
        from_root[graph.root.to as usize] = N::one();
        for state in (FIRST..graph.states()).rev() {
            let arriving = std::mem::take(&mut from_root[state]);
            let edges = &graph.edges[state];
            control.spend(edges.len() * (size_of::<N>() + total.heap_bytes()))?;
            for edge in edges {
                from_root[edge.to as usize].add(&arriving);
                let through = arriving.times(&to_end[edge.to as usize]);
                self.options[edge.label as usize]
                    .iter()
                    .for_each(|option| shares[option.index()].add(&through));
            }
        }
        Ok(Shares { total: total.into_big(), by_option: shares.into_iter().map(N::into_big).collect() })
    }
}
