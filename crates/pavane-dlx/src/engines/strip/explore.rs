//! Finding the states that an empty strip can reach.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Edge, Layer, Period, REACH, Unbuilt};
use crate::run::{Control, TUNING};

/// A set of cells, by their distances from the current one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    const NONE: Self = Self([0; WORDS]);

    fn at(distances: &[u32]) -> Self {
        let mut words = [0; WORDS];
        distances.iter().for_each(|&distance| words[distance as usize / 64] |= 1 << (distance % 64));
        Self(words)
    }

    fn has_current(self) -> bool {
        self.0[0] & 1 == 1
    }

    fn meets(self, other: Self) -> bool {
        self.0.iter().zip(other.0).any(|(own, other)| own & other != 0)
    }

    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// As they lie from the next cell.
    fn advanced(self) -> Self {
        Self(std::array::from_fn(|word| {
            self.0[word] >> 1 | self.0.get(word + 1).map_or(0, |next| next << 63)
        }))
    }
}

/// The graph of every state that can be reached.
pub(super) fn layers(
    period: &Period,
    work: f64,
    memory: usize,
    control: &mut Control,
) -> Result<Vec<Layer>, Unbuilt> {
    match period.options.iter().flatten().flatten().max().map_or(0, |&farthest| farthest as usize) {
        0..64 => explore::<1>(period, work, memory, control),
        64..128 => explore::<2>(period, work, memory, control),
        128..REACH => explore::<{ REACH / 64 }>(period, work, memory, control),
        _ => Err(Unbuilt::TooLarge),
    }
}

/// Goes round the layers, and gives each state that has none yet its edges, until a lap finds no new state.
fn explore<const WORDS: usize>(
    period: &Period,
    mut work: f64,
    memory: usize,
    control: &mut Control,
) -> Result<Vec<Layer>, Unbuilt> {
    // A state has its cells, its hash, a slot and the start of its edges. Tables may be half empty.
    let state_bytes = 2 * (size_of::<Cells<WORDS>>() + 24);
    let edge_bytes = 2 * size_of::<Edge>();
    let cells = period.options.len();
    let options: Vec<Vec<Cells<WORDS>>> = period
        .options
        .iter()
        .map(|options| options.iter().map(|option| Cells::at(option)).collect())
        .collect();
    let mut states = vec![IndexSet::<_, FxBuildHasher>::default(); cells];
    let mut layers = vec![Layer::default(); cells];
    let mut edges = Vec::new();
    let mut bytes = 0;
    states[0].insert(Cells::NONE);

    while layers[0].len() < states[0].len() {
        for (cell, layer) in layers.iter_mut().enumerate() {
            while let Some(&state) = states[cell].get_index(layer.len()) {
                let choices = if state.has_current() { &[Cells::NONE][..] } else { &options[cell] };
                for &option in choices.iter().filter(|&&option| !state.meets(option)) {
                    let (to, is_new) = states[(cell + 1) % cells].insert_full(state.with(option).advanced());
                    edges.push(Edge { to: to as u32, ways: 1 });
                    bytes += edge_bytes + usize::from(is_new) * state_bytes;
                }
                let cost = WORDS * choices.len() + TUNING.strip_edge_work * (edges.len() + 1);
                layer.push(edges.drain(..));

                control.spend(cost)?;
                work -= cost as f64;
                if bytes > memory || layer.values.len() > i32::MAX as usize {
                    return Err(Unbuilt::TooLarge);
                }
                if work < 0.0 {
                    return Err(Unbuilt::OverBudget);
                }
            }
        }
    }
    Ok(layers)
}
