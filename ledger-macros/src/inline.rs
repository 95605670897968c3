//! Lines written inside the macro: their text, rebuilt from where each token stands, and the way back to the tokens.

use std::ops::Range;

use proc_macro::Span;

use crate::words::Word;

/// A line and a column, both counted from 1.
type Position = (usize, usize);

/// Where a word is to be written.
#[derive(Clone, Copy)]
struct Extent {
    start: Position,
    end: Position,
}

impl Extent {
    fn of(span: Span) -> Self {
        Self { start: (span.line(), span.column()), end: (span.end().line(), span.end().column()) }
    }
}

/// A catalog's text, with each word on the line and in the column that it has in the Rust file.
pub struct Lines {
    file: String,
    text: String,
    /// The bytes that each word takes, in order.
    words: Vec<(Range<usize>, Span)>,
    /// Where the last word ended.
    cursor: Position,
}

impl Lines {
    pub fn rebuild(words: &[Word]) -> Self {
        let call = Span::call_site();
        let (file, whole) = (call.file(), Extent::of(call));
        let is_own = |word: &Word| {
            (whole.start..whole.end).contains(&(word.span.line(), word.span.column())) && word.span.file() == file
        };
        let own: Vec<_> = words.iter().map(is_own).collect();
        let mut lines = Self { file, text: String::new(), words: Vec::new(), cursor: (1, 1) };
        if !own.contains(&true) {
            // A `macro_rules` macro passed on all that it was given.
            lines.file = words.first().map_or(lines.file, |word| word.span.file());
            words.iter().for_each(|word| lines.write(word, Extent::of(word.span)));
            return lines;
        }
        let holes = if own.contains(&false) { holes_in(call) } else { Vec::new() };
        let mut next = 0;
        for run in own.chunk_by(|left, right| left == right) {
            let run_words = &words[next..next + run.len()];
            next += run.len();
            if run[0] {
                run_words.iter().for_each(|word| lines.write(word, Extent::of(word.span)));
                continue;
            }
            // In a repetition the next word of the call's own stands before the last, and bounds nothing.
            let following = words.get(next).map(|word| Extent::of(word.span).start);
            let limit = following.filter(|&start| start >= lines.cursor).unwrap_or(whole.end);
            let between: Vec<_> = holes.iter().filter(|hole| (lines.cursor..limit).contains(&hole.start)).collect();
            lines.fill(&between, run_words);
        }
        lines
    }

    /// The Rust file, which is how messages name the catalog.
    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The first and the last word that some bytes of the text touch. Bytes between words stand for the word before.
    pub fn words_at(&self, bytes: Range<usize>) -> Option<(Span, Span)> {
        let after_last = self.words.partition_point(|(word, _)| word.start < bytes.end.max(bytes.start + 1));
        let last = after_last.saturating_sub(1);
        let first = self.words.partition_point(|(word, _)| word.end <= bytes.start).min(last);
        Some((self.words.get(first)?.1, self.words.get(last)?.1))
    }

    /// Writes the words that a `macro_rules` macro put in the place of some `$name`s: one fragment for each, and all
    /// that are left over after the last.
    fn fill(&mut self, holes: &[&Extent], words: &[Word]) {
        let fragments: Vec<_> = words.chunk_by(|_, word| word.continues_fragment).collect();
        let beside = (self.cursor.0, self.cursor.1 + 1);
        let anywhere = [&Extent { start: beside, end: beside }];
        let holes = if holes.is_empty() { &anywhere } else { holes };
        let mut written = 0;
        for (index, (hole, fragment)) in holes.iter().zip(&fragments).enumerate() {
            let count = if index + 1 == holes.len() { words.len() - written } else { fragment.len() };
            self.write_moved(&words[written..written + count], **hole);
            written += count;
        }
    }

    /// Writes words from elsewhere, laid out as they were there but starting in the hole.
    fn write_moved(&mut self, words: &[Word], hole: Extent) {
        let origin = Extent::of(words[0].span).start;
        let moved = |(line, column): Position| {
            ((line + hole.start.0).saturating_sub(origin.0), (column + hole.start.1).saturating_sub(origin.1).max(1))
        };
        for word in words {
            let Extent { start, end } = Extent::of(word.span);
            self.write(word, Extent { start: moved(start), end: moved(end) });
        }
        self.cursor = hole.end;
    }

    fn write(&mut self, word: &Word, Extent { start, end }: Extent) {
        let (breaks, spaces) = if start.0 == self.cursor.0 && start.1 >= self.cursor.1 {
            (0, start.1 - self.cursor.1)
        } else {
            // Going back, as a repetition does, also starts a line.
            (start.0.saturating_sub(self.cursor.0).max(1), start.1.saturating_sub(1))
        };
        self.text.extend(std::iter::repeat_n('\n', breaks).chain(std::iter::repeat_n(' ', spaces)));
        let first = self.text.len();
        self.text += &word.text;
        self.words.push((first..self.text.len(), word.span));
        self.cursor = end;
        if word.is_comment() {
            self.text.extend(std::iter::repeat_n("\n//", end.0.saturating_sub(start.0)));
        }
    }
}

/// Where each `$name` stands in a call that is written in a `macro_rules` macro.
fn holes_in(call: Span) -> Vec<Extent> {
    let mut holes = Vec::new();
    for (index, line) in call.source_text().unwrap_or_default().lines().enumerate() {
        let code = line.split("//").next().unwrap_or_default();
        let first_column = if index == 0 { call.column() } else { 1 };
        for (at, _) in code.match_indices('$') {
            let name = code[at + 1..].chars().take_while(|&c| c.is_alphanumeric() || c == '_').count();
            let after = |before: &str, more| (call.line() + index, first_column + before.chars().count() + more);
            // `$($lines)*` stands where its first `$` does.
            let before = code[..at].trim_end().strip_suffix("$(").unwrap_or(&code[..at]);
            if name > 0 {
                holes.push(Extent { start: after(before, 0), end: after(&code[..at], 1 + name) });
            }
        }
    }
    holes
}
