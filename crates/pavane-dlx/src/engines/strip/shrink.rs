//! The smallest graph that has the same paths back to the empty state.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Edge, Layer};
use crate::run::{Control, Stopped, TUNING};

/// The class of a state that is dropped.
const DEAD: u32 = u32::MAX;

/// Drops the states that lead nowhere, and merges those with the same ways to the same classes.
///
/// The first layer starts with two classes: the empty state, and the others. Each lap backwards tells apart the states
/// whose edges differ. Classes are numbered by their first states, so when a lap splits no class of the first layer it
/// numbers them as before, and the edges that it saw are those of the merged graph.
pub(super) fn shrunk(layers: Vec<Layer>, control: &mut Control) -> Result<Vec<Layer>, Stopped> {
    let live = live_states(&layers, control)?;
    let start = |(state, &is_live): (usize, &bool)| if is_live { u32::from(state > 0) } else { DEAD };
    let mut first_classes: Vec<u32> = live[0].iter().enumerate().map(start).collect();
    loop {
        let mut merged = Vec::new();
        let mut classes = first_classes.clone();
        for (cell, layer) in layers.iter().enumerate().rev() {
            let kept_apart = (cell == 0).then_some(&first_classes[..]);
            let (layer, own_classes) = merge(layer, &live[cell], &classes, kept_apart, control)?;
            merged.push(layer);
            classes = own_classes;
        }
        if classes == first_classes {
            merged.reverse();
            return Ok(merged);
        }
        first_classes = classes;
    }
}

/// For each layer, which states have a path to the empty one.
fn live_states(layers: &[Layer], control: &mut Control) -> Result<Vec<Vec<bool>>, Stopped> {
    let mut live: Vec<_> = layers.iter().map(|layer| vec![false; layer.len()]).collect();
    live[0][0] = true;
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (cell, layer) in layers.iter().enumerate().rev() {
            let next = (cell + 1) % layers.len();
            for (state, edges) in layer.iter().enumerate() {
                control.handle(edges.len())?;
                if !live[cell][state] && edges.iter().any(|edge| live[next][edge.to as usize]) {
                    live[cell][state] = true;
                    has_grown |= cell == 0;
                }
            }
        }
    }
    Ok(live)
}

/// A layer with one state for each class, and the class of each of its old states. `next` has those of the next
/// layer. States in different classes of `kept_apart` are not merged.
fn merge(
    layer: &Layer,
    live: &[bool],
    next: &[u32],
    kept_apart: Option<&[u32]>,
    control: &mut Control,
) -> Result<(Layer, Vec<u32>), Stopped> {
    let mut merged = Layer::default();
    let mut classes = vec![DEAD; layer.len()];
    // A signature is a state's edges to classes, and then a mark of its earlier class.
    let mut signatures = IndexSet::<Box<[Edge]>, FxBuildHasher>::default();
    let mut signature = Vec::new();
    for (state, edges) in layer.iter().enumerate().filter(|&(state, _)| live[state]) {
        control.spend(TUNING.strip_edge_work * (edges.len() + 1))?;
        let to_classes = edges.iter().map(|&edge| Edge { to: next[edge.to as usize], ..edge });
        signature.clear();
        signature.extend(to_classes.filter(|edge| edge.to != DEAD));
        join_parallel(&mut signature);
        let edge_count = signature.len();
        signature.extend(kept_apart.map(|earlier| Edge { to: earlier[state], ways: 0 }));

        classes[state] = signatures.get_index_of(&signature[..]).unwrap_or_else(|| {
            merged.push(signature[..edge_count].iter().copied());
            signatures.insert_full(signature[..].into()).0
        }) as u32;
    }
    Ok((merged, classes))
}

/// Sorts edges, and makes one of those that lead to the same state.
fn join_parallel(edges: &mut Vec<Edge>) {
    edges.sort_unstable();
    edges.dedup_by(|edge, kept| {
        let is_parallel = edge.to == kept.to;
        kept.ways += if is_parallel { edge.ways } else { 0 };
        is_parallel
    });
}
