//! A puzzle's pieces as STL files, for a 3D printer.

use std::collections::HashSet;
use std::iter::repeat_n;
use std::ops::RangeInclusive;

use pavane_place::{Board, Body, Piece, Puzzle};
use stl_io::Triangle;

use super::{corners, mesh, used_pieces};
use crate::{Error, Packing};

/// In millimetres. Within these, and the limits of a puzzle, every coordinate is a finite float.
const CELL_SIZES: RangeInclusive<f64> = 0.1..=1000.0;
/// The start of the 80 bytes that the format leaves free.
const HEADER: &[u8] = b"Pavane";
/// The most cells on a plate beyond one copy of each piece. No printer's bed holds so many.
const MOST_REPEATED_CELLS: usize = 20_000;
/// The most characters of a piece's name that its file's name keeps. Four bytes of each are within any system's limit.
const LONGEST_NAME: usize = 50;
/// Windows takes these for devices, whatever their extension. The last two have a digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// A closed mesh for each piece of a puzzle. A square piece is one cell thick.
#[derive(Clone, Debug)]
pub struct Meshes {
    packing: Packing,
    cell_size: f64,
    clearance: f64,
}

impl Packing {
    /// The meshes of its pieces. `cell_size` is from the centre of one cell to the next, and `clearance` is the gap
    /// between two pieces that touch, of which each gives half. Both are in millimetres.
    pub fn meshes(&self, cell_size: f64, clearance: f64) -> Result<Meshes, Error> {
        let puzzle = self.puzzle();
        let fault = match puzzle.lattice().geometry().body {
            body if body == Body::Ball || corners(puzzle) != 4 => {
                "STL files are made only of square and cube pieces"
            }
            _ if used_pieces(puzzle).any(|piece| piece.shapes().len() > 1) => {
                "a piece of several shapes has no one mesh"
            }
            _ if !CELL_SIZES.contains(&cell_size) => "the cell size must be from 0.1 to 1000 mm",
            _ if !(0.0..=cell_size / 2.0).contains(&clearance) => {
                "the clearance must be from 0 to half the cell size"
            }
            _ => return Ok(Meshes { packing: self.clone(), cell_size, clearance }),
        };
        Err(Error::Inapplicable(fault))
    }
}

impl Meshes {
    /// A cell size that suits a hand, in millimetres.
    pub const CELL_SIZE: f64 = 10.0;
    /// A clearance at which a common filament printer's pieces slide, in millimetres.
    pub const CLEARANCE: f64 = 0.2;

    /// Each piece that the puzzle may use, with a name for its file that suits any system, and that file's content.
    pub fn files(&self) -> impl Iterator<Item = (&Piece, String, Vec<u8>)> {
        let mut taken = HashSet::new();
        used_pieces(self.puzzle()).map(move |piece| {
            let stem = file_stem(piece.name());
            let mut names =
                (1..).map(|n| if n == 1 { format!("{stem}.stl") } else { format!("{stem}-{n}.stl") });
            // Some systems take no account of letter case.
            let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
            (piece, name, stl(&self.triangles(piece, [0.0; 2])))
        })
    }

    /// Whether this is a file as [`files`](Self::files) makes them. Another program that saves it writes its own header.
    pub fn is_own_file(content: &[u8]) -> bool {
        content.starts_with(HEADER)
    }

    /// One file with every copy that a solution may need. They stand in rows that make about a square, a cell apart.
    pub fn plate(&self) -> Result<Vec<u8>, Error> {
        let copies = |piece| most_needed(piece, self.puzzle().board()) as usize;
        let further =
            used_pieces(self.puzzle()).map(|piece| (copies(piece) - 1).saturating_mul(piece.size()));
        if further.fold(0, usize::saturating_add) > MOST_REPEATED_CELLS {
            return Err(Error::Inapplicable(
                "the copies have over 20000 cells, too many for one file: name a folder, for one mesh of each piece",
            ));
        }
        let pieces = || used_pieces(self.puzzle()).flat_map(|piece| repeat_n(piece, copies(piece)));
        let footprint = |piece: &Piece| [0, 1].map(|axis| piece.shape().extent()[axis] + 1);
        let area: usize = pieces().map(footprint).map(|[wide, deep]| wide * deep).sum();
        let mut triangles = Vec::new();
        let mut corner = [0, 0];
        let mut next_row = 0;
        for piece in pieces() {
            if corner[0] >= area.isqrt() {
                corner = [0, next_row];
            }
            triangles.extend(self.triangles(piece, corner.map(|cells| cells as f64 * self.cell_size)));
            let [wide, deep] = footprint(piece);
            corner[0] += wide;
            next_row = next_row.max(corner[1] + deep);
        }
        Ok(stl(&triangles))
    }

    /// A note on each piece that prints in parts.
    pub fn notes(&self) -> Vec<String> {
        let in_parts = used_pieces(self.puzzle()).filter(|piece| !piece.shape().is_connected());
        in_parts
            .map(|piece| format!("piece `{}` is not connected, so it prints in parts", piece.name()))
            .collect()
    }

    /// A note on each of the [`files`](Self::files) that is to be printed more than once.
    pub fn copies_to_print(&self) -> Vec<String> {
        let copies =
            used_pieces(self.puzzle()).map(|piece| (piece, most_needed(piece, self.puzzle().board())));
        let repeated = copies.filter(|&(_, copies)| copies > 1);
        repeated.map(|(piece, copies)| format!("print {copies} copies of piece `{}`", piece.name())).collect()
    }

    fn puzzle(&self) -> &Puzzle {
        self.packing.puzzle()
    }

    fn triangles(&self, piece: &Piece, corner: [f64; 2]) -> Vec<Triangle> {
        mesh::triangles(piece.shape(), self.cell_size, self.clearance, corner)
    }
}

/// As many copies as a solution must use, or as the board has room for and it may use, and at least one.
fn most_needed(piece: &Piece, board: &Board) -> u32 {
    let fitting = (board.size() / piece.size()) as u32;
    piece.copies().max().unwrap_or(u32::MAX).min(fitting).max(piece.copies().min()).max(1)
}

fn stl(triangles: &[Triangle]) -> Vec<u8> {
    let mut bytes = Vec::new();
    stl_io::write_stl(&mut bytes, triangles.iter()).expect("writing to memory cannot fail");
    bytes[..HEADER.len()].copy_from_slice(HEADER);
    bytes
}

fn file_stem(name: &str) -> String {
    let stem: String =
        name.chars().take(LONGEST_NAME).map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    let is_device = DEVICES.contains(&stem.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit()));
    if is_device || stem.is_empty() { stem + "_" } else { stem }
}
