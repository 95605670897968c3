//! The rules and the beats that go straight through, printed a second time for the kernel's `Straight`.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::body::body;
use super::rules::FUNCTIONS_IN_A_MODULE;
use super::spell::Spell;
use crate::lower::Lowered;
use crate::lower::code::Function;
use crate::lower::straight::{HOOKS, Lane};

/// The methods of `Rules` that run them, and their functions.
pub(super) fn straight(lowered: &Lowered) -> (TokenStream, TokenStream) {
    let (tables, program) = (&lowered.tables, &lowered.program);
    let is_lone = |&(code, _): &(u32, _)| tables.hearings[code as usize].lane & tables.settings.lone_lanes != 0;
    let (lone, shared): (Vec<_>, Vec<_>) = program.straight_rules(tables).into_iter().partition(is_lone);
    let always = quote!(#[cfg_attr(not(debug_assertions), inline(always))]);
    let inlined = lone.iter().map(|rule| function(rule, &always));
    let mut functions = quote!(#(#inlined)*);
    if !shared.is_empty() {
        functions.extend(shared_rules(&shared));
    }
    let [before, after] = program.lanes.each_ref().map(|lanes| hook(lanes));
    let first_hook = HOOKS[0].spell();
    let beats = program.straight_beats(tables).into_iter().map(|(code, function)| {
        let (name, code, body) = (format_ident!("straight_beat_{code}"), Literal::u32_unsuffixed(code), body(function));
        functions.extend(quote!(#always fn #name(k: &mut Straight<'_>, f: &Hearer) { #body }));
        quote!(#code => #name(k, f),)
    });
    let methods = quote! {
        #always
        fn beat_straight(&self, k: &mut Straight<'_>, code: Code, f: &Hearer) {
            match code.0 { #(#beats)* _ => k.spoil() }
        }

        #always
        fn hear_straight(&self, k: &mut Straight<'_>, hook: Hook, e: &mut Hit) {
            if hook == #first_hook { #before } else { #after }
        }
    };
    (methods, functions)
}

/// A hit passes some neighbouring lanes that are seldom used with one test.
fn hook(lanes: &[Lane]) -> TokenStream {
    let group = |lanes: &[Lane]| {
        let (each, bits) = (lanes.iter().map(lane), Literal::u32_unsuffixed(lanes.iter().map(|lane| lane.bit).sum()));
        if lanes.len() > 2 { quote!(if k.is_heard_in(#bits) { #(#each)* }) } else { quote!(#(#each)*) }
    };
    lanes.chunk_by(|first, second| !first.is_innate && !second.is_innate).map(group).collect()
}

fn lane(lane: &Lane) -> TokenStream {
    let (bit, code) = (Literal::u32_unsuffixed(lane.bit), Literal::u32_unsuffixed(lane.hearings.start));
    let (name, hearings) = (format_ident!("straight_{}", lane.hearings.start), lane.hearings.spell());
    let run = match lane.lone.map(|side| side.spell()) {
        Some(side) => quote!(#name(k, Code(#code), &e.hearer(#side, Code(#code)), e)),
        None => quote!(::core::hint::cold_path(); k.apart(&Catalog, e, |k, e| offer_shared(k, #bit, #hearings, e))),
    };
    quote!(if k.is_heard_in(#bit) { #run; })
}

fn function(&(code, function): &(u32, &Function), inline: &TokenStream) -> TokenStream {
    let (name, body) = (format_ident!("straight_{code}"), body(function));
    quote!(#inline pub(super) fn #name(k: &mut Straight<'_>, code: Code, f: &Hearer, e: &mut Hit) -> bool { #body })
}

/// `offer_shared`, which runs the rules of any shared lane, and the modules of their functions.
fn shared_rules(rules: &[(u32, &Function)]) -> TokenStream {
    let (mut arms, mut modules) = (TokenStream::new(), TokenStream::new());
    for (index, chunk) in rules.chunks(FUNCTIONS_IN_A_MODULE).enumerate() {
        let module = format_ident!("shared_{index}");
        for &(code, _) in chunk {
            let (name, code) = (format_ident!("straight_{code}"), Literal::u32_unsuffixed(code));
            arms.extend(quote!(#code => #module::#name(k, code, f, e),));
        }
        let functions = chunk.iter().map(|rule| function(rule, &quote!(#[inline(never)])));
        modules.extend(quote!(mod #module { use super::*; #(#functions)* }));
    }
    quote! {
        #modules
        #[inline(never)]
        fn offer_shared(k: &mut Straight<'_>, lane: u32, hearings: Run<HearingRow>, e: &mut Hit) {
            k.offer_each(&Catalog, lane, hearings, e, |k, code, f, e| {
                match code.0 { #arms _ => ::core::unreachable!() };
            });
        }
    }
}
