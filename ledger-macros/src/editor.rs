//! Inline lines under rust-analyzer, which tells a macro nothing of where its tokens stand.
//!
//! The lines are looked for in the crate's saved files instead. They may be stale, so only names are taken from them,
//! and errors are left to `cargo check`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::words::Word;

/// How many words must match before saved lines are taken for the ones being edited.
const FEWEST_MATCHING: usize = 2;

/// Whether the words all claim the very start of a file, where at least the macro's own name must stand.
pub fn hides_places(words: &[Word]) -> bool {
    !words.is_empty() && words.iter().all(|word| word.span.line() <= 1 && word.span.column() <= 1)
}

/// The saved lines that start most like these words, with their file; or failing that the names that the words declare.
pub fn saved_text(words: &[Word]) -> (PathBuf, String) {
    let words: Vec<_> = words.iter().filter(|word| !word.is_comment()).map(|word| word.text.as_str()).collect();
    let mut files = Vec::new();
    if let Some(package) = std::env::var_os("CARGO_MANIFEST_DIR") {
        rust_files(Path::new(&package), &mut files);
    }
    let sources: Vec<_> = files.iter().map(|file| fs::read_to_string(file).unwrap_or_default()).collect();
    match likest(&sources, &words) {
        Some((index, lines)) => (files.swap_remove(index), lines.to_owned()),
        None => ("ledger!".into(), declarations(&words)),
    }
}

fn rust_files(folder: &Path, files: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // Cargo marks its build folders, whatever they are called.
            if !is_hidden && !path.join("CACHEDIR.TAG").exists() {
                rust_files(&path, files);
            }
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
}

/// The inside of the macro call that starts with most of `words`, and which source has it. Any macro will do, since
/// one may pass its lines on to another.
fn likest<'a>(sources: &'a [String], words: &[&str]) -> Option<(usize, &'a str)> {
    let calls = sources.iter().enumerate().flat_map(|(index, source)| {
        source
            .match_indices('!')
            .filter_map(move |(at, _)| Some((index, source[at + 1..].trim_start().strip_prefix(['(', '{', '['])?)))
    });
    let scored = calls.filter_map(|(index, call)| {
        let (matching, rest) = matching_words(call, words);
        let is_whole = matching == words.len() && skip_comments(rest).starts_with([')', '}', ']']);
        (is_whole || matching >= FEWEST_MATCHING).then_some(((matching, is_whole), index, call))
    });
    scored.max_by_key(|(score, ..)| *score).map(|(_, index, call)| (index, up_to_closing_bracket(call)))
}

/// How many of the words the text starts with, and the text after them.
fn matching_words<'a>(mut text: &'a str, words: &[&str]) -> (usize, &'a str) {
    for (count, word) in words.iter().enumerate() {
        match skip_comments(text).strip_prefix(word) {
            Some(rest) => text = rest,
            None => return (count, text),
        }
    }
    (words.len(), text)
}

fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, rest)| rest);
    }
}

fn up_to_closing_bracket(call: &str) -> &str {
    let (mut rest, mut depth) = (skip_comments(call), 0_usize);
    while let Some(next) = rest.chars().next() {
        match next {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' if depth == 0 => break,
            ')' | '}' | ']' => depth -= 1,
            // A text may hold any bracket.
            '"' => {
                let mut quotes = rest.match_indices('"').skip(1).map(|(at, _)| at);
                rest = &rest[quotes.find(|&at| !rest[..at].ends_with('\\')).unwrap_or(0)..];
            }
            _ => {}
        }
        rest = skip_comments(&rest[next.len_utf8()..]);
    }
    &call[..call.len() - rest.len()]
}

/// A line for each `KIND NAME` among the words.
fn declarations(words: &[&str]) -> String {
    const KINDS: [&str; 11] =
        ["ability", "archetype", "command", "effect", "event", "fact", "link", "pile", "pool", "stat", "tags"];
    let pairs = words.windows(2).filter(|pair| KINDS.contains(&pair[0]));
    pairs.map(|pair| format!("{} {}\n", pair[0], pair[1])).collect()
}

#[cfg(test)]
mod tests {
    use super::{declarations, likest};

    const SOURCE: &str = "mod a { ledger! {\n  stat Might\n  stat Armor\n} }
        mod b { ledger! {\n  stat Might // a lone )\n  effect Big\n    Might + (1)\n} }";

    fn found(words: &str) -> Option<String> {
        likest(&[SOURCE.to_owned()], &words.split(' ').collect::<Vec<_>>()).map(|(_, lines)| lines.to_owned())
    }

    #[test]
    fn each_call_finds_its_own_lines() {
        assert_eq!(found("stat Might stat Armor").unwrap(), "\n  stat Might\n  stat Armor\n");
        let second = found("stat Might effect Big Might + ( 1 )").unwrap();
        assert_eq!(second, "\n  stat Might // a lone )\n  effect Big\n    Might + (1)\n");
    }

    #[test]
    fn lines_that_are_being_edited_find_their_saved_form() {
        assert!(found("stat Might effect Big Might + 2").unwrap().contains("Might + (1)"));
    }

    #[test]
    fn lines_that_were_never_saved_still_give_their_names() {
        assert_eq!(found("pool Mana"), None);
        assert_eq!(declarations(&["pool", "Mana", "max", "3", "ability", "Zap"]), "pool Mana\nability Zap\n");
    }
}
