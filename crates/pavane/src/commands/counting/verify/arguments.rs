//! A row's `input`, which holds what `count` would be given.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use pavane_solve::Goal;

use super::list::split_flags;
use crate::apart::ApartArgs;
use crate::input::{InputArgs, RuleArgs};
use crate::names::named;

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
pub struct Arguments {
    #[command(flatten)]
    pub input: InputArgs,
    #[arg(long, value_parser = named::<Goal>())]
    pub goal: Option<Goal>,
    #[arg(long, conflicts_with = "apart")]
    pub total: bool,
    #[arg(long, conflicts_with_all = ["total", "from"])]
    pub distinct: bool,
    #[command(flatten)]
    pub apart: ApartArgs,
}

impl Arguments {
    /// Its files lie in `folder`, and it takes from `shared` each rule that it does not give.
    pub fn of_row(text: &str, folder: &Path, shared: &RuleArgs) -> Result<Self> {
        let (input, flags) = split_flags(text);
        let whole =
            if text.starts_with(['-', '"', '\'']) { None } else { Some(input.trim().replace('\\', "/")) };
        let words =
            shlex::split(if whole.is_some() { flags } else { text }).context("a quote is not closed")?;
        let arguments = Self::try_parse_from(whole.into_iter().chain(words)).map_err(|error| {
            anyhow!("{}", error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
        })?;
        Ok(Self { input: arguments.input.relative_to(folder).or(shared), ..arguments })
    }
}
