//! `pavane play`, asked over HTTP as its page asks it, and the manual.

#[cfg(feature = "play")]
mod access;
#[cfg(feature = "play")]
mod answers;
#[cfg(feature = "play")]
mod guards;
mod hand;
#[cfg(feature = "play")]
mod heat;
mod manual;
#[expect(dead_code, reason = "the other tests of the command use the rest")]
#[path = "../it/run.rs"]
mod run;
#[cfg(feature = "play")]
mod served;
