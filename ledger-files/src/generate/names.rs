//! An enum for each kind of name.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use crate::check::rust_names::{member_name, type_name, var_name};
use crate::model::{
    AbilityId, ArchetypeId, CommandId, EffectId, EventId, FactId, GlobalId, Id, LinkId, Model, PileId, PoolId,
    PropertyId, StatId, TagId,
};

/// Every edition's, with those that are only reserved.
const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// A variant's name, its rustdoc, and the comment above it in the catalog.
type Variant<'m> = (String, TokenStream, &'m str);

pub(super) fn type_ident(name: &str) -> Ident {
    Ident::new(&type_name(name), Span::call_site())
}

pub(super) fn member_ident(name: &str) -> Ident {
    let name = member_name(name);
    let make = if KEYWORDS.contains(&name.as_str()) { Ident::new_raw } else { Ident::new };
    make(&name, Span::call_site())
}

/// The runtime's id of this kind: `::ledger_runtime::StatId(3)`.
pub(super) fn runtime_id(kind: &str, id: impl Id) -> TokenStream {
    let (kind, number) = (format_ident!("{kind}Id"), Literal::usize_unsuffixed(id.index()));
    quote!(::ledger_runtime::#kind(#number))
}

/// Keeps the first item of each name. Only a refused catalog has a second, which rustc would refuse again.
pub(super) fn without_repeats<T>(items: impl IntoIterator<Item = (Ident, T)>) -> impl Iterator<Item = (Ident, T)> {
    let mut seen = BTreeSet::new();
    items.into_iter().filter(move |(name, _)| seen.insert(name.to_string()))
}

/// The enums, and what they are called. Each lists every row of its table, so that a variant's number is its id.
pub(super) fn enums(model: &Model) -> (TokenStream, Vec<Ident>) {
    let built_in_events = (ledger_runtime::EventId::BUILT_IN.iter())
        .map(|&name| (name.to_owned(), docs::attribute(&format!("The built-in event `{name}`.")), ""));
    let vars = model.effects.iter().flat_map(|effect| {
        let effect_name = &effect.head.name;
        effect.vars.iter().map(move |var| {
            let doc = format!("The var `{}` of the effect `{effect_name}`.", var.name);
            (var_name(effect_name, &var.name), docs::attribute(&doc), "")
        })
    });
    let kinds: [(&str, &str, Vec<Variant<'_>>); 14] = [
        ("Stat", "The catalog's stats.", variants::<StatId>(model)),
        ("Pool", "The catalog's pools.", variants::<PoolId>(model)),
        ("Link", "The links that every actor has.", variants::<LinkId>(model)),
        ("Global", "The links that the world has.", variants::<GlobalId>(model)),
        ("Property", "The catalog's properties.", variants::<PropertyId>(model)),
        ("Pile", "The catalog's piles.", variants::<PileId>(model)),
        ("Tag", "The catalog's tags, with the name of each effect, ability and archetype.", variants::<TagId>(model)),
        ("Effect", "The catalog's effects.", variants::<EffectId>(model)),
        ("Var", "The vars of the catalog's effects.", vars.collect()),
        ("Ability", "The catalog's abilities.", variants::<AbilityId>(model)),
        ("Archetype", "The catalog's archetypes.", variants::<ArchetypeId>(model)),
        (
            "Event",
            "The built-in events, and the catalog's.",
            built_in_events.chain(variants::<EventId>(model)).collect(),
        ),
        ("Fact", "The facts that the game answers.", variants::<FactId>(model)),
        ("Command", "What the rules may request of the game.", variants::<CommandId>(model)),
    ];
    let names: Vec<_> = kinds.iter().map(|(name, ..)| format_ident!("{name}")).collect();
    let enums = kinds.into_iter().zip(&names).map(|((_, doc, variants), name)| {
        let (id, doc) = (format_ident!("{name}Id"), docs::attribute(doc));
        let variants =
            variants.into_iter().map(|(name, doc, comment)| (Ident::new(&name, Span::call_site()), (doc, comment)));
        let variants = without_repeats(variants).map(|(name, (doc, comment))| quote!(#doc #name #comment,));
        quote!(::ledger_runtime::__names! { #doc #[non_exhaustive] #name: #id in Catalog { #(#variants)* } })
    });
    let effects = own_tags(model.effects.iter().map(|effect| effect.tag));
    let abilities = own_tags(model.abilities.iter().map(|ability| ability.tag));
    let archetypes = own_tags(model.archetypes.iter().map(|archetype| archetype.tag));
    let tokens = quote! {
        #(#enums)*
        ::ledger_runtime::__tags!(Effect: EffectId #effects);
        ::ledger_runtime::__tags!(Ability: AbilityId #abilities);
        ::ledger_runtime::__tags!(Archetype: ArchetypeId #archetypes);
    };
    (tokens, names)
}

fn variants<I: Id>(model: &Model) -> Vec<Variant<'_>> {
    let heads = model.all::<I>().map(|(_, entry)| entry.as_ref());
    heads.map(|head| (type_name(&head.name), docs::of(head, I::WORD), head.doc.trim())).collect()
}

fn own_tags(tags: impl Iterator<Item = TagId>) -> TokenStream {
    let numbers = tags.map(|tag| Literal::u32_unsuffixed(tag.0));
    quote!([#(#numbers),*])
}
