//! The Rust programs in the releases' docs, as they stood there, and calls of what their tables name.

mod assumptions;
mod count_a_box;
mod matrices;
mod named_in_dlx;
mod named_in_solve;
mod solve_a_position;
mod three_days;
mod weights_and_summaries;
