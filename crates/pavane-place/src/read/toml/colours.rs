//! The key `colours`.

use super::value::Value;
use crate::error::{Result, error};
use crate::read::{Mark, Picture};
use crate::{Colour, NEUTRAL, Notation, Shape, Spot, colour};

/// The colour of each of a shape's cells, from a picture that has the same cells wherever it starts.
pub(super) fn colours(value: Value, shape: &Shape, subject: &str) -> Result<Vec<Colour>> {
    let text = value.picture_text()?;
    let colours = Picture::parse(text).and_then(|picture| read(&picture, shape));
    colours.map_err(|error| value.blame(error.about(&format!("the colours of {subject}"))))
}

fn read(picture: &Picture, shape: &Shape) -> Result<Vec<Colour>> {
    let lattice = shape.lattice();
    let marks: Vec<&Mark> = picture.marks().iter().filter(|mark| !"._0".contains(mark.character())).collect();
    let notation = lattice.geometry().notation;
    // A picture that was copied from the shape's keeps its `^` and `v` where it has no colour.
    let has_arrows = notation == Notation::Arrows && marks.iter().any(|mark| mark.character() == '^');
    let colour = |mark: &&Mark| match mark.character() {
        '#' | '?' => Ok(NEUTRAL),
        '^' | 'v' if has_arrows => Ok(NEUTRAL),
        'o' if notation == Notation::Balls => {
            Err(error!(Picture, "`o` is how a ball is drawn: write `#` for no colour, or another letter")
                .at(mark.position))
        }
        letter if letter.is_alphabetic() => Ok(colour::of_letter(letter)),
        other => {
            let other = other.escape_debug();
            Err(error!(Picture, "`{other}` is not a colour: write a letter, or `#` for none")
                .at(mark.position))
        }
    };
    let colours = marks.iter().map(colour).collect::<Result<Vec<_>>>()?;
    if marks.len() != shape.size() {
        return Err(error!(Picture, "they are for {} cells, and there are {}", marks.len(), shape.size()));
    }
    let offset = |(mark, &cell): (&&Mark, _)| {
        let Spot { column, row, layer } = lattice.spot(cell);
        (mark.position, [mark.spot.column - column, mark.spot.row - row, mark.spot.layer - layer])
    };
    let offsets: Vec<_> = marks.iter().zip(shape.cells()).map(offset).collect();
    match offsets.iter().find(|(_, offset)| *offset != offsets[0].1) {
        Some(&(position, _)) => Err(error!(
            Picture,
            "this is not where the next cell lies: draw them as `pavane show` draws the cells"
        )
        .at(position)),
        None => Ok(colours),
    }
}
