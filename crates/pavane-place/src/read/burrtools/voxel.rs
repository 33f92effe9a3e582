//! The `<voxel>` element: a box with a symbol for each position, `x` fastest, then `y`, then `z`.
//!
//! BurrTools' `y` runs up the page and ours down, and `z` points at the reader in both. So the rows of a box are read from
//! the last to the first, or every shape would become its mirror image.

use roxmltree::Node;

use super::xml;
use crate::error::{Result, error};
use crate::read::text::{not_utf8, refuse_lossy};
use crate::{Board, Cell, Colour, Lattice, NEUTRAL, Note, Piece, Shape, limits};

struct Voxel {
    cell: Cell,
    colour: Colour,
    may_stay_empty: bool,
}

/// The cells, in reading order.
fn voxels(node: Node, lattice: Lattice) -> Result<Vec<Voxel>> {
    let [width, height, depth] =
        [xml::number(node, "x")?, xml::number(node, "y")?, xml::number(node, "z")?].map(|side| side as usize);
    let volume = width.saturating_mul(height).saturating_mul(depth);
    limits::check(volume, limits::BOX_VOLUME, "positions in the box")?;
    let text = node.children().filter(Node::is_text).filter_map(|part| part.text());
    let mut symbols = text.flat_map(str::chars).filter(|symbol| !symbol.is_whitespace()).peekable();
    let wrong_length =
        |side| error!(Picture, "there are too {side} symbols for {width} by {height} by {depth}");
    // The file's first position holds a ball, or a triangle that points up, as the lattice's origin does.
    let last_row = height.saturating_sub(1) as i32;
    let margin = i32::from(!lattice.is_translation(Cell::flat(0, last_row)));
    let mut voxels = Vec::new();
    for place in 0..volume {
        let symbol = symbols.next().ok_or_else(|| wrong_length("few"))?;
        let mut colour: Colour = 0;
        while let Some(digit) = symbols.next_if(char::is_ascii_digit).and_then(|digit| digit.to_digit(10)) {
            let longer = colour.checked_mul(10).and_then(|tens| tens.checked_add(digit));
            colour = longer.ok_or_else(|| error!(Picture, "a colour's number is too large"))?;
        }
        let [x, y, z] = [place % width, place / width % height, place / width / height].map(|it| it as i32);
        let cell = Cell::new(x + margin, last_row - y, z);
        match symbol {
            '_' => {}
            '#' | '+' => voxels.push(Voxel { cell, colour, may_stay_empty: symbol == '+' }),
            char::REPLACEMENT_CHARACTER => return Err(not_utf8()),
            _ => return Err(error!(Picture, "`{symbol}` is not one of the symbols `#`, `+` and `_`")),
        }
        limits::check(voxels.len(), limits::CELLS, "cells")?;
    }
    voxels.sort_unstable_by_key(|voxel| voxel.cell);
    if symbols.next().is_some() { Err(wrong_length("many")) } else { Ok(voxels) }
}

fn shape_and_colours(voxels: &[Voxel], lattice: Lattice) -> Result<(Shape, Vec<Colour>)> {
    let shape = Shape::new(lattice, voxels.iter().map(|voxel| voxel.cell))?;
    let is_coloured = voxels.iter().any(|voxel| voxel.colour != NEUTRAL);
    Ok((shape, voxels.iter().filter(|_| is_coloured).map(|voxel| voxel.colour).collect()))
}

pub(super) fn board(node: Node, lattice: Lattice) -> Result<Board> {
    let voxels = voxels(node, lattice)?;
    let (shape, colours) = shape_and_colours(&voxels, lattice)?;
    let mut board = Board::new(shape);
    board.colours = colours;
    Ok(board.with_optional(voxels.iter().filter(|voxel| voxel.may_stay_empty).map(|voxel| voxel.cell)))
}

/// In a piece, `+` occupies nothing, and gets a note.
pub(super) fn piece(node: Node, name: &str, lattice: Lattice) -> Result<(Piece, Option<Note>)> {
    refuse_lossy(name)?;
    let mut voxels = voxels(node, lattice)?;
    let note = voxels.iter().any(|voxel| voxel.may_stay_empty).then(|| Note::VariableCells(name.to_owned()));
    voxels.retain(|voxel| !voxel.may_stay_empty);
    let (shape, colours) = shape_and_colours(&voxels, lattice)?;
    Ok((Piece::new(name, shape.at_origin()).with_colours(colours), note))
}
