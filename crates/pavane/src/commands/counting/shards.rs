//! `pavane split`, `pavane work` and `pavane merge`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use pavane_drive::{Error, ShardFolder};
use serde_json::json;

use super::report::print;
use crate::input::InputArgs;
use crate::outcome::{Outcome, note};
use crate::search::{ModeArgs, SearchArgs, parse_time};
use crate::stopping::STARTED;

const EXAMPLES: &str = "\
Examples:
  pavane split 3x4x5 --shards 64 --out shards
  seq 0 63 | parallel pavane work shards --shard {} --threads 1
  pavane merge shards";

/// Split a count into shards of about equal work, for many machines
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Split {
    /// How many shards to make
    #[arg(long, value_name = "N")]
    shards: usize,

    /// The folder for the plan and the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[command(flatten)]
    mode: ModeArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Split {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        let question =
            self.search.promptly(|| self.search.question(&self.input.load()?, self.mode.mode()))?;
        let folder = self.search.driver()?.split_into(question, self.shards, &self.out)?;
        let plan = folder.plan();
        if self.search.verbose {
            plan.choices().iter().for_each(note);
        }
        match plan.empty_shards() {
            0 => {}
            empty if empty == plan.shards() => {
                note("the count ended while it was planned, so no shard has any work")
            }
            empty => note(format_args!("the count has too few parts to fill {empty} of the shards")),
        }
        let shards = plan.shards();
        let out = self.out.display();
        match shards {
            1 => writeln!(stdout(), "1 shard, numbered 0, is planned in {out}")?,
            _ => writeln!(stdout(), "{shards} shards, numbered 0 to {}, are planned in {out}", shards - 1)?,
        }
        Ok(Outcome::Done)
    }
}

/// Count one shard of a split count. It is safe to run twice, or to kill
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Work {
    /// The folder that `pavane split` made
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Which shard, from 0
    #[arg(long, value_name = "K")]
    shard: usize,

    /// How often to save progress, such as 5m or 100ms
    #[arg(long, value_name = "TIME", value_parser = parse_time, default_value = "30s")]
    checkpoint_every: Duration,

    /// Print what the shard cost, as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: SearchArgs,
}

impl Work {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        let folder = self.search.promptly(|| ShardFolder::open(&self.folder))?;
        let shard = self.shard;
        let result = self.search.driver()?.work_in(&folder, shard, self.checkpoint_every);
        if let Err(Error::Stopped(_)) = result {
            note(format_args!("shard {shard} is not finished; the same command resumes"));
            if self.json {
                writeln!(stdout(), "{}", json!({ "shard": shard, "complete": false }))?;
            }
        }
        let result = result?;
        let seconds = STARTED.elapsed().as_secs_f64();
        if self.json {
            let cost = json!({
                "shard": shard, "complete": true, "nodes": result.nodes(), "work": result.work(), "seconds": seconds
            });
            writeln!(stdout(), "{cost}")?;
        } else if self.search.verbose {
            note(format_args!("shard {shard} is finished, {} nodes, {seconds:.3} s", result.nodes()));
        }
        Ok(Outcome::Done)
    }
}

/// Add up the shards of a split count
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Merge {
    /// The folder with the plan and the results
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(self) -> Result<Outcome> {
        let folder = ShardFolder::open(&self.folder)?;
        let report = folder.merge();
        if let Err(error @ Error::MissingShards(missing)) = &report {
            if self.json {
                let shards = folder.plan().shards();
                writeln!(stdout(), "{}", json!({ "complete": false, "shards": shards, "missing": missing }))?;
            }
            note(error);
            return Ok(Outcome::Incomplete);
        }
        print(report.map_err(Into::into), self.json, false)
    }
}
