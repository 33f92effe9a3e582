//! The command, run as users run it.

mod counting;
mod long;
mod run;
mod solving;
mod table;
