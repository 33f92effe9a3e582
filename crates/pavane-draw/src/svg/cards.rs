//! Challenge cards and their answers, on sheets to print.

use pavane_place::{Arrangement, Puzzle};

use super::figure::{Figure, GREY};
use super::path::Number;
use super::tiles::Tiles;
use super::{FONTS, views};
use crate::frame::drawn_cells;
use crate::labels::Labels;
use crate::palette::{INK, PAPER};

/// A sheet's width and height in millimetres, which are within the margins of both A4 and Letter paper.
const SHEET: [usize; 2] = [190, 250];
const COLUMNS: usize = 2;
/// More rows would make cards too small to hold.
const MOST_ROWS: usize = 5;
/// Between a card's picture and the line that it is cut along, in millimetres.
const PADDING: usize = 4;

/// A card's grade, the pieces that it gives, and its solution, in which those are first.
pub type Challenge<'a> = (u8, &'a Arrangement, &'a Arrangement);

/// SVG documents of a page each: first those with the cards, numbered from 1, and then those with their answers.
pub fn card_sheets(puzzle: &Puzzle, cards: &[Challenge]) -> [Vec<String>; 2] {
    let labels = Labels::new(puzzle);
    let cells = drawn_cells(puzzle.board());
    let figure = |heading: String, arrangement: &Arrangement, remark: Option<String>| {
        let tiles = Tiles::new(puzzle, &labels, arrangement);
        let picture = views(&tiles, &cells);
        let width = picture.width;
        let lines = tiles.legend(width).into_iter().chain(remark.map(|it| Figure::heading(&it, width)));
        Figure::column([Figure::heading(&heading, width), picture].into_iter().chain(lines).collect(), 0.4)
    };
    let numbered = || cards.iter().zip(1..);
    let fronts = numbered().map(|(&(grade, given, solution), number)| {
        let remark = format!("Lay {}", pieces_to_lay(puzzle, given, solution));
        figure(format!("Card {number}, grade {grade}"), given, Some(remark))
    });
    let answers =
        numbered().map(|(&(.., solution), number)| figure(format!("Answer {number}"), solution, None));
    [sheets(&Vec::from_iter(fronts)), sheets(&Vec::from_iter(answers))]
}

/// The names of the pieces that a solution adds to those given, such as `F, hook × 2`.
pub fn pieces_to_lay(puzzle: &Puzzle, given: &Arrangement, solution: &Arrangement) -> String {
    let mut rest =
        Vec::from_iter(solution.pieces().iter().skip(given.pieces().len()).map(|placed| placed.piece));
    rest.sort_unstable();
    let names = rest.chunk_by(usize::eq).filter_map(|copies| {
        let name = puzzle.pieces().get(copies[0])?.name();
        Some(if copies.len() > 1 { format!("{name} × {}", copies.len()) } else { name.to_owned() })
    });
    Vec::from_iter(names).join(", ")
}

/// Each card has a slot of one size, and is drawn at the scale at which the largest fits.
fn sheets(cards: &[Figure]) -> Vec<String> {
    let [width, height] = SHEET;
    let room = Figure::room_for(cards).map(|length| length.max(1.0));
    let across = width / COLUMNS;
    let rows = ((height as f64 / across as f64 * room[0] / room[1]).round() as usize).clamp(1, MOST_ROWS);
    let down = height / rows;
    let slot = |(place, card): (usize, &Figure)| {
        let x = place % COLUMNS * across;
        let y = place / COLUMNS * down;
        let view = [(card.width - room[0]) / 2.0, (card.height - room[1]) / 2.0, room[0], room[1]];
        format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{across}\" height=\"{down}\" fill=\"none\" stroke=\"{GREY}\" \
             stroke-width=\"0.2\" stroke-dasharray=\"1 1\"/>\n\
             <svg x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" viewBox=\"{}\" overflow=\"visible\">\n{}</svg>\n",
            x + PADDING,
            y + PADDING,
            across - 2 * PADDING,
            down - 2 * PADDING,
            view.map(|length| Number(length).to_string()).join(" "),
            card.body,
        )
    };
    let sheet = |cards: &[Figure]| {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" text-anchor=\"middle\" \
             stroke-linejoin=\"round\" fill=\"{INK}\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}</svg>\n",
            String::from_iter(cards.iter().enumerate().map(slot)),
        )
    };
    cards.chunks(COLUMNS * rows).map(sheet).collect()
}
