//! A list that is nearly always short, and then takes no allocation.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// Holds up to `N` items in place. Unlike a `SmallVec` it cannot grow, so it needs no capacity, and
/// copying a short one is a move of a fixed size.
#[derive(Clone, Default)]
pub enum InlineList<T, const N: usize> {
    #[default]
    Empty,
    Few(u8, [T; N]),
    /// The second box keeps the pointer thin.
    Many(Box<Box<[T]>>),
}

impl<T: Copy, const N: usize> FromIterator<T> for InlineList<T, N> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter();
        let Some(first) = items.next() else { return Self::Empty };
        let mut few = [first; N];
        for len in 1..N {
            let Some(item) = items.next() else { return Self::Few(len as u8, few) };
            few[len] = item;
        }
        match items.next() {
            None => Self::Few(N as u8, few),
            Some(next) => {
                Self::Many(Box::new(few.into_iter().chain([next]).chain(items).collect()))
            }
        }
    }
}

impl<T: Copy, const N: usize> From<&[T]> for InlineList<T, N> {
    #[inline]
    fn from(items: &[T]) -> Self {
        items.iter().copied().collect()
    }
}

impl<T, const N: usize> Deref for InlineList<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Empty => &[],
            Self::Few(len, items) => &items[..usize::from(*len).min(N)],
            Self::Many(items) => items,
        }
    }
}

impl<T, const N: usize> DerefMut for InlineList<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Empty => &mut [],
            Self::Few(len, items) => &mut items[..usize::from(*len).min(N)],
            Self::Many(items) => items,
        }
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a InlineList<T, N> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: PartialEq, const N: usize> PartialEq for InlineList<T, N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // Comparing the slices would call `memcmp`, which takes longer than these few items do.
        self.iter().eq(other)
    }
}

impl<T: Eq, const N: usize> Eq for InlineList<T, N> {}

impl<T: Hash, const N: usize> Hash for InlineList<T, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.iter().for_each(|item| item.hash(state));
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for InlineList<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[test]
fn a_list_of_any_length_holds_its_items() {
    for len in 0..6 {
        let list: InlineList<_, 3> = (0..len).collect();
        assert!(list.iter().copied().eq(0..len));
        assert_ne!(list, (0..=len).collect());
    }
}
