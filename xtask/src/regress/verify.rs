//! One run of `pavane verify`, on some rows of the list.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tempfile::TempDir;

use super::FOLDERS;
use crate::workspace::root;

/// A line of `pavane verify --json`.
#[derive(Deserialize)]
pub struct Outcome {
    pub input: String,
    pub ok: bool,
    #[serde(default)]
    pub nodes: u64,
    #[serde(default)]
    pub seconds: f64,
    #[serde(skip)]
    pub line: String,
}

pub struct Verifier {
    pavane: PathBuf,
    /// A copy of the examples: a list's paths are relative to it, and partial lists don't belong in `data/`.
    folder: TempDir,
}

impl Verifier {
    pub fn new(pavane: PathBuf) -> Result<Self> {
        let copy = tempfile::tempdir()?;
        for folder in FOLDERS {
            std::fs::create_dir(copy.path().join(folder))?;
            for file in root().join("data").join(folder).read_dir()? {
                let file = file?;
                std::fs::copy(file.path(), copy.path().join(folder).join(file.file_name()))?;
            }
        }
        Ok(Self { pavane, folder: copy })
    }

    /// An outcome for each row of the list, in order. `observe` sees each as it arrives.
    pub fn run(&self, list: &str, flags: &str, observe: impl Fn(&Outcome)) -> Result<Vec<Outcome>> {
        let path = self.folder.path().join("counts.tsv");
        std::fs::write(&path, list)?;
        let mut command = Command::new(&self.pavane);
        command.arg("verify").arg(path).arg("--json").args(flags.split(' '));
        // The annotations would be on a copy of the list, and the summary would have a table for each engine.
        command.env_remove("GITHUB_ACTIONS").env_remove("GITHUB_STEP_SUMMARY");
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(child.stdout.take().expect("piped above")).lines();
        let outcomes = lines.map(|line| {
            let line = line?;
            let outcome = serde_json::from_str(&line).with_context(|| format!("pavane printed {line}"))?;
            observe(&outcome);
            Ok(Outcome { line, ..outcome })
        });
        let outcomes: Result<Vec<Outcome>> = outcomes.collect();
        let status = child.wait()?;
        let outcomes = outcomes?;

        let inputs = list.lines().skip(1).filter_map(|row| row.split('\t').next());
        let complete = inputs.eq(outcomes.iter().map(|outcome| &outcome.input));
        let explained = status.success() || outcomes.iter().any(|outcome| !outcome.ok);
        ensure!(
            complete && explained,
            "`pavane verify {flags}` ended after {} rows, {status}",
            outcomes.len()
        );
        Ok(outcomes)
    }
}
