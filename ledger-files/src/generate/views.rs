//! The typed views of live actors.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use super::names::{member_ident, runtime_id, type_ident, without_repeats};
use crate::model::{Head, Id, Kind, LinkId, Model, PileId, PoolId, PropertyId, Space, StatId};

/// How many members all of a refused catalog's archetypes may have between them, before guessing costs too much.
const MOST_GUESSES: usize = 20_000;

/// Whether to give every archetype all of some members. A refused line may have been the one that gave it any of them.
pub(super) fn guesses_members(model: &Model, refused: bool, members: usize) -> bool {
    refused && model.archetypes.len() * members <= MOST_GUESSES
}

/// `View`, which reads what every actor has, and the module of each archetype's view, which adds its pools.
pub(super) fn views(model: &Model, refused: bool) -> TokenStream {
    let stats = model.all::<StatId>().map(|(id, stat)| {
        getter::<StatId>(&stat.head, &quote!(::ledger_runtime::Number), read(&quote!(stat), &runtime_id("Stat", id)))
    });
    let links = model.all::<LinkId>().map(|(id, link)| {
        let gives = quote!(::core::option::Option<::ledger_runtime::Actor>);
        getter::<LinkId>(link, &gives, read(&quote!(link), &runtime_id("Link", id)))
    });
    let properties = model.all::<PropertyId>().map(|(id, property)| {
        let (value, holds) = (read(&quote!(property), &runtime_id("Property", id)), property_type(property.kind));
        let optional = quote!(::core::option::Option<#holds>);
        let (gives, value) = match property.kind {
            Kind::Name(kind) => {
                let of_kind = format_ident!("{}", Space::of(kind).word());
                (optional, quote!(#value.#of_kind()))
            }
            Kind::Point => (optional, quote!(#value.point())),
            _ => (holds, quote!(#value.number().unwrap_or_default())),
        };
        getter::<PropertyId>(&property.head, &gives, value)
    });
    let piles = model.all::<PileId>().map(|(id, pile)| {
        getter::<PileId>(&pile.head, &quote!(::ledger_runtime::Items<'w>), read(&quote!(pile), &runtime_id("Pile", id)))
    });
    let common = without_repeats(stats.chain(links).chain(properties).chain(piles)).map(|(_, getter)| getter);

    let every_pool = guesses_members(model, refused, model.pools.len());
    let archetypes = model.archetypes.iter().map(|archetype| (type_ident(&archetype.head.name), archetype));
    let archetypes = without_repeats(archetypes).map(|(name, archetype)| {
        let pools: Vec<_> = if every_pool {
            model.all::<PoolId>().map(|(id, _)| id).collect()
        } else {
            archetype.pools.iter().map(|fill| fill.pool).collect()
        };
        let pools = pools.into_iter().map(|id| {
            let amount = read(&quote!(pool), &runtime_id("Pool", id));
            getter::<PoolId>(&model[id].head, &quote!(::ledger_runtime::Number), quote!(#amount.unwrap_or_default()))
        });
        let pools = without_repeats(pools).map(|(_, getter)| getter);
        let doc = docs::of(&archetype.head, "view of a live");
        quote! {
            ::ledger_runtime::__view! { #doc #name: super::View }
            impl #name<'_> { #(#pools)* }
        }
    });
    quote! {
        ::ledger_runtime::__view! {
            /// A live actor of any archetype: its stats, links, properties and piles.
            View
        }

        impl<'w> View<'w> { #(#common)* }

        /// A view for each archetype, which reads its pools and all that a `View` does.
        pub mod views { #(#archetypes)* }
    }
}

/// The type of a property's value, when it is set.
pub(super) fn property_type(kind: Kind) -> TokenStream {
    match kind {
        Kind::Name(kind) => {
            let id = format_ident!("{}", Space::of(kind).id_type());
            quote!(::ledger_runtime::#id)
        }
        Kind::Point => quote!(::ledger_runtime::Point),
        _ => quote!(::ledger_runtime::Number),
    }
}

/// The method is called by its path, since a getter of the same name would hide it.
fn read(method: &TokenStream, id: &TokenStream) -> TokenStream {
    quote!(::ledger_runtime::ActorView::#method(self, #id))
}

fn getter<I: Id>(head: &Head, gives: &TokenStream, value: TokenStream) -> (Ident, TokenStream) {
    let (name, doc) = (member_ident(&head.name), docs::of(head, I::WORD));
    let getter = quote!(#doc #[inline] pub fn #name(&self) -> #gives { #value });
    (name, getter)
}
