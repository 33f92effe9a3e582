//! Finding out what kind of input a user means, and reading it.

mod format;
mod likely;
mod parts;
pub mod source;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use pavane_dlx::text;
use pavane_place::{
    Overrides, Puzzle, is_picture_on_a_line, limits, looks_like_named_board, looks_like_size,
};

use crate::{Error, Input};
pub use format::Format;
use format::Head;
use source::{MOST_BYTES, inflated, read_at_most};

/// So much of a file decides its format.
const HEAD_BYTES: usize = 1 << 20;

/// How to read an input.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The kind of input, if its name and content should not decide that.
    pub format: Option<Format>,
    /// Replacements for a puzzle's top-level keys.
    pub overrides: Overrides,
    /// Which of a BurrTools file's problems, counted from 1.
    pub problem: Option<usize>,
}

impl Input {
    /// Reads a size such as `6x10`, a named board such as `aztec-4`, or else the file of that name. With no such file it may
    /// be a picture on one line, such as `####/.#..`. `-` is DLX text on standard input.
    pub fn open(name: impl AsRef<Path>, reading: &Reading) -> Result<Self, Error> {
        let path = name.as_ref();
        let text = path.to_string_lossy();
        match reading.format {
            Some(Format::Size) => Self::parse(text.as_bytes(), Format::Size, reading),
            None if Self::is_size(path) => Self::parse(text.as_bytes(), Format::Size, reading),
            None | Some(Format::Picture) if Self::is_picture(path) => {
                Self::parse(text.as_bytes(), Format::Picture, reading)
            }
            _ if text == "-" => Self::read_named(path, std::io::stdin().lock(), reading),
            _ => Self::read_named(path, File::open(path)?, reading),
        }
    }

    /// Reads what a file of this name holds, gzipped or not. Its format is `reading`'s, or else is decided from that name and
    /// from how it starts.
    pub fn read_named(name: &Path, source: impl Read, reading: &Reading) -> Result<Self, Error> {
        let mut source = inflated(source)?;
        let mut start = Vec::new();
        let is_whole = source.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut start)? < HEAD_BYTES;
        let text = pavane_text::decode(&start).0;
        // An empty file is valid DLX text with one solution, but far more likely a slip.
        if is_whole && pavane_text::unmarked(&text).trim().is_empty() {
            return Err(Error::Empty);
        }
        let head = Head { text: if is_whole { &text } else { likely::whole_lines(&text) }, is_whole };
        let format =
            reading.format.map_or_else(|| format::decide(name, &head, reading.has_overrides()), Ok)?;

        let source = start.chain(source);
        if matches!(format, Format::Matrix | Format::Mtx) {
            return Self::stream(source, format, reading)
                .map_err(|error| likely::explain(error, head.text, format));
        }
        let bytes =
            read_at_most(source, if format.is_puzzle() { limits::FILE_BYTES as u64 } else { MOST_BYTES })?;
        Self::parse(&bytes, format, reading)
            .map_err(|error| likely::explain(error, &pavane_text::decode(&bytes).0, format))
    }

    /// Whether [`open`](Self::open) takes this name for a size or a named board, well formed or not.
    pub fn is_size(name: &Path) -> bool {
        let text = name.to_string_lossy();
        // A file that is merely named like a size wins only over a faulty one.
        let is_well_formed = || text.split(['x', 'X', '×']).all(|side| side.trim().parse::<u64>().is_ok());
        (looks_like_size(&text) && (is_well_formed() || !name.is_file()))
            || (looks_like_named_board(&text) && !name.is_file())
    }

    /// Whether [`open`](Self::open) takes this name for a picture on one line.
    pub fn is_picture(name: &Path) -> bool {
        is_picture_on_a_line(&name.to_string_lossy()) && !name.exists()
    }

    /// A matrix may be too long to hold as text.
    fn stream(source: impl Read, format: Format, reading: &Reading) -> Result<Self, Error> {
        reading.suits(format)?;
        Ok(if format == Format::Mtx { text::read_mtx(source) } else { text::read_matrix(source) }?.into())
    }

    fn parse(bytes: &[u8], format: Format, reading: &Reading) -> Result<Self, Error> {
        reading.suits(format)?;
        let overrides = &reading.overrides;
        let text = || pavane_text::decode(bytes).0;
        Ok(match format {
            Format::Size => Puzzle::from_size(&text(), overrides)?.into(),
            Format::Toml => Puzzle::from_toml(&text(), overrides)?.into(),
            Format::Picture => Puzzle::from_picture(&text(), overrides)?.into(),
            Format::Xmpuzzle => Puzzle::from_xmpuzzle(bytes, reading.problem, overrides)?.into(),
            Format::Dlx => text::read_bytes(bytes)?.into(),
            Format::Spp => text::read_spp(&text())?.into(),
            Format::Scp => text::read_scp(&text())?.into(),
            Format::Matrix | Format::Mtx => Self::stream(bytes, format, reading)?,
        })
    }
}

impl Reading {
    fn has_overrides(&self) -> bool {
        self.overrides != Overrides::default()
    }

    fn suits(&self, format: Format) -> Result<(), Error> {
        let has_overrides = self.has_overrides();
        Err(Error::Inapplicable(match format {
            _ if self.problem.is_some() && format != Format::Xmpuzzle => {
                "only a BurrTools file has numbered problems"
            }
            Format::Size | Format::Picture if self.overrides.board.is_some() => {
                "this is a board already, and only a puzzle file's can be replaced"
            }
            _ if self.overrides.board.is_some() && !format.is_puzzle() => {
                "only a puzzle file has a board to replace"
            }
            Format::Dlx if has_overrides => {
                "this is read as DLX text, which has no pieces, copies, flips, turns, gaps, wrap or rules"
            }
            _ if has_overrides && !format.is_puzzle() => {
                "this is read as a matrix, which has no pieces, copies, flips, turns, gaps, wrap or rules"
            }
            _ => return Ok(()),
        }))
    }
}
