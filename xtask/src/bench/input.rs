//! The `input` column of the tables in `data/bench`.
//!
//! An input is a kind of `xtask/families` with its numbers, such as `queens 12`, or else the arguments of
//! `pavane count`, with a path relative to `data/`.

use std::ffi::OsString;

use anyhow::Result;
use itertools::Itertools;

use crate::problems::families;
use crate::workspace::root;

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
