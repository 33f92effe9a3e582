//! Where solutions go: to stdout as text or JSON, and perhaps into a picture.

use std::io::{BufWriter, Stdout, Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use pavane_dlx::OptionId;
use pavane_draw::{TextBoard, moves_in_words, svg_of_moves};
use pavane_place::Arrangement;
use pavane_solve::{Building, Input, Size};

use crate::commands::inspecting::text_style;
use crate::input::InputArgs;
use crate::json;
use crate::outcome::note;
use crate::output;

/// More would make a sheet that no viewer opens.
const MOST_ON_A_SHEET: usize = 5000;
const BUFFER_BYTES: usize = 64 << 10;

#[derive(Args)]
pub struct GalleryArgs {
    /// Print a line of JSON for each solution
    #[arg(long)]
    pub json: bool,

    /// Also draw the solutions into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Number the rows and columns of each board
    #[arg(long)]
    numbers: bool,
}

pub struct Gallery<'a> {
    args: &'a GalleryArgs,
    input: &'a Input,
    board: Option<TextBoard<'a>>,
    sheet: Vec<Arrangement>,
    /// The moves of the solutions on the sheet, if they have any.
    buildings: Vec<Building>,
    /// How many are in the picture, once that is written.
    drawn: Option<usize>,
    /// The box that was chosen from a range, which each solution names.
    pub size: Option<Size>,
    pub shown: u64,
    out: BufWriter<Stdout>,
}

impl<'a> Gallery<'a> {
    pub fn new(args: &'a GalleryArgs, source: &InputArgs, input: &'a Input) -> Result<Self> {
        args.svg.iter().try_for_each(|path| source.refuse_to_overwrite(path, "--svg"))?;
        ensure!(
            args.svg.is_none() || input.packing().is_some(),
            "--svg draws puzzles, and DLX text has no board"
        );
        let style = text_style().with_numbers(args.numbers);
        let board = input.packing().map(|packing| TextBoard::new(packing.puzzle(), style));
        Ok(Self {
            args,
            input,
            board,
            sheet: Vec::new(),
            buildings: Vec::new(),
            drawn: None,
            size: None,
            shown: 0,
            out: BufWriter::with_capacity(BUFFER_BYTES, stdout()),
        })
    }

    /// Prints a solution. It is buffered until [`Self::flush`] or [`Self::finish`].
    pub fn show(&mut self, options: &[OptionId]) -> Result<()> {
        self.show_with(options, "", "")
    }

    /// Prints a solution under a heading as text, or after some members as JSON. Those are written as text, since a cost
    /// may have more digits than a float.
    pub fn show_with(&mut self, options: &[OptionId], heading: &str, members: &str) -> Result<()> {
        let arrangement = self.input.packing().map(|packing| packing.arrangement(options)).transpose()?;
        if self.args.json {
            let solution = json::Solution::new(self.input, options, arrangement.as_ref());
            let board = self.size.as_ref().map(|size| format!("\"board\":\"{size}\",")).unwrap_or_default();
            writeln!(self.out, "{{{board}{members}{}", &serde_json::to_string(&solution)?[1..])?;
        } else {
            self.out.write_all(if self.shown > 0 { b"\n" } else { b"" })?;
            if let Some(size) = &self.size {
                writeln!(self.out, "board: {size}")?;
            }
            self.out.write_all(heading.as_bytes())?;
            if let (Some(board), Some(arrangement)) = (&self.board, &arrangement) {
                self.out.write_all(board.draw(arrangement).as_bytes())?;
            }
            if let Input::Problem(problem) = self.input {
                let lines = problem.values();
                for option in options {
                    self.out.write_all(lines[option.index()].as_bytes())?;
                    self.out.write_all(b"\n")?;
                }
            }
        }
        self.keep(arrangement);
        // A full sheet takes a while, which should not come on top of a time limit.
        if self.shown > MOST_ON_A_SHEET as u64 { self.draw() } else { Ok(()) }
    }

    /// Lets the reader have what is printed, since the next solution may be long in coming.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    /// Prints a puzzle's solution with its level, and the moves that build it.
    pub fn show_building(&mut self, options: &[OptionId], building: Building) -> Result<()> {
        let packing = self.input.packing().context("only a puzzle has moves")?;
        let level = Vec::from_iter(building.level.iter().map(ToString::to_string)).join(".");
        let heading = if level.is_empty() { String::new() } else { format!("level: {level}\n") };
        self.show_with(options, &heading, &json::building_members(&building))?;
        if !self.args.json {
            let moves = moves_in_words(packing.puzzle(), &packing.arrangement(options)?, &building);
            moves.iter().try_for_each(|sentence| writeln!(self.out, "{sentence}"))?;
        }
        let pictures = || self.buildings.iter().map(|building| building.moves.len() + 1).sum::<usize>();
        if self.sheet.len() > self.buildings.len() && pictures() < MOST_ON_A_SHEET {
            self.buildings.push(building);
        }
        self.sheet.truncate(self.buildings.len());
        self.flush()
    }

    /// Prints two solutions. As text, what they share is left out.
    pub fn show_difference(&mut self, first: &[OptionId], second: &[OptionId]) -> Result<()> {
        match (self.input.packing(), &self.board) {
            _ if self.args.json => self.show(first).and_then(|()| self.show(second)),
            (Some(packing), Some(board)) => {
                let both = [packing.arrangement(first)?, packing.arrangement(second)?];
                let text = board.difference(&both[0], &both[1]);
                both.into_iter().for_each(|arrangement| self.keep(Some(arrangement)));
                Ok(self.out.write_all(text.as_bytes())?)
            }
            _ => [(first, second), (second, first)].into_iter().try_for_each(|(own, other)| {
                let is_own = |option: &OptionId| other.binary_search(option).is_err();
                self.show(&Vec::from_iter(own.iter().copied().filter(is_own)))
            }),
        }
    }

    fn keep(&mut self, arrangement: Option<Arrangement>) {
        self.shown += 1;
        if self.args.svg.is_some() && self.sheet.len() < MOST_ON_A_SHEET {
            self.sheet.extend(arrangement);
        }
    }

    /// Prints what is buffered, and writes the picture even if that fails.
    pub fn finish(&mut self) -> Result<()> {
        let printed = self.flush();
        self.draw()?;
        if let Some(drawn) = self.drawn.filter(|&drawn| self.shown > drawn as u64) {
            note(format_args!("the picture has only the first {drawn} solutions"));
        }
        printed
    }

    /// Writes the picture, unless that is done or there is no solution to draw.
    fn draw(&mut self) -> Result<()> {
        let (Some(path), Some(packing)) = (&self.args.svg, self.input.packing()) else { return Ok(()) };
        if self.drawn.is_some() || self.sheet.is_empty() {
            return Ok(());
        }
        self.drawn = Some(self.sheet.len());
        let built = Vec::from_iter(self.sheet.iter().cloned().zip(self.buildings.iter().cloned()));
        let picture = match built.is_empty() {
            true => pavane_draw::svg(packing.puzzle(), &self.sheet),
            false => svg_of_moves(packing.puzzle(), &built),
        };
        output::write(path, picture.as_bytes())
    }
}
