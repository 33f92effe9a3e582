//! `data/bench/broad.tsv`: the problems, their sets and their counts.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use itertools::Itertools;

use crate::bench::input::table_lines;
use crate::workspace::ENGINES;

pub const PATH: &str = "data/bench/broad.tsv";
const HEADER: &str = "set\tinput\tfirst\ttotal\tdistinct\tup_to_rotation";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Set {
    /// The rows to tune on
    Fit,
    /// Other rows, to judge the tuning by
    Judge,
    /// Rows on which a wrong choice costs very much
    Faults,
}

impl Set {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Debug, PartialEq)]
pub struct Entry<'a> {
    pub set: Set,
    pub input: &'a str,
    /// The forced engine to time first.
    pub first: &'static str,
    /// `total`, `distinct` and `up_to_rotation`. The last two may be empty.
    pub counts: [&'a str; 3],
}

pub fn parse(text: &str) -> Result<Vec<Entry<'_>>> {
    let mut entries = Vec::new();
    let mut inputs = HashSet::new();
    for (number, line) in table_lines(PATH, text, HEADER)? {
        let entry = entry(line).with_context(|| format!("{PATH}, line {number}"))?;
        ensure!(inputs.insert(entry.input), "{PATH}, line {number}: {} is listed twice", entry.input);
        entries.push(entry);
    }
    Ok(entries)
}

fn entry(line: &str) -> Result<Entry<'_>> {
    let fields = line.split('\t').collect_vec();
    let (set, input, first, counts) = match fields[..] {
        [set, input, first, total] => (set, input, first, [total, "", ""]),
        [set, input, first, total, distinct, rotated] => (set, input, first, [total, distinct, rotated]),
        _ => return Err(anyhow!("a row has one count or three")),
    };
    let are_numbers = counts.iter().all(|count| count.bytes().all(|digit| digit.is_ascii_digit()));
    ensure!(are_numbers && !counts[0].is_empty(), "a count is not a number");
    Ok(Entry {
        set: Set::from_str(set, false).map_err(|_| anyhow!("there is no set {set}"))?,
        input,
        first: ENGINES.into_iter().find(|&engine| engine == first).context("there is no such engine")?,
        counts,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::{read, root};

    #[test]
    fn a_row_has_one_count_or_three() {
        let text = format!("# note\n{HEADER}\nfit\tqueens 8\tbits\t92\nfaults\t3x20\tsweep\t8\t2\t4\n");
        let queens = Entry { set: Set::Fit, input: "queens 8", first: "bits", counts: ["92", "", ""] };
        let strip = Entry { set: Set::Faults, input: "3x20", first: "sweep", counts: ["8", "2", "4"] };
        assert_eq!(parse(&text).unwrap(), [queens, strip]);
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        for (row, reason) in [
            ("judge\tqueens 8\tbits\t92", "listed twice"),
            ("train\tqueens 9\tbits\t352", "no set train"),
            ("fit\tqueens 9\tauto\t352", "no such engine"),
            ("fit\tqueens 9\tbits\t", "not a number"),
            ("fit\tqueens 9\tbits\t3e2", "not a number"),
            ("fit\t3x20\tbits\t8\t2", "one count or three"),
        ] {
            let error = parse(&format!("{HEADER}\nfit\tqueens 8\tbits\t92\n{row}")).unwrap_err();
            let message = format!("{error:#}");
            assert!(message.contains("line 3") && message.contains(reason), "{message}");
        }
        assert!(parse("fit\tqueens 8\tbits\t92").is_err());
    }

    #[test]
    fn some_whole_families_are_kept_from_tuning() {
        let text = read(&root().join(PATH)).unwrap();
        let entries = parse(&text).unwrap();
        let kinds = |set| -> HashSet<_> {
            let own = entries.iter().filter(|entry| entry.set == set);
            own.filter_map(|entry| crate::bench::input::kind(entry.input)).collect()
        };
        assert!(kinds(Set::Judge).difference(&kinds(Set::Fit)).count() >= 5);
    }
}
