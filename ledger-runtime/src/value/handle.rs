//! Handles: a birth serial and a slot, so a stale one never reaches what is made later.

use bytemuck::{Pod, Zeroable};

const SLOT_BITS: u32 = 24;

/// The most rows a table of handles can have. Slot 0 is no one's.
pub const MOST_SLOTS: u32 = (1 << SLOT_BITS) - 1;
/// The last birth serial a handle can hold.
pub const LAST_BIRTH: u64 = (1 << (u64::BITS - SLOT_BITS)) - 2;

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// Handles sort in the order made, stay good across a save, and never reach anything made later.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, Pod, Zeroable)]
        #[serde(transparent)]
        #[repr(transparent)]
        pub struct $name(#[doc(hidden)] pub u64);

        impl $name {
            #[doc(hidden)]
            pub const NONE: Self = Self(0);

            #[inline]
            pub(crate) const fn new(birth: u64, slot: u32) -> Self {
                Self(birth << SLOT_BITS | slot as u64)
            }

            #[inline]
            pub(crate) const fn slot(self) -> u32 {
                self.0 as u32 & MOST_SLOTS
            }

            /// Which of those that its world has made it is, from 1.
            #[doc(hidden)]
            #[inline]
            pub const fn birth(self) -> u64 {
                self.0 >> SLOT_BITS
            }

            /// `None` for no one.
            #[doc(hidden)]
            #[inline]
            pub const fn some(self) -> Option<Self> {
                if self.0 == 0 { None } else { Some(self) }
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(formatter, concat!(stringify!($name), "#{}"), self.birth())
            }
        }
    )*};
}

handles! {
    /// An actor of any archetype, which may have gone.
    Actor,
    /// A flight, which may have ended.
    Flight,
}

impl Actor {
    /// Whether a world that has made this many actors could have given it out.
    pub(crate) const fn is_among(self, births: u64) -> bool {
        self.slot() != 0 && self.birth() != 0 && self.birth() <= births
    }
}
