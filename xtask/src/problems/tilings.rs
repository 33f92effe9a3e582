//! Tiling problems with no symmetry removed: pieces first, then cells with the first axis slowest.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

type Cell = [i32; 3];
/// For each axis, the axis that it is taken from and a sign.
type Turn = [(usize, i32); 3];

pub const Y: &str = "DLrDD";
const NAMES: &str = "FILNPTUVWXYZ";
const WALKS: [&str; 12] =
    ["RDRdL", "DDDD", "DDDR", "DRDD", "RDLD", "RRdLD", "DRRU", "DDRR", "DRDR", "DLdRrU", Y, "RDDR"];

pub fn pentominoes(size: &str) -> Result<Vec<String>> {
    let size = parse(size)?;
    let pieces = NAMES.chars().zip(WALKS).map(|(name, walk)| (Some(name), placements(walk, size, |_| true)));
    Ok(lines(size, pieces.collect()))
}

/// A piece's mirror twin has its name in lower case.
pub fn one_sided_pentominoes(size: &str) -> Result<Vec<String>> {
    let size = parse(size)?;
    let hand = |[(axis, x), (_, y), (last, _)]: Turn| (last == 2).then_some((axis == 0) == (x == y));
    let mut pieces = Vec::new();
    for (name, walk) in NAMES.chars().zip(WALKS) {
        let [plain, mirrored] =
            [true, false].map(|kept| placements(walk, size, |turn| hand(turn) == Some(kept)));
        let twin = (mirrored != plain).then_some((Some(name.to_ascii_lowercase()), mirrored));
        pieces.push((Some(name), plain));
        pieces.extend(twin);
    }
    Ok(lines(size, pieces))
}

pub fn copies_of(walk: &str, size: &str) -> Result<Vec<String>> {
    let size = parse(size)?;
    Ok(lines(size, vec![(None, placements(walk, size, |_| true))]))
}

fn parse(size: &str) -> Result<Cell> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=36).contains(side));
    let sides: Option<Vec<i32>> = size.split('x').map(side).collect();
    let sides = sides.filter(|sides| matches!(sides.len(), 2 | 3));
    let sides = sides.with_context(|| format!("{size} is not two or three sides from 1 to 36"))?;
    Ok([sides[0], sides[1], sides.get(2).copied().unwrap_or(1)])
}

fn cells(walk: &str) -> Vec<Cell> {
    let mut at = [0; 3];
    let mut cells = vec![at];
    for letter in walk.chars() {
        let way = "RLDU".find(letter.to_ascii_uppercase()).expect("a step of a walk");
        at[way / 2] += [1, -1][way % 2];
        cells.extend(letter.is_uppercase().then_some(at));
    }
    cells
}

fn placements(walk: &str, size: Cell, allowed: impl Fn(Turn) -> bool) -> BTreeSet<Vec<Cell>> {
    let turns = iproduct!((0..3).permutations(3), [1, -1], [1, -1], [1, -1])
        .map(|(axes, x, y, z)| [(axes[0], x), (axes[1], y), (axes[2], z)]);
    let mut found = BTreeSet::new();
    for turn in turns.filter(|&turn| allowed(turn)) {
        let turned = cells(walk).iter().map(|cell| turn.map(|(axis, sign)| cell[axis] * sign)).collect_vec();
        let [xs, ys, zs] = [0, 1, 2].map(|axis| {
            let (low, high) = turned.iter().map(|cell| cell[axis]).minmax().into_option().expect("a cell");
            -low..size[axis] - high
        });
        for (dx, dy, dz) in iproduct!(xs, ys, zs) {
            found.insert(turned.iter().map(|[x, y, z]| [x + dx, y + dy, z + dz]).sorted().collect());
        }
    }
    found
}

/// A piece with no name has no item, and so may be used any number of times.
fn lines(size: Cell, pieces: Vec<(Option<char>, BTreeSet<Vec<Cell>>)>) -> Vec<String> {
    let name = |cell: Cell| cell.iter().filter_map(|&at| char::from_digit(at as u32, 36)).collect::<String>();
    let board = iproduct!(0..size[0], 0..size[1], 0..size[2]).map(Cell::from).map(name);
    let header = pieces.iter().filter_map(|(piece, _)| piece.map(String::from)).chain(board).join(" ");
    let options = pieces.into_iter().flat_map(|(piece, placements)| {
        let line =
            move |cells: Vec<Cell>| piece.map(String::from).into_iter().chain(cells.into_iter().map(name));
        placements.into_iter().map(move |cells| line(cells).join(" "))
    });
    super::with_header(header, options)
}

/// The domino tilings of a rectangle, cell by cell: `ways[taken]` counts the ways to reach the next cell
/// with these of the `width` cells from it onwards covered already.
pub fn domino_tilings(width: usize, length: usize) -> BigUint {
    let mut ways = vec![BigUint::ZERO; 1 << width];
    ways[0] = 1_u8.into();
    for (_, across) in iproduct!(0..length, 0..width) {
        let mut next = vec![BigUint::ZERO; 1 << width];
        for (taken, count) in ways.iter().enumerate() {
            if taken & 1 == 1 {
                next[taken >> 1] += count;
                continue;
            }
            next[(taken | 1 << width) >> 1] += count;
            if taken & 2 == 0 && across + 1 < width {
                next[(taken | 2) >> 1] += count;
            }
        }
        ways = next;
    }
    ways.swap_remove(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn domino_tilings_are_the_published_ones() {
        assert_eq!(domino_tilings(8, 8).to_string(), "12988816");
        assert_eq!(domino_tilings(2, 186).to_string(), "538522340430300790495419781092981030533");
    }

    #[test]
    fn six_pentominoes_have_a_twin() {
        assert!(
            one_sided_pentominoes("18x5").unwrap()[0].starts_with("F f I L l N n P p T U V W X Y y Z z 000 ")
        );
    }
}
