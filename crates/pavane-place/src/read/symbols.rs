//! What the marks of a picture mean on each lattice.

use super::outline::Region;
use super::{Mark, Picture};
use crate::error::{Result, error};
use crate::{Cell, Error, Lattice, Notation, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symbol {
    Nothing,
    Cell,
    Optional,
    Up,
    Down,
    Ball,
}

impl Symbol {
    fn of(character: char) -> Option<Self> {
        match character {
            '.' | '0' | '_' => Some(Self::Nothing),
            '#' | 'X' | 'O' | '*' | '1' | '█' => Some(Self::Cell),
            '?' => Some(Self::Optional),
            '^' => Some(Self::Up),
            'v' => Some(Self::Down),
            'o' => Some(Self::Ball),
            _ => None,
        }
    }
}

/// Whether the text holds only a picture's characters, and is not blank.
pub fn is_picture(text: &str) -> bool {
    let text = pavane_text::without_file_marks(text).trim();
    !text.is_empty() && text.chars().all(|c| c == '|' || c.is_whitespace() || Symbol::of(c).is_some())
}

/// Whether the text is a picture such as `####/.#..`, and so unlikely to be meant as a name.
pub fn is_picture_on_a_line(text: &str) -> bool {
    (text.contains(['#', '^', '?']) || text.contains("o o")) && is_picture(&text.replace('/', "\n"))
}

impl Mark {
    pub(super) fn character(&self) -> char {
        self.text.chars().next().unwrap_or(' ')
    }

    fn is_odd(&self) -> bool {
        (self.spot.column ^ self.spot.row) & 1 == 1
    }

    fn is_odd_in_space(&self) -> bool {
        self.is_odd() != (self.spot.layer & 1 == 1)
    }

    /// Its cell, once the picture is moved right by `shift` columns to agree with the lattice.
    pub(super) fn cell(&self, lattice: Lattice, shift: bool) -> Option<Cell> {
        lattice.cell_at(Spot { column: self.spot.column + i32::from(shift), ..self.spot })
    }
}

impl Picture {
    pub(super) fn implied_lattice(&self) -> Option<Lattice> {
        let has = |symbols: &[char]| self.marks().iter().any(|mark| symbols.contains(&mark.character()));
        match self.layers() > 1 {
            has_layers if has(&['^', 'v']) => {
                Some(if has_layers { Lattice::Prism } else { Lattice::Triangle })
            }
            _ if has(&['o']) && self.is_staggered() => Some(Lattice::Sphere),
            has_layers => has_layers.then_some(Lattice::Cube),
        }
    }

    fn cells(&self) -> impl Iterator<Item = &Mark> + Clone {
        self.marks().iter().filter(|mark| Symbol::of(mark.character()) != Some(Symbol::Nothing))
    }

    /// Whether its cells lie like the dark squares of a chequerboard.
    fn is_staggered(&self) -> bool {
        let mut cells = self.cells();
        cells.next().is_none_or(|first| cells.all(|mark| mark.is_odd_in_space() == first.is_odd_in_space()))
    }

    /// Whether a picture of one layer shows squares or hexagons.
    pub(super) fn flat_notation(&self) -> Result<Notation> {
        let Some(second) = self.cells().nth(1).filter(|_| self.is_staggered()) else {
            return Ok(Notation::Close);
        };
        if apart(self.marks().iter(), 1).next().is_some() {
            let error = error!(
                Picture,
                "these may be squares, hexagons or one layer of balls: write `o` for balls, put only spaces between \
                 hexagons, or give squares as coordinates"
            );
            return Err(error.at(second.position));
        }
        Ok(Notation::Spaced)
    }

    /// Someone who draws cells with two characters means a difference, such as a hole or a colour, that would be lost.
    pub(super) fn refuse_two_symbols(&self) -> Result<()> {
        let mut plain = self.marks().iter().filter(|mark| Symbol::of(mark.character()) == Some(Symbol::Cell));
        let Some(first) = plain.next().map(Mark::character) else { return Ok(()) };
        let Some(other) = plain.find(|mark| mark.character() != first) else { return Ok(()) };
        let error = error!(
            Picture,
            "`{first}` and `{}` are both plain cells: write one of them for every cell and `.` for none, or make them \
             two `colours` in a puzzle file",
            other.text
        );
        Err(error.at(other.position))
    }

    pub(super) fn dots(&self) -> usize {
        self.marks().len() - self.cells().count()
    }

    pub(super) fn region(&self, lattice: Lattice) -> Result<Region> {
        let mut drawn = Vec::new();
        for mark in self.marks() {
            match symbol_on(mark, lattice).map_err(|error| error.at(mark.position))? {
                Symbol::Nothing => {}
                symbol => drawn.push((mark, symbol)),
            }
        }
        let marks: Vec<&Mark> = drawn.iter().map(|&(mark, _)| mark).collect();
        let shift = self.align(&marks, lattice)?
            || (lattice.geometry().notation == Notation::Arrows && triangle_shift(&drawn)?);
        let optional = drawn.iter().filter(|&&(_, symbol)| symbol == Symbol::Optional);
        Region::from_marks(lattice, shift, &marks, optional.map(|&(mark, _)| mark))
    }

    /// Checks that the marks of cells are laid out as the lattice needs, and says whether hexagons or balls
    /// must shift by a column. The direction of triangles is left to the caller.
    pub(super) fn align(&self, cells: &[&Mark], lattice: Lattice) -> Result<bool> {
        if lattice.is_flat()
            && let Some(mark) = self.marks().iter().find(|mark| mark.spot.layer > 0)
        {
            return Err(error!(
                Lattice,
                "a blank line or `|` starts another layer, which needs the cube lattice, and this is {lattice} \
                 (an empty row is written `.`)"
            )
            .at(mark.position));
        }
        match lattice.geometry().notation {
            Notation::Close => match spaced_out(self.marks(), cells) {
                Some(mark) => Err(error!(
                    Picture,
                    "spaces between the cells are ambiguous: close them up, write `.` for each gap, \
                         or choose the hex lattice"
                )
                .at(mark.position)),
                None => Ok(false),
            },
            Notation::Spaced => consensus(cells.iter().map(|&mark| (mark, mark.is_odd())), |_| {
                error!(
                    Picture,
                    "this hexagon is off by one column: cells have a space between them, and each row is \
                     shifted by one from the row above"
                )
            }),
            Notation::Balls => consensus(cells.iter().map(|&mark| (mark, mark.is_odd_in_space())), |_| {
                error!(
                    Picture,
                    "this ball is off by one column: balls stand in every other column, and each row and each layer \
                     is shifted by one from the one before"
                )
            }),
            Notation::Arrows => Ok(false),
        }
    }
}

fn symbol_on(mark: &Mark, lattice: Lattice) -> Result<Symbol> {
    let character = mark.character();
    let triangles = lattice.geometry().notation == Notation::Arrows;
    let balls = lattice.geometry().notation == Notation::Balls;
    match Symbol::of(character).filter(|&symbol| balls || symbol != Symbol::Ball) {
        Some(Symbol::Up | Symbol::Down) if !triangles => {
            Err(error!(Lattice, "`{character}` is a triangle, but the lattice is {lattice}"))
        }
        Some(Symbol::Cell) if triangles => {
            Err(error!(Picture, "on the {lattice} lattice a cell is `^` or `v`, not `{character}`"))
        }
        Some(symbol) => Ok(symbol),
        None => Err(error!(
            Picture,
            "`{}` is not part of a picture: write {} for a cell, `?` for one that may stay empty, and `.` for none",
            character.escape_debug(),
            if triangles { "`^` or `v`" } else { "`#`" }
        )),
    }
}

/// The pairs of successive marks that lie this many columns apart in one row, by the second of each.
fn apart<'a>(marks: impl Iterator<Item = &'a Mark> + Clone, columns: i32) -> impl Iterator<Item = &'a Mark> {
    let follows = move |a: &Mark, b: &Mark| b.spot == Spot { column: a.spot.column + columns, ..a.spot };
    marks.clone().zip(marks.skip(1)).filter(move |(a, b)| follows(a, b)).map(|(_, b)| b)
}

/// A mark that shows that the picture may have been typed with a space after each cell: there is
/// `# #` and no `##`, or no two marks of any kind touch.
fn spaced_out<'a>(all: &'a [Mark], cells: &[&Mark]) -> Option<&'a Mark> {
    if apart(cells.iter().copied(), 1).next().is_some() {
        return None;
    }
    let none_touch = apart(all.iter(), 1).next().is_none();
    let is_cell = |mark: &Mark| Symbol::of(mark.character()) != Some(Symbol::Nothing);
    let mut pairs = all.windows(2).filter(|pair| apart(pair.iter(), 2).next().is_some());
    pairs.find(|pair| none_touch || pair.iter().all(is_cell)).map(|pair| &pair[1])
}

fn triangle_shift(drawn: &[(&Mark, Symbol)]) -> Result<bool> {
    let directed = drawn.iter().filter(|&&(_, symbol)| symbol != Symbol::Optional);
    if let (Some((mark, _)), None) = (drawn.first(), directed.clone().next()) {
        let error =
            error!(Picture, "a `?` takes its direction from `^` and `v`, and there are none: use `gaps`");
        return Err(error.at(mark.position));
    }
    consensus(directed.map(|&(mark, symbol)| (mark, mark.is_odd() == (symbol == Symbol::Up))), |mark| {
        let right = if mark.character() == '^' { 'v' } else { '^' };
        error!(
            Picture,
            "this triangle points the wrong way: `^` and `v` alternate along rows and columns, so it should be \
             `{right}`, or its row is off by one"
        )
    })
}

/// The shift that every mark asks for. If they differ, the first of the minority is at fault.
fn consensus<'a>(
    mut votes: impl Iterator<Item = (&'a Mark, bool)> + Clone,
    fault: impl Fn(&Mark) -> Error,
) -> Result<bool> {
    let Some((_, first)) = votes.clone().next() else { return Ok(false) };
    let margin: isize = votes.clone().map(|(_, vote)| if vote == first { 1 } else { -1 }).sum();
    let shift = if margin >= 0 { first } else { !first };
    votes.find(|&(_, vote)| vote != shift).map_or(Ok(shift), |(mark, _)| Err(fault(mark).at(mark.position)))
}
