//! Small structures that know nothing of exact cover.

mod bits;
mod congruence;
mod draw_set;
mod lists;
mod luby;
mod natural;
mod union_find;

pub(crate) use bits::{flip_bit, has_bit, ones, set_bit};
pub(crate) use congruence::Congruence;
pub(crate) use draw_set::DrawSet;
pub(crate) use lists::Lists;
pub(crate) use luby::Luby;
pub(crate) use natural::{Natural, Wide, with_natural};
pub(crate) use union_find::UnionFind;

/// The largest absolute value of some numbers, or 0 if there are none.
#[inline]
pub(crate) fn largest_magnitude(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.fold(0.0, |largest, number| largest.max(number.abs()))
}

/// Takes a lock. A panic on any thread is passed on, so what a poisoned lock guards is never part of an answer.
pub fn lock<T: ?Sized>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
