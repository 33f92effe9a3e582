//! Reading a file or a text, under a caller's rules.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use pavane_place::Part;
use pavane_place::limits::FILE_BYTES;
use pavane_solve::{Input, Reading};
use pyo3::prelude::*;

use crate::background::run;
use crate::error::{Failure, Result, parse_keyword};

/// A file's name and its text. Rules hold the text, so that a pickle needs no file.
type NamedText = (String, String);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rules {
    pieces: Vec<String>,
    piece_files: Vec<NamedText>,
    board: Option<NamedText>,
    copies: Option<String>,
    flips: Option<bool>,
    turns: Option<bool>,
    gaps: Option<bool>,
    lattice: Option<String>,
    wrap: Option<String>,
    /// A pickle need not have it.
    #[pyo3(default)]
    rules: Vec<String>,
    leave: Vec<String>,
    problem: Option<usize>,
    format: Option<String>,
}

/// The board that a size, a name or a picture's file stands for.
#[pyfunction]
pub fn read_board(py: Python, name: PathBuf) -> PyResult<Option<NamedText>> {
    run(py, move || {
        let mut reading = Reading::default();
        reading.set_board(&name).map_err(|error| in_file(error, &name))?;
        Ok(reading.overrides.board.map(|part| (part.name, part.text)))
    })
}

/// Sorts names into those of built-in sets, and puzzle files, which it reads.
#[pyfunction]
pub fn read_pieces(py: Python, names: Vec<PathBuf>) -> PyResult<(Vec<String>, Vec<NamedText>)> {
    run(py, move || {
        let mut reading = Reading::default();
        names.iter().try_for_each(|name| reading.add_pieces(name).map_err(|error| in_file(error, name)))?;
        let files = reading.overrides.piece_files.into_iter().map(|part| (part.name, part.text));
        Ok((reading.overrides.pieces, files.collect()))
    })
}

fn in_file(error: pavane_solve::Error, name: &Path) -> Failure {
    match error {
        pavane_solve::Error::Io(error) => Failure::file(error, name.to_owned()),
        error => error.into(),
    }
}

/// A reader that keeps a copy of what passes, unless that is too long for a puzzle.
struct Recording<R> {
    source: R,
    copy: Option<Vec<u8>>,
}

impl<R: Read> Read for Recording<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.copy.take_if(|copy| copy.len() + length > MOST_RECORDED);
        self.copy.iter_mut().for_each(|copy| copy.extend_from_slice(&buffer[..length]));
        Ok(length)
    }
}

/// The longest text of a puzzle, in UTF-16 and with a byte-order mark.
const MOST_RECORDED: usize = 2 * FILE_BYTES + 2;

impl Rules {
    /// Reads a file. If it is a puzzle, `read` makes the same again from the bytes that come with it.
    pub fn open(self, name: PathBuf) -> Result<(Input, Vec<u8>)> {
        let source: Box<dyn Read> = match name == Path::new("-") {
            true => Box::new(io::stdin()),
            false => Box::new(File::open(&name).map_err(|error| Failure::file(error, name.clone()))?),
        };
        let mut recording = Recording { source, copy: Some(Vec::new()) };
        let input = self.read(&name, &mut recording)?;
        let content = input.packing().and(recording.copy).unwrap_or_default();
        Ok((input, content))
    }

    /// Reads what a file of this name holds.
    pub fn read(self, name: &Path, content: impl Read) -> Result<Input> {
        let mut reading = Reading::default();
        reading.format = self.format.as_deref().map(|name| parse_keyword("format", name)).transpose()?;
        reading.problem = self.problem;
        let overrides = &mut reading.overrides;
        let part = |(name, text)| Part { name, text };
        overrides.pieces = self.pieces;
        overrides.piece_files = self.piece_files.into_iter().map(part).collect();
        overrides.board = self.board.map(part);
        overrides.copies = self.copies.map(|copies| copies.parse()).transpose()?;
        overrides.lattice = self.lattice.map(|lattice| lattice.parse()).transpose()?;
        overrides.wrap = self.wrap.map(|wrap| wrap.parse()).transpose()?;
        overrides.rules =
            self.rules.iter().map(|rule| rule.parse()).collect::<std::result::Result<_, _>>()?;
        overrides.flips = self.flips;
        overrides.turns = self.turns;
        overrides.gaps = self.gaps;
        let input = Input::read_named(name, content, &reading).map_err(|error| in_file(error, name))?;
        match (self.leave.is_empty(), input.packing()) {
            (true, _) => Ok(input),
            (false, Some(packing)) => Ok(packing.puzzle().leave_open(self.leave)?.into()),
            (false, None) => Err(Failure::input("`leave` names cells of a board, and DLX text has none")),
        }
    }
}
