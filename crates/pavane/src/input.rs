//! The arguments that say what to work on.

use std::fs::File;
use std::io::stdin;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use pavane_dlx::Refutation;
use pavane_place::{Copies, Lattice, Rule, Wrap, is_picture_on_a_line, looks_like_named_board};
use pavane_solve::source::read_text;
use pavane_solve::{Format, Input, Reading, Size};

use crate::names::named;
use crate::outcome::note;
use crate::output::{is_stdin, refuse_to_overwrite};

#[derive(Args, Clone)]
pub struct InputArgs {
    /// A size (6x10, 3x4x5), a named board (aztec-4, hexagon-3, pyramid-5), a .toml puzzle, a picture (a file, or '####/.#..'), a BurrTools .xmpuzzle, DLX text (.dlx, or - for stdin), or
    /// a matrix of 0 and 1 (.csv, .tsv, .mtx)
    pub input: PathBuf,

    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Args, Clone)]
pub struct RuleArgs {
    /// The pieces: a built-in set (soma), some of one (pentominoes:F,Y), those of a FILE.toml, or one drawn as
    /// '####/.#..'. `pavane pieces` lists the sets [default: pentominoes]
    #[arg(long, value_name = "SET", help_heading = "Puzzle")]
    pieces: Vec<PathBuf>,

    /// Use this board in place of a puzzle file's: a size, a named board, or a picture
    #[arg(long, help_heading = "Puzzle")]
    board: Option<PathBuf>,

    /// How many times each piece is used: 2, 0..1 or any
    #[arg(long, value_name = "N|A..B|any", help_heading = "Puzzle")]
    copies: Option<Copies>,

    /// Pieces may not be mirrored
    #[arg(long, help_heading = "Puzzle", overrides_with = "flips")]
    no_flips: bool,

    /// Pieces may be mirrored, even solid ones
    #[arg(long, help_heading = "Puzzle", hide_short_help = true)]
    flips: bool,

    /// Pieces may not be turned, and lie exactly as drawn
    #[arg(long, help_heading = "Puzzle")]
    no_turns: bool,

    /// Any cell may stay empty
    #[arg(long, help_heading = "Puzzle")]
    gaps: bool,

    /// Close a box on itself: x joins left and right, y top and bottom, z the last and first layers, and xy makes a torus
    #[arg(long, value_name = "x|y|xy|xyz", help_heading = "Puzzle")]
    wrap: Option<Wrap>,

    /// Add a rule: no-crossroads, fault-free, on-edge, corners-only or no-touching
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Puzzle")]
    rule: Vec<Rule>,

    /// Labelled cells that stay open, such as Dec,25
    #[arg(long, value_name = "LABELS", value_delimiter = ',', help_heading = "Puzzle")]
    leave: Vec<String>,

    /// Start from the position in this file, written as `solve` prints it (- for stdin)
    #[arg(long, value_name = "FILE", help_heading = "Puzzle")]
    from: Option<PathBuf>,

    /// Which problem of a BurrTools file, from 1
    #[arg(long, value_name = "N", help_heading = "Puzzle")]
    problem: Option<usize>,

    /// The kind of cells: square, cube, hex, triangle, sphere or prism [default: what the board and the sets imply]
    #[arg(long, help_heading = "Puzzle", hide_short_help = true)]
    lattice: Option<Lattice>,

    /// How to read INPUT [default: by its name and content]
    #[arg(long, help_heading = "Puzzle", hide_short_help = true, value_parser = named::<Format>())]
    format: Option<Format>,
}

impl InputArgs {
    /// Reads the input, and prints its notes.
    pub fn load(&self) -> Result<Input> {
        self.load_quietly().inspect(|input| input.notes().iter().for_each(note))
    }

    pub fn load_quietly(&self) -> Result<Input> {
        self.narrow(self.open_whole()?)
    }

    /// Applies `--leave` and `--from`.
    pub fn narrow(&self, whole: Input) -> Result<Input> {
        let input = self.leave_open(whole)?;
        let Some(path) = &self.rules.from else { return Ok(input) };
        input.starting_from(&read_positions(path)?).with_context(|| name(path))
    }

    /// Standard input can be read only once. `other` is a further file that the command reads.
    pub fn refuse_shared_stdin(&self, other: Option<&Path>) -> Result<()> {
        let paths = [Some(self.input.as_path()), self.rules.from.as_deref(), other];
        let readers = paths.into_iter().flatten().filter(|path| is_stdin(path));
        ensure!(readers.count() < 2, "only one file can be `-`, standard input");
        Ok(())
    }

    /// The input before `--leave` and `--from`.
    pub fn open_whole(&self) -> Result<Input> {
        self.refuse_shared_stdin(None)?;
        let input = Input::open(&self.input, &self.reading()?);
        if Input::is_size(&self.input) { Ok(input?) } else { input.with_context(|| name(&self.input)) }
    }

    fn leave_open(&self, input: Input) -> Result<Input> {
        match (self.rules.leave.is_empty(), input.packing()) {
            (true, _) => Ok(input),
            (false, Some(packing)) => {
                Ok(packing.puzzle().leave_open(self.rules.leave.iter().map(|label| label.trim()))?.into())
            }
            (false, None) => bail!("--leave names cells of a board, and DLX text has none"),
        }
    }

    /// A file that a flag would write must be none that is read.
    pub fn refuse_to_overwrite(&self, path: &Path, flag: &str) -> Result<()> {
        [&self.input]
            .into_iter()
            .chain(&self.rules.from)
            .chain(&self.rules.board)
            .chain(self.rules.pieces.iter().filter(|name| Reading::names_piece_file(name)))
            .try_for_each(|read| refuse_to_overwrite(read, path, flag))
    }

    /// The boxes, if the board is a range such as `4x1..20`.
    pub fn sizes(&self) -> Result<Option<Vec<Size>>> {
        Ok(Size::range(&self.board_name().to_string_lossy())?)
    }

    /// `--board` if it is given, and otherwise INPUT.
    pub fn board_name(&self) -> &Path {
        self.rules.board.as_ref().unwrap_or(&self.input)
    }

    /// These arguments for another board: a size or a named one.
    pub fn on_board(&self, board: &str) -> Self {
        let mut arguments = self.clone();
        *arguments.rules.board.as_mut().unwrap_or(&mut arguments.input) = board.into();
        arguments
    }

    /// Refuses `--from` and `--leave` for a command that has many boards. `what` names that in the message.
    pub fn refuse_particular_cells(&self, what: &str) -> Result<()> {
        let is_general = self.rules.from.is_none() && self.rules.leave.is_empty();
        ensure!(is_general, "--from and --leave name cells of one board, and {what} has many");
        Ok(())
    }

    pub fn has_format(&self) -> bool {
        self.rules.format.is_some()
    }

    /// Takes the files that the arguments name to lie in this folder.
    pub fn relative_to(mut self, folder: &Path) -> Self {
        for name in [&mut self.input].into_iter().chain(&mut self.rules.board) {
            let beside = folder.join(&name);
            let may_be_file = name.extension().is_some() || looks_like_named_board(&name.to_string_lossy());
            let is_picture = is_picture_on_a_line(&name.to_string_lossy()) && !beside.exists();
            if !is_picture && (!Input::is_size(name) || (beside.is_file() && may_be_file)) {
                *name = beside;
            }
        }
        for name in self.rules.pieces.iter_mut().filter(|name| Reading::names_piece_file(name)) {
            *name = folder.join(&name);
        }
        self.rules.from = self.rules.from.map(|path| if is_stdin(&path) { path } else { folder.join(path) });
        self
    }

    /// Takes from `shared` each rule that is not given.
    pub fn or(self, shared: &RuleArgs) -> Self {
        let own = self.rules;
        let shared = shared.clone();
        let (flips, no_flips) = if own.flips || own.no_flips {
            (own.flips, own.no_flips)
        } else {
            (shared.flips, shared.no_flips)
        };
        let rules = RuleArgs {
            pieces: if own.pieces.is_empty() { shared.pieces } else { own.pieces },
            board: own.board.or(shared.board),
            copies: own.copies.or(shared.copies),
            no_flips,
            flips,
            no_turns: own.no_turns || shared.no_turns,
            gaps: own.gaps || shared.gaps,
            wrap: own.wrap.or(shared.wrap),
            rule: if own.rule.is_empty() { shared.rule } else { own.rule },
            leave: if own.leave.is_empty() { shared.leave } else { own.leave },
            from: own.from.or(shared.from),
            problem: own.problem.or(shared.problem),
            lattice: own.lattice.or(shared.lattice),
            format: own.format.or(shared.format),
        };
        Self { input: self.input, rules }
    }

    fn reading(&self) -> Result<Reading> {
        let mut reading = Reading::default();
        reading.problem = self.rules.problem;
        reading.format = self.rules.format;
        for pieces in &self.rules.pieces {
            reading.add_pieces(pieces).with_context(|| name(pieces))?;
        }
        if let Some(board) = &self.rules.board {
            reading.set_board(board).with_context(|| format!("--board {}", board.display()))?;
        }
        let overrides = &mut reading.overrides;
        overrides.copies = self.rules.copies;
        overrides.lattice = self.rules.lattice;
        overrides.flips = (self.rules.flips || self.rules.no_flips).then_some(self.rules.flips);
        overrides.turns = self.rules.no_turns.then_some(false);
        overrides.gaps = self.rules.gaps.then_some(true);
        overrides.wrap = self.rules.wrap;
        overrides.rules.clone_from(&self.rules.rule);
        Ok(reading)
    }
}

/// Refuses the first of some flags that is given, where the board is a range of sizes.
pub fn refuse_with_sizes(flags: impl IntoIterator<Item = (bool, &'static str)>) -> Result<()> {
    match flags.into_iter().find(|&(is_given, _)| is_given) {
        Some((_, flag)) => bail!("{flag} takes one board, and a range of sizes is many"),
        None => Ok(()),
    }
}

/// A search's proof that there is no solution, in words. `None` if the puzzle has an obstacle of its own, which reads
/// better and was among its notes.
pub fn refutation_in_words(input: &Input, refutation: Option<&Refutation>) -> Option<String> {
    let has_obstacle = input.packing().is_some_and(|packing| packing.obstacle().is_some());
    refutation.filter(|_| !has_obstacle).map(|proof| input.explain(proof))
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// The text of a file of positions.
pub fn read_positions(path: &Path) -> Result<String> {
    let read = || if is_stdin(path) { read_text(stdin()) } else { read_text(File::open(path)?) };
    read().with_context(|| name(path))
}
