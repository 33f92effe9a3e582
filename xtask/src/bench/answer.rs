//! Whether a program's output holds the right answer.

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::Value;

use crate::workspace::ENGINES;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The JSON of `pavane count`, with `total`, `distinct` and `up_to_rotation`. An empty one is not known.
    Counts([String; 3]),
    /// The JSON of a table, whose rows have totals with this sum.
    Sum(BigUint),
    /// Any text that holds one of these numbers.
    Mentions(Vec<String>),
    /// DLX text with so many options.
    Options(usize),
    /// The JSON of `pavane solve` on DLX text: a solution of so many different options.
    Solution(usize),
    /// The JSON of `pavane solve --all`: so many different solutions, each once.
    Listed(usize),
    /// The JSON of `pavane count --each --solvable`: so many different rows, all solvable.
    Solvable(usize),
    /// Whether there is a solution, by the exit status: 0 or 1 from Pavane, and 10 or 20 from another solver.
    Verdict(bool),
    /// The proven best cost: the JSON of `pavane best`, or a line `cost N` from another solver.
    Cost(i64),
    /// The exit status of a run that a limit has stopped.
    Incomplete,
}

/// What a right answer says of itself.
#[derive(Debug, Default, PartialEq)]
pub struct Accepted {
    pub nodes: Option<u64>,
    pub engine: Option<&'static str>,
    /// Its time without its start-up, if it has measured that.
    pub seconds: Option<f64>,
}

impl Answer {
    /// What another program may print for the same work: it may or may not remove symmetry.
    pub fn loosened(self) -> Self {
        match self {
            Self::Counts(counts) => {
                Self::Mentions(counts.into_iter().filter(|count| !count.is_empty()).collect())
            }
            other => other,
        }
    }

    pub fn allows_status(&self, status: Option<i32>) -> bool {
        match self {
            Self::Verdict(true) | Self::Cost(_) => matches!(status, Some(0 | 10)),
            Self::Verdict(false) => matches!(status, Some(1 | 20)),
            Self::Incomplete => status == Some(3),
            _ => status == Some(0),
        }
    }

    /// Takes standard output and then standard error a line at a time, since they may be large.
    pub fn check(&self, mut lines: impl Iterator<Item = String>) -> Option<Accepted> {
        match self {
            Self::Counts(counts) => {
                let json: Value = serde_json::from_str(&lines.next()?).ok()?;
                let mut known = ["total", "distinct", "up_to_rotation"].into_iter().zip(counts);
                let right = known.all(|(key, count)| count.is_empty() || json[key] == **count);
                let engine = ENGINES.into_iter().find(|&engine| json["engine"] == engine);
                right.then(|| Accepted { nodes: json["nodes"].as_u64(), engine, seconds: None })
            }
            Self::Mentions(counts) => {
                let mut right = false;
                let mut nodes = None;
                for line in lines {
                    right |= numbers(&line).any(|number| counts.contains(&number));
                    let before_nodes =
                        line.split(' ').tuple_windows().find(|(_, word)| word.starts_with("nodes"));
                    nodes = before_nodes.and_then(|(number, _)| number.parse().ok()).or(nodes);
                }
                right.then_some(Accepted { nodes, ..Accepted::default() })
            }
            Self::Verdict(_) | Self::Cost(_) => {
                let lines = lines.collect_vec();
                let seconds = lines.iter().find_map(|line| line.strip_prefix("seconds ")?.parse().ok());
                let states = |cost: i64, line: &str| {
                    line == format!("cost {cost}")
                        || line.starts_with(&format!("{{\"cost\":{cost},\"optimal\":true"))
                };
                let is_right = if let Self::Cost(cost) = self {
                    lines.iter().any(|line| states(*cost, line))
                } else {
                    true
                };
                is_right.then_some(Accepted { seconds, ..Accepted::default() })
            }
            Self::Sum(sum) => {
                let total = |line: String| {
                    serde_json::from_str::<Value>(&line).ok()?["total"].as_str()?.parse::<BigUint>().ok()
                };
                (lines.filter_map(total).sum::<BigUint>() == *sum).then(Accepted::default)
            }
            Self::Incomplete => Some(Accepted::default()),
            Self::Options(options) => {
                let found = lines.filter(|line| !line.is_empty() && !line.starts_with('|')).skip(1).count();
                (found == *options).then(Accepted::default)
            }
            Self::Listed(solutions) => {
                let listed = lines.filter(|line| line.starts_with('{')).collect_vec();
                (listed.len() == *solutions && listed.iter().all_unique()).then(Accepted::default)
            }
            Self::Solvable(rows) => {
                let solvable = lines.filter(|line| line.ends_with(r#""solvable":true}"#)).unique().count();
                (solvable == *rows).then(Accepted::default)
            }
            Self::Solution(options) => {
                let json: Value = serde_json::from_str(&lines.next()?).ok()?;
                let chosen = json["options"].as_array()?;
                (chosen.len() == *options && chosen.iter().all_unique()).then(Accepted::default)
            }
        }
    }
}

/// Each run of digits with its inner points, less its commas: 0.2339 and 1,2339 are not 2339, but 2,339 is.
fn numbers(line: &str) -> impl Iterator<Item = String> {
    let runs = line.split(|symbol: char| !symbol.is_ascii_digit() && symbol != ',' && symbol != '.');
    runs.map(|run| run.trim_matches([',', '.']).replace(',', ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(answer: &Answer, output: &str) -> Option<Option<u64>> {
        answer.check(output.lines().map(String::from)).map(|accepted| accepted.nodes)
    }

    fn counts() -> Answer {
        Answer::Counts(["9356", "2339", ""].map(String::from))
    }

    #[test]
    fn pavane_must_give_every_known_count() {
        assert_eq!(check(&counts(), r#"{"total":"9356","distinct":"2339","nodes":7}"#), Some(Some(7)));
        for wrong in [r#"{"total":"9356","distinct":"2340"}"#, r#"{"total":"9356"}"#, "9356 2339", ""] {
            assert_eq!(check(&counts(), wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_peer_must_print_a_count_as_a_number_of_its_own() {
        let answer = counts().loosened();
        assert_eq!(check(&answer, "start\nAltogether 9356 solutions, 12 nodes."), Some(Some(12)));
        assert_eq!(check(&answer, "solutions=2,339."), Some(None));
        for wrong in ["93560 solutions", "12339", "0.2339 s", "1,009,356", "none, at all", ""] {
            assert_eq!(check(&answer, wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_solution_has_the_right_number_of_options() {
        assert_eq!(check(&Answer::Solution(2), r#"{"options":[4,1]}"#), Some(None));
        for wrong in [r#"{"options":[4]}"#, r#"{"options":[4,4]}"#, "no solution", ""] {
            assert_eq!(check(&Answer::Solution(2), wrong), None, "{wrong}");
        }
    }

    #[test]
    fn exported_options_are_counted() {
        assert_eq!(check(&Answer::Options(2), "| title\na b\na\nb\n"), Some(None));
        assert_eq!(check(&Answer::Options(3), "| title\na b\na\nb\n"), None);
    }
}
