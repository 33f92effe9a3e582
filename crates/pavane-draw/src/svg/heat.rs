//! Heat maps: how often each cell is covered.

use std::collections::BTreeMap;

use pavane_place::{Board, Body, Cell, Puzzle};

use super::figure::{Figure, GREY, SEAM};
use super::flat::{OPEN, OPEN_SEAM, Plan};
use super::{Themes, document, path};
use crate::Rgb;
use crate::frame::drawn_cells;
use crate::palette::{INK, PAPER};

/// From the least chance to the greatest. Lightness falls all the way, so the order shows without colour too.
const RAMP: [Rgb; 5] =
    [Rgb::hex(0xfff0b8), Rgb::hex(0xfbb560), Rgb::hex(0xea6a47), Rgb::hex(0xb02f68), Rgb::hex(0x57217a)];
const SHADES: usize = 48;
/// Figures on darker shades are white.
const FIRST_DARK_SHADE: usize = 27;
const ALWAYS: Rgb = Rgb::hex(0x2d5874);
/// The dark theme recolours [`INK`], and must leave the figures in the cells alone.
const FIGURE_INK: Rgb = Rgb::hex(0x14171d);
/// The cells of a larger board have no figures, which would be too small to read.
const MOST_FIGURES: usize = 1000;
const BAR: [f64; 2] = [4.8, 0.4];
const KEY_GAP: f64 = 0.28;
const CAPTION: f64 = 0.42;
/// A longer number of solutions is rounded.
const MOST_DIGITS: usize = 24;

/// For each cell of a board, by its index, the fraction of all solutions that cover it. A fraction is exactly 0 only
/// if none does, and exactly 1 only if all do.
#[derive(Clone, Debug)]
pub struct Chances {
    /// The fractions that cover each cell with any piece.
    pub of_any: Vec<f64>,
    /// For each of the puzzle's pieces, the fractions that cover each cell with it.
    pub by_piece: Vec<Vec<f64>>,
}

/// An SVG heat map of the chances, with a legend. It follows the viewer's light or dark theme. `solutions` is the
/// number of all solutions, in decimal digits.
pub fn heat_map(puzzle: &Puzzle, chances: &Chances, solutions: &str) -> String {
    let board = puzzle.board();
    let cells = drawn_cells(board);
    let map = Map { board, plan: Plan::new(board.lattice(), &cells), cells };
    let heading = format!("How often each cell is covered, {}", among(solutions));
    let mut sections = vec![Figure::caption(&heading, CAPTION)];
    // One piece's map is that of any.
    let has_several = chances.by_piece.len() > 1;
    if has_several && chances.of_any.iter().all(|&chance| chance == 1.0) {
        sections[0] = Figure::caption(&format!("{heading}. Some piece always covers it."), CAPTION);
    } else {
        let scale = Scale::of(&chances.of_any);
        sections.push(Figure::column(
            vec![map.panel("any piece", &chances.of_any, &scale), scale.legend()],
            0.45,
        ));
    }
    if has_several {
        let scale = Scale::of(chances.by_piece.iter().flatten());
        let pieces = puzzle.pieces().iter().zip(&chances.by_piece);
        let panels = pieces.map(|(piece, chances)| map.panel(piece.name(), chances, &scale)).collect();
        sections.push(Figure::column(vec![Figure::grid(panels, 0.8, 1.4), scale.legend()], 0.45));
    }
    document(puzzle, Figure::column(sections, 0.8), Themes::LightAndDark)
}

fn among(digits: &str) -> String {
    match digits {
        "0" => "in no solution".to_owned(),
        "1" => "in the one solution".to_owned(),
        _ if digits.len() > MOST_DIGITS => {
            format!("in % of about {}.{}e{} solutions", &digits[..1], &digits[1..3], digits.len() - 1)
        }
        _ => format!("in % of {digits} solutions"),
    }
}

/// What a cell's colour says.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heat {
    Never,
    Shade(usize),
    Always,
}

impl Heat {
    fn fill(self) -> Rgb {
        match self {
            Self::Never => OPEN,
            Self::Always => ALWAYS,
            Self::Shade(shade) => {
                let place = (shade * (RAMP.len() - 1)) as f64 / (SHADES - 1) as f64;
                let below = (place as usize).min(RAMP.len() - 2);
                RAMP[below].mixed(RAMP[below + 1], place - below as f64)
            }
        }
    }
}

/// The shades span the chances that occur between never and always, since those are often close together.
struct Scale {
    span: Option<[f64; 2]>,
    has_never: bool,
    has_always: bool,
}

impl Scale {
    fn of<'a>(chances: impl IntoIterator<Item = &'a f64>) -> Self {
        let mut scale = Self { span: None, has_never: false, has_always: false };
        for &chance in chances {
            match chance {
                ..=0.0 => scale.has_never = true,
                1.0.. => scale.has_always = true,
                _ => {
                    let [least, most] = scale.span.unwrap_or([chance; 2]);
                    scale.span = Some([least.min(chance), most.max(chance)]);
                }
            }
        }
        scale
    }

    fn heat(&self, chance: f64) -> Heat {
        match (chance, self.span) {
            (..=0.0, _) => Heat::Never,
            (1.0.., _) | (_, None) => Heat::Always,
            (_, Some([least, most])) if least == most => Heat::Shade(SHADES / 2),
            (_, Some([least, most])) => {
                Heat::Shade(((chance - least) / (most - least) * (SHADES - 1) as f64).round() as usize)
            }
        }
    }

    fn legend(&self) -> Figure {
        let key = |heat: Heat, words: &str| {
            Figure::pair(&bar(&[heat], BAR[1]), &Figure::caption(words, CAPTION), KEY_GAP)
        };
        let percent = |chance| format!("{}%", percentage(chance));
        let ramp = self.span.map(|[least, most]| {
            if least == most {
                return key(self.heat(least), &percent(least));
            }
            let shades = Vec::from_iter((0..SHADES).map(Heat::Shade));
            let left =
                Figure::pair(&Figure::caption(&percent(least), CAPTION), &bar(&shades, BAR[0]), KEY_GAP);
            Figure::pair(&left, &Figure::caption(&percent(most), CAPTION), KEY_GAP)
        });
        let never = self.has_never.then(|| key(Heat::Never, "never"));
        let always = self.has_always.then(|| key(Heat::Always, "always"));
        let keys = [never, ramp, always].into_iter().flatten();
        keys.reduce(|left, right| Figure::pair(&left, &right, 0.9)).unwrap_or_default()
    }
}

/// Colours side by side. Each reaches to the right end, under the later ones, so that no seam shows between them.
fn bar(heats: &[Heat], width: f64) -> Figure {
    let height = BAR[1];
    let mut figure = Figure::new([width, height]);
    let from =
        |left: f64| path::polygons(&[vec![[left, 0.0], [width, 0.0], [width, height], [left, height]]]);
    for (place, heat) in heats.iter().enumerate() {
        figure.path(&from(width * place as f64 / heats.len() as f64), Some(heat.fill()), None);
    }
    figure.path(&from(0.0), None, Some((GREY, SEAM)));
    figure
}

/// In at most three characters, which never say 0 or 100.
fn percentage(chance: f64) -> String {
    match 100.0 * chance {
        ..0.05 => "≈0".to_owned(),
        small @ ..9.95 => format!("{small:.1}"),
        99.5.. => ">99".to_owned(),
        other => format!("{other:.0}"),
    }
}

struct Map<'a> {
    board: &'a Board,
    plan: Plan,
    cells: Vec<Cell>,
}

impl Map<'_> {
    /// The board, in layers if it is solid, over a caption.
    fn panel(&self, caption: &str, chances: &[f64], scale: &Scale) -> Figure {
        let layer = |cells: &[Cell]| {
            let figure = self.layer(cells, chances, scale);
            match self.board.lattice().is_flat() {
                true => figure,
                false => {
                    Figure::column(vec![figure, Figure::caption(&format!("layer {}", cells[0].z), 0.3)], 0.2)
                }
            }
        };
        let layers = Figure::grid(self.cells.chunk_by(|a, b| a.z == b.z).map(layer).collect(), 0.3, 3.0);
        Figure::column(vec![Figure::heading(caption, 0.0), layers], 0.25)
    }

    fn layer(&self, cells: &[Cell], chances: &[f64], scale: &Scale) -> Figure {
        let lattice = self.board.lattice();
        let chance_of = |cell: Cell| self.board.index_of(cell).map_or(0.0, |index| chances[index]);
        let mut by_heat = BTreeMap::<_, Vec<_>>::new();
        cells.iter().for_each(|&cell| by_heat.entry(scale.heat(chance_of(cell))).or_default().push(cell));
        let mut figure = self.plan.blank();
        for (heat, cells) in &by_heat {
            let fill = Some(heat.fill());
            if lattice.geometry().body == Body::Ball {
                cells
                    .iter()
                    .for_each(|&cell| figure.circle(self.plan.centre(cell), 0.48, fill, Some((GREY, SEAM))));
            } else {
                let tile =
                    |&cell: &Cell| lattice.corners(cell).map(|corner| self.plan.point(corner)).collect();
                let tiles = path::polygons(&Vec::from_iter(cells.iter().map(tile)));
                figure.path(&tiles, fill, Some((if *heat == Heat::Never { OPEN_SEAM } else { PAPER }, SEAM)));
            }
        }
        if lattice.geometry().body != Body::Ball {
            figure.path(&self.plan.border(cells), None, Some((INK, 3.0 * SEAM)));
        }
        for (heat, cells) in by_heat.iter().filter(|_| self.cells.len() <= MOST_FIGURES) {
            let Heat::Shade(shade) = *heat else { continue };
            let ink = if shade < FIRST_DARK_SHADE { FIGURE_INK } else { PAPER };
            cells
                .iter()
                .for_each(|&cell| figure.note(&percentage(chance_of(cell)), self.plan.centre(cell), ink));
        }
        figure
    }
}
