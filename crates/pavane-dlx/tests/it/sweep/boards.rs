//! Tilings of rectangles, as matrices.

use std::collections::BTreeSet;

use pavane_dlx::{Entry, ItemId, Kind, Matrix, OptionId};

pub const DOMINO: &[&str] = &["##"];
pub const PENTOMINOES: &[&str] = &[
    ".##/##./.#.",
    "####/#...",
    "###./..##",
    "###/##.",
    "####/.#..",
    "##./.#./.##",
    "#####",
    "###/.#./.#.",
    "#.#/###",
    "###/#../#..",
    "#../##./.##",
    ".#./###/.#.",
];

pub struct Board {
    pub matrix: Matrix,
    /// The cells, along the long side.
    pub order: Vec<ItemId>,
    /// Each option's image in the board's long axis.
    pub mirror: Vec<OptionId>,
}

/// Each shape has an item of the kind `copies`, if that is given. Without `flips`, the first six
/// shapes are joined by their twins.
pub fn board(width: i32, length: i32, shapes: &[&str], copies: Option<Kind>, flips: bool) -> Board {
    let mut matrix = Matrix::new();
    let order: Vec<_> = (0..width * length).map(|_| matrix.add_item(Kind::ONCE).unwrap()).collect();
    let mut pieces: Vec<_> =
        shapes.iter().map(|shape| (shape, if flips { vec![1, -1] } else { vec![1] })).collect();
    pieces.extend(shapes.iter().take(if flips { 0 } else { 6 }).map(|shape| (shape, vec![-1])));
    let mut placements = Vec::new();
    for (shape, sides) in pieces {
        let piece = copies.map(|kind| matrix.add_item(kind).unwrap());
        let mut found = BTreeSet::new();
        for side in sides {
            let rows = (0..).zip(shape.split('/'));
            let marks = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, mark)| (x, y, mark)));
            let mut cells: Vec<(i32, i32)> =
                marks.filter(|m| m.2 == '#').map(|m| (m.0 * side, m.1)).collect();
            for _ in 0..4 {
                cells.iter_mut().for_each(|cell| *cell = (-cell.1, cell.0));
                for at in 0..width * length {
                    let (dx, dy) = (at % width - cells[0].0, at / width - cells[0].1);
                    let moved = cells.iter().map(|(x, y)| (x + dx, y + dy));
                    if moved.clone().all(|(x, y)| (0..width).contains(&x) && (0..length).contains(&y)) {
                        found.insert(moved.map(|(x, y)| y * width + x).collect::<BTreeSet<_>>());
                    }
                }
            }
        }
        for cells in found {
            matrix
                .add_option(cells.iter().map(|&at| order[at as usize]).chain(piece).map(Entry::plain))
                .unwrap();
            placements.push(cells);
        }
    }
    let numbers: std::collections::BTreeMap<_, _> = placements.iter().zip(0..).collect();
    let image = |cells: &BTreeSet<i32>| {
        cells.iter().map(|at| at - at % width * 2 + width - 1).collect::<BTreeSet<_>>()
    };
    let mirror = placements.iter().map(|cells| OptionId::new(numbers[&image(cells)])).collect();
    Board { matrix, order, mirror }
}
