//! Kasteleyn's directions for the edges of a plane graph.

use super::graph::Graph;
use crate::util::{Lists, UnionFind};

/// By edge, whether it points along its even dart. Around every face, but for an outer one in each component, an odd number of edges
/// point forwards. `None` if the rotation is no drawing in the plane, so that a count never rests on the planarity test alone.
pub(super) fn orient(graph: &Graph, rotation: &Lists<u32>) -> Option<Vec<bool>> {
    let (faces, face_of) = faces(graph, rotation);
    if !obeys_euler(graph, rotation, faces.len()) {
        return None;
    }
    // A tree of the faces: each but an outer one has a door, which is a dart of its own that borders on an earlier face.
    let mut doors = Vec::new();
    let mut is_reached = vec![false; faces.len()];
    for outer in 0..faces.len() {
        let mut waiting = Vec::from_iter((!std::mem::replace(&mut is_reached[outer], true)).then_some(outer));
        while let Some(face) = waiting.pop() {
            for door in faces[face].iter().map(|&dart| dart as usize ^ 1) {
                if !std::mem::replace(&mut is_reached[face_of[door]], true) {
                    doors.push(door);
                    waiting.push(face_of[door]);
                }
            }
        }
    }
    let mut is_forward = vec![true; graph.weights.len()];
    for &door in doors.iter().rev() {
        let agrees = |&&dart: &&u32| is_forward[dart as usize / 2] == (dart % 2 == 0);
        let agreeing = faces[face_of[door]].iter().filter(agrees).count();
        is_forward[door / 2] ^= agreeing % 2 == 0;
    }
    Some(is_forward)
}

/// The darts around each face, and the face of each dart.
fn faces(graph: &Graph, rotation: &Lists<u32>) -> (Lists<u32>, Vec<usize>) {
    let mut next = vec![None; graph.darts().len()];
    for around in rotation.iter() {
        for (&dart, &following) in around.iter().zip(around.iter().cycle().skip(1)) {
            next[dart as usize ^ 1] = Some(following);
        }
    }
    let mut faces = Lists::default();
    let mut face_of = vec![0; next.len()];
    for first in graph.darts() {
        let face = faces.len();
        let start = next[first as usize].take();
        if start.is_some() {
            faces.push(std::iter::successors(start, |&dart| next[dart as usize].take()));
            faces[face].iter().for_each(|&dart| face_of[dart as usize] = face);
        }
    }
    (faces, face_of)
}

/// In the plane, each component that has an edge has two more vertices and faces than edges. On any other surface it has fewer.
fn obeys_euler(graph: &Graph, rotation: &Lists<u32>, faces: usize) -> bool {
    let mut components = UnionFind::new(graph.vertices);
    for dart in graph.darts() {
        components.join(graph.tail(dart) as usize, graph.head(dart) as usize);
    }
    let touched = (0..graph.vertices).filter(|&vertex| !rotation[vertex].is_empty());
    let roots = touched.clone().filter(|&vertex| components.root(vertex) == vertex).count();
    touched.count() + faces == graph.weights.len() + 2 * roots
}
