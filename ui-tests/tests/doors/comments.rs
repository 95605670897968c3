//! A comment reaches rustdoc as the text that it is.

use ledger_files::internal::{compile_text, generate};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const LINES: [&str; 12] = [
    "```",
    "panic!(\"no doctest\");",
    "~~~",
    "<script>&amp;</script>",
    "[Hero](x) ![a][b] [^1] <https://example.com>",
    "*a* _b_ `c` ~~d~~ \\",
    "| a | b |",
    "|---|---|",
    "===",
    "1. one",
    "- two",
    "> three",
];

/// The Markdown above the maker, as the build step writes it.
fn documentation(comment: &str) -> String {
    let rust = generate::pretty(generate::rust(&compile_text("rules.ledger", &format!("{comment}archetype Hero\n"))));
    let (_, makers) = rust.split_once("pub mod actors {").unwrap();
    makers.lines().skip(1).map_while(|line| line.trim().strip_prefix("///")).collect::<Vec<_>>().join("\n")
}

#[test]
fn markdown_in_a_comment_is_only_text() {
    let markdown = documentation(&LINES.map(|line| format!("#     {line}\n")).concat());
    let mut shown = String::new();
    for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) => shown += &text,
            Event::SoftBreak => shown.push('\n'),
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
            other => panic!("{other:?} came of:\n{markdown}"),
        }
    }
    assert_eq!(shown, LINES.join("\n"));
}

#[test]
fn marks_of_direction_which_rustc_refuses_are_left_out() {
    assert_eq!(documentation("# a\u{202e}b\u{2066}c\n"), " abc");
}
