//! Every check of the Rust code, the quickest first.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::workspace::{self, cargo, cargo_apart};

/// The crates that are workspaces of their own.
const APART: [&str; 2] = ["xtask/fuzz", "xtask/peers"];
const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];
/// Selects the command without its web server. Naming the Python package gives the macros' dependencies the features that they
/// have there and in the whole workspace, so those builds and this one compile the core only once.
const COMMAND_ALONE: &str = "--package pavane --package pavane-py --bin pavane --no-default-features";

/// The parts stand alone, so that `.ci/run` can run some beside its other checks.
#[derive(Clone, Copy, ValueEnum)]
pub enum Part {
    /// rustfmt and clippy
    Lint,
    /// The tests of the published crates and of xtask
    Test,
    /// The known counts
    Regress,
    /// rustdoc, and the crates as they are packed
    Package,
}

pub fn run(only: Option<Part>) -> Result<()> {
    let parts = only.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
    parts.iter().try_for_each(|part| match part {
        Part::Lint => lint(),
        Part::Test => test(),
        Part::Regress => regress(),
        Part::Package => package(),
    })
}

fn lint() -> Result<()> {
    step("rustfmt", &mut cargo("fmt --all --check"))?;
    for folder in APART {
        step(
            &format!("rustfmt of {folder}"),
            cargo("fmt --check").current_dir(workspace::root().join(folder)),
        )?;
    }
    // Either alone would leave a core idle for much of its time.
    std::thread::scope(|scope| {
        let apart = scope.spawn(lint_apart);
        lint_workspace()?;
        apart.join().expect("a step does not panic")
    })
}

fn lint_workspace() -> Result<()> {
    step("clippy", cargo("clippy --locked --workspace --all-targets").args(DENY_WARNINGS))?;
    step(
        "clippy of the core without its text formats",
        cargo("clippy --locked --package pavane-dlx --no-default-features").args(DENY_WARNINGS),
    )?;
    step(
        "clippy of the command without its web server",
        cargo("clippy --locked").args(COMMAND_ALONE.split(' ')).args(DENY_WARNINGS),
    )
}

fn lint_apart() -> Result<()> {
    APART.into_iter().try_for_each(|folder| {
        step(
            &format!("clippy of {folder}"),
            cargo_apart(folder, "clippy --quiet --all-targets --no-default-features")?.args(DENY_WARNINGS),
        )
    })
}

fn test() -> Result<()> {
    step("build of the tests", &mut cargo("test --locked --no-run --quiet"))?;
    step("tests", &mut cargo("test --locked"))?;
    step("tests of xtask", &mut cargo("test --locked --package xtask"))
}

fn regress() -> Result<()> {
    let mut regression = Command::new(std::env::current_exe()?);
    let mut build = cargo("build --locked --quiet --profile engines");
    build.args(COMMAND_ALONE.split(' '));
    step("regression", regression.args(["regress", "--pavane"]).arg(workspace::build(build)?))
}

fn package() -> Result<()> {
    step("rustdoc", cargo("doc --locked --quiet --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    check_packages()
}

/// Packs the crates that are published, which are the default members, and checks that they compile from those files alone.
///
/// Cargo's own check builds each crate's dependencies anew, which takes minutes. One workspace of them all shares that work.
fn check_packages() -> Result<()> {
    let fresh = tempfile::tempdir()?;
    step(
        "packing",
        cargo("package --locked --allow-dirty --no-verify --quiet --target-dir").arg(fresh.path()),
    )?;

    let mut manifest =
        String::from("[workspace]\nresolver = '3'\nmembers = ['packed/*']\n[patch.crates-io]\n");
    for entry in fs::read_dir(fresh.path().join("package"))? {
        let archive = entry?.path();
        let file = archive.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let Some((name, _version)) = file.strip_suffix(".crate").and_then(|stem| stem.rsplit_once('-'))
        else {
            continue;
        };
        let folder = fresh.path().join("packed").join(name);
        fs::create_dir_all(&folder)?;
        // Packed files all have one date. Without `-m`, Cargo would take changed ones for those that it has checked.
        workspace::run(
            Command::new("tar").args(["--strip-components=1", "-xmzf"]).arg(&archive).current_dir(folder),
        )?;
        manifest += &format!("{name} = {{ path = 'packed/{name}' }}\n");
    }
    fs::write(fresh.path().join("Cargo.toml"), manifest)?;
    fs::copy(workspace::root().join("Cargo.lock"), fresh.path().join("Cargo.lock"))?;

    // With the workspace's target folder and profile, it finds the dependencies as rustdoc left them.
    let mut check =
        cargo("check --quiet --workspace --config profile.dev.opt-level=1 --config profile.dev.debug=false");
    step(
        "packages",
        check.arg("--target-dir").arg(workspace::root().join("target")).current_dir(fresh.path()),
    )
}

fn step(name: &str, command: &mut Command) -> Result<()> {
    println!("== {name}");
    let start = Instant::now();
    workspace::run(command.stdout(Stdio::inherit())).with_context(|| format!("{name} failed"))?;
    println!("== {name}: passed in {:.0} s", start.elapsed().as_secs_f64());
    Ok(())
}
