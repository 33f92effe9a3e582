//! A puzzle as a BurrTools file. A flat puzzle is one layer of cubes or prisms.
//!
//! BurrTools' `y` runs up the page, so a shape's rows are written from the last to the first, and it keeps its hand.

use std::collections::{BTreeMap, BTreeSet};

use pavane_draw::{PALETTE, Rgb};
use pavane_place::{Board, Body, Cell, Colour, LockGroup, NEUTRAL, Piece, Puzzle, Shape};
use quick_xml::escape::escape;

use super::{corners, used_pieces};
use crate::{Error, Packing};

/// BurrTools keeps a cell's colour in six bits.
const MOST_COLOURS: usize = 63;

/// The colours that some cell has, with their numbers from 1.
type Colours = BTreeMap<Colour, usize>;

/// One of BurrTools' grids.
#[derive(Clone, Copy)]
struct Grid {
    number: u8,
    /// Whether a shape's box may start at a cell: BurrTools starts each with a ball, or a triangle that points up.
    is_origin: fn(Cell) -> bool,
}

impl Grid {
    fn of(puzzle: &Puzzle) -> Option<Self> {
        match (puzzle.lattice().geometry().body, corners(puzzle)) {
            (Body::Ball, _) => {
                Some(Self { number: 2, is_origin: |cell| (cell.x + cell.y + cell.z) % 2 == 0 })
            }
            (_, 3) => Some(Self { number: 1, is_origin: |cell| (cell.x + cell.y) % 2 == 0 }),
            (_, 4) => Some(Self { number: 0, is_origin: |_| true }),
            _ => None,
        }
    }
}

pub(super) fn text(packing: &Packing) -> Result<String, Error> {
    let puzzle = packing.puzzle();
    let colours = colours(puzzle);
    if let Some(fault) = fault(packing, &colours) {
        return Err(Error::Inapplicable(fault));
    }
    let grid = Grid::of(puzzle).ok_or(Error::Inapplicable("a BurrTools file cannot hold hexagons"))?;
    let board = puzzle.board();
    let symbol = |cell| if board.may_stay_empty(cell) { '+' } else { '#' };
    let result = voxel(grid, "board", board.shape(), |cell| (symbol(cell), colours.get(&board.colour(cell))));
    let shapes = used_pieces(puzzle).map(|piece| {
        voxel(grid, piece.name(), piece.shape(), |cell| ('#', colours.get(&piece.colour(cell))))
    });
    let entries = used_pieces(puzzle).zip(1..).map(|(piece, id)| entry(piece, id, board));
    let most_holes = puzzle.max_holes().map(|holes| format!(" maxHoles=\"{holes}\""));
    Ok(format!(
        "<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n<gridType type=\"{}\"/>\n\
         <colors>\n{}</colors>\n<shapes>\n{result}{}</shapes>\n\
         <problems>\n<problem name=\"{}\" state=\"0\"{}>\n\
         <shapes>\n{}</shapes>\n<result id=\"0\"/>\n<bitmap>\n{}</bitmap>\n\
         </problem>\n</problems>\n</puzzle>\n",
        grid.number,
        String::from_iter(colours.values().map(|&number| swatch(number))),
        String::from_iter(shapes),
        attribute(puzzle.title().unwrap_or_default()),
        most_holes.unwrap_or_default(),
        String::from_iter(entries),
        pairs(puzzle, &colours),
    ))
}

/// Why BurrTools would count something else. It turns every piece in space, and mirrors none.
fn fault(packing: &Packing, colours: &Colours) -> Option<&'static str> {
    let puzzle = packing.puzzle();
    let is_flat = puzzle.lattice().is_flat();
    let ways = |piece: &Piece| piece.orientations().len();
    let lies_otherwise =
        |piece: &Piece| ways(piece) != ways(&piece.clone().with_turns(true).with_flips(is_flat));
    Some(match used_pieces(puzzle).find(|piece| lies_otherwise(piece)) {
        _ if puzzle.has_rules() => "a BurrTools file cannot hold rules",
        _ if puzzle.board().wrap().is_some() => "a BurrTools file cannot hold a board that wraps",
        _ if used_pieces(puzzle).any(|piece| piece.shapes().len() > 1) => {
            "a BurrTools file cannot hold a piece of several shapes"
        }
        Some(piece) if !piece.turns() => "a BurrTools file cannot keep a piece from turning",
        Some(_) if is_flat => "a BurrTools file cannot keep a flat piece from being turned over",
        Some(_) => "a BurrTools file cannot let a solid piece be mirrored",
        _ if packing.position().is_some() => "a BurrTools file cannot hold a position",
        _ if !puzzle.board().groups().is_empty() => {
            "a BurrTools file cannot hold groups of labelled cells: choose those that stay open"
        }
        _ if colours.len() > MOST_COLOURS => "a BurrTools file cannot hold more than 63 colours",
        _ if used_pieces(puzzle).next().is_none() => "a BurrTools file needs a piece that may be used",
        _ => return None,
    })
}

fn colours(puzzle: &Puzzle) -> Colours {
    let of_board = (0..puzzle.board().size()).map(|cell| puzzle.board().colour(cell));
    let of_pieces = used_pieces(puzzle).flat_map(|piece| (0..piece.size()).map(|cell| piece.colour(cell)));
    let all = BTreeSet::from_iter(of_board.chain(of_pieces).filter(|&colour| colour != NEUTRAL));
    all.into_iter().zip(1..).collect()
}

fn swatch(number: usize) -> String {
    let Rgb([red, green, blue]) = PALETTE[(number - 1) % PALETTE.len()].fill();
    format!("<color red=\"{red}\" green=\"{green}\" blue=\"{blue}\"/>\n")
}

/// Pairs count colours from 0.
fn pairs(puzzle: &Puzzle, colours: &Colours) -> String {
    let all = colours.iter().flat_map(|piece| colours.iter().map(move |board| (piece, board)));
    all.filter(|&((&piece, _), (&board, _))| {
        puzzle.colour_pairs().is_none_or(|it| it.contains(&(piece, board)))
    })
    .map(|((_, piece), (_, board))| format!("<pair piece=\"{}\" result=\"{}\"/>\n", piece - 1, board - 1))
    .collect()
}

/// `describe` gives the symbol and the colour of the shape's cell with an index.
fn voxel<'a>(
    grid: Grid,
    name: &str,
    shape: &Shape,
    describe: impl Fn(usize) -> (char, Option<&'a usize>),
) -> String {
    let bounds = shape.bounds();
    let bottom_left = Cell { y: bounds.max.y, ..bounds.min };
    let margin = !(grid.is_origin)(bottom_left);
    let corner = bottom_left - Cell::flat(margin.into(), 0);
    let [x, y, z] = shape.extent();
    let x = x + usize::from(margin);
    let mut symbols = String::new();
    for place in 0..x * y * z {
        let cell = corner + Cell::new((place % x) as i32, -((place / x % y) as i32), (place / x / y) as i32);
        let (symbol, colour) = shape.cells().binary_search(&cell).map_or(('_', None), &describe);
        symbols.push(symbol);
        symbols.extend(colour.map(ToString::to_string));
    }
    format!(
        "<voxel x=\"{x}\" y=\"{y}\" z=\"{z}\" name=\"{}\" type=\"0\">{symbols}</voxel>\n",
        attribute(name)
    )
}

/// BurrTools sets memory aside for the most copies, so that is hardly more than fit.
fn entry(piece: &Piece, id: usize, board: &Board) -> String {
    let least = piece.copies().min();
    let fitting = (board.size() / piece.size()) as u32;
    // A range must stay one, since BurrTools heeds a bound on the holes only where there is a range.
    let most = piece.copies().max().unwrap_or(u32::MAX).min(fitting.max(least.saturating_add(1)));
    let copies =
        if least == most { format!("count=\"{most}\"") } else { format!("min=\"{least}\" max=\"{most}\"") };
    let group = |&LockGroup { number, room }: &LockGroup| {
        format!("<group group=\"{number}\" count=\"{}\"/>", room.min(most))
    };
    format!(
        "<shape id=\"{id}\" {copies}>{}</shape>\n",
        String::from_iter(piece.lock_groups().iter().map(group))
    )
}

/// The user's text, without the characters that XML forbids.
fn attribute(text: &str) -> String {
    escape(text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")).into_owned()
}
