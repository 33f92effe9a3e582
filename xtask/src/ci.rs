//! Every check of the Rust code, the quickest first.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::workspace::{self, cargo, cargo_apart};

/// The crates that are workspaces of their own.
const APART: [&str; 2] = ["xtask/fuzz", "xtask/peers"];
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
    step(
        "clippy of the core without its text formats",
        cargo("clippy --locked --package pavane-dlx --no-default-features").args(DENY_WARNINGS),
    )?;
    for folder in APART {
        step(
            &format!("clippy of {folder}"),
            cargo_apart(folder, "clippy --all-targets --no-default-features")?.args(DENY_WARNINGS),
        )?;
    }
    step("tests", &mut cargo("test --locked"))?;
    step("tests of xtask", &mut cargo("test --locked --package xtask"))?;
    step("rustdoc", cargo("doc --locked --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;

    // The counts need no web server, and the tests have built the command with one.
    println!("== release build");
    let pavane = workspace::build(cargo("build --locked --package pavane --no-default-features"))?;
    step("regression", Command::new(std::env::current_exe()?).args(["regress", "--pavane"]).arg(pavane))?;

    // Cargo takes a packaged crate for immutable, so in a used folder it would check each crate against
    // the earlier packages of its siblings. The default members are the crates that are published.
    let fresh = tempfile::tempdir_in(workspace::scratch("package")?)?;
    step("packages", cargo("package --locked --allow-dirty --target-dir").arg(fresh.path()))
}

fn step(name: &str, command: &mut Command) -> Result<()> {
    println!("== {name}");
    let start = Instant::now();
    workspace::run(command.stdout(Stdio::inherit())).with_context(|| format!("{name} failed"))?;
    println!("== {name}: passed in {:.0} s", start.elapsed().as_secs_f64());
    Ok(())
}
