//! The known sequences of `data/series.tsv`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::workspace::{read, root};

/// Whether each row that matches is right.
pub fn run(pavane: &Path, filters: &[String]) -> Result<Vec<bool>> {
    let text = read(&root().join("data/series.tsv"))?;
    text.lines()
        .skip(1)
        .filter(|line| crate::matches(line, filters))
        .map(|line| check(pavane, line))
        .collect()
}

fn check(pavane: &Path, line: &str) -> Result<bool> {
    let (input, first, terms, recurrence, _source) =
        line.split('\t').collect_tuple().context("a row of series.tsv has five columns")?;
    let first = first.parse::<usize>()?;
    let terms = terms.split(',').collect_vec();
    let coefficients = recurrence.split_terminator(',').collect_vec();
    let last = first + terms.len().max(3 * coefficients.len()) - 1;
    let mut command = Command::new(pavane);
    command.args(["series", "--json", "--n", &format!("{first}..{last}")]).args(input.split(' '));
    let output = command.args((!coefficients.is_empty()).then_some("--recurrence")).output()?;

    let lines: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout).into_iter().try_collect()?;
    let found = lines.iter().filter_map(|line| line["total"].as_str().or(line["distinct"].as_str()));
    let found = found.take(terms.len()).collect_vec();
    let found_recurrence = lines.last().and_then(|line| line.get("recurrence")).cloned().unwrap_or(json!([]));
    let is_right = output.status.success() && found == terms && found_recurrence == json!(coefficients);
    if !is_right {
        println!("FAILED series {input}: got {} and the recurrence {found_recurrence}", found.join(","));
    }
    Ok(is_right)
}
