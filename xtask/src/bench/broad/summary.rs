//! How `auto` stands to the best forced engine.

use itertools::Itertools;

use super::Outcome;
use super::case::Timing;
use crate::bench::report::{blank_or, rounded, table};
use crate::bench::statistics::geometric_mean;

const MEAN_TARGET: f64 = 1.3;
/// No row may take over so many times the best, and so many seconds more: a wait that nobody notices.
const BOUND: (f64, f64) = (4.0, 0.020);
const WORST_SHOWN: usize = 10;

pub struct Comparison<'a> {
    name: &'a str,
    source: &'a str,
    best_engine: &'a str,
    best: f64,
    /// What `auto` reported, unless it was cut off.
    choice: Option<&'a str>,
    auto: f64,
}

impl<'a> Comparison<'a> {
    /// `None` if `auto` failed or no forced engine finished.
    pub fn of(outcome: &'a Outcome) -> Option<Self> {
        let (best_engine, best) = outcome.forced.best()?;
        let choice =
            if let Timing::Done { engine, .. } = outcome.auto { engine.or(Some("other")) } else { None };
        let (name, source) = (&outcome.case.name, &outcome.case.source);
        Some(Self { name, source, best_engine, best, choice, auto: outcome.auto.at_least()? })
    }

    fn ratio(&self) -> f64 {
        self.auto / self.best
    }

    fn breaks_bound(&self) -> bool {
        self.auto > BOUND.0 * self.best + BOUND.1
    }
}

pub fn report(rows: &[Comparison], markdown: bool) -> String {
    [groups(rows, markdown), worst(rows, markdown), verdicts(rows)].join("\n\n")
}

fn groups(rows: &[Comparison], markdown: bool) -> String {
    let line = |by: &str, (name, group): (&str, Vec<&Comparison>)| {
        let mean = geometric_mean(group.iter().map(|row| row.ratio()));
        let over = group.iter().filter(|row| row.breaks_bound()).count();
        vec![by.into(), name.into(), group.len().to_string(), blank_or(mean), over.to_string()]
    };
    let mut cells = vec![line("all", ("", rows.iter().collect()))];
    let sources = rows.iter().into_group_map_by(|row| row.source);
    let engines = rows.iter().into_group_map_by(|row| row.best_engine);
    for (by, groups) in [("source", sources), ("best engine", engines)] {
        cells.extend(groups.into_iter().sorted_by_key(|group| group.0).map(|group| line(by, group)));
    }
    table(&["rows", "", "number", "auto / best", "over the bound"], cells, markdown)
}

fn worst(rows: &[Comparison], markdown: bool) -> String {
    let line = |row: &Comparison| {
        let sign = if row.choice.is_some() { "" } else { ">" };
        vec![
            row.name.into(),
            row.best_engine.into(),
            rounded(row.best),
            row.choice.unwrap_or("cut off").into(),
            format!("{sign}{}", rounded(row.auto)),
            format!("{sign}{}", rounded(row.ratio())),
        ]
    };
    let worst = rows.iter().sorted_by(|a, b| b.ratio().total_cmp(&a.ratio())).take(WORST_SHOWN);
    table(
        &["worst rows", "best", "seconds", "auto", "seconds", "auto / best"],
        worst.map(line).collect(),
        markdown,
    )
}

fn verdicts(rows: &[Comparison]) -> String {
    let Some(mean) = geometric_mean(rows.iter().map(Comparison::ratio)) else {
        return "No row was measured.".into();
    };
    let over = rows.iter().filter(|row| row.breaks_bound()).count();
    let cut_off = rows.iter().filter(|row| row.choice.is_none()).count();
    let word = |met| if met { "met" } else { "short" };
    let times = BOUND.0;
    let milliseconds = BOUND.1 * 1e3;
    format!(
        "Geometric mean: {}, against at most {MEAN_TARGET}: {}.\n\
         Rows over {times} times the best plus {milliseconds} ms: {over}, against none: {}.\n\
         Rows where auto was cut off, which count at their limit: {cut_off}.",
        rounded(mean),
        word(mean <= MEAN_TARGET),
        word(over == 0),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(name: &str, best: f64, auto: f64) -> Comparison<'_> {
        Comparison { name, source: "families", best_engine: "bits", best, choice: Some("sweep"), auto }
    }

    #[test]
    fn the_bound_forgives_a_few_milliseconds() {
        assert!(!row("", 0.003, 0.031).breaks_bound());
        assert!(row("", 0.003, 0.033).breaks_bound());
        assert!(row("", 1.0, 4.1).breaks_bound());
    }

    #[test]
    fn the_two_targets_are_judged_apart() {
        let mut rows = vec![row("slow", 1.0, 8.0)];
        rows.extend((0..8).map(|_| row("even", 0.1, 0.1)));
        let text = verdicts(&rows);
        assert!(text.contains("1.26, against at most 1.3: met") && text.contains("1, against none: short"));
        let text = verdicts(&[row("double", 1.0, 2.0)]);
        assert!(text.contains("2.00, against at most 1.3: short") && text.contains("0, against none: met"));
    }

    #[test]
    fn the_worst_row_is_the_one_with_the_highest_ratio() {
        let text = worst(&[row("long", 1.0, 2.0), row("short", 0.01, 0.05)], false);
        assert!(text.lines().nth(1).unwrap().starts_with("short"));
    }
}
