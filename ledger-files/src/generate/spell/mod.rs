//! The values in a catalog's tables, as constant Rust expressions.

use ledger_runtime::internal::tables::*;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

/// A value that can be written as Rust, in a module that has imported the runtime's tables.
pub(super) trait Spell {
    fn spell(&self) -> TokenStream;
}

impl Spell for bool {
    fn spell(&self) -> TokenStream {
        self.to_token_stream()
    }
}

impl Spell for u8 {
    fn spell(&self) -> TokenStream {
        u64::from(*self).spell()
    }
}

impl Spell for u32 {
    fn spell(&self) -> TokenStream {
        u64::from(*self).spell()
    }
}

impl Spell for u64 {
    fn spell(&self) -> TokenStream {
        Literal::u64_unsuffixed(*self).into_token_stream()
    }
}

impl Spell for f64 {
    /// Rust prints the shortest decimal that reads back as the same bits.
    fn spell(&self) -> TokenStream {
        if self.is_finite() {
            return Literal::f64_unsuffixed(*self).into_token_stream();
        }
        let bits = self.to_bits().spell();
        quote!(f64::from_bits(#bits))
    }
}

impl<T: Spell> Spell for Option<T> {
    fn spell(&self) -> TokenStream {
        self.as_ref().map(T::spell).map_or_else(|| quote!(None), |value| quote!(Some(#value)))
    }
}

impl<T: Spell> Spell for [T] {
    fn spell(&self) -> TokenStream {
        let items = self.iter().map(T::spell);
        quote!([#(#items),*])
    }
}

impl<T> Spell for Run<T> {
    fn spell(&self) -> TokenStream {
        if *self == Run::EMPTY {
            return quote!(Run::EMPTY);
        }
        let (start, end) = (self.start.spell(), self.end.spell());
        quote!(Run::new(#start, #end))
    }
}

macro_rules! newtypes {
    ($($name:ident)*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                let number = self.0.spell();
                quote!($name(#number))
            }
        }
    )*};
}

/// Each lists every field, so that this doesn't compile if a row gains one.
macro_rules! structs {
    ($($name:ident { $($field:ident)* })*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                let Self { $($field),* } = self;
                let fields = [$({ let value = $field.spell(); quote!($field: #value) }),*];
                quote!($name { #(#fields),* })
            }
        }
    )*};
}

/// For wide rows that are mostly empty: only the fields that differ from `EMPTY` are written.
macro_rules! sparse_structs {
    ($($name:ident { $($field:ident)* })*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                let Self { $($field),* } = self;
                let mut fields = TokenStream::new();
                $(if *$field != Self::EMPTY.$field {
                    let value = $field.spell();
                    fields.extend(quote!($field: #value,));
                })*
                if fields.is_empty() { quote!($name::EMPTY) } else { quote!($name { #fields ..$name::EMPTY }) }
            }
        }
    )*};
}

macro_rules! enums {
    ($($name:ident { $($variant:ident $(($only:ident))? $({ $($field:ident)* })?)* })*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                match self {$(
                    Self::$variant $(($only))? $({ $($field),* })? => {
                        let contents: [TokenStream; _] = [
                            $({ let value = $only.spell(); quote!((#value)) })?
                            $({
                                let fields = [$({ let value = $field.spell(); quote!($field: #value) }),*];
                                quote!({ #(#fields),* })
                            })?
                        ];
                        quote!($name::$variant #(#contents)*)
                    }
                )*}
            }
        }
    )*};
}

mod rows;
mod shape;
mod watches;
