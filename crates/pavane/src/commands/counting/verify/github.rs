//! The results in GitHub Actions: annotations on the list's lines, and the job's summary.

use std::cmp::Reverse;
use std::env;
use std::fs::File;
use std::io::{self, Write, stderr};
use std::path::Path;

use super::checked::{Checked, Verdict, tally};
use super::escape::{is_github_actions, printable};
use super::list::COLUMNS;
use super::table;

/// GitHub drops a step's whole summary above 1 MiB. This leaves room for other lists in the step.
const MOST_SUMMARY_BYTES: usize = 1 << 18;

pub fn annotate(list: &Path, checked: &Checked) {
    if checked.verdict != Verdict::Right {
        let place = format!(",line={},title={}", checked.row.record.line, property(&checked.row.text));
        error(list, &place, &checked.sentence());
    }
}

pub fn annotate_refusal(list: &Path, cause: &anyhow::Error) {
    error(list, "", &format!("{cause:#}"));
}

/// The runner reads both streams, and this one leaves `--json` as it is.
fn error(list: &Path, properties: &str, message: &str) {
    if is_github_actions() {
        let _ = writeln!(
            stderr(),
            "::error file={}{properties}::{}",
            property(&in_repository(list)),
            data(message)
        );
    }
}

/// An annotation finds its file only by the path from the root of the checkout.
fn in_repository(list: &Path) -> String {
    let relative = || {
        let root = Path::new(&env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
        Some(list.canonicalize().ok()?.strip_prefix(root).ok()?.to_owned())
    };
    relative().as_deref().unwrap_or(list).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Adds a table to the job's summary, with the worst rows first.
pub fn summarise(list: &str, results: &[Checked]) -> io::Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let mut text = format!("\n### {}: {}\n\n", markdown(list), tally(results));
    text += &format!("| line | input | {} | seconds | result |\n", COLUMNS.join(" | "));
    text += "|--:|---|--:|--:|--:|--:|--:|--:|---|\n";
    let mut results = Vec::from_iter(results);
    results.sort_by_key(|checked| Reverse(checked.verdict));
    for (shown, checked) in results.iter().enumerate() {
        let input = markdown(&checked.row.text);
        let result = markdown(&checked.sentence());
        let line = checked.row.record.line;
        let values = table::values(checked).join(" | ");
        let row = format!("| {line} | {input} | {values} | {:.2} | {result} |\n", checked.seconds);
        if text.len() + row.len() > MOST_SUMMARY_BYTES {
            text += &format!("\nThe log has {} more rows.\n", results.len() - shown);
            break;
        }
        text += &row;
    }
    File::options().create(true).append(true).open(path)?.write_all(text.as_bytes())
}

/// A backslash makes any ASCII punctuation plain. Those that are left have no meaning within a line.
fn markdown(text: &str) -> String {
    let is_markup = |c: char| "\\`*_[]<>|&~$#@!".contains(c);
    printable(text).chars().flat_map(|c| is_markup(c).then_some('\\').into_iter().chain([c])).collect()
}
