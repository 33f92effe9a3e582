//! The tables of a file's own pieces.

use rustc_hash::FxHashMap;

use super::colours::colours;
use super::keys::Table;
use super::outline;
use super::value::Value;
use crate::error::{Result, error};
use crate::piece::PaintedShape;
use crate::read::draft::DraftPiece;
use crate::read::host::Host;
use crate::read::outline::Outline;
use crate::read::walk::{looks_like_walk, walk_on};
use crate::{Notation, Piece, Shape, limits, spelling};

pub(super) fn piece_tables<'a>(top: &Table<'a>) -> Result<Vec<(Value<'a>, Table<'a>)>> {
    let Some(pieces) = top.get("piece") else { return Ok(Vec::new()) };
    let expected = "a table for each piece, such as [piece.A] (built-in sets go in `pieces`)";
    let entries = pieces.as_entries().ok_or_else(|| pieces.should_be(expected))?;
    limits::check(entries.len(), limits::PIECES, "pieces")?;
    entries.into_iter().map(|entry| Ok((entry, Table::piece(entry)?))).collect()
}

/// A table with a shape adds a piece. One without sets the rules of a piece from a set or the drawing.
pub(super) fn add_own_pieces(
    pieces: &mut Vec<DraftPiece>,
    tables: &[(Value, Table)],
    host: Host,
) -> Result<()> {
    let names: Vec<String> = pieces.iter().map(|draft| draft.piece.name().to_owned()).collect();
    let places: FxHashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    let mut cells = 0;
    for &(entry, ref table) in tables {
        let name = entry.key;
        let freedoms = table.freedoms()?;
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(
                entry.blame_key(error!(Key, "a piece's name cannot be blank or hold control characters"))
            );
        }
        let subject = format!("piece {name}");
        let Some(shapes) = own_shapes(&subject, table, host)? else {
            let place =
                places.get(name).copied().or_else(|| spelling::find(name, names.iter().map(String::as_str)));
            let place = place
                .ok_or_else(|| entry.blame_key(error!(Key, "piece {name} needs a `shape` or a `walk`")))?;
            let mut piece = table.finish(pieces[place].piece.clone())?;
            if let Some(value) = table.get("colours") {
                let colours = colours(value, piece.shape(), &subject)?;
                piece = piece.with_colours(colours);
            }
            pieces[place].piece = piece;
            pieces[place].freedoms = freedoms.or(pieces[place].freedoms);
            continue;
        };
        if places.contains_key(name) {
            let error = error!(
                Duplicate,
                "a set or the drawing has a piece named `{name}` already: choose another name"
            );
            return Err(entry.blame_key(error));
        }
        let piece = Piece::of_shapes(name.to_owned(), shapes);
        cells += piece.drawn_size();
        limits::check(cells, limits::PIECE_CELLS, "cells in the pieces")
            .map_err(|error| entry.blame_key(error))?;
        pieces.push(DraftPiece::new(table.finish(piece)?, freedoms));
    }
    Ok(())
}

/// The shapes that a table gives its piece.
fn own_shapes(subject: &str, table: &Table, host: Host) -> Result<Option<Vec<PaintedShape>>> {
    let mut given = ["shape", "walk", "shapes"].into_iter().filter_map(|key| Some((key, table.get(key)?)));
    let Some((key, value)) = given.next() else { return Ok(None) };
    if let Some((other, second)) = given.next() {
        let article = if other == "walk" { "a " } else { "" };
        return Err(second.blame_key(error!(Key, "{subject} has both a `{key}` and {article}`{other}`")));
    }
    let (values, pictures) = match key {
        "shapes" => several(value, table.get("colours"))?,
        _ => (vec![value], Vec::from_iter(table.get("colours"))),
    };
    let mut shapes = Vec::new();
    let mut cells = 0;
    for (place, &value) in values.iter().enumerate() {
        let blame = |error: crate::Error| value.blame(error.about(subject));
        let is_walk =
            value.as_str().is_some_and(|text| looks_like_walk(text) && Shape::from_walk(text).is_ok());
        let shape = if key == "shape" && is_walk {
            return Err(value
                .blame_key(error!(Key, "{subject} is given as a walk: write `walk` in place of `shape`")));
        } else if key == "walk" || is_walk {
            let lattice = Host::new(host.lattice, None).flat(|| Ok(Notation::Close))?;
            walk_on(value.string()?, lattice).map(|shape| shape.at_origin())
        } else {
            let outline = outline(value, Outline::parse)?;
            if pictures.is_empty() {
                outline.refuse_two_symbols().map_err(blame)?;
            }
            outline.lattice_of_piece(host).and_then(|lattice| outline.region(lattice)?.into_piece_shape())
        };
        let mut painted = PaintedShape::plain(shape.map_err(blame)?);
        cells += painted.shape.size();
        limits::check(cells, limits::PIECE_CELLS, "cells in the pieces").map_err(blame)?;
        if let Some(&picture) = pictures.get(place) {
            painted.colours = colours(picture, &painted.shape, subject)?;
        }
        shapes.push(painted.on(host.lattice).map_err(blame)?);
    }
    Ok(Some(shapes))
}

/// The items of `shapes`, and those of the `colours` that go with them.
fn several<'a>(shapes: Value<'a>, colours: Option<Value<'a>>) -> Result<(Vec<Value<'a>>, Vec<Value<'a>>)> {
    let values =
        shapes.as_items().ok_or_else(|| shapes.should_be("a list of shapes, like [\"##/#.\", \"###\"]"))?;
    if values.is_empty() {
        return Err(shapes.blame(error!(Empty, "`shapes` needs at least one shape")));
    }
    limits::check(values.len(), limits::SHAPES, "shapes of one piece")
        .map_err(|error| shapes.blame(error))?;
    let pictures = colours.map(Value::one_or_many).unwrap_or_default();
    match colours.filter(|_| pictures.len() != values.len()) {
        Some(colours) => Err(colours.blame(error!(
            Key,
            "`colours` needs a list with a picture for each of the {} shapes",
            values.len()
        ))),
        None => Ok((values, pictures)),
    }
}
