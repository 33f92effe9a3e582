//! Positions of a problem as text: an option a line, by its name or with its items in any order.

use std::collections::HashMap;

use pavane_dlx::OptionId;

use super::{is_heading, lines, paragraphs, with_options};
use crate::{Error, Input, TextProblem};

/// The options that each line stands for, by its words. Those of an option that is known by its items are sorted.
struct Equals<'a>(HashMap<Vec<&'a str>, Vec<OptionId>>);

impl<'a> Equals<'a> {
    fn of(problem: &'a TextProblem) -> Self {
        let mut equals: HashMap<_, Vec<_>> = HashMap::new();
        for ((option, entries), line) in problem.matrix().options().zip(problem.values()) {
            let mut words: Vec<_> = line.split_whitespace().collect();
            let entries_as_written = words.iter().filter(|word| !word.starts_with('|'));
            let named = entries_as_written.filter_map(|word| word.split(':').next()?.rsplit('|').next());
            if named.eq(entries.iter().map(|entry| &problem.items()[entry.item().index()])) {
                words.sort_unstable();
            }
            equals.entry(words).or_default().push(option);
        }
        // A line stands for an option that is chosen already, rather than for a further one just like it.
        for options in equals.values_mut() {
            options.sort_by_key(|option| problem.taken().binary_search(option).is_err());
        }
        Self(equals)
    }

    fn get(&self, line: &'a str) -> Option<&[OptionId]> {
        let mut words: Vec<_> = line.split_whitespace().collect();
        let as_written = self.0.get(&words);
        words.sort_unstable();
        as_written.or_else(|| self.0.get(&words)).map(Vec::as_slice)
    }
}

fn unknown(problem: &TextProblem, line: &str) -> Error {
    let advice =
        if problem.costs().is_empty() { "" } else { "; write it as the problem has it, with any cost" };
    Error::Clash(format!("no option is `{line}`{advice}"))
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('|') || line.starts_with("//")
}

pub(super) fn positions<'a>(
    problem: &'a TextProblem,
    text: &'a str,
) -> impl Iterator<Item = (usize, Result<Input, Error>)> {
    let equals = Equals::of(problem);
    // The name of a matrix's row may look like a comment or a heading.
    let lines = lines(text).map(str::trim).map(|line| match line {
        _ if !(is_heading(line) || is_comment(line)) || equals.get(line).is_some() => Some(line),
        _ => (!is_comment(line)).then_some(""),
    });
    let options: Vec<_> = lines.collect();
    let lines = Vec::from_iter(options.iter().map(|line| line.unwrap_or("|")));
    let mut runs = paragraphs(&lines);
    runs.retain(|run| options[run.clone()].iter().any(Option::is_some));
    // The empty solution is printed as no lines at all. Otherwise an empty file is likelier a slip.
    if runs.is_empty() && problem.with_options([]).is_ok_and(|empty| empty.is_solved()) {
        runs.push(0..0);
    }
    runs.into_iter().map(move |run| {
        let mut seen = HashMap::new();
        let options = options[run.clone()].iter().flatten().map(|line| {
            let options = equals.get(line).ok_or_else(|| unknown(problem, line))?;
            let earlier = *seen.entry(options[0]).and_modify(|times| *times += 1).or_insert(0);
            Ok(*options.get(earlier).unwrap_or(&options[0]))
        });
        (run.start + 1, options.collect::<Result<_, Error>>().and_then(|read| with_options(problem, read)))
    })
}
