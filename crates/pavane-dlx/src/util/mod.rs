//! Small structures that know nothing of exact cover.

mod congruence;
mod draw_set;
mod lists;
mod luby;
mod natural;
mod ones;
mod union_find;

pub(crate) use congruence::Congruence;
pub(crate) use draw_set::DrawSet;
pub(crate) use lists::Lists;
pub(crate) use luby::Luby;
pub(crate) use natural::{Natural, Wide, with_natural};
pub(crate) use ones::ones;
pub(crate) use union_find::UnionFind;

/// Takes a lock. A panic on any thread is passed on, so what a poisoned lock guards is never part of an answer.
pub fn lock<T: ?Sized>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
