//! `pavane estimate` against the count that follows it.

mod score;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use super::report::{blank_or, table};
use super::{Options, input};
use crate::workspace::{read, root};
use score::{Score, Trial};

const PATH: &str = "data/bench/estimates.tsv";
const HEADER: &str = "test\tinput";
const QUANTITIES: [&str; 3] = ["total", "nodes", "seconds"];
const DEFAULT_LIMIT_SECONDS: u64 = 60;
/// The exit status of a count that reached a limit.
const INCOMPLETE: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    /// A count that is too long to end within its estimate.
    Long,
    /// A sweep gives the total, which an estimate of a search must probe for. Their costs have nothing in common.
    Probed,
}

impl Test {
    /// The engines of the estimate and of the count.
    fn engines(self) -> [&'static str; 2] {
        if self == Self::Long { ["auto", "auto"] } else { ["bits", "sweep"] }
    }

    fn quantities(self) -> &'static [&'static str] {
        if self == Self::Long { &QUANTITIES } else { &QUANTITIES[..1] }
    }
}

struct Runner<'a> {
    pavane: &'a Path,
    backend: &'a str,
    limit_seconds: u64,
}

pub fn run(pavane: &Path, backend: &str, options: &Options) -> Result<()> {
    let text = read(&root().join(PATH))?;
    let mut rows = parse(&text)?;
    rows.retain(|(_, input)| crate::matches(input, &options.filters));
    ensure!(!rows.is_empty(), "no row of {PATH} matches");
    let arguments = input::arguments(&rows.iter().map(|&(_, input)| input).collect_vec())?;
    let limit_seconds = options.time_limit.unwrap_or(DEFAULT_LIMIT_SECONDS);
    let runner = Runner { pavane, backend, limit_seconds };

    let mut trials = Vec::new();
    let mut cells = Vec::new();
    let mut left_out = Vec::new();
    for (at, (&(test, input), arguments)) in rows.iter().zip(&arguments).enumerate() {
        eprintln!("row {} of {}: {input}", at + 1, rows.len());
        match runner.trials(test, arguments).with_context(|| input.to_owned())? {
            Ok(found) => {
                cells.extend(found.iter().map(|(quantity, trial)| trial_cells(input, quantity, trial)));
                trials.extend(found);
            }
            Err(reason) => left_out.push(format!("Left out {input}: {reason}.")),
        }
    }
    println!("{}, backend {backend}.\n", super::processor());
    println!("{}\n", table(&["row", "quantity", "low", "truth", "high", "range"], cells, options.markdown));
    println!("{}", scores(&trials, options.markdown));
    left_out.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn parse(text: &str) -> Result<Vec<(Test, &str)>> {
    let rows = input::table_lines(PATH, text, HEADER)?.map(|(_, line)| match line.split_once('\t') {
        Some(("long", input)) => Ok((Test::Long, input)),
        Some(("probed", input)) => Ok((Test::Probed, input)),
        _ => bail!("{PATH}: {line:?} is neither `long` nor `probed`, with an input"),
    });
    rows.collect()
}

type Trials = Vec<(&'static str, Trial)>;

impl Runner<'_> {
    /// The inner error says why the row tests nothing on this machine.
    fn trials(&self, test: Test, arguments: &[OsString]) -> Result<Result<Trials, &'static str>> {
        let [estimating, counting] = test.engines();
        let estimate = self.json("estimate", arguments, &["--engine", estimating])?;
        if estimate["exact"] == true {
            return Ok(Err("the count ended within the estimate"));
        }
        let limit = format!("{}s", self.limit_seconds);
        let count = self.json("count", arguments, &["--engine", counting, "--time-limit", &limit])?;
        if count["complete"] != true {
            return Ok(Err("the count reached a limit"));
        }
        let trial = |&quantity: &&'static str| -> Result<_> {
            let low = number(&estimate, &format!("{quantity}_low"))?;
            let high = number(&estimate, &format!("{quantity}_high"))?;
            Ok((quantity, Trial { low, high, truth: number(&count, quantity)? }))
        };
        Ok(Ok(test.quantities().iter().map(trial).try_collect()?))
    }

    fn json(&self, subcommand: &str, arguments: &[OsString], flags: &[&str]) -> Result<Value> {
        let mut command = Command::new(self.pavane);
        command.arg(subcommand).args(arguments).args(flags);
        let output = command.args(["--json", "--threads", "1", "--simd", self.backend]).output()?;
        let notes = String::from_utf8_lossy(&output.stderr);
        ensure!(matches!(output.status.code(), Some(0 | INCOMPLETE)), "{command:?} failed:\n{notes}");
        serde_json::from_slice(&output.stdout).with_context(|| format!("{command:?} printed no JSON"))
    }
}

/// A count is a decimal string.
fn number(json: &Value, key: &str) -> Result<f64> {
    let value = &json[key];
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).with_context(|| format!("{json} lacks {key}"))
}

fn trial_cells(input: &str, quantity: &str, trial: &Trial) -> Vec<String> {
    let short = |figure: f64| format!("{figure:.2e}");
    let high = if trial.is_open() { "open".into() } else { short(trial.high) };
    let verdict = if trial.held() { "held" } else { "missed" };
    vec![input.into(), quantity.into(), short(trial.low), short(trial.truth), high, verdict.into()]
}

fn scores(trials: &Trials, markdown: bool) -> String {
    let line = |quantity: &str| {
        let own = trials.iter().filter(|trial| trial.0 == quantity).map(|trial| trial.1).collect_vec();
        let Score { held, open, median_width } = Score::of(&own);
        let share = |count| format!("{count} of {}", own.len());
        vec![quantity.into(), share(held), share(open), blank_or(median_width)]
    };
    table(&["quantity", "held", "open-ended", "median high / low"], QUANTITIES.map(line).into(), markdown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_names_its_test() {
        let text = format!("# note\n{HEADER}\nlong\tqueens 16\nprobed\t9x9 --gaps\n");
        assert_eq!(parse(&text).unwrap(), [(Test::Long, "queens 16"), (Test::Probed, "9x9 --gaps")]);
        assert!(parse(&format!("{HEADER}\nqueens 16\n")).is_err());
        assert!(parse(&read(&root().join(PATH)).unwrap()).is_ok());
    }
}
