//! The questions of someone with the puzzle on their table.
