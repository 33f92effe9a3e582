//! The files of `pavane cards --svg`: the one that is named, and further sheets beside it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use pavane_draw::card_sheets;
use pavane_place::Puzzle;
use pavane_solve::Card;
use sha2::{Digest, Sha256};

use crate::outcome::note;
use crate::output;

pub fn write(first: &Path, puzzle: &Puzzle, cards: &[Card]) -> Result<()> {
    let cards = Vec::from_iter(cards.iter().map(|card| (card.grade, &card.given, &card.solution)));
    let mut sheets = Vec::new();
    for (pages, kind) in card_sheets(puzzle, &cards).into_iter().zip(["", "-answers"]) {
        for (sheet, page) in pages.into_iter().zip(1..) {
            let suffix = if page > 1 { format!("{kind}-{page}") } else { kind.to_owned() };
            sheets.push((with_suffix(first, &suffix), sheet.into_bytes()));
        }
    }
    let Some(((_, first_sheet), further)) = sheets.split_first_mut() else { return Ok(()) };
    for (_, sheet) in further.iter_mut() {
        sheet.extend(stamp(first, sheet));
    }
    output::write_unnamed(further, |old| is_stamped(first, old))?;
    output::write(first, first_sheet)?;
    let names = Vec::from_iter(sheets.iter().map(|(path, _)| path.display().to_string()));
    note(format_args!("the sheets are {}", names.join(", ")));
    Ok(())
}

/// A last line, by which the next run knows a sheet that went with this first one and has not been edited.
fn stamp(first: &Path, sheet: &[u8]) -> Vec<u8> {
    let name = first.file_name().unwrap_or_default().as_encoded_bytes();
    format!("<!-- {:x} -->\n", Sha256::new().chain_update(name).chain_update(sheet).finalize()).into_bytes()
}

fn is_stamped(first: &Path, file: &[u8]) -> bool {
    let (sheet, last_line) = file.split_at(file.len().saturating_sub(stamp(first, b"").len()));
    last_line == stamp(first, sheet)
}

/// `cards.svg` and `-2` make `cards-2.svg`.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
