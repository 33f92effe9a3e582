//! The command, run as users run it.

mod answers;
mod apart;
mod asking;
mod best;
mod breakdown;
mod by_pieces;
mod cards;
mod choosing;
mod counting;
mod distinct;
#[cfg(unix)]
mod docs;
mod files;
mod geometry;
mod limits;
mod lists;
mod long;
mod making;
mod matrices;
mod parts;
mod reading;
mod rules;
mod run;
mod series;
mod solving;
mod verify;
