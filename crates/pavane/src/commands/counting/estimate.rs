//! `pavane estimate`.

use std::io::{Write, stdout};

use anyhow::Result;
use clap::Args;
use pavane_drive::Interval;
use serde_json::{Map, Value};

use super::report::sentence;
use crate::input::InputArgs;
use crate::meter::{duration, figure};
use crate::outcome::{Outcome, note};
use crate::search::{ModeArgs, SearchArgs};

const EXAMPLES: &str = "\
Examples:
  pavane estimate 3x4x5
  pavane estimate 9x10 --pieces one-sided-pentominoes --threads 4 --json";

/// Estimate the solutions and the time of a count, in about two seconds
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Estimate {
    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    mode: ModeArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl Estimate {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        let estimate = self.search.promptly(|| {
            let question = self.search.question(&self.input.load()?, self.mode.mode())?;
            anyhow::Ok(self.search.driver()?.estimate(question)?)
        })?;
        let pavane_drive::Estimate { total, nodes, seconds, .. } = estimate;
        let none_met = total.value == 0.0 && total.high > 0.0;
        if none_met {
            note("no probe met a solution, which says nothing of how many there are");
        } else if total.is_rough() {
            note("a few lucky probes decide the number of solutions, so there may be far more");
        }
        if estimate.is_out_of_reach() {
            note("the count is out of reach: every engine would take over a year, or outgrow the memory");
        } else if seconds.is_rough() {
            note("the time is only a rough guide, and may be far longer");
        }

        let mut out = stdout().lock();
        if self.json {
            let mut fields = Map::new();
            for (name, interval) in [("total", total), ("nodes", nodes), ("seconds", seconds)] {
                for (end, value) in [("", interval.value), ("_low", interval.low), ("_high", interval.high)] {
                    fields.insert(format!("{name}{end}"), value.into());
                }
            }
            fields.insert("engine".to_owned(), estimate.engine.to_string().into());
            fields.insert("exact".to_owned(), estimate.exact.is_some().into());
            fields.insert("out_of_reach".to_owned(), estimate.is_out_of_reach().into());
            writeln!(out, "{}", Value::from(fields))?;
            return Ok(Outcome::Done);
        }
        let solutions = match &estimate.exact {
            Some(counts) => format!("exactly {}", sentence(counts)),
            None if none_met => "none seen".to_owned(),
            None if total.value == f64::MAX => range(total, figure),
            None => format!("{} in total", range(total, figure)),
        };
        writeln!(out, "solutions  {solutions}")?;
        writeln!(out, "nodes      {}", range(nodes, figure))?;
        match estimate.is_out_of_reach() {
            true => writeln!(out, "time       out of reach")?,
            false => {
                writeln!(out, "time       {}, with the {} engine", range(seconds, duration), estimate.engine)?
            }
        }
        Ok(Outcome::Done)
    }
}

fn range(interval: Interval, show: fn(f64) -> String) -> String {
    let value = show(interval.value);
    let low = show(interval.low);
    let high = show(interval.high);
    if interval.value == f64::MAX {
        "too large to estimate".to_owned()
    } else if interval.high == f64::MAX {
        format!("perhaps {value} (from {low}, with no upper end)")
    } else if low == high {
        format!("about {value}")
    } else {
        format!("about {value} ({low} to {high})")
    }
}
