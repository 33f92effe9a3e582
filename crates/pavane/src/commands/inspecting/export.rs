//! `pavane export`.

use std::io::stdout;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::Args;
use clap::error::{ContextKind, ContextValue};
use strum::VariantArray;

use super::stl::StlArgs;
use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use crate::output;

const EXAMPLES: &str = "\
Examples:
  pavane export 6x10 | pavane count -
  pavane export 6x10 --to knuth | dlx3
  pavane export problem.dlx --to cnf | cadical
  pavane export problem.dlx --out problem.lp
  pavane export puzzle.toml --out puzzle.xmpuzzle
  pavane export 3x3x3 --pieces soma --to stl --cell-size 15 --out soma";

/// What to say to someone who may have taken the one flag for the other.
const FORMAT_OR_TO: &str = "--format says how to read INPUT, and --to what to write";

/// Print the exact-cover problem for another solver, the puzzle for BurrTools, or its pieces for a 3D printer
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Export {
    /// The format to write. Without it, the ending of --out may name one [default: dlx]
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    to: Option<String>,

    /// Write to this file. For STL, a name that does not end in .stl is a folder, with a file for each piece
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    #[command(flatten)]
    stl: StlArgs,

    #[command(flatten)]
    input: InputArgs,
}

/// The one format that is not among the library's exports, since it holds the pieces alone and may take several files.
const STL: &str = "stl";

fn formats() -> Vec<String> {
    pavane_solve::Export::VARIANTS.iter().map(ToString::to_string).chain([STL.to_owned()]).collect()
}

/// Adds a tip to the error of `--format cnf`, and of any other format that is only written.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    let said = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let is_written = formats().contains(&said(ContextKind::InvalidValue).to_lowercase());
    if is_written && said(ContextKind::InvalidArg).starts_with("--format") {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![FORMAT_OR_TO.into()]));
    }
    error
}

impl Export {
    fn format(&self) -> String {
        let extension = self.out.as_deref().and_then(Path::extension);
        let implied = extension.map(|extension| extension.to_string_lossy().to_lowercase());
        let given = self.to.clone().or(implied.filter(|name| formats().contains(name)));
        given.unwrap_or_else(|| pavane_solve::Export::Dlx.to_string())
    }

    pub fn run(self) -> Result<Outcome> {
        let input = self.input.load().map_err(|error| match self.input.has_format() {
            true => anyhow!("{error:#}; {FORMAT_OR_TO}"),
            false => error,
        })?;
        let format = self.format();
        if format == STL {
            return self.stl.export(&self.input, &input, self.out.as_deref());
        }
        ensure!(!self.stl.is_given(), "--cell-size and --clearance are for --to stl");
        let format = format.parse()?;
        let Some(path) = &self.out else {
            input.export_to(format, stdout().lock())?.into_iter().for_each(note);
            return Ok(Outcome::Done);
        };
        self.input.refuse_to_overwrite(path, "--out")?;
        // A refusal must leave an earlier file as it is.
        let mut text = Vec::new();
        input.export_to(format, &mut text)?.into_iter().for_each(note);
        output::write(path, &text)?;
        Ok(Outcome::Done)
    }
}
