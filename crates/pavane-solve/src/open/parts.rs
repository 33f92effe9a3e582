//! Reading a board and pieces that replace a puzzle's own.

use std::fs::File;
use std::path::Path;

use pavane_place::{Part, is_picture_on_a_line, limits, looks_like_size};

use super::format::by_extension;
use super::source::{inflated, read_at_most};
use super::{Format, Reading};
use crate::{Error, Input};

impl Reading {
    /// Replaces a puzzle file's board with a size, a named board, a picture on one line, or that in the file of this name.
    pub fn set_board(&mut self, name: impl AsRef<Path>) -> Result<(), Error> {
        let path = name.as_ref();
        let is_typed = Input::is_size(path) || Input::is_picture(path);
        self.overrides.board = Some(if is_typed { typed_part(path) } else { read_part(path)? });
        Ok(())
    }

    /// Adds pieces in place of a puzzle's own. `name` is some built-in sets, the size of one piece or its picture on a
    /// line, or a puzzle file if it ends in `.toml`.
    pub fn add_pieces(&mut self, name: impl AsRef<Path>) -> Result<(), Error> {
        let is_shape = |text: &str| is_picture_on_a_line(text) || looks_like_size(text);
        match name.as_ref() {
            path if Self::names_piece_file(path) => self.overrides.piece_files.push(read_part(path)?),
            shape if is_shape(&shape.to_string_lossy()) => self.overrides.piece_files.push(typed_part(shape)),
            sets => self.overrides.pieces.push(sets.to_string_lossy().into_owned()),
        }
        Ok(())
    }

    /// Whether [`add_pieces`](Self::add_pieces) takes this name for a file's.
    pub fn names_piece_file(name: &Path) -> bool {
        by_extension(name) == Some(Format::Toml)
    }
}

fn typed_part(name: &Path) -> Part {
    let text = name.to_string_lossy().into_owned();
    Part { name: text.clone(), text }
}

fn read_part(path: &Path) -> Result<Part, Error> {
    let bytes = read_at_most(inflated(File::open(path)?)?, limits::FILE_BYTES as u64)?;
    Ok(Part { name: path.display().to_string(), text: pavane_text::decode(&bytes).0.into_owned() })
}
