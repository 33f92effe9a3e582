//! The sweep, held to brute force and to known counts.

mod boards;
mod counts;
mod limits;
mod random;
mod sampling;

use num_bigint::BigUint;
use pavane_dlx::sweep::{Builder, Settings, Sweep};
use pavane_dlx::{ItemId, Matrix, Simd};

fn ordered(order: Vec<ItemId>) -> Settings {
    let mut settings = Settings::default();
    settings.orders = vec![order];
    settings
}

fn build(matrix: &Matrix, settings: &Settings) -> Sweep {
    Builder::new(matrix, settings).unwrap().finish(&mut |_| true).unwrap()
}

fn total(sweep: &Sweep) -> BigUint {
    sweep.count(Simd::Auto, &mut |_| true).unwrap()
}
