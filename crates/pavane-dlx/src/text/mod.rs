//! Problems as text, in the format of Knuth's programs DLX1, DLX2 and DLX3.
//!
//! The first line names the items, with a `|` before the secondary ones. `2|a` and `1:3|a` give a primary
//! item a multiplicity. Each later line is an option, in which `x:red` colours a secondary item,
//! `3|a` counts three times against the bounds of `a`, and `|7` is the cost. Blank lines are skipped, and so are comments: lines that start with `|` or `//`.
//! There are also readers of 0/1 matrices, and of the OR-Library's files.
//!
//! ```
//! let problem = pavane_dlx::text::read("a b | x \n a x:red \n b x:red \n b x:blue")?;
//! let solution = problem.first().expect("there is one");
//! assert_eq!(solution.values().collect::<Vec<_>>(), ["a x:red", "b x:red"]);
//! # Ok::<(), pavane_dlx::text::ReadError>(())
//! ```

mod cnf;
mod error;
mod knuth;
mod layers;
mod library;
mod lines;
mod lp;
mod market;
mod read;
mod table;
mod words;
mod write;
mod zero_one;

pub use error::{ReadError, WriteError};
pub use library::{read_scp, read_spp};
pub use market::read_mtx;
pub use read::{read, read_bytes};
pub use table::read_matrix;
pub use write::write;
pub use {cnf::write_cnf, knuth::write_knuth, lp::write_lp};

/// The longest DLX text that is read, in bytes. [`MAX_ITEMS`](crate::MAX_ITEMS) and its fellows apply too.
pub const MAX_BYTES: usize = 1 << 30;
