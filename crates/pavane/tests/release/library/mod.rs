//! Every public item of the released libraries, used as a caller may use it. The test is that this compiles.
//!
//! Each type has a function that names its traits, fields, variants and methods. A signature is a function
//! pointer where one can say it, and otherwise a function that forwards its arguments. A struct or an enum
//! that is not `#[non_exhaustive]` is built or matched whole, since a new field or variant would break a caller.

#![expect(dead_code, reason = "nothing here is run")]
#![allow(clippy::type_complexity, reason = "the signatures are spelt out on purpose")]

use std::panic::{RefUnwindSafe, UnwindSafe};

macro_rules! implements {
    ($type:ty: $($bound:path),+) => {{
        fn check<T: $($bound +)+>() {}
        check::<$type>();
    }};
}

mod added;
mod dlx;
mod draw;
mod drive;
mod foreign;
mod place;
mod solve;

/// The traits that a type loses unannounced, through a private field.
trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> AutoTraits for T {}
