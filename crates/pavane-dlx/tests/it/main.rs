//! The tests of the public API.

mod agreement;
mod backtrack;
mod best;
mod copies;
mod exports;
mod faults;
mod learning;
mod limits;
mod matchings;
mod matrices;
mod misuse;
mod oracle;
mod packings;
mod planted;
mod race;
mod refuting;
mod search;
mod soak;
mod support;
mod sweep;
mod symmetry;
mod text;
mod tries;
mod walker;
