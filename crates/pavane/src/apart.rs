//! The arguments that keep to the solutions which come apart.

use anyhow::{Context, Result};
use clap::Args;
use pavane_solve::{Apart, Input};

#[derive(Args)]
pub struct ApartArgs {
    /// Keep to the solutions that can be taken apart, and so built, by sliding pieces
    #[arg(long)]
    pub apart: bool,

    /// Give up on a solution, as undecided, after trying this many positions of its pieces to free some of them
    #[arg(long, value_name = "N", default_value_t = Apart::DEFAULT_POSITIONS, requires = "apart", hide_short_help = true,
        value_parser = clap::value_parser!(u32).range(1..))]
    max_positions: u32,
}

impl ApartArgs {
    /// `None` without `--apart`.
    pub fn of(&self, input: &Input) -> Result<Option<Apart>> {
        self.apart.then(|| self.questions(input)).transpose()
    }

    /// The questions about an input's assemblies, with or without `--apart`.
    pub fn questions(&self, input: &Input) -> Result<Apart> {
        let packing = input.packing().context("--apart slides a puzzle's pieces, and DLX text has none")?;
        Ok(packing.apart()?.most_positions(self.max_positions))
    }
}
