//! A catalog's code: a function for each body, and the `impl Generated` that finds them.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::body::body;
use super::{dispatch, docs};
use crate::lower::Lowered;
use crate::lower::code::Function;

/// A method with more functions than this keeps them out of its `match`, which LLVM would take too long over.
const MOST_INLINED: usize = 32;
/// rustc compiles modules side by side, and again only when they change.
pub(super) const FUNCTIONS_IN_A_MODULE: usize = 128;

/// One method of `Rules`.
struct Method<'a> {
    name: &'static str,
    functions: &'a [Function],
    /// What follows `k`, `code` and `f` in its signature, and in a call.
    parameter: TokenStream,
    argument: TokenStream,
    gives: TokenStream,
    /// Whether its functions have no sites in them, and so may be the same as each other.
    may_share: bool,
    /// The codes whose functions the generated dispatch calls, and is worth inlining.
    called_by_name: BTreeSet<u32>,
}

pub(super) fn rules(lowered: &Lowered) -> TokenStream {
    let program = &lowered.program;
    let method = |name, functions, gives, may_share| Method {
        name,
        functions,
        parameter: TokenStream::new(),
        argument: TokenStream::new(),
        gives,
        may_share,
        called_by_name: BTreeSet::new(),
    };
    let methods = [
        Method {
            parameter: quote!(e: &mut Event<'_>),
            argument: quote!(e),
            called_by_name: lowered.tables.shelved.iter().map(|row| row.hearing).collect(),
            ..method("hear", &program.hear, quote!(-> bool), false)
        },
        method("run", &program.run, TokenStream::new(), false),
        method("value", &program.value, quote!(-> u64), true),
        method("query", &program.query, quote!(-> Criteria), true),
    ];
    let (methods, functions): (Vec<_>, Vec<_>) = methods.iter().map(|method| method.print(lowered)).unzip();
    let ((offer, hooks), rows) = (dispatch::offer(lowered), dispatch::for_rows(&lowered.tables));
    quote! {
        impl Generated for Catalog {
            const TABLES: &'static Tables = TABLES;

            #offer
            #rows
            #(#methods)*
        }

        #hooks

        #(#functions)*
    }
}

impl Method<'_> {
    /// The method, and the functions that it calls.
    fn print(&self, lowered: &Lowered) -> (TokenStream, TokenStream) {
        let Self { parameter, argument, gives, .. } = self;
        let parameters = quote!(k: &mut Kernel<'_, R>, code: Code, f: &Frame<'_>, #parameter);
        let distinct = self.distinct();
        let inline = if distinct.len() <= MOST_INLINED { quote!(#[inline]) } else { quote!(#[inline(never)]) };
        let (mut arms, mut modules) = (TokenStream::new(), TokenStream::new());
        for (index, chunk) in distinct.chunks(FUNCTIONS_IN_A_MODULE).enumerate() {
            let module = format_ident!("{}_{index}", self.name);
            let functions = chunk.iter().map(|(function, codes)| {
                let name = format_ident!("code_{}", codes[0]);
                let codes = codes.iter().copied().map(Literal::u32_unsuffixed);
                arms.extend(quote!(#(#codes)|* => #module::#name(k, code, f, #argument),));
                let (doc, body) = (docs::of_function(function, &lowered.tables), body(function));
                let is_called_by_name = function.codes.iter().any(|code| self.called_by_name.contains(code))
                    || self.name == "query" && distinct.len() <= MOST_INLINED;
                let inline = if is_called_by_name { &dispatch::inline_when_optimized() } else { &inline };
                quote!(#doc #inline pub(super) fn #name<R: Fit>(#parameters) #gives { #body })
            });
            modules.extend(quote!(mod #module { use super::*; #(#functions)* }));
        }
        let name = format_ident!("{}", self.name);
        // An ability's own copy of the checks then holds its query, with every clause folded.
        let inline = if self.name == "query" && distinct.len() <= MOST_INLINED {
            dispatch::inline_when_optimized()
        } else {
            inline
        };
        let method = quote! {
            #inline
            fn #name<R: Fit>(#parameters) #gives {
                match code.0 {
                    #arms
                    _ => ::core::unreachable!(),
                }
            }
        };
        (method, modules)
    }

    /// Its functions, each with the codes of all that are the same as it.
    fn distinct(&self) -> Vec<(&Function, Vec<u32>)> {
        let mut distinct = Vec::new();
        let mut seen = BTreeMap::new();
        for function in self.functions.iter().filter(|function| !function.codes.is_empty()) {
            let mut index = distinct.len();
            if self.may_share {
                index = *seen.entry(format!("{:?}{:?}", function.steps, function.value)).or_insert(index);
            }
            if index == distinct.len() {
                distinct.push((function, Vec::new()));
            }
            distinct[index].1.extend(&function.codes);
        }
        distinct
    }
}
