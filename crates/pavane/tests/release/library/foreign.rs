//! The public items that show another crate's type. This package cannot name those, so it asks for their names.

use std::any::type_name;
use std::str::FromStr;

use pavane_dlx::sweep::{Hook, Sampler, Sweep, SweepError};
use pavane_dlx::{Count, Simd};
use pavane_drive::Error;
use pavane_place::Placements;

/// Whether a type is the given crate's, in whichever module that keeps it.
fn is<T>(owner: &str, name: &str) -> bool {
    let path = type_name::<T>().split('<').next().unwrap();
    path.split("::").next() == Some(owner) && path.rsplit("::").next() == Some(name)
}

#[test]
fn big_counts_are_num_bigints() {
    fn check<T: From<Count> + Into<Count>>(
        _: fn(&Sampler) -> &T,
        _: fn(&Sweep, Simd, Hook<'_>) -> Result<T, SweepError>,
    ) -> bool {
        is::<T>("num_bigint", "BigUint")
    }
    assert!(check(Sampler::count, Sweep::count));
    assert!(is::<<Count as FromStr>::Err>("num_bigint", "ParseBigIntError"));
}

#[test]
fn a_mask_is_a_bitvec() {
    fn check<T>(_: fn(&Placements, usize) -> T) -> bool {
        is::<T>("bitvec", "BitVec")
    }
    assert!(check(Placements::mask));
}

#[test]
fn a_failure_to_start_threads_is_rayons() {
    fn check<T: Into<Error>>(_: fn(T) -> Error) -> bool {
        is::<T>("rayon_core", "ThreadPoolBuildError")
    }
    assert!(check(Error::Threads));
}
