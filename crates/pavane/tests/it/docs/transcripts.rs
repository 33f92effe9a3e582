//! Runs the `console` blocks, and compares what they print with what the page shows.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use super::{Page, is_run_elsewhere};
use crate::run::repository;

/// A command of a page, with the lines that follow it.
struct Step<'a> {
    command: String,
    output: Vec<&'a str>,
}

/// The tests must pass with Rust alone, so only CI insists on GNU parallel.
fn can_run(block: &&str) -> bool {
    let has_parallel = || {
        let version = Command::new("parallel").arg("--version").output();
        version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel"))
    };
    !block.contains("| parallel ") || env::var_os("CI").is_some() || has_parallel()
}

fn steps(page: &Page) -> Vec<Step<'_>> {
    let mut steps: Vec<Step> = Vec::new();
    for line in page.blocks("console").filter(can_run).flat_map(|block| block.trim_end().lines()) {
        match (line.strip_prefix("$ "), steps.last_mut()) {
            (Some(command), _) => steps.push(Step { command: command.to_owned(), output: Vec::new() }),
            (None, Some(step)) if step.command.ends_with('\\') => step.command.extend(["\n", line]),
            (None, Some(step)) => step.output.push(line.trim_end()),
            (None, None) => panic!("a console block starts without a command: {line}"),
        }
    }
    steps
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('…') else { return pattern == line };
    let matches_later =
        |rest: &str| (0..=rest.len()).filter_map(|at| rest.get(at..)).any(|end| line_matches(tail, end));
    line.strip_prefix(head).is_some_and(matches_later)
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skipped| lines_match(rest, &lines[skipped..])),
        ([pattern, rest @ ..], [line, later @ ..]) => line_matches(pattern, line) && lines_match(rest, later),
        _ => patterns.iter().chain(lines).all(|line| line.is_empty()),
    }
}

/// A shell that finds the command and the stand-ins, and prints as on a user's machine.
fn shell_in(folder: &Path) -> Command {
    let built = Path::new(env!("CARGO_BIN_EXE_pavane")).parent().unwrap();
    let stand_ins = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/docs");
    let path =
        format!("{}:{}:{}", built.display(), stand_ins.display(), env::var("PATH").unwrap_or_default());
    let mut shell = Command::new("sh");
    shell.current_dir(folder).env("PATH", path).env("HOME", folder).stdin(Stdio::null());
    shell.env_remove("GITHUB_ACTIONS").env_remove("GITHUB_STEP_SUMMARY").env_remove("CLICOLOR_FORCE");
    shell
}

/// A report on each command whose output is not as the page has it.
fn faults(page: &Page) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(repository().join("data"), folder.path().join("data")).unwrap();
    let mut status = 0;
    let mut faults = Vec::new();
    for Step { command, output } in steps(page) {
        let file = command.strip_prefix("cat ").filter(|name| !name.contains([' ', '/']));
        if let Some(file) = file.map(|name| folder.path().join(name)).filter(|file| !file.exists()) {
            fs::write(file, output.join("\n") + "\n").unwrap();
        }
        let script = format!("exec 2>&1; (exit {status}); {command}");
        let ran = shell_in(folder.path()).args(["-c", &script]).output().unwrap();
        status = ran.status.code().unwrap();
        let printed = String::from_utf8(ran.stdout).unwrap();
        // A wildcard must not hide that the command was refused, or not found.
        let hides_error = [2, 127].contains(&status) && !output.iter().any(|line| line.starts_with("error"));
        if hides_error || !lines_match(&output, &Vec::from_iter(printed.lines().map(str::trim_end))) {
            faults.push(format!("{} has other output for\n$ {command}\n{printed}", page.path));
        }
    }
    faults
}

fn check(is_wanted: impl Fn(&Page) -> bool) {
    let pages = Page::all().filter(|page| is_wanted(page) && !is_run_elsewhere(page, "console"));
    let faults: Vec<_> = pages.flat_map(|page| faults(&page)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_guides_are_true() {
    check(|page| page.path.starts_with("docs/guides/"));
}

#[test]
fn the_other_pages_are_true() {
    check(|page| !page.path.starts_with("docs/guides/"));
}

#[test]
fn wrong_output_is_caught() {
    let faults = |text: &str| {
        let text = format!("```console\n$ pavane count {text}\n```\n```sh\nfalse\n```");
        faults(&Page { path: String::new(), text }).len()
    };
    let cases =
        ["3x20\n2 distinct … (8 …", "3x20\n3 distinct …", "3x20", "0x0\n...", "7x9\n...\n0 distinct …"];
    assert_eq!(cases.map(faults), [0, 1, 1, 1, 0]);
}

/// The list that the guide makes is the one that its workflow and its script check.
#[test]
fn the_guide_to_ci_works_as_typed() {
    let mut page = Page::read("docs/guides/ci.md");
    let workflow = page.blocks("yaml").next().unwrap();
    let list = workflow.lines().find_map(|line| line.trim().strip_prefix("list: ")).unwrap();
    let script =
        page.blocks("sh").flat_map(str::lines).find_map(|line| line.strip_prefix("tools/bin/")).unwrap();
    let passes = "...\n2 passed, 0 failed\n";
    page.text += &format!("```console\n$ pavane verify {list}\n{passes}$ {script}\n{passes}```");
    assert_eq!(faults(&page), [""; 0]);
}
