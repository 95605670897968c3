//! Content's comments as rustdoc.

use ledger_runtime::internal::tables::{Site, Tables};
use proc_macro2::TokenStream;
use quote::quote;

use crate::lower::code::Function;
use crate::model::Head;

/// A definition's comment, or else a sentence that says what it is.
pub(super) fn of(head: &Head, kind: &str) -> TokenStream {
    let comment = head.doc.trim();
    attribute(&if comment.is_empty() { format!("The {kind} `{}`.", head.name) } else { as_written(comment) })
}

/// Says which line a function is from, for those who read `ledger expand`.
pub(super) fn of_function(function: &Function, tables: &Tables) -> TokenStream {
    let mut text = function.owner.clone();
    if function.site != Site::NONE {
        let site = &tables[function.site];
        text += &format!(", {}:{}", tables.name(site.file), site.line);
    }
    attribute(&text.replace(char::is_control, " "))
}

pub(super) fn attribute(markdown: &str) -> TokenStream {
    // rustc refuses the marks that turn text around, even in a comment.
    let markdown = markdown.replace(|c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "");
    let lines = markdown.lines().map(|line| format!(" {line}"));
    quote!(#(#[doc = #lines])*)
}

/// Markdown that shows a comment as it was written: with no code block, and so no doctest, and no link, list or HTML.
fn as_written(comment: &str) -> String {
    let mut markdown = String::new();
    for line in comment.lines().map(str::trim) {
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        for (at, character) in line.char_indices() {
            let starts_block = at <= digits && character.is_ascii_punctuation();
            // A bare address draws a lint from rustdoc.
            let is_scheme = line[at..].starts_with("://");
            if starts_block || is_scheme || "\\`*_[]<>&~|".contains(character) {
                markdown.push('\\');
            }
            markdown.push(if character.is_control() { ' ' } else { character });
        }
        markdown.push('\n');
    }
    markdown
}

#[cfg(test)]
mod tests {
    use super::as_written;

    #[test]
    fn prose_is_left_alone() {
        let prose = "Halves a hit (once), if it's over 50%.\n\nSee Armor.\n";
        assert_eq!(as_written(prose), prose);
    }

    #[test]
    fn nothing_starts_a_block_or_a_link() {
        let comment = "```\n    panic!()\n~~~\n1. <b>[Hero]\n# a\n- https://example.com";
        let escaped = "\\`\\`\\`\npanic!()\n\\~\\~\\~\n1\\. \\<b\\>\\[Hero\\]\n\\# a\n\\- https\\://example.com\n";
        assert_eq!(as_written(comment), escaped);
    }
}
