//! `pavane export --to stl`.

use std::io::{IsTerminal, Write, stdout};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::Args;
use pavane_solve::{Input, Meshes};

use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use crate::output;

#[derive(Args)]
pub struct StlArgs {
    /// For STL, the side of a cell in millimetres [default: 10]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    cell_size: Option<f64>,

    /// For STL, the gap between two pieces that touch, in millimetres [default: 0.2]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    clearance: Option<f64>,
}

impl StlArgs {
    pub fn is_given(&self) -> bool {
        self.cell_size.or(self.clearance).is_some()
    }

    pub fn export(&self, source: &InputArgs, input: &Input, out: Option<&Path>) -> Result<Outcome> {
        let packing = input.packing().context("STL files hold a puzzle's pieces, and DLX text has none")?;
        let meshes = packing.meshes(
            self.cell_size.unwrap_or(Meshes::CELL_SIZE),
            self.clearance.unwrap_or(Meshes::CLEARANCE),
        )?;
        meshes.notes().iter().for_each(note);
        let Some(out) = out else {
            ensure!(!stdout().is_terminal(), "STL is no text: name a file or a folder with --out");
            return Ok(stdout().write_all(&meshes.plate()?).map(|()| Outcome::Done)?);
        };
        source.refuse_to_overwrite(out, "--out")?;
        if out.extension().is_some_and(|it| it.eq_ignore_ascii_case("stl")) && !out.is_dir() {
            return output::write(out, &meshes.plate()?).map(|()| Outcome::Done);
        }
        std::fs::create_dir_all(out).with_context(|| format!("cannot make the folder {}", out.display()))?;
        let files = Vec::from_iter(meshes.files().map(|(_, name, content)| (out.join(name), content)));
        output::write_unnamed(&files, Meshes::is_own_file)?;
        meshes.copies_to_print().iter().for_each(note);
        Ok(Outcome::Done)
    }
}
