//! The lines of a legend that say which way a piece's colours lie.

use pavane_place::{Colour, Position, colour_named};

use super::{LabelledCells, ReadError, ReadErrorKind};
use crate::labels::only_character;
use crate::legend::COLOURS_OF;

pub(super) fn is_of_colours(line: &str) -> bool {
    line.trim_start().starts_with(COLOURS_OF)
}

/// Gives the groups the colours that these lines have for their labels.
pub(super) fn paint(groups: &mut [LabelledCells], lines: &[(usize, String)]) -> Result<(), ReadError> {
    for (line, text) in lines {
        let fault = || ReadErrorKind::Colours.at(Position { line: *line, column: 1 });
        for entry in text.split(',') {
            let (label, colours) = read_entry(entry).ok_or_else(fault)?;
            let is_meant = |group: &&mut LabelledCells| {
                group.label == label && group.cells.len() == colours.len() && group.colours.is_empty()
            };
            let group = groups.iter_mut().find(is_meant).ok_or_else(fault)?;
            group.colours = colours;
        }
    }
    Ok(())
}

/// Letters need no spaces between them, and numbers do.
fn read_entry(entry: &str) -> Option<(char, Vec<Colour>)> {
    let (label, words) = entry.trim_start().strip_prefix(COLOURS_OF)?.split_once('=')?;
    let mut colours = Vec::new();
    for word in words.split_whitespace() {
        match colour_named(word) {
            Some(colour) => colours.push(colour),
            None => colours
                .extend(word.chars().map(|it| colour_named(&it.to_string())).collect::<Option<Vec<_>>>()?),
        }
    }
    Some((only_character(label.trim())?, colours))
}
