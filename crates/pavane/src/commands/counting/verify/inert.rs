//! Users' text in a CI log.

use super::printable;
use std::env;

/// A user's text for the log, where the runner would take `::` at the start of a line, or `##[` anywhere, for a command.
/// The escapes are those of JSON, so a line of that keeps its meaning.
pub fn inert(text: &str) -> String {
    let text = printable(text);
    if !is_runner() {
        return text;
    }
    let text = text.replace("##[", "##\\u005b");
    if text.trim_start().starts_with("::") { text.replacen(':', "\\u003a", 1) } else { text }
}

pub fn is_runner() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}
