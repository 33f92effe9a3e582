//! The tests of the public API.

mod oracle;
mod sweep;
