//! The sweep, held to brute force and to known counts.

mod boards;
mod counts;
mod limits;
mod random;
mod sampling;

use num_bigint::BigUint;
use pavane_dlx::internal::sweep::{Sampler, Scratch, Settings, Sweep, SweepBuilder, SweepError};
use pavane_dlx::internal::{Budget, Control, OneThread, Setup};
use pavane_dlx::{ItemId, Matrix, Simd};

fn ordered(order: Vec<ItemId>) -> Settings {
    let mut settings = Settings::default();
    settings.orders = vec![order];
    settings
}

fn start(matrix: &Matrix, settings: &Settings) -> Result<SweepBuilder, SweepError> {
    SweepBuilder::new(matrix, settings, &mut Budget::default().control())
}

fn finish(builder: SweepBuilder) -> Result<Sweep, SweepError> {
    builder.finish(&mut OneThread(Setup::default()), &mut Budget::default().control())
}

pub fn build(matrix: &Matrix, settings: &Settings) -> Sweep {
    start(matrix, settings).and_then(finish).unwrap()
}

fn sampler(matrix: &Matrix, settings: &Settings) -> Result<Sampler, SweepError> {
    let budget = Budget::default();
    let control = &mut budget.control();
    let mut builder = SweepBuilder::for_tables(matrix, settings, control)?;
    builder.advance(u64::MAX, &mut OneThread(Setup::default()), control)?;
    builder
        .into_tables(pavane_dlx::internal::sweep::Equals::Merge, control)?
        .into_sampler(&mut OneThread(Setup::default()), control)
}

fn run_passes(sweep: &Sweep, simd: Simd, control: &mut Control) -> Result<BigUint, SweepError> {
    sweep.run(0..sweep.recipe().passes, simd, &mut Scratch::default(), control)
}

pub fn total_on(sweep: &Sweep, simd: Simd) -> BigUint {
    run_passes(sweep, simd, &mut Budget::default().control()).unwrap()
}

fn total(sweep: &Sweep) -> BigUint {
    total_on(sweep, Simd::Auto)
}
