//! What the releases promised, held against this build. See `docs/compatibility.md`.

mod files;
mod flags;
mod outputs;
mod programs;
#[cfg(feature = "play")]
mod routes;
#[expect(dead_code, reason = "the other tests of the command use the rest")]
#[path = "../it/run.rs"]
mod run;
#[cfg(feature = "play")]
#[expect(dead_code, reason = "the tests of `play` use the rest")]
#[path = "../play/served.rs"]
mod served;
mod shape;
mod stored;
