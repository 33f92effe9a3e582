//! Questions with known answers, and ways to stop a count and to forge its files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use pavane_dlx::{Entry, ItemId, Kind, Limits, Matrix, OptionId};
use pavane_drive::{Counts, Driver, Error, Fault, Question, Report, Symmetry};
use sha2::{Digest, Sha256};

pub const NEVER: Duration = Duration::MAX;

type Shape = BTreeSet<(i32, i32)>;

/// The twelve pentominoes in a box of 60 cells, or the 18 one-sided ones in one of 90, with the box's
/// symmetries. The fixtures depend on the order of all this.
pub fn pentominoes(rows: i32, columns: i32) -> Question {
    const SHAPES: &str = ".##/##./.#. ##### ####/#... ###./..## ###/##. ###/.#./.#. #.#/### #../#../### \
                          #../##./.## .#./###/.#. ####/.#.. ##./.#./.##";
    let mut pieces = Vec::new();
    for picture in SHAPES.split(' ') {
        let rows_of = picture.split('/').zip(0..);
        let cells = rows_of.flat_map(|(row, y)| row.bytes().zip(0..).map(move |(mark, x)| (mark, (y, x))));
        let mut shape: Shape = cells.filter(|(mark, _)| *mark == b'#').map(|(_, cell)| cell).collect();
        let mut sides = [BTreeSet::<Shape>::new(), BTreeSet::new()];
        for turn in 0..8 {
            shape = shape.iter().map(|&(y, x)| if turn == 4 { (y, -x) } else { (x, -y) }).collect();
            for (dy, dx) in (-5..rows + 5).flat_map(|dy| (-5..columns + 5).map(move |dx| (dy, dx))) {
                let cells: Shape = shape.iter().map(|(y, x)| (y + dy, x + dx)).collect();
                if cells.iter().all(|(y, x)| (0..rows).contains(y) && (0..columns).contains(x)) {
                    sides[turn / 4].insert(cells);
                }
            }
        }
        match rows * columns == 90 && sides[0] != sides[1] {
            true => pieces.extend(sides),
            false => pieces.push(&sides[0] | &sides[1]),
        }
    }
    let options =
        pieces.iter().enumerate().flat_map(|(piece, all)| all.iter().map(move |cells| (piece, cells)));
    let options: Vec<_> = options.collect();
    let ids: BTreeMap<_, _> = options.iter().map(|&(_, cells)| cells).zip((0..).map(OptionId::new)).collect();

    let mut matrix = Matrix::new();
    let area = (rows * columns) as usize;
    (0..area + pieces.len()).for_each(|_| _ = matrix.add_item(Kind::ONCE).unwrap());
    for (piece, cells) in &options {
        let items = cells.iter().map(|(y, x)| (x * rows + y) as usize).chain([area + piece]);
        matrix.add_option(items.map(|item| Entry::plain(ItemId::new(item)))).unwrap();
    }
    let images = |flip_x: bool| {
        let image = move |&(y, x): &(i32, i32)| (rows - 1 - y, if flip_x { columns - 1 - x } else { x });
        options.iter().map(|(_, cells)| ids[&cells.iter().map(image).collect::<Shape>()]).collect::<Vec<_>>()
    };
    let symmetries = [Symmetry::rotation(images(true)), Symmetry::reflection(images(false))];
    Question::new(matrix)
        .symmetries(symmetries)
        .unwrap()
        .sweep_orders(vec![(0..area).map(ItemId::new).collect()])
}

/// Every non-empty subset of `size` items is an option, so that the count is a Bell number. It lies under
/// one of ten branches, and the other nine end at once.
pub fn lopsided(size: usize) -> Matrix {
    let mut matrix = Matrix::new();
    let items: Vec<_> = (0..=size).map(|_| Entry::plain(matrix.add_item(Kind::ONCE).unwrap())).collect();
    (0..9).for_each(|_| _ = matrix.add_option(items.clone()).unwrap());
    matrix.add_option([items[size]]).unwrap();
    for subset in 1..1_u32 << size {
        matrix.add_option((0..size).filter(|item| subset >> item & 1 == 1).map(|item| items[item])).unwrap();
    }
    matrix
}

/// `total`, `up_to_rotation` and `distinct`.
pub fn three(counts: &Counts) -> [u64; 3] {
    [Some(&counts.total), counts.up_to_rotation.as_ref(), counts.distinct.as_ref()]
        .map(|count| count.unwrap().to_u64().unwrap())
}

/// Goes on for about so many nodes. `None` if the count is then not finished.
pub fn advance(driver: Driver, question: &Question, path: &Path, nodes: u64) -> Option<Report> {
    match driver.limits(Limits::none().nodes(nodes)).count_with_checkpoint(question, path, NEVER) {
        Err(Error::Stopped(_)) => None,
        outcome => Some(outcome.unwrap()),
    }
}

#[track_caller]
pub fn fault<T: std::fmt::Debug>(outcome: Result<T, Error>) -> Fault {
    match outcome {
        Err(Error::Stored { fault, .. }) => fault,
        other => panic!("a stored file should have been refused: {other:?}"),
    }
}

/// A stored file with its checksum made right.
pub fn sealed(text: &str) -> String {
    let body = &text[..text.rfind("sha256 ").unwrap()];
    format!("{body}sha256 {:x}\n", Sha256::digest(body))
}
