//! Files for other programs. Most hold an input's problem, or what a position leaves of it, with names that DLX text can hold.

mod mesh;
mod stl;
mod xmpuzzle;

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};
use std::io::Write;

use pavane_dlx::internal::{Subtree, Walker};
use pavane_dlx::{Costs, Entry, ItemId, Matrix, OptionId, Problem, text};
use pavane_place::{Conditions, Piece, Puzzle};
use strum::{Display, EnumString, VariantArray};

use crate::{Error, Goal, Input, Packing};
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
    /// Writes the exact-cover problem in a format. From a position, it is the problem of the rest. It returns a note if the
    /// format cannot hold all of it.
    pub fn export_to(&self, format: Export, mut out: impl Write) -> Result<Option<String>, Error> {
        if format == Export::Xmpuzzle {
            let packing = self
                .packing()
                .ok_or(Error::Inapplicable("a BurrTools file holds a puzzle, and DLX text is none"))?;
            out.write_all(xmpuzzle::text(packing)?.as_bytes()).map_err(text::WriteError::Io)?;
            return Ok(self.has_costs().then(|| "the costs are left out: BurrTools has none".to_owned()));
        }
        let position = match self {
            Self::Packing(packing) => packing.subtree()?,
            Self::Problem(problem) => {
                Subtree { taken: problem.taken().to_vec(), barred: problem.barred().to_vec() }
            }
        };
        let is_whole = position == Subtree::default();
        let (whole, names, most) = match self {
            Self::Problem(problem)
                if is_whole && format == Export::Dlx && !has_empty_option(problem.matrix()) =>
            {
                return Ok(text::write(problem, out).map(|()| None)?);
            }
            Self::Problem(problem) => (problem.matrix(), problem.items().to_vec(), u32::MAX),
            Self::Packing(packing) => {
                (&*packing.model()?.matrix, packing.item_names()?, packing.puzzle().board().size() as u32)
            }
        };
        let mut costs = self.costs(Goal::Cheapest)?;
        let mut names = Vec::from_iter(names.iter().map(String::as_str));
        let rest = (!is_whole).then(|| Walker::new(whole).residual(&position)).transpose()?;
        if let Some(rest) = &rest {
            let all = std::mem::take(&mut costs);
            rest.options
                .iter()
                .enumerate()
                .try_for_each(|(id, &option)| costs.set(OptionId::new(id), all.of(&[option])))?;
            names = rest.items.iter().map(|item| names[item.index()]).collect();
        }
        let matrix = rest.as_ref().map_or(whole, |rest| &rest.matrix);
        match format {
            Export::Dlx => text::write(&named(matrix, &costs, &names, most)?, out)?,
            Export::Xmpuzzle => unreachable!("it has been written"),
            Export::Cnf => text::write_cnf(matrix, out)?,
            Export::Lp => text::write_lp(matrix, &costs, out)?,
            Export::Knuth => return Ok(text::write_knuth(&named(matrix, &costs, &names, most)?, out)?),
        }
        Ok(None)
    }
}

impl Packing {
    /// Cells are named by their coordinates, as `x,y`, and pieces by their names as far as possible.
    pub(crate) fn item_names(&self) -> Result<Vec<String>, Error> {
        let puzzle = self.puzzle();
        let model = self.model()?;
        let board = puzzle.board();
        let matrix = &model.matrix;
        let mut names = vec![String::new(); matrix.item_count()];
        // An item that stands for a block of cells is named after the first.
        for (cell, item) in board.cells().iter().zip(&model.cell_items).rev() {
            names[item.index()] = puzzle.lattice().cell_name(*cell);
        }

        for (condition, item) in Conditions::new(puzzle).all().iter().zip(&model.condition_items) {
            names[item.index()].clone_from(&condition.name);
        }
        if let Some(item) = model.one_sided {
            names[item.index()] = "one.sided".to_owned();
        }

        // The other items are the pieces that have one, then the groups, then the holes.
        let pieces = puzzle.pieces().iter().zip(&model.piece_items).filter(|(_, item)| item.is_some());
        let others =
            pieces.map(|(piece, _)| piece.name()).chain(board.groups().iter().map(|group| group.name()));
        let mut taken = HashSet::new();
        for (name, wanted) in names.iter_mut().filter(|name| name.is_empty()).zip(others.chain(["holes"])) {
            *name = wanted.replace(|c: char| !c.is_alphanumeric() && !"-+'".contains(c), "_");
            while name.is_empty() || !taken.insert(name.clone()) {
                name.push('_');
            }
        }
        Ok(names)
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

/// An item by its number, which displays as its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Named<'a>(usize, &'a str);

impl Display for Named<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.1)
    }
}

/// Other programs have no way to say "any number", so no upper bound is above `most` without need. Nor can text hold an
/// empty option, such as a row of zeros. It gets a secondary item, so that it keeps its number and is never chosen.
fn named<'a>(
    matrix: &Matrix,
    costs: &Costs,
    names: &[&'a str],
    most: u32,
) -> Result<Problem<Named<'a>, ()>, Error> {
    let mut builder = Problem::builder();
    let numbered = |error: pavane_dlx::Error<Named>| error.map_item(|item| ItemId::new(item.0));
    let item = |index: usize| Named(index, names[index]);
    for (index, kind) in matrix.kinds().iter().enumerate() {
        let (lower, upper) = kind.bounds();
        let declared = match kind.is_primary() {
            true => builder.multiple([item(index)], lower..=upper.min(most).max(lower)),
            false => builder.secondary([item(index)]),
        };
        declared.map_err(numbered)?;
    }
    let free_name = ["idle", "idle_", "#idle#"].into_iter().find(|name| !names.contains(name));
    let idle = free_name.filter(|_| has_empty_option(matrix)).map(|name| Named(names.len(), name));
    builder.secondary(idle).map_err(numbered)?;
    for (option, entries) in matrix.options() {
        let name = |entry: &Entry| item(entry.item().index());
        let plain = entries.iter().filter(|entry| entry.colour().is_none());
        let filler = idle.filter(|_| entries.is_empty()).map(|idle| (idle, 1));
        let weighted = plain.map(|entry| (name(entry), entry.weight())).chain(filler);
        let coloured = entries.iter().filter_map(|entry| Some((name(entry), entry.colour()?)));
        builder.weighted_coloured_option((), weighted, coloured).map_err(numbered)?;
        builder.cost(option, costs.of(&[option]))?;
    }
    Ok(builder.build())
}
