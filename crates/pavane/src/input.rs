//! The arguments that say what to work on.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use pavane_place::{Copies, Lattice};
use pavane_solve::{Format, Input, Reading};

use crate::outcome::note;

#[derive(Args, Clone)]
pub struct InputArgs {
    /// A size (6x10, 3x4x5), a .toml puzzle, a picture, a BurrTools .xmpuzzle, or DLX text (.dlx, or - for stdin)
    pub input: PathBuf,

    /// Built-in sets, or some of one: soma, pentominoes:F,Y. `pavane pieces` lists them [default: pentominoes]
    #[arg(long, value_name = "SET", help_heading = "Puzzle")]
    pieces: Vec<String>,

    /// Copies of every piece: 2, 0..1 or any
    #[arg(long, value_name = "N|A..B|any", help_heading = "Puzzle")]
    copies: Option<Copies>,

    /// Pieces may not be mirrored
    #[arg(long, help_heading = "Puzzle", overrides_with = "flips")]
    no_flips: bool,

    /// Pieces may be mirrored, on the cube lattice too
    #[arg(long, help_heading = "Puzzle", hide_short_help = true)]
    flips: bool,

    /// Pieces lie exactly as drawn
    #[arg(long, help_heading = "Puzzle")]
    no_turns: bool,

    /// Any cell may stay empty
    #[arg(long, help_heading = "Puzzle")]
    gaps: bool,

    /// Labelled cells that stay open, such as Dec,25
    #[arg(long, value_name = "LABELS", value_delimiter = ',', help_heading = "Puzzle")]
    leave: Vec<String>,

    /// Which problem of a BurrTools file, from 1
    #[arg(long, value_name = "N", help_heading = "Puzzle")]
    problem: Option<usize>,

    /// square, cube, hex or triangle [default: what the board and the sets imply]
    #[arg(long, help_heading = "Puzzle", hide_short_help = true)]
    lattice: Option<Lattice>,

    /// How to read INPUT [default: by its name and content]
    #[arg(long, help_heading = "Puzzle", hide_short_help = true)]
    format: Option<FormatArg>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatArg {
    Size,
    Toml,
    Picture,
    Xmpuzzle,
    Dlx,
}

impl InputArgs {
    /// Reads the input, and prints its notes.
    pub fn load(&self) -> Result<Input> {
        let input = self.load_quietly()?;
        input.notes().iter().for_each(note);
        Ok(input)
    }

    pub fn load_quietly(&self) -> Result<Input> {
        let input = Input::open(&self.input, &self.reading());
        let input = if Input::is_size(&self.input) { input? } else { input.with_context(|| self.name())? };
        match (self.leave.is_empty(), input.packing()) {
            (true, _) => Ok(input),
            (false, Some(packing)) => {
                Ok(packing.puzzle().leave_open(self.leave.iter().map(|label| label.trim()))?.into())
            }
            (false, None) => bail!("--leave names cells of a board, and DLX text has none"),
        }
    }

    /// Takes the files that the arguments name to lie in this folder.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        let beside = folder.join(&self.input);
        if !Input::is_size(&self.input) || (beside.is_file() && self.input.extension().is_some()) {
            self.input = beside;
        }
        self
    }

    fn name(&self) -> String {
        if self.input == Path::new("-") {
            "standard input".to_owned()
        } else {
            self.input.display().to_string()
        }
    }

    fn reading(&self) -> Reading {
        let mut reading = Reading::default();
        reading.problem = self.problem;
        reading.format = self.format.map(|format| match format {
            FormatArg::Size => Format::Size,
            FormatArg::Toml => Format::Toml,
            FormatArg::Picture => Format::Picture,
            FormatArg::Xmpuzzle => Format::Xmpuzzle,
            FormatArg::Dlx => Format::Dlx,
        });
        let overrides = &mut reading.overrides;
        (overrides.pieces, overrides.copies, overrides.lattice) =
            (self.pieces.clone(), self.copies, self.lattice);
        overrides.flips = (self.flips || self.no_flips).then_some(self.flips);
        overrides.turns = self.no_turns.then_some(false);
        overrides.gaps = self.gaps.then_some(true);
        reading
    }
}
