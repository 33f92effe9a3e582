//! Runs that a limit must stop, and how far they go beyond it.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::answer::Answer;
use super::limit::Limit;
use super::measure::Job;
use super::report::{rounded, table};
use super::{Options, input};
use crate::workspace;

/// A run should end within so many seconds of its limit.
const GRACE_SECONDS: f64 = 0.3;
/// A run should keep within this multiple of `--memory`, beside the program's own size.
const MEMORY_FACTOR: f64 = 1.1;
const PROGRAM_MEGABYTES: f64 = 10.0;
const PATIENCE: Duration = Duration::from_secs(60);

const DOMINOES: &str = "8x8 --pieces dominoes --copies any";

/// A command, its input, and its limits in seconds and megabytes.
const ROWS: [(&str, &str, f64, u32); 5] = [
    ("count --distinct", "squares 12", 20.0, 10),
    ("count --total --engine sweep", "30x30 --pieces dominoes --copies any", 20.0, 100),
    ("count --total", "48x62 --pieces octominoes --gaps", 10.0, 3000),
    ("solve --all --svg {picture}", DOMINOES, 1.0, 1000),
    ("best --goal most-pieces --limit 1000000", DOMINOES, 1.0, 1000),
];

pub fn run(pavane: &Path, backend: &str, options: &Options) -> Result<()> {
    let picture = workspace::scratch("bench")?.join("solutions.svg");
    let inputs = input::arguments(&ROWS.map(|(_, input, ..)| input))?;
    let mut lines = Vec::new();
    for ((command, input, seconds, megabytes), arguments) in ROWS.into_iter().zip(inputs) {
        let flags = format!("{command} --time-limit {seconds} --memory {megabytes}MB --simd {backend}");
        let word =
            |word: &str| if word == "{picture}" { picture.clone().into() } else { OsString::from(word) };
        let words = [pavane.into()].into_iter().chain(flags.split(' ').map(word)).chain(arguments).collect();
        let job = Job { words, env: vec![], stdin: None, answer: Answer::Incomplete };
        let sample =
            job.run(Limit::Wall(PATIENCE))?.map_err(|failure| anyhow!("{command} {input}: {failure}"))?;
        let is_on_time = sample.wall <= seconds + GRACE_SECONDS;
        let is_in_memory = sample.megabytes <= MEMORY_FACTOR * f64::from(megabytes) + PROGRAM_MEGABYTES;
        lines.push(vec![
            command.to_owned(),
            input.to_owned(),
            format!("{} of {seconds}", rounded(sample.wall)),
            format!("{:.0} of {megabytes}", sample.megabytes),
            if is_on_time && is_in_memory { "kept" } else { "SHORT" }.to_owned(),
        ]);
    }
    println!("{}", table(&["command", "input", "seconds", "MB", "limits"], lines, options.markdown));
    Ok(())
}
