//! Runs the `console` blocks of the README and the docs.
//!
//! A page's commands run in `sh`, in order, in a fresh folder that has `data/`. Each follows `$ `, and
//! what it prints to stdout and stderr follows it.
//!
//! - `$ cat FILE` makes the file from the lines below it, if there is none yet.
//! - `$ echo $?` gives the status of the command before.
//! - A line of `...` stands for any lines, and `…` for any part of a line.
//! - A block that needs a program outside `PROGRAMS`, such as Python or Cargo, or that serves the page,
//!   is passed over.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::run::repository;

const PROGRAMS: [&str; 10] = ["pavane", "cat", "echo", "printf", "head", "tail", "ls", "wc", "for", "seq"];

fn can_run(block: &&str) -> bool {
    let is_known = |command: &str| PROGRAMS.contains(&command.split(' ').next().unwrap_or_default());
    let mut commands = block.lines().filter_map(|line| line.strip_prefix("$ "));
    commands.all(|command| is_known(command) && !command.contains("pavane play"))
}

/// The fenced blocks in a language.
fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each command of a page, with the lines that follow it.
fn commands(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut commands: Vec<(String, Vec<&str>)> = Vec::new();
    for line in blocks(page, "console").filter(can_run).flat_map(|block| block.trim_end().lines()) {
        match (line.strip_prefix("$ "), commands.last_mut()) {
            (Some(command), _) => commands.push((command.to_owned(), Vec::new())),
            (None, Some((command, _))) if command.ends_with('\\') => command.extend(["\n", line]),
            (None, Some((_, output))) => output.push(line.trim_end()),
            (None, None) => panic!("a console block starts without a command: {line}"),
        }
    }
    commands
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

/// A report on each command whose output is not as the page has it.
fn faults(page: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(repository().join("data"), folder.path().join("data")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_pavane")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap_or_default());
    let (mut status, mut faults) = (0, Vec::new());
    for (command, expected) in commands(page) {
        let file = command.strip_prefix("cat ").filter(|name| !name.contains([' ', '/']));
        if let Some(file) = file.map(|name| folder.path().join(name)).filter(|file| !file.exists()) {
            fs::write(file, expected.join("\n") + "\n").unwrap();
        }
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(format!("exec 2>&1; (exit {status}); {command}")).current_dir(&folder);
        shell.env_remove("GITHUB_ACTIONS").env_remove("GITHUB_STEP_SUMMARY");
        let ran =
            shell.env("PATH", &path).env_remove("CLICOLOR_FORCE").stdin(Stdio::null()).output().unwrap();
        status = ran.status.code().unwrap();
        let printed = String::from_utf8(ran.stdout).unwrap();
        // A wildcard must not hide that the command was refused.
        let hides_error = status == 2 && !expected.iter().any(|line| line.starts_with("error"));
        if hides_error || !lines_match(&expected, &Vec::from_iter(printed.lines().map(str::trim_end))) {
            faults.push(format!("$ {command}\n{printed}"));
        }
    }
    faults
}

fn pages_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(repository().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

fn check(pages: impl Iterator<Item = PathBuf>) {
    let reports = pages.flat_map(|path| {
        let faults = faults(&fs::read_to_string(&path).unwrap());
        faults.into_iter().map(move |fault| format!("{} has other output for\n{fault}", path.display()))
    });
    let reports: Vec<_> = reports.collect();
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn the_guides_are_true() {
    check(pages_in("docs/guides"));
}

#[test]
fn the_readme_and_the_manual_are_true() {
    check(pages_in(".").chain(pages_in("docs")));
}

#[test]
fn wrong_output_is_caught() {
    let faults =
        |text: &str| faults(&format!("```console\n$ pavane count {text}\n```\n```sh\nfalse\n```")).len();
    let cases =
        ["3x20\n2 distinct … (8 …", "3x20\n3 distinct …", "3x20", "0x0\n...", "7x9\n...\n0 distinct …"];
    assert_eq!(cases.map(faults), [0, 1, 1, 1, 0]);
}

/// A crate may not embed a page from outside its folder, so its README has the same blocks as doctests.
#[test]
fn the_library_guide_holds_only_tested_rust() {
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    let (guide, tested) = (read("docs/guides/library.md"), read("crates/pavane-solve/README.md"));
    assert!(blocks(&guide, "rust").count() > 0);
    for block in blocks(&guide, "rust") {
        assert!(blocks(&tested, "rust").any(|other| other == block), "this is not a doctest:\n{block}");
    }
}

/// The list that the guide makes is the one that its workflow and its script check.
#[test]
fn the_guide_to_ci_works_as_typed() {
    let page = fs::read_to_string(repository().join("docs/guides/ci.md")).unwrap();
    let workflow = blocks(&page, "yaml").next().unwrap();
    let list = workflow.lines().find_map(|line| line.trim().strip_prefix("list: ")).unwrap_or("counts.tsv");
    let script =
        blocks(&page, "sh").flat_map(str::lines).find_map(|line| line.strip_prefix("tools/bin/")).unwrap();
    let checks =
        format!("$ pavane verify {list}\n...\n2 passed, 0 failed\n$ {script}\n...\n2 passed, 0 failed\n");
    assert_eq!(faults(&format!("{page}```console\n{checks}```")), [""; 0]);
}
