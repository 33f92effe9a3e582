//! The tables in `data/bench`, and their `input` column.
//!
//! An input is a kind of `xtask/families` with its numbers, such as `queens 12`, or else the arguments of
//! `pavane count`, with a path relative to `data/`.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use itertools::Itertools;

use crate::problems::families;
use crate::workspace::root;

/// The lines of a table of `data/bench/` below its header, with their numbers. Comments are left out.
pub fn table_lines<'a>(
    path: &str,
    text: &'a str,
    header: &str,
) -> Result<impl Iterator<Item = (usize, &'a str)> + use<'a>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#'));
    ensure!(lines.next().is_some_and(|(_, line)| line == header), "{path} lacks the header {header:?}");
    Ok(lines)
}

/// The kind, if the input is generated.
pub fn kind(input: &str) -> Option<&str> {
    input.split(' ').next().filter(|word| word.chars().all(|letter| letter.is_ascii_lowercase()))
}

/// What `pavane` is given for each input. Files are generated as needed.
pub fn arguments(inputs: &[&str]) -> Result<Vec<Vec<OsString>>> {
    let generated = inputs.iter().copied().filter(|input| kind(input).is_some()).collect_vec();
    let mut files = families::files(&generated)?.into_iter();
    let word =
        |word: &str| if word.contains('/') { root().join("data").join(word).into() } else { word.into() };
    let words = |input: &&str| match kind(input) {
        Some(_) => vec![files.next().expect("each generated input has a file").into()],
        None => input.split(' ').map(word).collect(),
    };
    Ok(inputs.iter().map(words).collect())
}
