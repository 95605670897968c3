//! Small helps for writing messages and fixes.

use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};

/// How many names a message lists.
pub(super) const MOST_NAMES: usize = 12;

/// `A`, `A and B` or `A, B and C`, with `last` in place of "and".
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>, last: &str) -> String {
    match &names.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [first @ .., end] => format!("{} {last} {end}", first.join(", ")),
    }
}

/// `A reads B, which reads A`, for the names around a cycle and a verb like "reads".
pub(super) fn ring(names: &[&str], verb: &str) -> String {
    let shown = names.len().min(MOST_NAMES);
    let mut ring = format!("{} {verb} ", names[0]);
    for name in &names[1..shown] {
        ring += &format!("{name}, which {verb} ");
    }
    match names.len() - shown {
        0 => ring + names[0],
        more => format!("{ring}{more} more in turn, and the last of them {verb} {}", names[0]),
    }
}

/// The last place inside `span` where `word` stands as a whole word.
pub(super) fn last_word(sources: &Sources, span: Span, word: &str) -> Option<Span> {
    let text = sources.text(span);
    let in_name = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    let (at, _) = (text.rmatch_indices(word))
        .find(|&(at, _)| !text[..at].ends_with(in_name) && !text[at + word.len()..].starts_with(in_name))?;
    let start = span.start + at as u32;
    Some(Span { start, end: start + word.len() as u32, ..span })
}

/// The empty place just after `span`.
pub(super) fn after(span: Span) -> Span {
    Span { start: span.end, ..span }
}

/// The line on which `span` starts, without its indentation and its comment.
pub(super) fn code_of_line(sources: &Sources, span: Span) -> Span {
    let (file, number) = (sources.file(span.file), sources.line(span));
    let line = file.line(number);
    let code = &line[..[line.find('#'), line.find("//")].into_iter().flatten().min().unwrap_or(line.len())];
    let start = file.line_start(number) + (code.len() - code.trim_start().len()) as u32;
    Span { start, end: start + code.trim().len() as u32, ..span }
}

/// The edit that puts a declaration on a line of its own, above the definition whose name is at `name` and its comment.
pub(super) fn declare_above(sources: &Sources, name: Option<Span>, declaration: &str) -> Option<(Span, String)> {
    let name = name?;
    let file = sources.file(name.file);
    let leads_in = |line: &u32| ["#", "//", "allow "].iter().any(|start| file.line(*line).starts_with(start));
    let first = (1..sources.line(name)).rev().take_while(leads_in).last().unwrap_or(sources.line(name));
    let start = file.line_start(first);
    let is_at_margin = !file.line(first).starts_with(char::is_whitespace);
    is_at_margin.then(|| (Span { start, end: start, ..name }, format!("{declaration}\n\n")))
}

/// Adds the fix, if there is one and it is outside every template: an edit there would change the other uses too.
pub(super) fn offer(diagnostic: Diagnostic, fix: Option<(Span, impl Into<String>)>) -> Diagnostic {
    match fix {
        Some((span, replacement)) if span.via.is_none() => diagnostic.with_fix(span, replacement),
        _ => diagnostic,
    }
}
