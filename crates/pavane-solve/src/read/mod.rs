//! Reading positions and solutions, in the forms in which they are printed.

mod drawings;
mod json;
mod labels;
mod options;

use pavane_dlx::OptionId;
use pavane_place::Arrangement;

use crate::{Error, Input, Packing, TextProblem};

/// Each position, with the line on which it starts.
type Positions<'a> = Box<dyn Iterator<Item = (usize, Result<Input, Error>)> + 'a>;

impl Input {
    /// A copy that starts from the one position in a text. See [`positions`](Self::positions).
    pub fn starting_from(&self, text: &str) -> Result<Self, Error> {
        let mut positions = self.positions(text);
        let first = positions.next().map_or(Err(Error::Empty), |(_, position)| position)?;
        match positions.next() {
            None => Ok(first),
            Some((line, _)) => Err(Error::SeveralPositions(line)),
        }
    }

    /// This input as it starts from each position in a text, with the position's first line.
    ///
    /// A position is a drawn board, a problem's options as they are written, or an object of JSON.
    /// Blank lines go between positions. Whatever this input has placed already is added to each.
    /// [`Error::is_refusal`] tells a position that breaks a rule from one that cannot be read.
    pub fn positions<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, Result<Self, Error>)> {
        let text = pavane_text::unmarked(text);
        let is_json = json::is_json(text);
        let is_remark = |line: &str| !is_json && (is_heading(line) || options::is_comment(line.trim_start()));
        let lossy = (1..).zip(lines(text)).find(|(_, line)| pavane_text::is_lossy(line) && !is_remark(line));
        let positions: Positions = match self {
            _ if let Some((line, _)) = lossy => {
                let error = Error::Unreadable(format!("line {line}: {}", pavane_text::NOT_UTF8));
                Box::new(std::iter::once((line, Err(error))))
            }
            _ if is_json => Box::new(json::positions(self, text)),
            Self::Packing(packing) => Box::new(drawings::positions(packing, text)),
            Self::Problem(problem) => Box::new(options::positions(problem, text)),
        };
        positions
    }
}

fn with_pieces(packing: &Packing, read: &Arrangement) -> Result<Input, Error> {
    let all = packing.position().map_or_else(|| read.clone(), |earlier| earlier.merged(read));
    Ok(packing.with_position(all)?.into())
}

fn with_options(problem: &TextProblem, mut read: Vec<OptionId>) -> Result<Input, Error> {
    read.retain(|option| problem.taken().binary_search(option).is_err());
    Ok(Input::Problem(problem.with_options(read.into_iter().chain(problem.taken().iter().copied()))?))
}

/// The lines of a text, whichever way they end.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// Whether a line is a heading such as `solution 1:`, `Solution #2` or `cost: 7`. It parts positions, as a blank line does.
fn is_heading(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let is_titled = line.split_once(':').is_some_and(|(title, rest)| {
        title.contains(char::is_alphabetic) && (rest.is_empty() || rest.starts_with(char::is_whitespace))
    });
    let is_numbered = |word| {
        let number = line.split_once(word).map(|(_, rest)| rest.trim_start_matches([' ', '#']));
        number.is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()))
    };
    // A legend has `=`, and may name a piece in any way.
    let is_legend = line.trim_matches('=').contains('=');
    !is_legend && (is_titled || is_numbered("solution ") || is_numbered("position "))
}

/// The ranges of the runs of lines that are not blank.
fn paragraphs(lines: &[&str]) -> Vec<std::ops::Range<usize>> {
    let mut runs = Vec::new();
    let mut start = 0;
    for run in lines.chunk_by(|a, b| a.trim().is_empty() == b.trim().is_empty()) {
        if !run[0].trim().is_empty() {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}
