//! Random puzzles whose pieces nearly fill the board, so that they lie on either side of every argument.

use pavane_place::{Board, Cell, Copies, Lattice, Overrides, Piece, Puzzle, Shape, Wrap};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg64;

/// Mostly connected, but now and then it jumps a cell.
fn blob(lattice: Lattice, size: usize, rng: &mut Pcg64) -> Shape {
    let mut cells = vec![Cell::new(20, 20, if lattice.is_flat() { 0 } else { 20 })];
    while cells.len() < size {
        let mut cell = *cells.choose(rng).unwrap();
        for _ in 0..if rng.random_bool(0.06) { 2 } else { 1 } {
            cell = *Vec::from_iter(lattice.neighbours(cell)).choose(rng).unwrap();
        }
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    Shape::new(lattice, cells).unwrap().at_origin()
}

fn board(lattice: Lattice, rng: &mut Pcg64) -> Board {
    let width = rng.random_range(2..5);
    let height = rng.random_range(2..4);
    let layers = if lattice.is_flat() { 1 } else { 12 / (width * height) };
    let block =
        (0..width * height * layers).map(|n| Cell::new(n % width, n / width % height, n / width / height));
    let shape = match rng.random_bool(0.4) {
        true => {
            Shape::new(lattice, block.filter(|&cell| lattice.cell_at(lattice.spot(cell)).is_some())).unwrap()
        }
        false => blob(lattice, rng.random_range(4..13), rng),
    };
    let mut cells = shape.cells().to_vec();
    cells.shuffle(rng);
    let mut board = match rng.random_range(0..6) {
        0 => Board::new(shape).with_gaps(),
        1 => Board::new(shape).with_optional(cells.iter().rev().take(3).copied()),
        _ => Board::new(shape),
    };
    let labelled: Vec<_> = cells.iter().take((cells.len() / 2 * 2).min(4)).collect();
    for (group, pair) in labelled.chunks(2).enumerate().take(*[0, 0, 0, 1, 2].choose(rng).unwrap()) {
        let labels = [0, 1].map(|member| format!("g{group}m{member}"));
        board = board.with_label(*pair[0], &labels[0]).unwrap().with_label(*pair[1], &labels[1]).unwrap();
        board = board.with_group(&format!("g{group}"), labels).unwrap();
    }
    board
}

pub fn puzzle(lattice: Lattice, rng: &mut Pcg64) -> Puzzle {
    let board = board(lattice, rng);
    let mut left = board.size() - board.groups().len();
    let mut pieces = Vec::new();
    if board.may_stay_empty(0) {
        left -= rng.random_range(0..left.min(3));
    }
    while left > 0 {
        let size = [1, 2, 2, 2, 3, 3, 4].choose(rng).map_or(1, |&size| left.min(size));
        let count = rng.random_range(1..=left / size).max(rng.random_range(1..=left / size)) as u32;
        left -= size * count as usize;
        let copies = match rng.random_range(0..8) {
            0 => Copies::ANY,
            1 => Copies::new(count - 1, Some(count + 1)).unwrap(),
            2 => Copies::exactly(count + rng.random_range(0..3) - 1),
            _ => Copies::exactly(count),
        };
        let name = ["A", "b", "hook", "a", "x, y=z"].get(pieces.len()).map(|name| name.to_string());
        let size = size + usize::from(rng.random_bool(0.1));
        let piece = Piece::new(name.unwrap_or(format!("p{left}")), blob(lattice, size, rng));
        pieces.push(piece.with_copies(copies).with_flips(rng.random()).with_turns(rng.random_bool(0.9)));
    }
    Puzzle::new(board, pieces).unwrap()
}

/// A puzzle with second shapes, a wrap where the board allows one, and perhaps a chequer. A piece has all its cells
/// coloured or none, so that its cells tell a placement.
pub fn rich_puzzle(rng: &mut Pcg64) -> Puzzle {
    let lattice = *[Lattice::Square, Lattice::Cube, *Lattice::ALL.choose(rng).unwrap()].choose(rng).unwrap();
    let plain = puzzle(lattice, rng);
    let is_chequered = rng.random_bool(0.3);
    let letter = |cell: &Cell| if (cell.x + cell.y) % 2 == 0 { 'B' } else { 'W' };
    let mut board = plain.board().clone();
    board = board.clone().with_wrap(*[Wrap::X, Wrap::Y, Wrap::Xy].choose(rng).unwrap()).unwrap_or(board);
    for cell in plain.board().cells().iter().filter(|_| is_chequered) {
        board = board.with_colour(*cell, letter(cell));
    }
    let richer = |piece: &Piece| match rng.random_range(0..3) {
        0 => piece.clone().or_shape(blob(lattice, rng.random_range(1..=4), rng)),
        1 if is_chequered => {
            piece.shape().cells().iter().fold(piece.clone(), |it, cell| it.with_colour(*cell, letter(cell)))
        }
        _ => piece.clone(),
    };
    Puzzle::new(board, plain.pieces().iter().map(richer).collect()).unwrap()
}

/// A plain puzzle on each lattice in turn, and then two rich ones.
pub fn of_any_kind(case: usize, rng: &mut Pcg64) -> Puzzle {
    match Lattice::ALL.get(case % (Lattice::ALL.len() + 2)) {
        Some(&lattice) => puzzle(lattice, rng),
        None => rich_puzzle(rng),
    }
}

/// Only a BurrTools file can bound the holes.
pub fn with_most_holes(rng: &mut Pcg64) -> Puzzle {
    let mut voxel = |x: usize, y: usize, marks: &[u8]| {
        let cells: String = (1..x * y).map(|_| char::from(*marks.choose(rng).unwrap())).collect();
        format!("<voxel x='{x}' y='{y}' z='1'>#{cells}</voxel>")
    };
    let voxels = [voxel(4, 3, b"##+++_"), voxel(2, 2, b"##_"), voxel(3, 1, b"###_")].concat();
    let mut shape = |id| {
        let least = rng.random_range(0..3);
        format!("<shape id='{id}' min='{least}' max='{}'/>", least + rng.random_range(1..3))
    };
    let shapes = shape(1) + &shape(2);
    let holes = rng.random_range(0..3);
    let file = format!(
        "<puzzle version='2'><shapes>{voxels}</shapes><problems><problem maxHoles='{holes}'>\
         <result id='0'/><shapes>{shapes}</shapes></problem></problems></puzzle>"
    );
    Puzzle::from_xmpuzzle(file.as_bytes(), None, &Overrides::default()).unwrap()
}
