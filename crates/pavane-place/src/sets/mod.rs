//! The built-in sets of pieces.

mod family;
mod letters;
mod selection;

use std::fmt;
use std::str::FromStr;

use family::{FAMILIES, FOREIGN, Family};
pub(crate) use selection::{Selection, SetPiece};

use crate::error::{Result, error};
use crate::{Error, Lattice, Piece, Shape, spelling};

const ONE_SIDED: &str = "one-sided-";

/// A built-in set of pieces, such as `pentominoes`, `one-sided-polyhexes-4` or `soma`.
///
/// It is parsed from any of its names, in any letter case, and displays as its usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Polyforms { lattice: Lattice, size: usize, one_sided: bool },
    Soma,
    Bedlam,
    TetrisCube,
}

impl PieceSet {
    const BOXED: [Self; 3] = [Self(Kind::Soma), Self(Kind::Bedlam), Self(Kind::TetrisCube)];
    const OVERVIEW: [&str; 8] = [
        "pentominoes",
        "polyominoes-N",
        "polycubes-N",
        "polyhexes-N",
        "polyiamonds-N",
        "soma",
        "bedlam",
        "tetris-cube",
    ];

    /// Every set but the [one-sided](Self::one_sided) ones: by lattice and size, then the cube puzzles.
    pub fn catalogue() -> impl Iterator<Item = Self> {
        let sizes = |family: &'static Family| (1..).map_while(|size| Self::polyforms(family.lattice, size));
        FAMILIES.iter().flat_map(sizes).chain(Self::BOXED)
    }

    /// All connected shapes of `size` cells, if the size is from 1 to [`largest`](Self::largest).
    pub fn polyforms(lattice: Lattice, size: usize) -> Option<Self> {
        (1..=Self::largest(lattice)).contains(&size).then_some(Self(Kind::Polyforms {
            lattice,
            size,
            one_sided: false,
        }))
    }

    /// The most cells in a built-in piece: 10 squares, 8 cubes, 9 hexagons or 12 triangles. Other lattices have none.
    pub fn largest(lattice: Lattice) -> usize {
        Family::of(lattice).counts.len()
    }

    /// The set that holds both twins of each piece, which may not flip. Only flat sets have one.
    pub fn one_sided(self) -> Option<Self> {
        match self.0 {
            Kind::Polyforms { lattice, size, .. } if lattice.is_flat() => {
                Some(Self(Kind::Polyforms { lattice, size, one_sided: true }))
            }
            _ => None,
        }
    }

    pub(crate) fn that_may_hold(lattice: Lattice, size: usize) -> impl Iterator<Item = Self> {
        let plain = Self::polyforms(lattice, size);
        let boxed = Self::BOXED.into_iter().filter(move |set| set.lattice() == lattice);
        plain.into_iter().chain(plain.and_then(Self::one_sided)).chain(boxed)
    }

    /// The lattice of its pieces.
    pub fn lattice(self) -> Lattice {
        if let Kind::Polyforms { lattice, .. } = self.0 { lattice } else { Lattice::Cube }
    }

    /// The number of cells in each piece, if all have the same.
    pub fn piece_size(self) -> Option<usize> {
        if let Kind::Polyforms { size, .. } = self.0 { Some(size) } else { None }
    }

    /// Its name by family and size, such as `polyominoes-5`, if it has one.
    pub fn systematic_name(self) -> Option<String> {
        Some(format!("{}{}-{}", self.prefix(), Family::of(self.lattice()).name, self.piece_size()?))
    }

    /// How many pieces it has, known without generating them.
    pub fn count(self) -> usize {
        match self.0 {
            Kind::Polyforms { lattice, size, one_sided: true } => {
                Family::of(lattice).one_sided_counts[size - 1]
            }
            Kind::Polyforms { lattice, size, .. } => Family::of(lattice).counts[size - 1],
            Kind::Soma => letters::SOMA.iter().map(|table| table.len()).sum(),
            Kind::Bedlam => letters::BEDLAM.len(),
            Kind::TetrisCube => letters::TETRIS_CUBE.len(),
        }
    }

    fn is_one_sided(self) -> bool {
        matches!(self.0, Kind::Polyforms { one_sided: true, .. })
    }

    fn prefix(self) -> &'static str {
        if self.is_one_sided() { ONE_SIDED } else { "" }
    }

    /// Whether one piece stands for both twins.
    pub(crate) fn flips(self) -> bool {
        self.lattice().is_flat() && !self.is_one_sided()
    }

    /// Its pieces, whose order, names and drawn positions are the same in every release.
    ///
    /// Pieces with no customary letter are numbered. In a one-sided set a twin with no letter of its
    /// own follows the piece, as `f` follows `F` and `7m` follows `7`.
    pub fn pieces(self) -> Vec<Piece> {
        let shapes = match self.0 {
            Kind::Polyforms { lattice, size, one_sided: false } => named_polyforms(lattice, size),
            Kind::Polyforms { lattice, size, one_sided: true } => {
                match letters::of_one_sided(lattice, size) {
                    Some(tables) => letters::shapes(lattice, tables),
                    None => named_polyforms(lattice, size).into_iter().flat_map(with_twin).collect(),
                }
            }
            Kind::Soma => letters::shapes(Lattice::Cube, letters::SOMA),
            Kind::Bedlam => letters::shapes(Lattice::Cube, &[letters::BEDLAM]),
            Kind::TetrisCube => letters::shapes(Lattice::Cube, &[letters::TETRIS_CUBE]),
        };
        shapes.into_iter().map(|(name, shape)| Piece::new(name, shape).with_flips(self.flips())).collect()
    }
}

fn named_polyforms(lattice: Lattice, size: usize) -> Vec<(String, Shape)> {
    let mut shapes = letters::shapes(lattice, letters::of_size(lattice, size));
    let lettered: Vec<_> =
        shapes.iter().map(|(_, shape)| shape.form().normal(lattice, lattice.is_flat())).collect();
    let others = family::grow(lattice, size).into_iter().filter(|form| !lettered.contains(form));
    shapes.extend(
        (1_u32..).zip(others).map(|(number, form)| (number.to_string(), Shape::from_form(lattice, &form))),
    );
    shapes
}

fn with_twin((name, shape): (String, Shape)) -> impl Iterator<Item = (String, Shape)> {
    let twin_name = if name == name.to_lowercase() { format!("{name}m") } else { name.to_lowercase() };
    let twin = shape.is_chiral().then(|| (twin_name, shape.mirrored()));
    std::iter::once((name, shape)).chain(twin)
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Kind::Polyforms { lattice, size, .. } => {
                match Family::of(lattice).usual_names.split(' ').nth(size - 1) {
                    Some(name) => f.pad(&format!("{}{name}", self.prefix())),
                    None => f.pad(&self.systematic_name().unwrap_or_default()),
                }
            }
            Kind::Soma => f.pad("soma"),
            Kind::Bedlam => f.pad("bedlam"),
            Kind::TetrisCube => f.pad("tetris-cube"),
        }
    }
}

impl FromStr for PieceSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let name = text.to_lowercase().replace(['_', ' '], "-");
        let base = name.strip_prefix(ONE_SIDED).unwrap_or(&name);
        let sized = FAMILIES.iter().find_map(|family| Some((family, base.strip_prefix(family.name)?)));
        let set = if let Some((family, size)) = sized {
            let size = size.trim_start_matches('-').parse().ok();
            size.and_then(|size| Self::polyforms(family.lattice, size)).ok_or_else(|| {
                let name = family.name;
                let largest = family.counts.len();
                error!(Unknown, "there is no set `{text}`: sizes run from {name}-1 to {name}-{largest}")
            })?
        } else if base.split('-').any(|word| FOREIGN.iter().any(|end| word.ends_with(end))) {
            let lattices = spelling::list(&Vec::from_iter(Lattice::ALL.iter().map(|it| it.name())), "and");
            let text = spelling::excerpt(text);
            return Err(error!(
                Lattice,
                "there is no such lattice as that of `{text}`: the lattices are {lattices}"
            ));
        } else {
            Self::catalogue().find(|set| set.to_string() == base).ok_or_else(|| {
                let sets = Self::catalogue().chain(Self::catalogue().filter_map(Self::one_sided));
                let names = sets.flat_map(|set| [Some(set.to_string()), set.systematic_name()]).flatten();
                match spelling::nearest(text, &names.collect::<Vec<_>>()) {
                    Some(nearest) => spelling::unknown("set", text, &[nearest]),
                    None => spelling::unknown("set", text, &Self::OVERVIEW),
                }
            })?
        };
        if base == name {
            return Ok(set);
        }
        set.one_sided()
            .ok_or_else(|| error!(Unknown, "there is no set `{text}`: pieces of {set} do not flip as it is"))
    }
}
