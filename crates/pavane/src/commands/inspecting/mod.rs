//! The commands that search nothing.

mod export;
mod identify;
mod pieces;
mod stl;

use std::io::{Write, stdout};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use clap::Subcommand;
use pavane_draw::{TextBoard, TextStyle, show_puzzle};
use pavane_solve::Input;
use terminal_size::{Width, terminal_size_of};

use crate::input::InputArgs;
use crate::outcome::Outcome;
pub use export::with_tip;

#[derive(Subcommand)]
pub enum Command {
    /// Draw the board, the pieces and the rules, as they were read
    Show {
        /// Number the board's rows and columns
        #[arg(long)]
        numbers: bool,
        #[command(flatten)]
        input: InputArgs,
    },
    Export(export::Export),
    Pieces(pieces::Pieces),
    Identify(identify::Identify),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        let text = match self {
            Self::Show { numbers, input } => show(&input.load()?, text_style().with_numbers(numbers)),
            Self::Export(command) => return command.run(),
            Self::Pieces(command) => command.text()?,
            Self::Identify(command) => command.text()?,
        };
        stdout().write_all(text.as_bytes())?;
        Ok(Outcome::Done)
    }
}

/// Text as stdout would have it: in colour and as wide as the window, on a terminal.
pub fn text_style() -> TextStyle {
    let style = TextStyle::default().with_colour(AutoStream::choice(&stdout()) != ColorChoice::Never);
    terminal_size_of(stdout()).map_or(style, |(Width(width), _)| style.with_width(width.into()))
}

fn show(input: &Input, style: TextStyle) -> String {
    let matrix = match input {
        Input::Packing(packing) => {
            let draw =
                |position| format!("\nposition:\n{}", TextBoard::new(packing.puzzle(), style).draw(position));
            return show_puzzle(packing.puzzle(), style) + &packing.position().map(draw).unwrap_or_default();
        }
        Input::Problem(problem) => problem.matrix(),
    };
    let primary = matrix.kinds().iter().filter(|kind| kind.is_primary());
    let multiple = primary.clone().filter(|kind| kind.bounds() != (1, 1)).count();
    let primary = primary.count();
    let options = matrix.option_count();
    let secondary = matrix.item_count() - primary;
    let coloured =
        matrix.options().filter(|(_, entries)| entries.iter().any(|entry| entry.colour().is_some())).count();
    format!(
        "primary items    {primary} ({multiple} with a multiplicity)\n\
         secondary items  {secondary}\n\
         options          {options} ({coloured} with a colour)\n"
    )
}
