//! The short lists in orders.

use core::{fmt, hash, marker::PhantomData, ops::Deref};

use arrayvec::ArrayVec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Up to `N` items. It remembers being given more, so that the order is refused and nothing is silently left out.
#[derive(Clone)]
pub struct Few<T, const N: usize> {
    items: ArrayVec<T, N>,
    spilled: bool,
}

impl<T, const N: usize> Few<T, N> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { items: ArrayVec::new(), spilled: false }
    }

    #[inline]
    pub(super) fn push(&mut self, item: T) {
        self.spilled |= self.items.try_push(item).is_err();
    }

    /// All that it was given, if that fitted.
    #[inline]
    pub fn all(&self) -> Option<&[T]> {
        (!self.spilled).then_some(&self.items)
    }

    #[cfg(feature = "alloc")]
    pub(super) fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T, const N: usize> FromIterator<T> for Few<T, N> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut few = Self::new();
        items.into_iter().for_each(|item| few.push(item));
        few
    }
}

/// A list in an [`Order`](crate::Order), such as an answer's picks. It derefs to a slice.
///
/// It holds 8 items without allocating. With more, and without the feature `alloc`, its order is refused `NoRoom`.
#[derive(Clone)]
pub struct Many<T> {
    few: Few<T, 8>,
    /// All the items, if `few` can't hold them.
    #[cfg(feature = "alloc")]
    more: alloc::vec::Vec<T>,
}

impl<T> Many<T> {
    /// All that it was given, if that fitted.
    #[doc(hidden)]
    pub fn all(&self) -> Option<&[T]> {
        #[cfg(feature = "alloc")]
        if !self.more.is_empty() {
            return Some(&self.more);
        }
        self.few.all()
    }

    #[cfg(feature = "alloc")]
    pub(super) fn items_mut(&mut self) -> &mut [T] {
        if self.more.is_empty() { self.few.items_mut() } else { &mut self.more }
    }

    pub(super) fn push(&mut self, item: T) {
        #[cfg(feature = "alloc")]
        if self.few.items.is_full() || !self.more.is_empty() {
            self.more.extend(self.few.items.drain(..));
            return self.more.push(item);
        }
        self.few.push(item);
    }
}

impl<T> FromIterator<T> for Many<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut many = Self {
            few: Few::new(),
            #[cfg(feature = "alloc")]
            more: alloc::vec::Vec::new(),
        };
        items.into_iter().for_each(|item| many.push(item));
        many
    }
}

impl<T> Deref for Many<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.all().unwrap_or_default()
    }
}

/// Reads a sequence into a list.
struct Items<L, T>(PhantomData<(L, T)>);

impl<'de, L: FromIterator<T>, T: Deserialize<'de>> de::Visitor<'de> for Items<L, T> {
    type Value = Option<L>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_none<E>(self) -> Result<Option<L>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<L>, D::Error> {
        deserializer.deserialize_seq(self)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Option<L>, A::Error> {
        core::iter::from_fn(|| items.next_element().transpose()).collect::<Result<L, _>>().map(Some)
    }
}

/// A list is its items. Those that overflowed are all alike, and are serialized as none.
macro_rules! as_its_items {
    ($([$($generics:tt)*] $list:ty, $($spilled:ident).+;)*) => {$(
        impl<T: PartialEq, $($generics)*> PartialEq for $list {
            fn eq(&self, other: &Self) -> bool {
                self.all() == other.all()
            }
        }

        impl<T: Eq, $($generics)*> Eq for $list {}

        impl<T: hash::Hash, $($generics)*> hash::Hash for $list {
            fn hash<H: hash::Hasher>(&self, state: &mut H) {
                self.all().hash(state);
            }
        }

        impl<T: fmt::Debug, $($generics)*> fmt::Debug for $list {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.all() {
                    Some(items) => items.fmt(formatter),
                    None => formatter.write_str("[too many]"),
                }
            }
        }

        impl<T: Serialize, $($generics)*> Serialize for $list {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.all().serialize(serializer)
            }
        }

        impl<'de, T: Deserialize<'de>, $($generics)*> Deserialize<'de> for $list {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(deserializer.deserialize_option(Items(PhantomData))?.unwrap_or_else(|| {
                    let mut list: Self = core::iter::empty().collect();
                    list.$($spilled).+ = true;
                    list
                }))
            }
        }
    )*};
}

as_its_items! {
    [const N: usize] Few<T, N>, spilled;
    [] Many<T>, few.spilled;
}
