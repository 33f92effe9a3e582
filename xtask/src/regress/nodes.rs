//! The guard on speed that noise cannot upset: each row's nodes, as recorded in `data/nodes.tsv`.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};

const TOLERANCE_PERCENT: u128 = 3;

pub struct Record(pub BTreeMap<String, u64>);

#[derive(Debug, PartialEq)]
pub enum Change {
    Steady,
    Grew { from: u64 },
    Shrank { from: u64 },
    Unrecorded,
}

impl Record {
    pub fn parse(text: &str) -> Result<Self> {
        let entry = |line: &str| {
            let (input, nodes) = line.split_once('\t')?;
            Some((input.to_owned(), nodes.parse().ok()?))
        };
        let entries = text.lines().zip(1..).skip(1);
        let entries =
            entries.map(|(line, at)| entry(line).with_context(|| format!("nodes.tsv:{at} is malformed")));
        entries.collect::<Result<_>>().map(Self)
    }

    pub fn compare(&self, input: &str, nodes: u64) -> Change {
        let exceeds =
            |more: u64, less: u64| u128::from(more) * 100 > u128::from(less) * (100 + TOLERANCE_PERCENT);
        match self.0.get(input) {
            None => Change::Unrecorded,
            Some(&from) if exceeds(nodes, from) => Change::Grew { from },
            Some(&from) if exceeds(from, nodes) => Change::Shrank { from },
            Some(_) => Change::Steady,
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "input\tnodes")?;
        self.0.iter().try_for_each(|(input, nodes)| writeln!(f, "{input}\t{nodes}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "input\tnodes\n6x10\t1000\n7x9\t0\nhuge\t18446744073709551615\n";

    #[test]
    fn nodes_may_grow_by_three_percent_and_no_more() {
        let record = Record::parse(TEXT).unwrap();
        assert_eq!(record.compare("6x10", 1030), Change::Steady);
        assert_eq!(record.compare("6x10", 1031), Change::Grew { from: 1000 });
        assert_eq!(record.compare("6x10", 980), Change::Steady);
        assert_eq!(record.compare("6x10", 900), Change::Shrank { from: 1000 });
        assert_eq!(record.compare("7x9", 0), Change::Steady);
        assert_eq!(record.compare("7x9", 1), Change::Grew { from: 0 });
        assert_eq!(record.compare("huge", u64::MAX), Change::Steady);
        assert_eq!(record.compare("5x12", 1), Change::Unrecorded);
    }

    #[test]
    fn a_record_reads_back_and_a_damaged_one_is_refused() {
        assert_eq!(Record::parse(TEXT).unwrap().to_string(), TEXT);
        assert!(Record::parse("input\tnodes\n6x10\tmany\n").is_err());
    }
}
