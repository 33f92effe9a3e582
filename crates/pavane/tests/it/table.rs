//! The questions of someone with the puzzle on their table.

mod asking;
#[cfg(unix)]
mod docs;
