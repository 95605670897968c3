//! The code that lets the kernel fold a catalog's tables: a function for each hook, and the rows that get their own
//! copies of the kernel's code.

use std::collections::BTreeMap;

use ledger_runtime::internal::tables::*;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::rules::FUNCTIONS_IN_A_MODULE;
use crate::lower::Lowered;

/// Each ability's own copy of the kernel's checks and course adds to the time that a release takes to build.
const MOST_OWN_ABILITIES: usize = 24;

/// A debug build that inlined would be slow to compile, and its frames too large for the deepest chain.
pub(super) fn inline_when_optimized() -> TokenStream {
    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
}

/// `Generated::offer`, and the function that it calls for each hook.
pub(super) fn offer(lowered: &Lowered) -> (TokenStream, TokenStream) {
    let (tables, mut paths) = (&lowered.tables, BTreeMap::new());
    for (index, function) in lowered.program.hear.iter().filter(|function| !function.codes.is_empty()).enumerate() {
        paths.extend(function.codes.iter().map(|&code| (code, (index / FUNCTIONS_IN_A_MODULE, function.codes[0]))));
    }
    let (mut arms, mut functions, inline) = (TokenStream::new(), TokenStream::new(), inline_when_optimized());
    for (hook, &rows) in tables.shelved_at.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
        // A change offers itself at a constant hook. Other events share one call, which would then hold all their rules.
        let hook_inline = if Hook(hook as u32).event() < EventId::APPLY { inline.clone() } else { quote!(#[inline]) };
        let (name, hook) = (format_ident!("hook_{hook}"), Literal::usize_unsuffixed(hook));
        let offers = tables[rows].iter().map(|row| {
            let (module, code) = paths[&row.hearing];
            let (module, code) = (format_ident!("hear_{module}"), format_ident!("code_{code}"));
            let [hearing, shelf] = [row.hearing, row.shelf].map(Literal::u32_unsuffixed);
            quote!(k.offer_to_shelf(Hook(#hook), ShelvedRow { hearing: #hearing, shelf: #shelf }, o, e, #inline |k, code, f, e| #module::#code(k, code, f, e)))
        });
        arms.extend(quote!(#hook => #name(k, o, e),));
        functions.extend(quote! {
            #hook_inline
            fn #name<R: Fit>(k: &mut Kernel<'_, R>, o: &mut Offer, e: &mut Event<'_>) -> bool { #(#offers)||* }
        });
    }
    let method = quote! {
        #inline
        fn offer<R: Fit>(k: &mut Kernel<'_, R>, hook: Hook, o: &mut Offer, e: &mut Event<'_>) -> bool {
            match hook.0 { #arms _ => false }
        }
    };
    (method, functions)
}

/// `Generated::for_effect` and `Generated::for_ability`.
pub(super) fn for_rows(tables: &Tables) -> TokenStream {
    let effects = (0..).zip(tables.effects.iter()).filter(|(_, effect)| effect.shelf.is_some()).map(|(row, _)| row);
    let methods = [
        ("for_effect", effects.collect(), tables.effects.len()),
        ("for_ability", own_abilities(tables), tables.abilities.len()),
    ];
    let methods = methods.map(|(name, rows, all): (_, Vec<u32>, _)| {
        let others = if rows.len() == all { quote!(::core::unreachable!()) } else { quote!(k.for_any_row(row, run)) };
        let (name, rows) = (format_ident!("{name}"), rows.into_iter().map(Literal::u32_unsuffixed));
        let inline = inline_when_optimized();
        quote! {
            #inline
            fn #name<R: Fit, T>(k: &mut Kernel<'_, R>, row: u32, run: impl ForRow<R, T>) -> T {
                match row { #(#rows => k.for_row::<#rows, T>(run),)* _ => #others }
            }
        }
    });
    quote!(#(#methods)*)
}

/// The abilities likely to be used most: autos, then those that the most archetypes grant or give.
fn own_abilities(tables: &Tables) -> Vec<u32> {
    let mut worth = vec![(false, 0); tables.abilities.len()];
    for grant in tables.grants.iter() {
        let (is_auto, grants) = &mut worth[grant.ability.0 as usize];
        (*is_auto, *grants) = (*is_auto | grant.auto, *grants + 1);
    }
    let mut abilities: Vec<_> = (0..worth.len() as u32).collect();
    abilities.sort_by_key(|&row| std::cmp::Reverse(worth[row as usize]));
    abilities.truncate(MOST_OWN_ABILITIES);
    abilities
}
