//! The subcommands, by what they are for.

pub mod counting;
pub mod inspecting;
pub mod manual;
pub mod solving;
