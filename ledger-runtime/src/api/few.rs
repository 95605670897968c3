//! The short lists in an order's builder.

use arrayvec::ArrayVec;

/// Up to `N` items. It remembers being given more, so that the order is refused and nothing is silently left out.
#[derive(Clone, Debug)]
pub(super) struct Few<T, const N: usize> {
    items: ArrayVec<T, N>,
    spilled: bool,
}

impl<T, const N: usize> Few<T, N> {
    #[inline]
    pub fn new() -> Self {
        Self { items: ArrayVec::new(), spilled: false }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.spilled |= self.items.try_push(item).is_err();
    }

    /// All that it was given, if that fitted.
    #[inline]
    pub fn all(&self) -> Option<&[T]> {
        (!self.spilled).then_some(&self.items)
    }
}
