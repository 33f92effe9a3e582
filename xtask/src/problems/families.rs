//! The problems that the Python package `xtask/families` writes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use itertools::Itertools;

use crate::workspace::{self, read, root, scratch};

/// The kinds that are puzzle files. All others are DLX text.
pub const PUZZLE_KINDS: [&str; 4] = ["square", "cube", "hexagon", "triangle"];

fn python() -> Command {
    let mut command = Command::new("python3");
    command.current_dir(root().join("xtask")).args(["-B", "-m", "families"]);
    command
}

/// The text of a problem such as `queens 12`.
pub fn text(problem: &str) -> Result<String> {
    workspace::run(python().args(problem.split_whitespace()))
}

/// A file for each problem. Those that are not yet cached are written.
pub fn files(problems: &[&str]) -> Result<Vec<PathBuf>> {
    let folder = scratch(&format!("families/{:016x}", version()?))?;
    let path = |problem: &&str| {
        let is_puzzle = problem.split(' ').next().is_some_and(|kind| PUZZLE_KINDS.contains(&kind));
        folder.join(problem.replace(' ', "-")).with_extension(if is_puzzle { "toml" } else { "dlx" })
    };
    let paths = problems.iter().map(path).collect_vec();
    let missing = paths.iter().filter(|path| !path.exists()).collect_vec();
    if !missing.is_empty() {
        eprintln!("writing {} inputs", missing.len());
        workspace::run(python().arg("--files").args(missing))?;
    }
    Ok(paths)
}

/// A hash of the package, so that a changed generator is never hidden by the cache.
fn version() -> Result<u64> {
    let entries: Vec<_> = std::fs::read_dir(root().join("xtask/families"))?.try_collect()?;
    let mut hasher = DefaultHasher::new();
    for path in entries.iter().map(|entry| entry.path()).sorted() {
        if path.extension().is_some_and(|extension| extension == "py") {
            read(&path)?.hash(&mut hasher);
        }
    }
    Ok(hasher.finish())
}
