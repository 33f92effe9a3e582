//! Pictures for a page. Lengths are in cells, and the document scales them to pixels.

mod balls;
mod camera;
mod cards;
mod figure;
mod flat;
mod heat;
mod isometric;
mod moves;
mod path;
mod prisms;
mod tiles;

use pavane_place::{Arrangement, Body, Cell, Puzzle};

use crate::frame::drawn_cells;
use crate::labels::Labels;
use crate::palette::{INK, PAPER};
use crate::text::{rules_in_words, wrap_rule};
pub use cards::{Challenge, card_sheets, pieces_to_lay};
use figure::{Escaped, Figure, GREY};
pub use heat::{Chances, heat_map};
pub use moves::svg_of_moves;
use path::Number;
use tiles::Tiles;

const PIXELS_PER_CELL: f64 = 40.0;
const MARGIN: f64 = 0.6;
const FONTS: &str = "Inter, 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif";

/// An SVG document of one arrangement, or a numbered sheet of several, under the puzzle's title.
/// With none it shows the empty board.
///
/// Solids are drawn both whole and as layers, with the first layer at the bottom.
pub fn svg(puzzle: &Puzzle, arrangements: &[Arrangement]) -> String {
    let empty = [Arrangement::new()];
    let arrangements = if arrangements.is_empty() { &empty } else { arrangements };
    let labels = Labels::new(puzzle);
    let cells = drawn_cells(puzzle.board());
    let figures = arrangements.iter().zip(1..).map(|(arrangement, number)| {
        let tiles = Tiles::new(puzzle, &labels, arrangement);
        let views = views(&tiles, &cells);
        let legend = tiles.legend(views.width);
        let number = (arrangements.len() > 1).then(|| Figure::caption(&number.to_string(), 0.45));
        Figure::column([views].into_iter().chain(legend).chain(number).collect(), 0.3)
    });
    document(puzzle, Figure::grid(figures.collect(), 1.0, 1.0), Themes::Light)
}

/// The colours around a document's pictures.
#[derive(Clone, Copy, PartialEq)]
enum Themes {
    Light,
    /// It follows the viewer's.
    LightAndDark,
}

/// It recolours the paper, the writing and the empty cells. Its class keeps it from other pictures on the same page.
fn dark_style() -> String {
    let rules = [
        (">rect".to_owned(), "fill:#15181e"),
        (format!(" text[fill='{INK}']"), "fill:#eceef2"),
        (format!(" text[fill='{GREY}']"), "fill:#aab1bd"),
        (format!(" [fill='{}']", flat::OPEN), "fill:#262b34"),
        (format!(" [stroke='{INK}']"), "stroke:#8b93a1"),
        (format!(" [stroke='{}']", flat::OPEN_SEAM), "stroke:#3a414d"),
        (format!(" [stroke='{PAPER}']"), "stroke:#15181e"),
    ];
    let rules =
        String::from_iter(rules.map(|(selector, rule)| format!(".pavane-themed{selector}{{{rule}}}")));
    format!("<style>@media (prefers-color-scheme:dark){{{rules}}}</style>\n")
}

/// A sheet under the puzzle's title.
fn document(puzzle: &Puzzle, sheet: Figure, themes: Themes) -> String {
    let (class, style) = match themes {
        Themes::Light => ("", String::new()),
        Themes::LightAndDark => (" class=\"pavane-themed\"", dark_style()),
    };
    let title = puzzle.title().map(|title| Figure::heading(title, sheet.width));
    let rules = wrap_rule(puzzle.board()).map(str::to_owned).into_iter().chain(rules_in_words(puzzle));
    let rules = rules.map(|rule| Figure::caption(&rule, 0.38));
    let Figure { body, width, height } =
        Figure::column(title.into_iter().chain([sheet]).chain(rules).collect(), 0.55);
    let [width, height] = [width, height].map(|length| length + 2.0 * MARGIN);
    let [across, down] = [width, height].map(|length| (length * PIXELS_PER_CELL).ceil());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" viewBox=\"0 0 {across} {down}\" \
         role=\"img\" font-family=\"{FONTS}\" text-anchor=\"middle\" stroke-linejoin=\"round\" fill=\"{INK}\"{class}>\n\
         <title>{}</title>\n{style}\
         <rect width=\"{across}\" height=\"{down}\" fill=\"{PAPER}\"/>\n\
         <g transform=\"translate({margin} {margin})\">\n{body}</g>\n</svg>\n",
        Escaped(puzzle.title().unwrap_or("A packing puzzle")),
        margin = Number(MARGIN),
    )
}

fn views(tiles: &Tiles, cells: &[Cell]) -> Figure {
    let lattice = tiles.cover.board.lattice();
    let plans = || {
        let plan = flat::Plan::new(lattice, cells);
        Vec::from_iter(cells.chunk_by(|a, b| a.z == b.z).map(|layer| (layer[0].z, plan.draw(tiles, layer))))
    };
    let (whole, layers) = match lattice.geometry().body {
        Body::Tile => return flat::Plan::new(lattice, cells).draw(tiles, cells),
        Body::Cube => (isometric::draw(tiles, cells), plans()),
        Body::Prism => (prisms::draw(tiles, cells), plans()),
        Body::Ball => {
            let pile = balls::Pile::new(lattice, cells);
            (pile.whole(tiles), pile.layers(tiles))
        }
    };
    let captioned = |(number, layer)| {
        Figure::column(vec![layer, Figure::caption(&format!("layer {number}"), 0.38)], 0.25)
    };
    Figure::pair(&whole, &Figure::grid(layers.into_iter().map(captioned).collect(), 0.6, 3.0), 1.0)
}
