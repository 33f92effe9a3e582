//! From labels to pieces.

use pavane_place::{Position, Puzzle};
use rustc_hash::FxHashMap;

use super::align::Labelled;
use super::{LabelledCells, ReadError, ReadErrorKind};
use crate::labels::{is_label, only_character, other_case};
use crate::legend::spelt;

/// The piece that each label stands for.
type Meanings = FxHashMap<char, usize>;

pub(super) fn read_legend(puzzle: &Puzzle, lines: &[(usize, String)]) -> Result<Meanings, ReadError> {
    let mut spellings: FxHashMap<_, _> =
        puzzle.pieces().iter().map(|piece| spelt(piece.name())).zip(0..).collect();
    let mut legend = Meanings::default();
    for (line, text) in lines {
        // Labels pile up until an `=` follows, so `a, b = domino` reads as well as `a b = domino`.
        let mut labels = Vec::new();
        let mut column = 1;
        for entry in text.split(',') {
            let at = |offset: usize| Position { line: *line, column: column + offset };
            let (head, name) = entry.split_once('=').map_or((entry, None), |(head, name)| (head, Some(name)));
            for (offset, label) in
                head.chars().enumerate().filter(|(_, character)| !character.is_whitespace())
            {
                if !is_label(label) {
                    return Err(ReadErrorKind::Legend.at(at(offset)));
                }
                labels.push((label, at(offset)));
            }
            if let Some(name) = name {
                let position = at(entry.chars().count() - name.trim_start().chars().count());
                let name = name.trim();
                if labels.is_empty() || name.contains('=') {
                    return Err(ReadErrorKind::Legend.at(position));
                }
                let piece = spellings.get(name).copied().or_else(|| puzzle.piece_named(name));
                let piece = piece.ok_or_else(|| ReadErrorKind::UnknownPiece(name.into()).at(position))?;
                spellings.insert(name.into(), piece);
                for (label, position) in labels.drain(..) {
                    if *legend.entry(label).or_insert(piece) != piece {
                        return Err(ReadErrorKind::LabelTwice(label).at(position));
                    }
                }
            }
            column += entry.chars().count() + 1;
        }
        if let Some(&(_, position)) = labels.first() {
            return Err(ReadErrorKind::Legend.at(position));
        }
    }
    Ok(legend)
}

/// Gathers the cells by label, and finds each label's piece.
pub(super) fn groups(puzzle: &Puzzle, legend: &Meanings, labelled: Vec<Labelled>) -> Vec<LabelledCells> {
    let names = puzzle.pieces().iter().zip(0..);
    let names: Meanings =
        names.filter_map(|(piece, index)| Some((only_character(piece.name())?, index))).collect();
    let exact = |label: char| legend.get(&label).or(names.get(&label)).copied();

    let mut places = FxHashMap::default();
    let mut groups: Vec<LabelledCells> = Vec::new();
    for Labelled { cell, label, position } in labelled {
        let place = *places.entry(label).or_insert(groups.len());
        if place == groups.len() {
            groups.push(LabelledCells {
                label,
                piece: exact(label),
                cells: Vec::new(),
                colours: Vec::new(),
                position,
            });
        }
        groups[place].cells.push(cell);
    }

    // A label that means nothing itself may be a piece's in the other case.
    for place in 0..groups.len() {
        let label = groups[place].label;
        let Some(other) = other_case(label).filter(|_| exact(label).is_none()) else { continue };
        let Some(piece) = exact(other) else { continue };
        match places.get(&other).copied() {
            // One piece typed in both cases. Two copies would have more cells.
            Some(twin)
                if groups[twin].cells.len() + groups[place].cells.len() <= puzzle.pieces()[piece].size() =>
            {
                let kept = place.min(twin);
                let dropped = place.max(twin);
                let cells = std::mem::take(&mut groups[dropped].cells);
                let group = &mut groups[kept];
                group.label = other;
                group.piece = Some(piece);
                group.cells.extend(cells);
                group.cells.sort_unstable();
            }
            // The legend speaks of the other label's cells, and says nothing of these.
            Some(_) if legend.contains_key(&other) => {}
            _ => groups[place].piece = Some(piece),
        }
    }
    groups.retain(|group| !group.cells.is_empty());
    groups
}
