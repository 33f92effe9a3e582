//! The extension module `pavane._native`. It is private: the package in `python/` gives it its shape,
//! and `python/pavane/_native.pyi` has its types. It holds no algorithm.

mod arrays;
mod background;
mod boxes;
mod breakdown;
mod design;
mod error;
mod explain;
mod input;
mod listing;

mod numbering;
mod problem;
mod reading;
mod results;
mod search;
mod series;
mod shards;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        design::Design, input::Input, listing::Listing, search::Search, series::Series, shards::Folder,
        shards::Plan,
    };

    #[pymodule_export]
    use crate::{reading::read_board, reading::read_pieces, search::parse_memory};

    #[pymodule_export]
    use crate::{arrays::solution_rows, boxes::sizes, boxes::solve_boxes, explain::explain};

    #[pymodule_export]
    use crate::breakdown::{CellShares, count_by_cell, count_by_cost, count_by_option, each};

    #[pymodule_export]
    const MAX_ITEMS: usize = pavane_dlx::MAX_ITEMS;

    #[pymodule_export]
    const MAX_OPTIONS: usize = pavane_dlx::MAX_OPTIONS;

    #[pymodule_export]
    const MAX_SHARDS: usize = pavane_drive::MAX_SHARDS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
