//! Small structures that know nothing of exact cover.

mod lists;
mod luby;
mod ones;
mod union_find;

pub(crate) use lists::Lists;
pub(crate) use luby::Luby;
pub(crate) use ones::ones;
pub(crate) use union_find::UnionFind;
