//! The makers: a struct for each archetype, whose fields are its `with` values.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs;
use super::names::{member_ident, runtime_id, type_ident, without_repeats};
use super::views::{guesses_members, property_type};
use crate::model::{Archetype, ArchetypeId, Head, Id, Kind, Level, LinkId, Model, PropertyId, StatId};

/// One field of a maker.
#[derive(Clone)]
struct Field {
    declaration: TokenStream,
    /// The statement that hands it to the world.
    handing_over: TokenStream,
}

pub(super) fn actors(model: &Model, refused: bool) -> TokenStream {
    let links = model.all::<LinkId>().map(|(id, link)| {
        field::<LinkId>(link, &quote!(::ledger_runtime::Actor), &quote!(link), &runtime_id("Link", id))
    });
    let properties = model.all::<PropertyId>().map(|(id, property)| {
        let (holds, id) = (property_type(property.kind), runtime_id("Property", id));
        field::<PropertyId>(&property.head, &holds, &quote!(property), &id)
    });
    let common: Vec<_> = links.chain(properties).collect();
    let every_stat = guesses_members(model, refused, model.stats.len());
    let archetypes = model.all::<ArchetypeId>().map(|(id, archetype)| (type_ident(&archetype.head.name), id));
    let makers = without_repeats(archetypes).map(|(name, id)| {
        let stats = if every_stat { model.all().map(|(id, _)| id).collect() } else { own_stats(model, &model[id]) };
        let stats = stats.into_iter().map(|id: StatId| {
            field::<StatId>(&model[id].head, &property_type(Kind::Number), &quote!(base), &runtime_id("Stat", id))
        });
        let fields: Vec<_> = without_repeats(stats.chain(common.iter().cloned())).map(|(_, field)| field).collect();
        maker(model, id, &name, &fields)
    });
    quote! {
        /// A maker for each archetype. A field that is `None` keeps the archetype's own value.
        pub mod actors { #(#makers)* }
    }
}

/// The stats that it has a base for, or that its pools follow. A field for every stat would grow as their product.
fn own_stats(model: &Model, archetype: &Archetype) -> BTreeSet<StatId> {
    let levels = archetype.pools.iter().flat_map(|fill| [model[fill.pool].max, model[fill.pool].drift]);
    let followed = levels.filter_map(|level| if let Some(Level::Stat(stat)) = level { Some(stat) } else { None });
    archetype.bases.iter().map(|base| base.stat).chain(followed).collect()
}

fn maker(model: &Model, id: ArchetypeId, name: &Ident, fields: &[Field]) -> TokenStream {
    let archetype = &model[id];
    let (doc, id) = (docs::of(&archetype.head, "archetype"), runtime_id("Archetype", id));
    let declarations = fields.iter().map(|field| &field.declaration);
    let handing_over = fields.iter().map(|field| &field.handing_over);
    let ancestors = archetype.ancestors.iter().map(|&ancestor| (type_ident(model.name(ancestor)), ()));
    let ancestors = without_repeats(ancestors).map(|(ancestor, ())| ancestor).filter(|ancestor| ancestor != name);
    // The hidden field makes callers write `..Default::default()`, so that new content breaks none of them.
    quote! {
        #doc
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::default::Default)]
        pub struct #name {
            #(#declarations,)*
            #[doc(hidden)]
            pub __rest: (),
        }

        impl ::ledger_runtime::internal::Makes for #name {
            type Names = super::Catalog;
            type View<'w> = super::views::#name<'w>;
            const ID: ::ledger_runtime::ArchetypeId = #id;

            #[inline]
            fn write(&self, given: &mut ::ledger_runtime::internal::Given<'_>) { #(#handing_over)* }
        }

        #(impl ::ledger_runtime::Is<#ancestors> for #name {})*
    }
}

fn field<I: Id>(head: &Head, holds: &TokenStream, method: &TokenStream, id: &TokenStream) -> (Ident, Field) {
    let (name, doc) = (member_ident(&head.name), docs::of(head, I::WORD));
    let declaration = quote!(#doc pub #name: ::core::option::Option<#holds>);
    let handing_over = quote!(given.#method(#id, self.#name););
    (name, Field { declaration, handing_over })
}
