//! Escaping a user's text for a terminal, for XML and for a CI log.

use std::env;

/// A user's text on one line, with escapes for what neither a terminal nor XML can show.
pub fn printable(text: &str) -> String {
    let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.chars()
        .map(|c| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

/// A user's text for the log, where GitHub Actions would take `::` at the start of a line, or `##[` anywhere, for a
/// command. The escapes are those of JSON, so a line of JSON keeps its meaning.
pub fn for_log(text: &str) -> String {
    let text = printable(text);
    if !is_github_actions() {
        return text;
    }
    let text = text.replace("##[", "##\\u005b");
    if text.trim_start().starts_with("::") { text.replacen(':', "\\u003a", 1) } else { text }
}

pub fn is_github_actions() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}
