//! The tests of the public API.

mod agreement;
mod backtrack;
mod faults;
mod limits;
mod misuse;
mod oracle;
mod planted;
mod race;
mod search;
mod support;
mod sweep;
mod text;
mod walker;
