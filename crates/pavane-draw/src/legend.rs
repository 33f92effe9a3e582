//! The lines under a drawing that say which piece a label stands for: `a b = domino, h = hook`.
//! Further ones say which way a piece's colours lie, cell by cell in reading order: `colours of a = B W`.

use pavane_place::{PlacedPiece, Puzzle, colour_name};
use unicode_width::UnicodeWidthStr;

use crate::labels::{NO_LABEL, only_character};

pub(crate) const COLOURS_OF: &str = "colours of ";

/// A name as a legend spells it: on one line, and without the legend's own punctuation.
pub(crate) fn spelt(name: &str) -> String {
    let inner = name.len() - name.trim_start().len()..name.trim_end().len();
    let mut spelling = String::new();
    for (at, character) in name.char_indices() {
        if character.is_control()
            || matches!(character, ',' | '=' | '\\' | '\u{feff}')
            || !inner.contains(&at)
        {
            spelling.extend(character.escape_unicode());
        } else {
            spelling.push(character);
        }
    }
    spelling
}

/// The legend for these pieces and labels, wrapped to `width`. A label that is its piece's name is left out.
pub(crate) fn lines(
    puzzle: &Puzzle,
    labels: impl Iterator<Item = (usize, char)>,
    width: usize,
) -> Vec<String> {
    let name = |piece: usize| puzzle.pieces()[piece].name();
    let mut labels: Vec<_> = labels
        .filter(|&(piece, label)| label != NO_LABEL && only_character(name(piece)) != Some(label))
        .collect();
    labels.sort_by_key(|&(piece, _)| piece);
    labels.dedup();

    let mut lines: Vec<String> = Vec::new();
    for copies in labels.chunk_by(|a, b| a.0 == b.0) {
        let meaning = format!("= {}", spelt(name(copies[0].0)));
        for some in copies.chunks((width.saturating_sub(meaning.width()) / 2).max(4)) {
            append(
                &mut lines,
                some.iter().flat_map(|&(_, label)| [label, ' ']).collect::<String>() + &meaning,
                width,
            );
        }
    }
    lines
}

/// The lines for those of these pieces that have colours.
pub(crate) fn colour_lines(placed: &[PlacedPiece], labels: &[char], width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for (placed, label) in placed.iter().zip(labels).filter(|(placed, _)| !placed.colours.is_empty()) {
        let colours = Vec::from_iter(placed.colours.iter().copied().map(colour_name));
        append(&mut lines, format!("{COLOURS_OF}{label} = {}", colours.join(" ")), width);
    }
    lines
}

fn append(lines: &mut Vec<String>, entry: String, width: usize) {
    match lines.last_mut() {
        Some(line) if line.width() + 2 + entry.width() <= width => line.extend([", ", &entry]),
        _ => lines.push(entry),
    }
}
