//! The macro's tokens, as a flat list.

use proc_macro::{Delimiter, Span, TokenStream, TokenTree};

/// A token, a bracket, or a whole documentation comment.
pub struct Word {
    /// As the catalog's parser should see it.
    pub text: String,
    pub span: Span,
    /// Whether it carries on the same `$fragment` of a `macro_rules` macro as the word before it.
    pub continues_fragment: bool,
}

impl Word {
    pub fn is_comment(&self) -> bool {
        self.text.starts_with("//")
    }
}

pub fn flatten(tokens: TokenStream) -> Vec<Word> {
    let mut words = Vec::new();
    append(tokens, &mut words);
    words
}

fn append(tokens: TokenStream, words: &mut Vec<Word>) {
    let word = |text: String, span| Word { text, span, continues_fragment: false };
    for token in tokens {
        let group = match token {
            TokenTree::Group(group) => group,
            TokenTree::Ident(name) => {
                words.push(word(name.to_string().trim_start_matches("r#").to_owned(), name.span()));
                continue;
            }
            other => {
                words.push(word(other.to_string(), other.span()));
                continue;
            }
        };
        let (open, close) = match group.delimiter() {
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::None => {
                let first = words.len();
                append(group.stream(), words);
                words.iter_mut().skip(first + 1).for_each(|word| word.continues_fragment = true);
                continue;
            }
        };
        if let Some((mark, text)) = attribute_mark(words).zip(documentation(group.stream())) {
            // A `/** … */` comment may hold several lines, and is one word here.
            words[mark].text = format!("//{}", text.replace(['\r', '\n'], " "));
            words.truncate(mark + 1);
            continue;
        }
        words.push(word(open.to_owned(), group.span_open()));
        append(group.stream(), words);
        words.push(word(close.to_owned(), group.span_close()));
    }
}

/// Where the `#` or `#!` that ends the list starts.
fn attribute_mark(words: &[Word]) -> Option<usize> {
    let last = words.len().checked_sub(1 + usize::from(words.last()?.text == "!"))?;
    (words[last].text == "#").then_some(last)
}

/// The text of `doc = "…"`, which is what Rust makes of a `///` comment.
fn documentation(attribute: TokenStream) -> Option<String> {
    let attribute: syn::MetaNameValue = syn::parse(attribute).ok()?;
    match attribute.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) if attribute.path.is_ident("doc") => {
            Some(text.value())
        }
        _ => None,
    }
}
