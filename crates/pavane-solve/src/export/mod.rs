//! Files for other programs. Most hold an input's problem, or what a position leaves of it, with names that DLX text can hold.

mod mesh;
mod remainder;
mod stl;
mod xmpuzzle;

use std::io::Write;

use pavane_dlx::{Matrix, text};
use pavane_place::{Piece, Puzzle};
use strum::{Display, EnumString, VariantArray};

use crate::{Error, Input};
use remainder::Remainder;
pub use stl::Meshes;

/// A format for other programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Export {
    /// DLX text.
    #[default]
    Dlx,
    /// DLX text that Knuth's own programs read: with short names, and colours of one character.
    Knuth,
    /// A formula for a SAT solver, in the DIMACS format. It has a model for each solution.
    Cnf,
    /// An integer program, in CPLEX's LP format.
    Lp,
    /// A BurrTools file. It holds a puzzle itself, and not its problem.
    Xmpuzzle,
}

impl Input {
    /// Writes the exact-cover problem in a format, or from a position the problem of what is left. It returns a note
    /// for the user if the format cannot hold everything.
    pub fn export_to(&self, format: Export, mut out: impl Write) -> Result<Option<String>, Error> {
        if let Self::Problem(problem) = self
            && format == Export::Dlx
            && problem.taken().is_empty()
            && problem.barred().is_empty()
            && !has_empty_option(problem.matrix())
        {
            text::write(problem, out)?;
            return Ok(None);
        }
        match format {
            Export::Dlx => text::write(&Remainder::of(self)?.named()?, out)?,
            Export::Knuth => return Ok(text::write_knuth(&Remainder::of(self)?.named()?, out)?),
            Export::Cnf => text::write_cnf(&Remainder::of(self)?.matrix, out)?,
            Export::Lp => {
                let remainder = Remainder::of(self)?;
                text::write_lp(&remainder.matrix, &remainder.costs, out)?;
            }
            Export::Xmpuzzle => {
                let packing = self
                    .packing()
                    .ok_or(Error::Inapplicable("a BurrTools file holds a puzzle, and DLX text is none"))?;
                out.write_all(xmpuzzle::text(packing)?.as_bytes()).map_err(text::WriteError::Io)?;
                return Ok(self.has_costs().then(|| "the costs are left out: BurrTools has none".to_owned()));
            }
        }
        Ok(None)
    }
}

fn used_pieces(puzzle: &Puzzle) -> impl Iterator<Item = &Piece> {
    puzzle.pieces().iter().filter(|piece| piece.copies().max() != Some(0))
}

/// How many corners a cell has, seen from above.
fn corners(puzzle: &Puzzle) -> usize {
    puzzle.lattice().corners(puzzle.board().cells()[0]).len()
}

fn has_empty_option(matrix: &Matrix) -> bool {
    matrix.options().any(|(_, entries)| entries.is_empty())
}
