//! Writes text by a grammar. The notation is at the top of `grammar.txt`.
//!
//! The build script includes this file too, so it uses nothing but the standard library. The net's catalogs are written
//! by it, so the notation may grow, but the same grammar and bytes must always give the same text.

use std::collections::BTreeMap;

/// Symbols, each with the texts that it may stand for.
pub struct Grammar {
    symbols: BTreeMap<&'static str, Vec<Choice>>,
    deepest: u32,
}

struct Choice {
    needs: Vec<&'static str>,
    text: &'static str,
}

impl Grammar {
    /// Reads a grammar. Past `deepest` symbols inside each other, only first choices will be taken.
    pub fn new(text: &'static str, deepest: u32) -> Self {
        let (mut symbols, mut symbol) = (BTreeMap::<_, Vec<_>>::new(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let Some(choice) = line.strip_prefix("  ") else {
                symbol = line;
                continue;
            };
            let (needs, text) = choice.split_once("::").unwrap_or(("", choice));
            let choice = Choice { needs: needs.split_whitespace().collect(), text: text.trim() };
            symbols.entry(symbol).or_default().push(choice);
        }
        Self { symbols, deepest }
    }

    /// Writes out `text` with some flags set. Each choice takes a byte.
    pub fn write(&self, text: &'static str, flags: &[&'static str], bytes: &[u8]) -> String {
        let mut writer = Writer { grammar: self, bytes: bytes.iter(), written: String::new(), indent: 0, keys: 0 };
        writer.text(text, flags, 0);
        writer.written
    }
}

struct Writer<'a> {
    grammar: &'a Grammar,
    bytes: std::slice::Iter<'a, u8>,
    written: String,
    indent: usize,
    keys: u32,
}

impl Writer<'_> {
    /// One of `0..count`.
    fn choose(&mut self, count: usize, depth: u32) -> usize {
        if depth > self.grammar.deepest || count == 1 {
            0
        } else {
            self.bytes.next().map_or(0, |&byte| usize::from(byte) % count)
        }
    }

    fn text(&mut self, mut text: &'static str, flags: &[&'static str], depth: u32) {
        while let Some(first) = text.chars().next() {
            let (mark, rest) = text.split_at(if text.starts_with("<<") || text.starts_with(">>") { 2 } else { 1 });
            text = rest;
            match mark {
                "<<" => self.indent += 2,
                ">>" => self.indent -= 2,
                ";" => self.written.extend(['\n'].into_iter().chain(std::iter::repeat_n(' ', self.indent))),
                "~" => self.written.push(' '),
                "`" => {
                    let (name, rest) = text.split_once('`').expect("a ` is closed");
                    self.written.push_str(&format!("{{{name}}}"));
                    text = rest;
                }
                "{" | "[" => {
                    let (choices, rest) = enclosed(text);
                    let choices = if mark == "[" { vec!["", "", choices[0]] } else { choices };
                    let chosen = choices[self.choose(choices.len(), depth)];
                    self.text(chosen, flags, depth);
                    text = rest;
                }
                "$" => text = self.symbol(text, flags, depth),
                _ => self.written.push(first),
            }
        }
    }

    /// Writes the symbol that `text` starts with, and gives what follows it.
    fn symbol(&mut self, text: &'static str, flags: &[&'static str], depth: u32) -> &'static str {
        let word = |text: &'static str| {
            text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
        };
        let (symbol, mut rest) = word(text);
        let mut flags = flags.to_vec();
        while let Some(flagged) = rest.strip_prefix(['+', '-']) {
            let (flag, after) = word(flagged);
            flags.retain(|set| *set != flag);
            flags.extend(rest.starts_with('+').then_some(flag));
            rest = after;
        }
        if symbol == "key" {
            // Scattered, so that the order of keys is not that of lines.
            self.keys += 1;
            self.written.push_str(&(self.keys * 37 % 1009).to_string());
            return rest;
        }
        let is_met = |need: &&str| need.strip_prefix('!').map_or(flags.contains(need), |flag| !flags.contains(&flag));
        let allowed: Vec<_> =
            self.grammar.symbols[symbol].iter().filter(|choice| choice.needs.iter().all(is_met)).collect();
        let chosen = allowed[self.choose(allowed.len(), depth)];
        self.text(chosen.text, &flags, depth + 1);
        rest
    }
}

/// The choices up to the bracket that closes one just opened, and what follows it.
fn enclosed(text: &'static str) -> (Vec<&'static str>, &'static str) {
    let (mut choices, mut start, mut open) = (Vec::new(), 0, 0);
    for (at, mark) in text.char_indices() {
        match mark {
            '{' | '[' => open += 1,
            '}' | ']' if open > 0 => open -= 1,
            '|' | '}' | ']' if open == 0 => {
                choices.push(&text[start..at]);
                start = at + 1;
                if mark != '|' {
                    return (choices, &text[start..]);
                }
            }
            _ => {}
        }
    }
    panic!("a bracket is never closed before {text:?}")
}
