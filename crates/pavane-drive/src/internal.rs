//! What Pavane's other crates need beyond the public API. Any release may change it.

use pavane_dlx::internal::{Budget, Strategy};

use crate::Driver;
pub use crate::answers::{blame, summarise};
pub use crate::examine::examine;
pub use crate::files::{check_replaceable, replace};
pub use crate::flat_lists::FlatLists;
pub use crate::question::{with_former, with_symmetries};
pub use crate::run::{Run, recount_cores};

/// A fresh budget with a driver's limits, for work that comes before its own.
pub fn budget(driver: &Driver) -> Budget {
    Budget::new(&driver.limits)
}

/// Leaves one kind of candidate out of every race, so that a benchmark can show what it is worth.
pub fn without(mut driver: Driver, strategy: Strategy) -> Driver {
    driver.setup.without = Some(strategy);
    driver
}
