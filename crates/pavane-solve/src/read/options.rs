//! Positions of a problem as text: an option a line, with its items in any order.

use std::collections::HashMap;

use pavane_dlx::OptionId;

use super::{lines, paragraphs, with_options};
use crate::{Error, Input, TextProblem};

fn words(line: &str) -> Vec<&str> {
    let mut words: Vec<_> = line.split_whitespace().collect();
    words.sort_unstable();
    words
}

pub(super) fn positions<'a>(
    problem: &'a TextProblem,
    text: &'a str,
) -> impl Iterator<Item = (usize, Result<Input, Error>)> {
    let mut equals: HashMap<_, Vec<_>> = HashMap::new();
    for (option, line) in problem.values().iter().enumerate() {
        equals.entry(words(line)).or_default().push(OptionId::new(option));
    }
    // A line stands for an option that is chosen already, rather than for a further one just like it.
    for options in equals.values_mut() {
        options.sort_by_key(|option| problem.taken().binary_search(option).is_err());
    }

    let lines: Vec<_> = lines(text).map(str::trim).collect();
    let is_option = |line: &&&str| !line.starts_with('|') && !line.starts_with("//");
    let mut runs = paragraphs(&lines);
    runs.retain(|run| lines[run.clone()].iter().any(|line| is_option(&line)));
    // The empty solution is printed as no lines at all. Otherwise an empty file is likelier a slip.
    if runs.is_empty() && problem.with_options([]).is_ok_and(|empty| empty.is_solved()) {
        runs.push(0..0);
    }
    runs.into_iter().map(move |run| {
        let mut seen = HashMap::new();
        let options = lines[run.clone()].iter().filter(is_option).map(|line| {
            let options =
                equals.get(&words(line)).ok_or_else(|| Error::Clash(format!("no option is `{line}`")))?;
            let earlier = *seen.entry(options[0]).and_modify(|times| *times += 1).or_insert(0);
            Ok(*options.get(earlier).unwrap_or(&options[0]))
        });
        (run.start + 1, options.collect::<Result<_, Error>>().and_then(|read| with_options(problem, read)))
    })
}
