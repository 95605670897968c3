//! The storage of a table, and ranges within one.

use core::{fmt, marker::PhantomData, ops::Deref};

/// The rows of one table.
#[derive(Clone, Debug)]
pub enum List<T: 'static> {
    /// A compiled catalog's.
    Static(&'static [T]),
    /// A loaded catalog's.
    #[cfg(feature = "alloc")]
    Owned(alloc::boxed::Box<[T]>),
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::Static(&[])
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Static(rows) => rows,
            #[cfg(feature = "alloc")]
            Self::Owned(rows) => rows,
        }
    }
}

#[cfg(feature = "alloc")]
impl<T> From<alloc::vec::Vec<T>> for List<T> {
    fn from(rows: alloc::vec::Vec<T>) -> Self {
        Self::Owned(rows.into_boxed_slice())
    }
}

/// A run of rows in the table that holds `T`s. `tables[run]` gives them.
pub struct Run<T> {
    /// The first row.
    pub start: u32,
    /// The row after the last.
    pub end: u32,
    row: PhantomData<fn() -> T>,
}

impl<T> Run<T> {
    /// No rows.
    pub const EMPTY: Self = Self::new(0, 0);

    /// The rows from `start` up to `end`.
    #[inline]
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end, row: PhantomData }
    }

    /// Whether it has no rows.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The numbers of its rows.
    #[inline]
    pub const fn rows(self) -> core::ops::Range<u32> {
        self.start..self.end
    }
}

impl<T> Clone for Run<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Run<T> {}

impl<T> PartialEq for Run<T> {
    fn eq(&self, other: &Self) -> bool {
        self.rows() == other.rows() || (self.is_empty() && other.is_empty())
    }
}

impl<T> fmt::Debug for Run<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Run::new({}, {})", self.start, self.end)
    }
}
