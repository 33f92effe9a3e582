//! Every state of a sweep with the moves between them. Each path through these tables is one solution, so one pass backwards over
//! them serves every question, in that question's [`Algebra`].
//!
//! | Question | A state's value | Then |
//! |---|---|---|
//! | `sampler` | its number of paths to the end | a path is drawn by its rank |
//! | `shares` | the same | a pass forwards counts the paths through each edge |
//! | `paths` | its least cost to the end | paths within a cutoff meet no dead end |
//! | `polynomial` | its paths to the end, by their exponents | the root has the answer |

mod paths;
mod polynomial;
mod sampler;
mod shares;

use std::marker::PhantomData;
use std::ops::Range;

use super::edge_log::{Equals, Labels};
use super::error::{Result, SweepError};
use super::graph::{END, Edge, FIRST, Graph};
use super::memory::Memory;
use super::walk::Walk;
use crate::model::OptionId;
use crate::run::{Control, Executor, TUNING};
use crate::util::{Lists, Natural};
pub(crate) use paths::Paths;
pub use sampler::Sampler;

/// A large wave is cut into so many parts for each thread, since states differ in cost.
const PARTS_A_THREAD: usize = 4;

/// How the value of a state follows from those that its edges lead to.
trait Algebra: Sync {
    type Value: Clone + Default + Send + Sync;

    /// Whether only the root's value is wanted, so that each other is dropped after its last use.
    const IS_FOR_ROOT: bool = false;

    fn at_end(&self) -> Self::Value;

    fn combine(&self, edges: &[Edge], values: &[Self::Value]) -> Self::Value;

    /// The bytes that a value holds outside itself.
    fn heap_bytes(_: &Self::Value) -> usize {
        0
    }
}

struct PathCount<N>(PhantomData<N>);

impl<N: Natural> Algebra for PathCount<N> {
    type Value = N;

    fn at_end(&self) -> N {
        N::one()
    }

    fn combine(&self, edges: &[Edge], paths: &[N]) -> N {
        let mut sum = N::default();
        edges.iter().for_each(|edge| sum.add(&paths[edge.to as usize]));
        sum
    }

    fn heap_bytes(paths: &N) -> usize {
        paths.heap_bytes()
    }
}

/// Every state of a sweep, with the moves between them. The states hold the copies of pieces too, so the tables need more memory than a count.
pub struct Tables {
    graph: Graph,
    /// By an edge's label, the options that it takes.
    options: Lists<OptionId>,
    memory: Memory,
}

impl Tables {
    pub(super) fn from_walk(mut walk: Walk, equals: Equals, control: &mut Control) -> Result<Self> {
        let last = walk.last_number();
        let edge_log = walk.edge_log.take().expect("a walk for tables keeps its edges");
        let (graph, labels) = edge_log.into_graph(&last, equals, &walk.memory, control)?;
        // A label is a move, or after those a run of several.
        let moves = &walk.layout.moves.values;
        let mut options = Lists::default();
        moves.iter().for_each(|single| options.push(single.option));
        if let Labels::Moves(runs) = labels {
            runs.iter().for_each(|run| options.push(run.iter().filter_map(|&at| moves[at as usize].option)));
        }
        Ok(Self { graph, options, memory: walk.memory })
    }

    /// By label, a sum over its options.
    fn sums_by_label(&self, value: impl Fn(OptionId) -> i128) -> Result<Vec<i128>> {
        self.memory.claim(size_of::<i128>() * self.options.len())?;
        Ok(self.options.iter().map(|options| options.iter().map(|&option| value(option)).sum()).collect())
    }

    fn paths_to_end<N: Natural>(&self, executor: &mut dyn Executor, control: &mut Control) -> Result<Vec<N>> {
        self.backwards(&PathCount(PhantomData), executor, control)
    }

    /// The value of each state. It goes in *waves*: runs of states whose edges all lead to earlier waves, and which threads share out.
    fn backwards<A: Algebra>(
        &self,
        algebra: &A,
        executor: &mut dyn Executor,
        control: &mut Control,
    ) -> Result<Vec<A::Value>> {
        let Self { graph, memory, .. } = self;
        let mut values = memory.filled(graph.states(), A::Value::default())?;
        values[END as usize] = algebra.at_end();
        memory.claim(A::heap_bytes(&values[END as usize]))?;
        let mut uses = if A::IS_FOR_ROOT { self.uses(control)? } else { Vec::new() };
        let mut wave = FIRST..FIRST;
        while wave.end < graph.states() {
            // A state is taken to cost what the last one did.
            let state_work = size_of::<A::Value>() + A::heap_bytes(&values[wave.end - 1]);
            wave = self.wave_from(wave.end);
            let is_shared = wave.len() * state_work > TUNING.least_round_share;
            let part_length =
                wave.len().div_ceil(if is_shared { PARTS_A_THREAD * executor.width() } else { 1 });
            let (known, later) = values.split_at_mut(wave.start);
            let parts = later[..wave.len()].chunks_mut(part_length).zip(wave.clone().step_by(part_length));
            let outcome = executor.each(&mut Vec::from_iter(parts), control, |(part, first), control| {
                part.iter_mut().zip(*first..).try_for_each(|(value, state)| {
                    let edges = &graph.edges[state];
                    *value = algebra.combine(edges, known);
                    let bytes = A::heap_bytes(value);
                    control.spend((size_of::<A::Value>() + bytes) * edges.len())?;
                    if bytes > 0 { memory.claim(bytes) } else { Ok(()) }
                })
            });
            // The executor keeps the reason why its threads could not start.
            outcome.map_err(|_| SweepError::Stopped)??;
            if A::IS_FOR_ROOT {
                for to in wave.clone().flat_map(|state| &graph.edges[state]).map(|edge| edge.to as usize) {
                    uses[to] -= 1;
                    if uses[to] == 0 {
                        memory.release(A::heap_bytes(&std::mem::take(&mut values[to])));
                    }
                }
            }
            control.share = wave.end as f64 / graph.states() as f64;
        }
        Ok(values)
    }

    fn wave_from(&self, first: usize) -> Range<usize> {
        let states = self.graph.states();
        let leads_into_wave =
            |&state: &usize| self.graph.edges[state].iter().any(|edge| edge.to as usize >= first);
        first..(first..states).find(leads_into_wave).unwrap_or(states)
    }

    /// By state, how many edges lead to it.
    fn uses(&self, control: &mut Control) -> Result<Vec<u32>> {
        let mut uses = self.memory.filled(self.graph.states(), 0)?;
        for edge in &self.graph.edges.values {
            control.spend(4)?;
            uses[edge.to as usize] += 1;
        }
        Ok(uses)
    }
}
