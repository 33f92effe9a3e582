//! Problems as text, in the format of Knuth's programs DLX1, DLX2 and DLX3.
//!
//! The first line names the items, and each later line is an option. Blank lines are skipped, and so are comments: lines that
//! start with `|` or `//`.
//!
//! | Where | Text | Meaning |
//! |---|---|---|
//! | the first line | <code>a b &#124; x</code> | `a` and `b` are primary items, and `x` is secondary |
//! | the first line | <code>2&#124;a</code> | `a` is covered twice |
//! | the first line | <code>1:3&#124;a</code> | `a` is covered from one to three times |
//! | an option | `x:red` | the option gives `x` the colour `red` |
//! | an option | <code>3&#124;a</code> | the option counts three times against the bounds of `a` |
//! | an option | <code>&#124;7</code> | the option costs 7 |
//!
//! [`read()`] and [`write()`] handle this format. [`read_matrix`] and [`read_mtx`] read matrices of 0 and 1, and [`read_spp`] and
//! [`read_scp`] the files of the OR-Library.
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

/// The longest DLX text that is read, in bytes. The limits on a problem, such as [`MAX_ITEMS`](crate::MAX_ITEMS), apply too.
pub const MAX_BYTES: usize = 1 << 30;
