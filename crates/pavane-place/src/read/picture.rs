//! Splits a text picture into marks in rows and layers. What the marks mean is up to the caller.

use crate::error::{Result, error};
use crate::{Position, Spot, limits};

/// The marks of a text picture, in reading order: by layer, row and column.
///
/// Layers lie apart by blank lines, or side by side with `|` between, or both. Common indentation is
/// ignored, and so are blank lines before and after. Spaces are not marks, but `.` is.
pub(super) struct Picture {
    marks: Vec<Mark>,
    layers: i32,
}

/// A character or word of a picture.
pub(super) struct Mark {
    /// What is written.
    pub text: String,
    /// Where it starts in the picture. Columns count characters from its layer's left edge.
    pub spot: Spot,
    /// Where it starts in the text.
    pub position: Position,
}

/// What one mark of a picture is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Character,
    Word,
}

/// The part of a line that lies in one layer.
struct Row<'a> {
    text: &'a str,
    start: Position,
    row: i32,
    layer: i32,
    after_bar: bool,
    before_bar: bool,
}

/// Room for a dot beside every cell of the largest board.
const MOST_MARKS: usize = 2 * limits::CELLS;

impl Picture {
    /// Reads a picture in which each character is a mark.
    pub fn characters(text: &str) -> Result<Self> {
        Self::read(text, Unit::Character)
    }

    /// Reads a picture in which each run of characters between spaces is a mark.
    pub fn words(text: &str) -> Result<Self> {
        Self::read(text, Unit::Word)
    }

    /// Reads a picture on one line, with `/` between rows and `|` between layers.
    fn one_line(text: &str) -> Result<Self> {
        let line = text.trim();
        let start = Position::in_text(text, text.len() - text.trim_start().len());
        let unfolded = text.trim_matches('\n').replace('/', "\n").replace('|', "\n\n");
        let mut picture = Self::characters(&unfolded).map_err(|error| error.at(start))?;
        let columns = (start.column..).zip(line.chars()).filter(|&(_, c)| !" \t/|".contains(c));
        for (mark, (column, _)) in picture.marks.iter_mut().zip(columns) {
            mark.position = Position { column, ..start };
        }
        Ok(picture)
    }

    /// Reads a picture of characters, on one line or on several.
    pub fn parse(text: &str) -> Result<Self> {
        if text.contains('/') && !text.trim().contains('\n') {
            Self::one_line(text)
        } else {
            Self::characters(text)
        }
    }

    /// Its marks.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The number of its layers.
    pub fn layers(&self) -> usize {
        self.layers as usize
    }

    fn read(text: &str, unit: Unit) -> Result<Self> {
        let by_words = unit == Unit::Word;
        let text = super::text::tidy(text)?;
        super::text::refuse_lossy(&text)?;
        let indent = common_indent(&text);
        let mut rows = split_rows(&text, indent)?;
        let padding = padding(&rows);
        if indent > 0 && !by_words {
            check_first_layer(&rows)?;
        }
        rows.sort_by_key(|row| row.layer);
        let mut marks: Vec<Mark> = Vec::new();
        for row in &rows {
            let left = if row.after_bar { padding } else { 0 };
            let mut in_word = false;
            for (column, character) in row.text.chars().enumerate().skip(left) {
                let position = Position { column: row.start.column + column, ..row.start };
                if character == '\t' && !by_words {
                    return Err(
                        error!(Picture, "a tab in a picture is ambiguous: use spaces or `.`").at(position)
                    );
                }
                match marks.last_mut() {
                    _ if character == ' ' || character == '\t' => {}
                    Some(mark) if in_word => mark.text.push(character),
                    _ => {
                        limits::check(marks.len() + 1, MOST_MARKS, "characters in the picture")?;
                        let spot = Spot { column: (column - left) as i32, row: row.row, layer: row.layer };
                        marks.push(Mark { text: character.into(), spot, position });
                    }
                }
                in_word = by_words && !character.is_whitespace();
            }
        }
        Ok(Self { marks, layers: rows.last().map_or(0, |row| row.layer + 1) })
    }
}

/// The length of the run of spaces and tabs that starts every line that is not blank.
fn common_indent(text: &str) -> usize {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let indents = lines.map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    indents
        .reduce(|a, b| &a[..a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()])
        .map_or(0, str::len)
}

fn split_rows(text: &str, indent: usize) -> Result<Vec<Row<'_>>> {
    let mut rows = Vec::new();
    // The current band is the lines since the last blank one.
    let mut first_layer = 0;
    let mut band_layers = 0;
    let mut row = 0;
    for (line, content) in (1..).zip(text.lines().map(str::trim_end)) {
        if content.is_empty() {
            first_layer += band_layers;
            band_layers = 0;
            row = 0;
            continue;
        }
        let mut start = Position { line, column: indent + 1 };
        let layers = content.matches('|').count() as i32 + 1;
        if row > 0 && layers != band_layers {
            let bars = layers - 1;
            let above = band_layers - 1;
            return Err(error!(Picture, "this row has {bars} `|` between layers, and the one above {above}")
                .at(start));
        }
        limits::check(rows.len() + layers as usize, MOST_MARKS, "rows in the picture")?;
        for (place, text) in (0..).zip(content[indent..].split('|')) {
            let after_bar = place > 0;
            let before_bar = place + 1 < layers;
            rows.push(Row { text, start, row, layer: first_layer + place, after_bar, before_bar });
            start.column += text.chars().count() + 1;
        }
        band_layers = layers;
        row += 1;
    }
    Ok(rows)
}

/// The number of spaces that stand on both sides of every `|`. Any more are empty cells.
fn padding(rows: &[Row]) -> usize {
    let spaces = |row: &Row| {
        let leading = row.text.len() - row.text.trim_start_matches(' ').len();
        let trailing = row.text.len() - row.text.trim_end_matches(' ').len();
        [row.after_bar.then_some(leading), row.before_bar.then_some(trailing)]
    };
    rows.iter().filter(|row| !row.text.trim().is_empty()).flat_map(spaces).flatten().min().unwrap_or(0)
}

/// Spaces before a first layer that is narrower than those beside it may be part of that layer.
fn check_first_layer(rows: &[Row]) -> Result<()> {
    let first = rows.iter().filter(|row| row.before_bar && !row.after_bar);
    let others = rows.iter().filter(|row| row.after_bar).map(|row| row.text.trim_end().chars().count());
    match first.map(|row| (row.text.chars().count(), row.start)).max_by_key(|&(width, _)| width) {
        Some((width, start)) if others.max().is_some_and(|widest| widest > width) => Err(error!(
            Picture,
            "the spaces before the first layer are ambiguous: fill it out with `.` to the width of the others"
        )
        .at(start)),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_keep_their_places() {
        let picture = Picture::words("\n  A1 .  | B2\n     Cc |\n").unwrap();
        let place = |mark: &Mark| (mark.text.clone(), mark.spot.column, mark.spot.row, mark.spot.layer);
        let expected = [("A1", 0, 0, 0), (".", 3, 0, 0), ("Cc", 3, 1, 0), ("B2", 0, 0, 1)];
        assert!(picture.marks().iter().map(place).eq(expected.map(|(text, x, y, z)| (
            text.to_owned(),
            x,
            y,
            z
        ))));
        assert_eq!(picture.marks()[3].position.to_string(), "line 2, column 11");
    }
}
