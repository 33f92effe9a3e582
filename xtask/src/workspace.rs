//! Where things are, and how they are built.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

/// The vector backends, the fastest first.
pub const BACKENDS: [&str; 3] = ["avx512", "avx2", "portable"];
/// The engines that can be forced.
pub const ENGINES: [&str; 3] = ["links", "bits", "sweep"];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

/// A folder for build products of xtask's own.
pub fn scratch(name: &str) -> Result<PathBuf> {
    let folder = root().join("target/xtask").join(name);
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

pub fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Cargo at the root of the repository, with these words as its first arguments.
pub fn cargo(words: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root()).args(words.split_whitespace());
    command
}

/// The same for a crate that is a workspace of its own, held to its lock file if it has one.
pub fn cargo_apart(folder: &str, words: &str) -> Result<Command> {
    let manifest = root().join(folder).join("Cargo.toml");
    let mut command = cargo(words);
    command.args(manifest.with_extension("lock").exists().then_some("--locked"));
    command.arg("--manifest-path").arg(manifest).arg("--target-dir").arg(scratch(folder)?);
    Ok(command)
}

/// Runs a command, which must succeed, and returns its standard output unless that was redirected.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Runs a `cargo build`, and returns the program that it made.
pub fn build(mut command: Command) -> Result<PathBuf> {
    let messages = run(command.arg("--message-format=json-render-diagnostics"))?;
    let program = messages.lines().rev().find_map(|line| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    });
    program.with_context(|| format!("{command:?} made no program"))
}

/// Which `pavane` to run.
#[derive(clap::Args)]
pub struct Program {
    /// Run this `pavane`, in place of a release build of the checkout
    #[arg(long, value_name = "PATH")]
    pavane: Option<PathBuf>,
}

impl Program {
    pub fn path(&self) -> Result<PathBuf> {
        match &self.pavane {
            Some(path) => path.canonicalize().with_context(|| format!("cannot find {}", path.display())),
            None => build(cargo("build --release --package pavane --bin pavane")),
        }
    }
}

/// The backends that `pavane` runs on this CPU, the fastest first.
pub fn backends(pavane: &Path) -> Result<Vec<&'static str>> {
    let mut available = Vec::new();
    for backend in BACKENDS {
        let output = Command::new(pavane).args(["count", "3x20", "--simd", backend]).output();
        let output = output.with_context(|| format!("cannot run {}", pavane.display()))?;
        match output.status.code() {
            Some(0) => available.push(backend),
            Some(2) if backend != "portable" => {}
            _ => bail!("pavane fails on {backend}: {}", String::from_utf8_lossy(&output.stderr)),
        }
    }
    Ok(available)
}
