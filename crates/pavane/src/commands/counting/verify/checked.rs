//! What became of a row: the values that were found, and the verdict on them.

use serde_json::Map;

use super::list::{COLUMNS, PerColumn, Row, Value};

/// In order from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    Unfinished,
    Error,
    Wrong,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Right => "ok",
            Self::Unfinished => "unfinished",
            Self::Error => "error",
            Self::Wrong => "wrong",
        }
    }
}

/// What became of a row.
pub struct Checked<'a> {
    pub row: &'a Row,
    pub verdict: Verdict,
    /// Whether all that it asks for was worked out.
    pub is_complete: bool,
    /// Why it is not right.
    reasons: Vec<String>,
    /// The values that are proved.
    pub found: PerColumn<Option<Value>>,
    /// What `count --json` would print.
    pub count_json: Map<String, serde_json::Value>,
    pub seconds: f64,
}

impl<'a> Checked<'a> {
    /// A row that is right until something is found against it.
    pub fn new(row: &'a Row) -> Self {
        Self {
            row,
            verdict: Verdict::Right,
            is_complete: true,
            reasons: Vec::new(),
            found: Default::default(),
            count_json: Map::new(),
            seconds: 0.0,
        }
    }

    pub fn reason(&self) -> String {
        self.reasons.join("; ")
    }

    /// The verdict and its reason.
    pub fn sentence(&self) -> String {
        match self.verdict {
            Verdict::Right => self.verdict.word().to_owned(),
            verdict => format!("{}: {}", verdict.word().to_uppercase(), self.reason()),
        }
    }

    pub fn fail(&mut self, verdict: Verdict, reason: String) {
        self.verdict = self.verdict.max(verdict);
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    /// Notes that the expected value, if there is one, cannot be right.
    pub fn contradict(&mut self, column: usize, found: &str) {
        if let Some(known) = self.row.cells[column].known() {
            self.fail(Verdict::Wrong, format!("expected {} {known}, {found}", COLUMNS[column]));
        }
    }

    /// Records a value that is proved, and holds the expected one to it.
    pub fn prove(&mut self, column: usize, value: Value) {
        if self.row.cells[column].known() != Some(&value) {
            self.contradict(column, &format!("found {value}"));
        }
        self.found[column] = Some(value);
    }
}

/// How many rows had this verdict.
pub fn rows_with(results: &[Checked], verdict: Verdict) -> usize {
    results.iter().filter(|checked| checked.verdict == verdict).count()
}

/// How many rows had each verdict, in words.
pub fn tally(results: &[Checked]) -> String {
    let count = |verdict| rows_with(results, verdict);
    let others = [(count(Verdict::Unfinished), "unfinished"), (count(Verdict::Error), "could not run")];
    let others =
        others.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
    format!("{} passed, {} failed{}", count(Verdict::Right), count(Verdict::Wrong), String::from_iter(others))
}
