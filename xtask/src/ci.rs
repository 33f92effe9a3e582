//! Every check of the Rust code, the quickest first.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::workspace::{self, cargo, cargo_apart};

/// The crates that are workspaces of their own.
const APART: [&str; 2] = ["fuzz", "xtask/peers"];
const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

pub fn run() -> Result<()> {
    step("rustfmt", &mut cargo("fmt --all --check"))?;
    for folder in APART {
        step(
            &format!("rustfmt of {folder}"),
            cargo("fmt --check").current_dir(workspace::root().join(folder)),
        )?;
    }
    step("clippy", cargo("clippy --locked --workspace --all-targets").args(DENY_WARNINGS))?;
    for folder in APART {
        step(
            &format!("clippy of {folder}"),
            cargo_apart(folder, "clippy --all-targets")?.args(DENY_WARNINGS),
        )?;
    }
    step("tests", &mut cargo("test --locked"))?;
    step("tests of xtask", &mut cargo("test --locked --package xtask"))?;
    step("rustdoc", cargo("doc --locked --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    step("release build", &mut cargo("build --locked --release --package pavane"))?;
    step("regression", Command::new(std::env::current_exe()?).arg("regress"))?;

    // Cargo takes a packaged crate for immutable, so in a used folder it would check each crate against
    // the earlier packages of its siblings. The default members are the crates that are published.
    let fresh = tempfile::tempdir_in(workspace::scratch("package")?)?;
    let mut package = cargo("package --locked --allow-dirty --target-dir");
    step("packages", package.arg(fresh.path()).env("CARGO_PROFILE_DEV_DEBUG", "false"))
}

fn step(name: &str, command: &mut Command) -> Result<()> {
    println!("== {name}");
    let start = Instant::now();
    workspace::run(command.stdout(Stdio::inherit())).with_context(|| format!("{name} failed"))?;
    println!("== {name}: passed in {:.0} s", start.elapsed().as_secs_f64());
    Ok(())
}
