//! Loops that use every core with the feature `threads`, and are plain loops without it.

#[cfg(not(feature = "threads"))]
pub(crate) use one_thread::{Collections, Iterators, Slices};
#[cfg(feature = "threads")]
pub(crate) use rayon::prelude::*;

/// Rayon's names, for ordinary iterators.
#[cfg(not(feature = "threads"))]
mod one_thread {
    use std::iter::FlatMap;
    use std::slice::{Iter, IterMut};

    pub(crate) trait Slices<T> {
        fn par_iter(&self) -> Iter<'_, T>;
        fn par_iter_mut(&mut self) -> IterMut<'_, T>;
    }

    impl<T> Slices<T> for [T] {
        fn par_iter(&self) -> Iter<'_, T> {
            self.iter()
        }

        fn par_iter_mut(&mut self) -> IterMut<'_, T> {
            self.iter_mut()
        }
    }

    pub(crate) trait Collections: IntoIterator + Sized {
        fn into_par_iter(self) -> Self::IntoIter {
            self.into_iter()
        }
    }

    impl<T> Collections for Vec<T> {}

    pub(crate) trait Iterators: Iterator + Sized {
        fn flat_map_iter<U: IntoIterator, F: FnMut(Self::Item) -> U>(
            self,
            expand: F,
        ) -> FlatMap<Self, U, F> {
            self.flat_map(expand)
        }
    }

    impl<I: Iterator> Iterators for I {}
}
