//! Matching the names that people type, and wording lists of them.

use crate::Error;
use crate::error::error;

/// The place of `name` among the candidates: exactly, or else as the only match in another letter case.
pub(crate) fn find<'a>(name: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    candidates.clone().position(|candidate| candidate == name).or_else(|| {
        let name = name.to_lowercase();
        let mut matches = candidates.enumerate().filter(|(_, candidate)| candidate.to_lowercase() == name);
        matches.next().filter(|_| matches.next().is_none()).map(|(place, _)| place)
    })
}

/// The choice whose name was typed, in any letter case. A space or `_` may stand for a hyphen.
pub(crate) fn choose<T: Copy>(
    what: &str,
    typed: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Error> {
    let names = Vec::from_iter(choices.iter().copied().map(name_of));
    let typed = typed.trim();
    let place = find(&typed.replace([' ', '_'], "-"), names.iter().copied());
    place.map(|place| choices[place]).ok_or_else(|| unknown(what, typed, &names))
}

/// "a, b and c", cut short if it is long.
pub(crate) fn list(words: &[impl AsRef<str>], conjunction: &str) -> String {
    const MOST: usize = 20;
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.as_slice() {
        [] => String::new(),
        [only] => (*only).to_owned(),
        _ if words.len() > MOST + 1 => {
            format!("{} {conjunction} {} more", words[..MOST].join(", "), words.len() - MOST)
        }
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// The error for a name that matches no candidate. It offers the nearest one, or else lists them.
pub(crate) fn unknown(what: &str, name: &str, candidates: &[impl AsRef<str>]) -> Error {
    let name = excerpt(name);
    match nearest(&name, candidates) {
        Some(nearest) => error!(Unknown, "unknown {what} `{name}`: did you mean `{nearest}`?"),
        None => error!(Unknown, "unknown {what} `{name}`: choose from {}", list(candidates, "or")),
    }
}

pub(crate) fn nearest<'a>(name: &str, candidates: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    let close = candidates.iter().map(AsRef::as_ref).filter_map(|candidate| {
        let lower = excerpt(candidate).to_lowercase();
        let distance = strsim::osa_distance(&name, &lower);
        let shares_start =
            length.min(lower.len()) >= 3 && (name.starts_with(&lower) || lower.starts_with(&name));
        (distance <= length / 3 || shares_start).then_some((distance, candidate))
    });
    close.min_by_key(|&(distance, _)| distance).map(|(_, candidate)| candidate)
}

/// Enough of the user's text to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
