//! The crate as its users see it.

mod colours;
mod outline;
mod read;
mod round_trip;
mod show;
mod support;
mod svg;
mod text;
