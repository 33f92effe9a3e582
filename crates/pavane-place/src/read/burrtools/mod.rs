//! BurrTools' `.xmpuzzle` files, on the grids of cubes, prisms and spheres.

mod groups;
mod voxel;
mod xml;

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::draft::{Draft, DraftPiece, Freedoms};
use crate::error::{Result, error};
use crate::renumbering::BurrToolsParts;
use crate::{Board, Colour, Copies, Lattice, Note, Overrides, Piece, Puzzle, limits};

impl Puzzle {
    /// Reads a problem of a BurrTools file, gzipped or not. Problems count from 1; `None` takes the
    /// first, with a [`Note`] if there are more.
    pub fn from_xmpuzzle(bytes: &[u8], problem: Option<usize>, overrides: &Overrides) -> Result<Self> {
        let text = xml::text(bytes)?;
        let document = xml::parse(&text)?;
        let root = document.root_element();
        let lattice = lattice_of(root)?;
        if let Some(other) = overrides.lattice.filter(|&other| other != lattice) {
            return Err(error!(Lattice, "this BurrTools file cannot be read on the {other} lattice"));
        }
        let shapes = xml::items(root, "shapes", "voxel");
        let problems = xml::items(root, "problems", "problem");
        let number = problem.unwrap_or(1);
        let &chosen = problems.get(number.wrapping_sub(1)).ok_or_else(|| match problems.len() {
            0 => error!(Empty, "the file has shapes only, and no problem"),
            count => error!(Unknown, "there is no problem {number}: the file has {count}, counted from 1"),
        })?;

        let board = overrides.board_on(lattice)?.map_or_else(|| board(chosen, &shapes, lattice), Ok)?;
        let mut pieces = DraftPiece::from_sets(overrides.selection()?, lattice)?;
        let from_sets = pieces.len();
        if overrides.piece_files.is_empty() {
            add_pieces(&mut pieces, chosen, &shapes, lattice)?;
        }
        let parts = BurrToolsParts { has_board: overrides.board.is_none(), pieces: from_sets..pieces.len() };
        let mut puzzle = Draft::new(board, pieces).finish(overrides)?;
        puzzle.burrtools_parts = Some(parts);
        // With no ranges the number of holes is fixed, and BurrTools ignores the bound.
        let has_ranges = puzzle.pieces().iter().any(|piece| !piece.copies().is_fixed());
        puzzle.max_holes = xml::optional_number(chosen, "maxHoles")?.filter(|_| has_ranges);
        if !xml::items(root, "colors", "color").is_empty() {
            puzzle.colour_pairs = Some(colour_pairs(chosen)?);
        }
        if problem.is_none() && problems.len() > 1 {
            puzzle.reading_notes.push(Note::SeveralProblems(problems.len()));
        }
        Ok(match name_of(chosen) {
            Some(title) => puzzle.with_title(title),
            None => puzzle,
        })
    }
}

fn name_of(node: Node) -> Option<String> {
    let name = node.attribute("name")?.replace(char::is_control, " ");
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

fn lattice_of(root: Node) -> Result<Lattice> {
    if !root.has_tag_name("puzzle") {
        let name = root.tag_name().name();
        return Err(xml::blame(
            root,
            error!(Syntax, "not a BurrTools file: it starts with <{name}>, not <puzzle>"),
        ));
    }
    let Some(grid) = xml::child(root, "gridType") else { return Ok(Lattice::Cube) };
    let name = match xml::number(grid, "type")? {
        0 => return Ok(Lattice::Cube),
        1 => return Ok(Lattice::Prism),
        2 => return Ok(Lattice::Sphere),
        3 => "the rhombic grid".to_owned(),
        4 => "the tetra-octa grid".to_owned(),
        other => format!("the unknown grid {other}"),
    };
    Err(xml::blame(
        grid,
        error!(
            Lattice,
            "this puzzle is on {name}, and only BurrTools' cubes, prisms and spheres are supported"
        ),
    ))
}

fn board(problem: Node, shapes: &[Node], lattice: Lattice) -> Result<Board> {
    // BurrTools stores "none" as a number out of range.
    let id =
        xml::child(problem, "result").and_then(|result| result.attribute("id")?.trim().parse::<usize>().ok());
    let no_result =
        || xml::blame(problem, error!(Empty, "the problem has no result shape: choose one in BurrTools"));
    let &result = id.and_then(|id| shapes.get(id)).ok_or_else(no_result)?;
    voxel::board(result, lattice).map_err(|error| xml::blame(result, error.about("the result shape")))
}

/// An entry takes its shape's name, or `S` and the shape's number from 1 as BurrTools shows it. Later
/// entries of one name get `-2`, `-3` and so on.
fn add_pieces(pieces: &mut Vec<DraftPiece>, problem: Node, shapes: &[Node], lattice: Lattice) -> Result<()> {
    let entries = xml::items(problem, "shapes", "shape");
    limits::check(entries.len(), limits::PIECES, "pieces")?;
    let mut uses: FxHashMap<String, usize> =
        pieces.iter().map(|draft| (draft.piece.name().to_owned(), 1)).collect();
    let mut read: FxHashMap<usize, (Piece, Option<Note>)> = FxHashMap::default();
    let mut cells = 0;
    for entry in entries {
        let id = xml::number(entry, "id")? as usize;
        let missing = || {
            xml::blame(
                entry,
                error!(Unknown, "there is no shape with id {id}: the file has {}", shapes.len()),
            )
        };
        let &shape = shapes.get(id).ok_or_else(missing)?;
        let (piece, note) = match read.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let name = name_of(shape)
                    .map_or_else(|| format!("S{}", id + 1), |name| crate::spelling::excerpt(&name));
                let blame = |error: crate::Error| xml::blame(shape, error.about(&format!("piece {name}")));
                new.insert(voxel::piece(shape, &name, lattice).map_err(blame)?)
            }
        };
        cells += piece.size();
        limits::check(cells, limits::PIECE_CELLS, "cells in the pieces")?;
        let mut name = piece.name().to_owned();
        while let Some(count) = uses.get_mut(&name) {
            *count += 1;
            name = format!("{name}-{count}");
        }
        uses.insert(name.clone(), 1);
        let freedoms = Freedoms { copies: copies(entry)?, ..Freedoms::default() };
        let mut piece = piece.clone().renamed(name);
        piece.lock_groups = groups::of_entry(entry)?;
        pieces.push(DraftPiece { note: note.take(), ..DraftPiece::new(piece, freedoms) });
    }
    Ok(())
}

fn copies(entry: Node) -> Result<Option<Copies>> {
    let [count, min, max] = ["count", "min", "max"].map(|attribute| xml::optional_number(entry, attribute));
    match (count?, min?, max?) {
        (Some(count), ..) => Ok(Some(Copies::exactly(count))),
        (None, Some(min), Some(max)) => {
            Copies::new(min, Some(max)).map(Some).map_err(|error| xml::blame(entry, error))
        }
        _ => Ok(None),
    }
}

/// Pairs count colours from 0, and cells from 1.
fn colour_pairs(problem: Node) -> Result<BTreeSet<(Colour, Colour)>> {
    let colour = |pair, side| xml::number(pair, side).map(|number| number.saturating_add(1));
    let pairs = xml::items(problem, "bitmap", "pair").into_iter();
    pairs.map(|pair| Ok((colour(pair, "piece")?, colour(pair, "result")?))).collect()
}
