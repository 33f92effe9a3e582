//! Sets of the parts of one assembly, as bits by their places in it.

pub(crate) type Set = u64;

/// The first `count` parts.
pub(crate) fn first(count: usize) -> Set {
    Set::MAX.unbounded_shr(Set::BITS - count as u32)
}

pub(crate) fn only(part: usize) -> Set {
    1 << part
}

pub(crate) fn lowest(set: Set) -> usize {
    set.trailing_zeros() as usize
}

pub(crate) fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let part = (set != 0).then(|| lowest(set))?;
        set &= set - 1;
        Some(part)
    })
}

/// The elements at a set's places.
pub(crate) fn pick<T: Copy>(all: &[T], set: Set) -> Vec<T> {
    members(set).map(|place| all[place]).collect()
}

/// A part, and those among `all` that follow from it by `next`.
pub(crate) fn closure(part: usize, all: Set, next: impl Fn(usize) -> Set) -> Set {
    let mut reached = only(part);
    let mut followed = 0;
    while reached != followed && reached != all {
        let part = lowest(reached & !followed);
        followed |= only(part);
        reached |= next(part);
    }
    reached
}
