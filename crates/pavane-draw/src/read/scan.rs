//! From text to marks, with no knowledge of the board.

use pavane_place::{Lattice, Notation, Position};

use super::{ReadError, ReadErrorKind};
use crate::labels::{is_label, is_open};
use crate::text::without_escapes;

/// A character that stands for a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// Its line, from 1.
    pub y: i32,
    /// How far it is from the start of its panel.
    pub x: i32,
    /// Its column in the line, from 1.
    pub column: i32,
    /// `None` for an open cell.
    pub label: Option<char>,
}

impl Mark {
    pub fn position(self) -> Position {
        Position { line: self.y.max(1) as usize, column: self.column.max(1) as usize }
    }
}

/// The parts of a drawing.
#[derive(Default)]
pub(super) struct Scan {
    /// The marks of each layer, in reading order. At least one panel has some.
    pub panels: Vec<Vec<Mark>>,
    /// The lines of the legend, with their numbers.
    pub legend: Vec<(usize, String)>,
}

impl Scan {
    /// Takes blank lines for the breaks between layers, unless `|` has that job.
    pub fn split_at_blank_lines(&mut self) {
        if let [marks] = &self.panels[..] {
            self.panels = marks.chunk_by(|a, b| b.y <= a.y + 1).map(<[Mark]>::to_vec).collect();
        }
    }
}

pub(super) fn scan(text: &str, lattice: Lattice) -> Result<Scan, ReadError> {
    let text = without_escapes(text).replace("\r\n", "\n").replace('\u{feff}', "");
    let lines =
        || (1..).zip(text.split(['\n', '\r']).map(str::trim_end)).filter(|(_, line)| !line.is_empty());
    let rows = || lines().filter(|(_, line)| !line.contains('='));
    let is_numbered = rows().any(|(_, row)| number_length(row).is_some());
    // A board copied from its puzzle file has `^` and `v` for its open cells.
    let v_is_open =
        lattice.geometry().notation == Notation::Arrows && rows().any(|(_, row)| row.contains('^'));
    let indentation = rows().map(|(_, row)| &row[..row.len() - row.trim_start().len()]).reduce(common_start);

    let mut scan = Scan::default();
    for (line, row) in rows() {
        let start = match number_length(row) {
            Some(length) => length,
            None if !is_numbered => indentation.unwrap_or_default().len(),
            None if scan.panels.is_empty() && is_heading(row) => continue,
            None => return Err(ReadErrorKind::Unnumbered.at(Position { line, column: 1 })),
        };
        let mut panel = 0;
        let mut x = 0;
        for (column, character) in (row[..start].chars().count() + 1..).zip(row[start..].chars()) {
            x += 1;
            let label = match character {
                '\t' => return Err(ReadErrorKind::Tab.at(Position { line, column })),
                '|' => {
                    panel += 1;
                    x = 0;
                    continue;
                }
                _ if character.is_whitespace() => continue,
                _ if is_open(character) || (character == 'v' && v_is_open) => None,
                _ if is_label(character) => Some(character),
                _ => return Err(ReadErrorKind::Character(character).at(Position { line, column })),
            };
            if scan.panels.len() <= panel {
                scan.panels.resize(panel + 1, Vec::new());
            }
            scan.panels[panel].push(Mark { y: line as i32, x, column: column as i32, label });
        }
    }
    if scan.panels.is_empty() {
        return Err(ReadErrorKind::Empty.at(Position { line: 1, column: 1 }));
    }
    scan.legend =
        lines().filter(|(_, line)| line.contains('=')).map(|(at, line)| (at, line.into())).collect();
    Ok(scan)
}

/// The length of the number and colon that start a row, if they do.
fn number_length(row: &str) -> Option<usize> {
    let (number, _) = row.split_once(':')?;
    number.trim().parse::<i32>().ok().map(|_| number.len() + 1)
}

/// Whether a line holds only the numbers of columns and layers.
fn is_heading(line: &str) -> bool {
    line.chars()
        .all(|character| character.is_whitespace() || matches!(character, '0'..='9' | '-' | '|' | 'z' | 'Z'))
}

fn common_start<'a>(a: &'a str, b: &'a str) -> &'a str {
    &a[..a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()]
}
