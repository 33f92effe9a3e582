//! Puzzles, pieces and shapes as they were read.

use std::iter::repeat_n;

use pavane_place::{Cell, Colour, Lattice, NEUTRAL, Notation, Piece, Puzzle, Shape, colour_letter};
use unicode_width::UnicodeWidthStr;

use super::blocks::side_by_side;
use super::facts::{
    FACTS, board_facts, colour_rule, common, has_letters, label_facts, one_line, piece_facts, rules_in_words,
};
use super::layout::Layout;
use crate::frame::{Frame, drawn_cells};
use crate::{PALETTE, TextStyle};

/// A shape as a picture that a puzzle file would accept.
pub fn show_shape(shape: &Shape, style: TextStyle) -> String {
    let lattice = shape.lattice();
    let cells = shape.cells();
    picture(lattice, cells, Frame::around(lattice, cells), style.numbers, |cell| {
        lattice.geometry().glyph(cell).into()
    })
}

/// Pieces side by side under their names, with the rules in which they differ from each other.
pub fn show_pieces(pieces: &[Piece], style: TextStyle) -> String {
    let differing: Vec<_> = FACTS.iter().filter(|fact| common(pieces, **fact).is_none()).collect();
    let block = |(index, piece): (usize, &Piece)| {
        let paint = if style.colour { PALETTE[index % PALETTE.len()].style() } else { anstyle::Style::new() };
        let mut text = one_line(piece.name()) + "\n";
        text.extend(differing.iter().map(|fact| fact(piece) + "\n"));
        let shape = |piece: Piece| {
            let lattice = piece.shape().lattice();
            let cells = piece.shape().cells();
            picture(lattice, cells, Frame::around(lattice, cells), false, |cell| {
                let colour = cells.binary_search(&cell).map_or(NEUTRAL, |index| piece.colour(index));
                format!("{paint}{}{paint:#}", coloured(lattice, cell, colour))
            })
        };
        text + &piece.alternatives().map(shape).collect::<Vec<_>>().join("or\n")
    };
    side_by_side(&pieces.iter().enumerate().map(block).collect::<Vec<_>>(), style.width)
}

/// A puzzle's title, board, pieces and rules, with the cells that each side has.
pub fn show_puzzle(puzzle: &Puzzle, style: TextStyle) -> String {
    let bold = if style.colour { anstyle::Style::new().bold() } else { anstyle::Style::new() };
    let heading = |name: &str, facts: String| format!("{bold}{name}:{bold:#} {facts}\n");
    let board = puzzle.board();
    let lattice = puzzle.lattice();
    let pieces = puzzle.pieces();
    let cells = drawn_cells(board);
    let frame = Frame::around(lattice, &cells).with_margin();
    let draw = |mark: &dyn Fn(Cell) -> String| picture(lattice, &cells, frame, style.numbers, mark);
    let plain = |cell| match board.index_of(cell) {
        None => '.',
        Some(index) if board.may_stay_empty(index) => '?',
        Some(_) => lattice.geometry().glyph(cell),
    };

    let mut parts =
        Vec::from_iter(puzzle.title().map(|title| format!("{bold}{}{bold:#}\n", one_line(title))));
    parts.extend([heading("Board", board_facts(puzzle)), draw(&|cell| plain(cell).into())]);
    if cells.iter().any(|&cell| board.label(cell).is_some()) {
        let label = |cell| board.label(cell).map_or_else(|| plain(cell).into(), one_line);
        let pitch = cells.iter().map(|&cell| label(cell).width() + 1).max().unwrap_or(1);
        let mut text = String::new();
        Layout::new(lattice, &cells, frame, style.numbers, pitch).fill(&mut text, |text, cell, _| {
            let label = label(cell);
            text.extend(repeat_n(' ', pitch - label.width()).chain(label.chars()));
        });
        parts.extend([heading("Labels", label_facts(board)), text]);
    }
    if board.has_colours() {
        let colour = |cell| board.index_of(cell).map_or(NEUTRAL, |index| board.colour(index));
        let rule = colour_rule(puzzle).unwrap_or_else(|| "they restrict nothing".into());
        let by = if has_letters(board) { "letter" } else { "number" };
        parts.push(heading("Colours", format!("by {by}, here and on the pieces; {rule}")));
        parts.push(draw(&|cell| coloured(lattice, cell, colour(cell)).into()));
    }
    if puzzle.has_rules() {
        parts.push(heading("Rules", rules_in_words(puzzle).join("; ")));
    }
    parts.extend([heading("Pieces", piece_facts(pieces)), show_pieces(pieces, style)]);
    parts.join("\n")
}

/// A picture with one column for each cell.
fn picture(
    lattice: Lattice,
    cells: &[Cell],
    frame: Frame,
    numbers: bool,
    mark: impl Fn(Cell) -> String,
) -> String {
    let mut text = String::new();
    // Where it matters which column a layer starts in, dots fill each layer out, as spaces beside a `|` may be padding.
    let is_dotted = !lattice.is_flat() && lattice.geometry().notation != Notation::Close;
    let all = if is_dotted { frame.places().collect() } else { cells.to_vec() };
    Layout::new(lattice, &all, frame, numbers, 1).fill(&mut text, |text, cell, _| {
        match cells.binary_search(&cell) {
            Ok(_) => *text += &mark(cell),
            Err(_) => text.push('.'),
        }
    });
    text
}

fn coloured(lattice: Lattice, cell: Cell, colour: Colour) -> char {
    if colour == NEUTRAL {
        lattice.geometry().glyph(cell)
    } else {
        colour_letter(colour).or(char::from_digit(colour, 36)).unwrap_or('+')
    }
}
