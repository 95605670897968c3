//! Diagnostics as tokens that make rustc show them.

use std::fmt::Write;

use ledger_files::Diagnostic;
use proc_macro::Span;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::inline::Lines;

/// For lines written in the macro. rustc shows the main place itself, and the rest is put into words.
pub fn at_words(found: &Diagnostic, lines: &Lines) -> TokenStream {
    let mut message = format!("{}[{}]: {}", found.severity(), found.id(), found.message());
    for (index, place) in found.places().iter().enumerate() {
        _ = match (index, place.label.as_str()) {
            (0, "") => Ok(()),
            (0, label) => write!(message, "\nnote: {label}"),
            (_, "") => write!(message, "\nnote: see {place}"),
            (_, label) => write!(message, "\nnote: {place}: {label}"),
        };
    }
    for (heading, text) in [("form", found.form()), ("help", found.help())] {
        if let Some(text) = text {
            _ = write!(message, "\n{heading}: {text}");
        }
    }
    let words = found.span().and_then(|span| lines.words_at(span.range()));
    let (first, last) = words.unwrap_or_else(|| (Span::call_site(), Span::call_site()));
    if found.is_error() { error(&message, first, last) } else { warning(&message, first) }
}

/// For a file or a string, where rustc can only underline the literal. The message holds the source lines.
pub fn at_literal(found: &Diagnostic, literal: Span) -> TokenStream {
    let message = found.to_string();
    if found.is_error() { error(&message, literal, literal) } else { warning(&message, literal) }
}

/// rustc underlines from the first token of a macro call to its last.
pub fn error(message: &str, first: Span, last: Span) -> TokenStream {
    let name = quote_spanned!(first.into()=> ::core::compile_error!);
    let arguments = quote_spanned!(last.into()=> { #message });
    quote!(#name #arguments)
}

/// A macro can't warn on stable Rust, but it can use something deprecated.
fn warning(message: &str, span: Span) -> TokenStream {
    let used = quote_spanned!(span.into()=> LEDGER);
    quote! {
        const _: () = {
            #[deprecated = #message]
            const LEDGER: () = ();
            #used
        };
    }
}
