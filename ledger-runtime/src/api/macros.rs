//! `include_catalog!`, and the macros that keep generated code short.

/// Includes the catalog that `ledger_files::Build` compiled under this name in `build.rs`.
///
/// ```ignore
/// // build.rs: ledger_files::Build::new("raid").add("content/raid").compile();
/// mod rules {
///     ledger_runtime::include_catalog!("raid");
/// }
/// ```
#[macro_export]
macro_rules! include_catalog {
    ($name:literal $(,)?) => {
        ::core::include!(::core::concat!(
            ::core::env!("OUT_DIR", "include_catalog! needs a build.rs that calls ledger_files::Build"),
            "/ledger/",
            $name,
            ".rs"
        ));
    };
}

/// The enum of one kind of name. It lists every row of the kind's table, in order, so a variant's number is its id.
#[doc(hidden)]
#[macro_export]
macro_rules! __names {
    (
        $(#[$attribute:meta])*
        $name:ident: $id:ident in $catalog:ty { $($(#[$doc:meta])* $variant:ident $comment:literal,)* }
    ) => {
        $(#[$attribute])*
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq,
            ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash,
        )]
        pub enum $name { $($(#[$doc])* $variant,)* }

        impl $name {
            /// Every one.
            #[inline]
            pub const fn all() -> &'static [Self] {
                &[$(Self::$variant),*]
            }

            /// Its name, as the catalog spells it.
            #[inline]
            pub fn name(self) -> &'static ::core::primitive::str {
                $crate::internal::Named::name_in(self, <$catalog as $crate::internal::Generated>::TABLES)
                    .unwrap_or_default()
            }

            /// The comment above it in the compiled catalog, for a tooltip. It is empty if there is none.
            #[inline]
            pub const fn doc(self) -> &'static ::core::primitive::str {
                let comments: &[&::core::primitive::str] = &[$($comment),*];
                comments[self as ::core::primitive::usize]
            }
        }

        impl $crate::internal::Named for $name {
            #[inline]
            fn name_in(self, tables: &$crate::internal::tables::Tables) -> ::core::option::Option<&::core::primitive::str> {
                $crate::internal::Row::name($crate::$id(self as ::core::primitive::u32), tables)
            }
        }

        impl ::core::convert::From<$name> for $crate::$id {
            #[inline]
            fn from(name: $name) -> Self {
                Self(name as ::core::primitive::u32)
            }
        }

        /// It gives the id back if only a loaded catalog defines it.
        impl ::core::convert::TryFrom<$crate::$id> for $name {
            type Error = $crate::$id;

            #[inline]
            fn try_from(id: $crate::$id) -> ::core::result::Result<Self, $crate::$id> {
                Self::all().get(id.0 as ::core::primitive::usize).copied().ok_or(id)
            }
        }

        impl ::core::cmp::PartialEq<$crate::$id> for $name {
            #[inline]
            fn eq(&self, id: &$crate::$id) -> ::core::primitive::bool {
                *self as ::core::primitive::u32 == id.0
            }
        }

        impl ::core::cmp::PartialEq<$name> for $crate::$id {
            #[inline]
            fn eq(&self, name: &$name) -> ::core::primitive::bool {
                *name as ::core::primitive::u32 == self.0
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(Self::name(*self))
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(Self::name(*self))
            }
        }

        $crate::__names!(@also $id $name $catalog);
    };
    (@also TagId $name:ident $catalog:ty) => {
        impl ::core::convert::From<$name> for $crate::Value {
            #[inline]
            fn from(name: $name) -> Self {
                Self::Tag($crate::TagId(name as ::core::primitive::u32))
            }
        }
    };
    (@also ArchetypeId $name:ident $catalog:ty) => {
        impl ::core::convert::From<$name> for $crate::Value {
            #[inline]
            fn from(name: $name) -> Self {
                Self::Archetype($crate::ArchetypeId(name as ::core::primitive::u32))
            }
        }

        impl $crate::internal::Blueprint for $name {
            #[inline]
            fn archetype(&self) -> $crate::ArchetypeId {
                $crate::ArchetypeId(*self as ::core::primitive::u32)
            }
        }

        impl $crate::internal::Makeable<$catalog> for $name {
            type Made = $crate::Actor;

            #[inline]
            fn made(actor: $crate::Actor) -> $crate::Actor {
                actor
            }
        }
    };
    (@also AbilityId $name:ident $catalog:ty) => {
        impl ::core::convert::From<$name> for $crate::Value {
            #[inline]
            fn from(name: $name) -> Self {
                Self::Ability($crate::AbilityId(name as ::core::primitive::u32))
            }
        }
    };
    (@also EffectId $name:ident $catalog:ty) => {
        impl ::core::convert::From<$name> for $crate::Value {
            #[inline]
            fn from(name: $name) -> Self {
                Self::Effect($crate::EffectId(name as ::core::primitive::u32))
            }
        }
    };
    (@also $id:ident $name:ident $catalog:ty) => {};
}

/// Makes an enum of definitions convert into a `DefinitionId`, and into the tags that are their names, given in the enum's order.
#[doc(hidden)]
#[macro_export]
macro_rules! __tags {
    ($name:ident: $id:ident [$($tag:literal),* $(,)?]) => {
        impl ::core::convert::From<$name> for $crate::DefinitionId {
            #[inline]
            fn from(name: $name) -> Self {
                ::core::convert::From::from($crate::$id(name as ::core::primitive::u32))
            }
        }

        impl ::core::convert::From<$name> for $crate::TagId {
            #[inline]
            fn from(name: $name) -> Self {
                let tags: &[::core::primitive::u32] = &[$($tag),*];
                Self(tags[name as ::core::primitive::usize])
            }
        }
    };
}

/// A view, which derefs to the catalog's common view, or if it is that, to `ActorView`.
#[doc(hidden)]
#[macro_export]
macro_rules! __view {
    ($(#[$attribute:meta])* $name:ident) => {
        $crate::__view!(@over $(#[$attribute])* $name<'w>: $crate::ActorView<'w>);
    };
    ($(#[$attribute:meta])* $name:ident: $($common:ident)::+) => {
        $crate::__view!(@over $(#[$attribute])* $name<'w>: $($common)::+<'w>);
    };
    (@over $(#[$attribute:meta])* $name:ident<$world:lifetime>: $inner:ty) => {
        $(#[$attribute])*
        #[derive(::core::clone::Clone, ::core::marker::Copy)]
        pub struct $name<$world>($inner);

        impl<$world> $crate::internal::Wraps<$world> for $name<$world> {
            #[inline]
            fn wrap(view: $crate::ActorView<$world>) -> Self {
                Self($crate::internal::Wraps::wrap(view))
            }
        }

        impl<$world> ::core::ops::Deref for $name<$world> {
            type Target = $inner;

            #[inline]
            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl ::core::fmt::Debug for $name<'_> {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, formatter)
            }
        }
    };
}
