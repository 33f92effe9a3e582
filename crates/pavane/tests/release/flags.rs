//! Every flag of the release is still accepted, with its values and its default.

use crate::run::pavane;

struct Flag {
    command: &'static str,
    name: &'static str,
    /// Every name that it takes, or some samples. Empty for a switch.
    values: &'static str,
    default: &'static str,
}

fn recorded() -> impl Iterator<Item = Flag> {
    include_str!("recorded/flags.tsv").lines().skip(1).flat_map(|row| {
        let [name, values, default, commands] = row.split('\t').collect::<Vec<_>>().try_into().unwrap();
        let built = commands.split(' ').filter(|&command| cfg!(feature = "play") || command != "play");
        built.map(move |command| Flag { command, name, values, default })
    })
}

#[test]
fn every_flag_takes_its_values() {
    // What comes before `--help` is parsed and checked, and nothing is run.
    assert_eq!(pavane("count --engine unknown --help").status, 2, "this test would accept anything");
    for Flag { command, name, values, .. } in recorded() {
        for value in values.split(' ') {
            let arguments = format!("{command} {name} {value} --help");
            let ran = pavane(&arguments);
            assert_eq!(ran.status, 0, "pavane {arguments}: {}", ran.err);
        }
    }
}

#[test]
fn every_default_stays() {
    for Flag { command, name, default, .. } in recorded().filter(|flag| !flag.default.is_empty()) {
        let entry = entry_in(pavane(&format!("{command} --help")).ok(), name);
        assert!(entry.contains(&format!("[default: {default}]")), "{command} {name}: {entry}");
    }
}

/// What the help says under a flag, on one line.
fn entry_in(help: &str, name: &str) -> String {
    let is_heading = |line: &str| line.trim_start().starts_with('-');
    let names_it = |line: &str| is_heading(line) && line.split_whitespace().take(2).any(|word| word == name);
    let mut lines = help.lines().skip_while(|line| !names_it(line));
    let entry = lines.next().into_iter().chain(lines.take_while(|line| !is_heading(line)));
    entry.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
