//! The keys `labels` and `groups`.

use super::keys::slipped;
use super::value::Value;
use crate::Board;
use crate::error::{Result, error};
use crate::read::{Mark, Picture};

/// Each row of words names the cells of one row of the board, from the left. `#` and `?` pass over a
/// cell, and `.` is only there to line the words up.
pub(super) fn add_labels(mut board: Board, value: Value) -> Result<Board> {
    let picture = Picture::words(value.string()?).map_err(|error| value.blame(error))?;
    let words: Vec<&Mark> = picture.marks().iter().filter(|word| word.text != ".").collect();
    let word_rows: Vec<_> =
        words.chunk_by(|a, b| (a.spot.row, a.spot.layer) == (b.spot.row, b.spot.layer)).collect();
    let cells = board.cells().to_vec();
    let cell_rows: Vec<_> = cells.chunk_by(|a, b| (a.y, a.z) == (b.y, b.z)).collect();
    if word_rows.len() != cell_rows.len() {
        let words = word_rows.len();
        let cells = cell_rows.len();
        return Err(
            value.blame(error!(Picture, "`labels` has {words} rows, and the board has {cells} with cells"))
        );
    }
    for (words, cells) in word_rows.into_iter().zip(cell_rows) {
        if words.len() != cells.len() {
            let error = error!(
                Picture,
                "this row has {} labels for {} cells: write `#` for a cell with no label",
                words.len(),
                cells.len()
            );
            return Err(value.blame(error.at(words[0].position)));
        }
        for (word, &cell) in words.iter().zip(cells).filter(|(word, _)| word.text != "#" && word.text != "?")
        {
            board =
                board.with_label(cell, &word.text).map_err(|error| value.blame(error.at(word.position)))?;
        }
    }
    Ok(board)
}

pub(super) fn add_groups(mut board: Board, groups: Value) -> Result<Board> {
    for group in groups.as_entries().ok_or_else(|| groups.should_be("a table, with a key for each group"))? {
        let labels = members(&board, group).map_err(|error| slipped(group, "groups").unwrap_or(error))?;
        board = board.with_group(group.key, labels).map_err(|error| group.blame(error))?;
    }
    Ok(board)
}

fn members(board: &Board, group: Value) -> Result<Vec<String>> {
    let mut labels = Vec::new();
    for item in group.one_or_many() {
        let text = item.as_word().ok_or_else(|| item.should_be("labels, or a range like \"Jan..Dec\""))?;
        for word in text.split([',', ' ', '\t', '\n']).filter(|word| !word.is_empty()) {
            let range = cell_range(board, word).map_err(|error| item.blame(error))?;
            labels.extend(range.filter_map(|index| board.label_at(index)).map(str::to_owned));
            if labels.len() > board.size() {
                // Some label is there twice, which the board will report.
                return Ok(labels);
            }
        }
    }
    Ok(labels)
}

/// The indices of the cell with one label, or of those from one label to another in reading order.
fn cell_range(board: &Board, word: &str) -> Result<std::ops::RangeInclusive<usize>> {
    let (first, last) = word
        .split_once("..")
        .filter(|_| !board.labelled.contains_key(&word.to_lowercase()))
        .unwrap_or((word, word));
    let range = board.index_labelled(first)?..=board.index_labelled(last)?;
    if range.is_empty() {
        return Err(error!(
            Key,
            "the range `{word}` is backwards: `{last}` comes before `{first}` on the board"
        ));
    }
    Ok(range)
}
