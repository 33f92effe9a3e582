//! Matching the names that people type, and wording lists of them.

/// The place of `name` among the candidates: exactly, or else as the only match in another letter case.
pub(crate) fn find<'a>(name: &str, candidates: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    candidates.clone().position(|candidate| candidate == name).or_else(|| {
        let name = name.to_lowercase();
        let mut matches = candidates.enumerate().filter(|(_, candidate)| candidate.to_lowercase() == name);
        matches.next().filter(|_| matches.next().is_none()).map(|(place, _)| place)
    })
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
