//! Arrays that the links index without a bounds check. Debug builds, and so the tests, do check.
//!
//! # Why the indices are in bounds
//!
//! [`Links::new`](super::Links::new) fills the arrays from a checked matrix with links that are in
//! bounds, and the search only ever copies links from one place to another. An option's id is either
//! read from the links, or checked by `Walker::start`.
#![allow(unsafe_code)]

use std::ops::{Index, IndexMut};

pub(super) struct Table<T>(Box<[T]>);

/// A table as a slice, whose address can stay in a register while its elements are written.
pub(super) struct View<'a, T>(&'a mut [T]);

impl<T> Table<T> {
    pub(super) fn new(elements: Vec<T>) -> Self {
        Self(elements.into())
    }

    #[inline(always)]
    pub(super) fn view(&mut self) -> View<'_, T> {
        View(&mut self.0)
    }
}

macro_rules! unchecked {
    ($type:ty) => {
        impl<T> Index<u32> for $type {
            type Output = T;

            #[inline(always)]
            fn index(&self, index: u32) -> &T {
                debug_assert!((index as usize) < self.0.len());
                // SAFETY: every link and option id is in bounds, as the module explains.
                unsafe { self.0.get_unchecked(index as usize) }
            }
        }

        impl<T> IndexMut<u32> for $type {
            #[inline(always)]
            fn index_mut(&mut self, index: u32) -> &mut T {
                debug_assert!((index as usize) < self.0.len());
                // SAFETY: every link and option id is in bounds, as the module explains.
                unsafe { self.0.get_unchecked_mut(index as usize) }
            }
        }
    };
}

unchecked!(Table<T>);
unchecked!(View<'_, T>);
