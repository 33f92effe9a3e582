//! Tries every slide of every set of parts.

use std::collections::{HashSet, VecDeque};

use crate::matter::{FAR, Matter, moved};

/// The fewest moves that end in a separation, and its two sides. Or else how many positions there are.
pub fn separation(matter: &Matter, parts: &[usize]) -> Result<(usize, [Vec<usize>; 2]), usize> {
    let start = vec![[0; 3]; parts.iter().max().unwrap() + 1];
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 1)]);
    while let Some((offsets, moves)) = queue.pop_front() {
        // The last part never moves.
        for choice in 1..1 << (parts.len() - 1) {
            let side =
                |bit| (0..parts.len()).filter(move |k| choice >> k & 1 == bit).map(|k| parts[k]).collect();
            let (moving, held): (Vec<_>, Vec<_>) = (side(1), side(0));
            for step in matter.grid.steps() {
                let room = matter.room(&offsets, &moving, &held, step);
                if room == FAR {
                    return Ok((moves, [moving, held]));
                }
                for steps in 1..=room {
                    let mut next = offsets.clone();
                    moving.iter().for_each(|&part| next[part] = moved(next[part], step, steps));
                    if seen.insert(next.clone()) {
                        queue.push_back((next, moves + 1));
                    }
                }
            }
        }
    }
    Err(seen.len())
}

/// The sets that stay together, whatever is tried.
pub fn locked_sets(matter: &Matter, parts: &[usize]) -> Vec<Vec<usize>> {
    if parts.len() < 2 {
        return Vec::new();
    }
    match separation(matter, parts) {
        Ok((_, sides)) => sides.iter().flat_map(|side| locked_sets(matter, side)).collect(),
        Err(_) => vec![parts.to_vec()],
    }
}

/// Whether each set can be given one of two groups. `room` is by group and kind.
pub fn are_excused(sets: &[Vec<usize>], kind: fn(usize) -> usize, room: [[u32; 2]; 2]) -> bool {
    (0..1 << sets.len()).any(|choice: usize| {
        let mut used = [[0; 2]; 2];
        for (index, set) in sets.iter().enumerate() {
            set.iter().for_each(|&part| used[choice >> index & 1][kind(part)] += 1);
        }
        used.as_flattened().iter().zip(room.as_flattened()).all(|(used, room)| used <= room)
    })
}
