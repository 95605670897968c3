//! Rust from a catalog: its tables, a function for each body, and its typed names.

mod actors;
mod body;
mod dispatch;
mod docs;
mod names;
mod rules;
mod spell;
mod tables;
mod views;

use proc_macro2::TokenStream;
use quote::quote;

use crate::lower::Lowered;
use crate::model::Model;
use crate::source::Sources;

/// All the Rust for a catalog. One that was refused, and so not lowered, still gives its names, so that the game's
/// code adds no errors.
pub fn catalog(model: &Model, sources: &Sources, lowered: Option<&Lowered>) -> TokenStream {
    let refused = lowered.is_none();
    let code = lowered.map_or_else(|| code(&without_rules()), code);
    let (enums, enum_names) = names::enums(model);
    let views = views::views(model, refused);
    let actors = actors::actors(model, refused);
    let texts = sources.ids().map(|id| {
        let (name, text, is_sheet) = (sources.file(id).name(), sources.file(id).text(), sources.is_sheet(id));
        quote!((#name, #text, #is_sheet))
    });
    let module = module(&quote! {
        /// A world that runs these rules.
        pub type World = ::ledger_runtime::World<Catalog>;

        impl ::ledger_runtime::internal::Supplies for Catalog {
            type Names = Self;
            type Fit = ::ledger_runtime::internal::FitOf<Self>;
        }

        impl ::ledger_runtime::internal::Compiled for Catalog {
            // A comment may hold any character.
            #[allow(text_direction_codepoint_in_literal)]
            const TEXTS: &'static [::ledger_runtime::internal::Embedded] = &[#(#texts),*];

            type View<'w> = View<'w>;
        }

        #enums
        #views
        #actors
        #code
    });
    quote! {
        #[allow(unused_imports, unreachable_pub, clippy::pub_use)]
        pub use ledger_catalog::{Catalog, World, View, #(#enum_names,)* actors, views};
        #module
    }
}

/// Only `Catalog`, with its tables and its code.
pub fn bare_rust(lowered: &Lowered) -> TokenStream {
    let module = module(&code(lowered));
    quote!(pub use ledger_catalog::Catalog; #module)
}

/// Generated Rust, laid out to be read.
pub fn pretty(rust: TokenStream) -> String {
    syn::parse2(rust.clone()).map_or_else(|_| rust.to_string(), |file| prettyplease::unparse(&file))
}

/// A module of its own lets the items find each other wherever they are put, even in a function, and keeps the game's
/// lints from judging code that its authors can't change.
fn module(items: &TokenStream) -> TokenStream {
    quote! {
        #[allow(
            unused, nonstandard_style, unreachable_pub, unused_qualifications, unused_results, unnameable_types,
            clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction
        )]
        mod ledger_catalog {
            /// The compiled rules.
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::default::Default)]
            pub struct Catalog;

            #items
        }
    }
}

/// No name in this module is content's, so it can import what it likes.
fn code(lowered: &Lowered) -> TokenStream {
    let (tables, rules) = (tables::tables(&lowered.tables), rules::rules(lowered));
    quote! {
        mod code {
            use ::core::convert::From;
            use ::core::option::Option::{None, Some};
            use ::ledger_runtime::Actor;
            use ::ledger_runtime::internal::tables::*;
            use ::ledger_runtime::internal::{
                Activating, Applying, Asked, Birthplace, Criteria, End, Event, Fit, ForRow, Frame, Generated, Kernel,
                NameQuery, Offer, Portion, Raising,
                Removing, Setting, Spot, With, millionths,
            };

            use super::Catalog;

            #tables
            #rules
        }
    }
}

/// What stands for a refused catalog. It has room, since a world in a `static` is sized while the game compiles.
fn without_rules() -> Lowered {
    let mut lowered = Lowered::default();
    lowered.tables.settings.rate = 1;
    lowered.tables.settings.room = [1; 5];
    lowered
}
