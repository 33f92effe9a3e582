//! The rows of `data/bench/solve.tsv`.

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use crate::bench::answer::Answer;
use crate::bench::input::table_lines;

pub const PATH: &str = "data/bench/solve.tsv";
const HEADER: &str = "set\tcommand\tinput\tanswer\ttarget";

pub struct Row<'a> {
    pub set: &'a str,
    pub command: &'a str,
    pub input: &'a str,
    pub answer: Answer,
    /// The most units of time for this row and the next few together, and how many rows that makes.
    pub target: Option<(f64, usize)>,
    /// The kind of candidate that it is also timed without.
    pub needs: Option<&'a str>,
}

pub fn parse(text: &str) -> Result<Vec<Row<'_>>> {
    let mut rows: Vec<Row> = Vec::new();
    for (_, line) in table_lines(PATH, text, HEADER)? {
        let (set, command, input, answer, target) =
            line.split('\t').collect_tuple().with_context(|| format!("{PATH}: {line:?} lacks a column"))?;
        let answer = match (command, answer) {
            (_, "found" | "none" | "several") => Answer::Verdict(answer == "found"),
            (_, cost) if command.starts_with("best") => Answer::Cost(cost.parse()?),
            (_, sum) if command.contains("--by-") => Answer::Sum(sum.parse()?),
            ("count" | "count --total", total) => {
                Answer::Counts([total.into(), String::new(), String::new()])
            }
            ("count --distinct", classes) => Answer::Counts([String::new(), classes.into(), String::new()]),
            _ => bail!("{PATH}: {line:?} has an unknown command or answer"),
        };
        if target == "+" {
            rows.iter_mut().rev().find_map(|row| row.target.as_mut()).context("`+` follows a target")?.1 += 1;
        }
        let needs = target.strip_prefix("needs ");
        let target = (!matches!(target, "+" | "-") && needs.is_none())
            .then(|| target.parse().map(|units| (units, 1)))
            .transpose()?;
        rows.push(Row { set, command, input, answer, target, needs });
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::{read, root};

    #[test]
    fn a_target_spans_the_rows_marked_after_it() {
        let text = format!("{HEADER}\na\tsolve\tx\tnone\t0.5\na\tcount\ty\t7\t+\nb\tsolve\tz\tfound\t-\n");
        assert_eq!(
            parse(&text).unwrap().iter().map(|row| row.target).collect_vec(),
            [Some((0.5, 2)), None, None]
        );
        assert!(parse(&text.replace("none", "maybe")).is_err());
        assert!(parse(&read(&root().join(PATH)).unwrap()).is_ok());
    }
}
