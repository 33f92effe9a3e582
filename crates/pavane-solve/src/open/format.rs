//! The formats, and the one decision of which a file has. No other is tried if reading it in that one fails.

use std::path::Path;

use pavane_place::is_picture;
use strum::{Display, EnumString, VariantArray};

use super::likely::is_matrix;
use crate::Error;

/// The cells of the twelve pentominoes, which a board has if it is given no other pieces.
const PENTOMINO_CELLS: usize = 60;

/// A kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A size, such as `6x10`, or a named board.
    Size,
    /// A puzzle file.
    Toml,
    /// A bare picture of a board.
    Picture,
    /// A BurrTools file.
    Xmpuzzle,
    /// DLX text.
    Dlx,
    /// A set-partitioning file of the OR-Library.
    Spp,
    /// A set-covering file of the OR-Library.
    Scp,
    /// A table of 0 and 1, such as a spreadsheet saves.
    Matrix,
    /// A matrix of 0 and 1 in Matrix Market's format.
    Mtx,
}

impl Format {
    /// What a message says of a file that seems to have it.
    pub(crate) fn advice(self) -> String {
        let what = self.description();
        let or_covering = if self == Self::Spp {
            ", or a covering one such as rail507, which --format scp reads"
        } else {
            ""
        };
        format!("this looks like {what}, which --format {self} reads{or_covering}")
    }

    /// What messages call it.
    fn description(self) -> &'static str {
        match self {
            Self::Size => "a size",
            Self::Toml => "a puzzle file",
            Self::Picture => "a picture of a board",
            Self::Xmpuzzle => "a BurrTools file",
            Self::Dlx => "DLX text",
            Self::Spp => "a set-partitioning file of the OR-Library",
            Self::Scp => "a set-covering file of the OR-Library",
            Self::Matrix => "a matrix of 0 and 1",
            Self::Mtx => "a Matrix Market file",
        }
    }

    pub(super) fn is_puzzle(self) -> bool {
        matches!(self, Self::Size | Self::Toml | Self::Picture | Self::Xmpuzzle)
    }
}

/// The start of a file.
pub(super) struct Head<'a> {
    pub text: &'a str,
    pub is_whole: bool,
}

/// The format of a file for which none is given. `has_overrides` says that pieces or other rules of a puzzle are.
pub(super) fn decide(name: &Path, head: &Head, has_overrides: bool) -> Result<Format, Error> {
    let text = pavane_text::without_file_marks(head.text);
    let is_binary = text.chars().all(|c| matches!(c, '0' | '1') || c.is_whitespace());
    let has_inner_tab = || text.lines().any(|line| line.trim().contains('\t'));
    match by_extension(name) {
        Some(Format::Matrix) if is_picture(text) && !has_inner_tab() && (has_overrides || !is_binary) => {
            return Ok(Format::Picture);
        }
        Some(format) => return Ok(format),
        None => {}
    }
    let is_stdin = name == Path::new("-");
    let suits_pentominoes = head.is_whole && text.matches('1').count() == PENTOMINO_CELLS;
    if is_binary && !has_overrides && !suits_pentominoes && is_matrix(text) {
        return Err(Error::BoardOrMatrix);
    }
    let lines = Lines::of(text);
    match lines.drawn_with() {
        Some(character) if is_stdin => Err(Error::PictureOnStdin(character)),
        None if is_stdin => Ok(Format::Dlx),
        None if !is_picture(text) && lines.may_be_dlx(head.is_whole) => Ok(Format::Dlx),
        _ => Ok(Format::Picture),
    }
}

pub(super) fn by_extension(path: &Path) -> Option<Format> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
        "toml" => Some(Format::Toml),
        "xmpuzzle" => Some(Format::Xmpuzzle),
        "dlx" => Some(Format::Dlx),
        "csv" | "tsv" => Some(Format::Matrix),
        "mtx" => Some(Format::Mtx),
        _ => None,
    }
}

/// The words of each line that has any. Rows of a board that repeat are valid DLX text, so only their looks tell them apart.
struct Lines<'a>(Vec<Vec<&'a str>>);

impl<'a> Lines<'a> {
    fn of(text: &'a str) -> Self {
        let rows = text.split(['\n', '\r']).map(|line| Vec::from_iter(line.split_whitespace()));
        Self(rows.filter(|words| !words.is_empty()).collect())
    }

    fn words(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().flatten().copied()
    }

    /// Whether it has a comment, a multiplicity or a cost.
    fn has_marks_of_dlx(&self) -> bool {
        self.words().any(|word| word.contains('|') || word.starts_with("//"))
    }

    fn has_one_word_each(&self) -> bool {
        self.0.iter().all(|words| words.len() == 1)
    }

    /// Whether it has those marks, or else items and an option. One word to a line is a board, unless that is one cell wide.
    fn may_be_dlx(&self, is_whole: bool) -> bool {
        let has_items = !self.has_one_word_each() || self.words().all(|word| word.chars().count() == 1);
        self.has_marks_of_dlx() || (has_items && (self.0.len() > 1 || !is_whole))
    }

    /// Its first character, if it looks like rows of cells in any characters.
    fn drawn_with(&self) -> Option<char> {
        let [first, _, ..] = &self.0[..] else { return None };
        let character = first[0].chars().next()?;
        let is_run = |word: &&str| {
            let has_pair = word.chars().zip(word.chars().skip(1)).any(|(one, next)| one == next);
            has_pair || (word.len() > 1 && is_picture(word))
        };
        let has_one_character = self.words().flat_map(str::chars).all(|it| it == character);
        let is_regular = self.has_one_word_each() || self.0.iter().all(|row| row == first);
        let is_drawn = match has_one_character {
            true => first.iter().any(is_run),
            false => first.iter().all(is_run) && is_regular,
        };
        (is_drawn && !self.has_marks_of_dlx()).then_some(character)
    }
}
