//! Filling in a list's empty cells. Bytes are only ever added to it, and it is replaced whole or not at all.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzEncoder;
use pavane_solve::source::{is_gzipped, read_whole};

use super::checked::{Checked, Verdict};
use super::list::{self, Cell, List, PerColumn, Row, Value};
use crate::outcome::note;
use crate::output;

/// Fails before the counting where [`fill`] would fail after it.
pub fn require_writable(path: &Path) -> Result<()> {
    ensure!(fs::metadata(path)?.is_file(), "--record needs a plain file");
    output::check_writable(path)
}

/// The list is read anew, since it may have been edited while the rows ran.
pub fn fill(path: &Path, results: &[Checked]) -> Result<()> {
    let found = found_by_input(results);
    let stored = fs::read(path)?;
    let old_bytes = read_whole(&stored[..])?;
    let old = list::read(&old_bytes, true).context("nothing is recorded")?;
    let fillings = Vec::from_iter(old.rows.iter().map(|row| filling(row, found.get(row.text.as_str()))));
    let insertions = old.rows.iter().zip(&fillings).flat_map(|(row, filling)| insertions(&old, row, filling));
    let bytes = pavane_text::insert(&old_bytes, insertions);

    let is_as_meant = |new: List| {
        new.rows.len() == old.rows.len()
            && new.rows.iter().zip(&old.rows).zip(&fillings).all(|((new, old), filling)| {
                let is_filled = |&(column, value): &(usize, &Value)| new.cells[column].known() == Some(value);
                new.text == old.text && filling.iter().all(is_filled)
            })
    };
    ensure!(
        list::read(&bytes, true).is_ok_and(is_as_meant),
        "nothing is recorded, since the list would not read back; is a quote left open?"
    );
    let count: usize = fillings.iter().map(Vec::len).sum();
    if count > 0 {
        let bytes = if is_gzipped(&stored) { gzipped(&bytes)? } else { bytes };
        output::write(path, &bytes).context("nothing is recorded")?;
    }
    note(format_args!("{count} {} filled in", if count == 1 { "cell is" } else { "cells are" }));
    Ok(())
}

/// For each input, the values that any of its rows found. Those of a wrong row are not trusted.
fn found_by_input<'a>(results: &[Checked<'a>]) -> HashMap<&'a str, PerColumn<Option<Value>>> {
    let mut by_input = HashMap::<_, PerColumn<Option<Value>>>::new();
    for checked in results.iter().filter(|checked| checked.verdict != Verdict::Wrong) {
        let values = by_input.entry(checked.row.text.as_str()).or_default();
        for (value, found) in values.iter_mut().zip(&checked.found).filter(|(_, found)| found.is_some()) {
            value.clone_from(found);
        }
    }
    by_input
}

/// The values for a row's empty cells, by their columns. A row that disagrees with what was found gets none.
fn filling<'a>(row: &Row, found: Option<&'a PerColumn<Option<Value>>>) -> Vec<(usize, &'a Value)> {
    let values =
        found.into_iter().flatten().enumerate().filter_map(|(column, value)| Some((column, value.as_ref()?)));
    if values.clone().any(|(column, value)| row.cells[column].known().is_some_and(|known| known != value)) {
        return Vec::new();
    }
    values.filter(|&(column, _)| row.cells[column] == Cell::Empty).collect()
}

/// What to add to the list's text, and at which offsets, in ascending order.
fn insertions(list: &List, row: &Row, filling: &[(usize, &Value)]) -> Vec<(usize, String)> {
    let mut placed = Vec::from_iter(
        filling.iter().filter_map(|&(column, value)| Some((list.header.places[column]?, value))),
    );
    placed.sort_by_key(|&(place, _)| place);
    let ends = &row.record.ends;
    let mut last_place = ends.len() - 1;
    let insertion = |(place, value): (usize, &Value)| match ends.get(place) {
        // An empty cell may be a pair of quotes.
        Some(&end) => (end - usize::from(list.text[..end].ends_with('"')), value.to_string()),
        None => {
            let delimiters =
                list.header.delimiter.to_string().repeat(place - std::mem::replace(&mut last_place, place));
            (ends[ends.len() - 1], format!("{delimiters}{value}"))
        }
    };
    placed.into_iter().map(insertion).collect()
}

fn gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(bytes, Compression::default()).read_to_end(&mut packed)?;
    Ok(packed)
}
