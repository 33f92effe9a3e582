//! The motions that lead from one pose of a piece to another.

use pavane_place::{Piece, Plane};

/// Each motion's name, with the pose that it leads to.
pub type Motions = Vec<(&'static str, usize)>;

/// For each pose. Together they lead from any pose to any other.
pub fn motions(piece: &Piece, poses: &[Piece]) -> Vec<Motions> {
    let rigid = |posed: &Piece| {
        let moved = [
            ("turn", posed.turned(Plane::Xy)),
            ("tip", posed.turned(Plane::Yz)),
            ("spin", posed.turned(Plane::Zx)),
            ("flip", posed.flipped()),
        ];
        let number = |moved: Piece| poses.iter().position(|pose| *pose == moved);
        moved.into_iter().filter_map(|(motion, moved)| Some((motion, number(moved?)?))).collect()
    };
    let mut motions = Vec::from_iter(poses.iter().map(rigid));
    let orbits = orbits(&motions);
    // One shape has two orbits if it is a flat piece of balls that no turn of the whole lattice turns over.
    let name = if piece.shapes().len() > 1 { "change" } else { "flip" };
    for (orbit, next) in orbits.iter().zip(orbits.iter().cycle().skip(1)).filter(|_| orbits.len() > 1) {
        for (&pose, &counterpart) in orbit.iter().zip(next.iter().cycle()) {
            motions[pose].push((name, counterpart));
        }
    }
    motions
}

/// The sets of poses within which these motions stay.
fn orbits(motions: &[Motions]) -> Vec<Vec<usize>> {
    let mut orbits = Vec::new();
    let mut is_met = vec![false; motions.len()];
    for first in 0..motions.len() {
        let mut orbit = Vec::new();
        let mut pending = vec![first];
        while let Some(pose) = pending.pop() {
            if !std::mem::replace(&mut is_met[pose], true) {
                orbit.push(pose);
                pending.extend(motions[pose].iter().map(|&(_, next)| next));
            }
        }
        orbits.extend((!orbit.is_empty()).then_some(orbit));
    }
    orbits
}
