//! Catalogs and plays that are never refused, written from any bytes by `grammar.txt`.
//!
//! The build script includes this file too, so it uses nothing but the standard library.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Past this many symbols inside each other, only first choices are taken.
const DEEPEST: u32 = 12;

/// A catalog, and a play of random orders on it that has no `catalog` line.
#[derive(Clone, Debug)]
pub struct Content {
    /// The text of a `.ledger` file.
    pub catalog: String,
    /// The text of a `.play` file.
    pub play: String,
}

impl Content {
    /// The content that these bytes choose. The first eighth choose the orders.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (for_play, for_catalog) = bytes.split_at(bytes.len() / 8);
        Self { catalog: write("$catalog;", for_catalog), play: write("$play;", for_play) }
    }

    /// The content of a seed, which has bytes enough for every choice.
    pub fn from_seed(seed: u64) -> Self {
        let mut state = seed;
        let byte = |_| {
            state = state.wrapping_add(1).wrapping_mul(0x5851_f42d_4c95_7f2d);
            ((state ^ (state >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8
        };
        Self::from_bytes(&(0..8192).map(byte).collect::<Vec<_>>())
    }
}

struct Choice {
    needs: Vec<&'static str>,
    text: &'static str,
}

static GRAMMAR: LazyLock<BTreeMap<&str, Vec<Choice>>> = LazyLock::new(|| {
    let (mut grammar, mut symbol) = (BTreeMap::<_, Vec<_>>::new(), "");
    for line in include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let Some(choice) = line.strip_prefix("  ") else {
            symbol = line;
            continue;
        };
        let (needs, text) = choice.split_once("::").unwrap_or(("", choice));
        grammar
            .entry(symbol)
            .or_default()
            .push(Choice { needs: needs.split_whitespace().collect(), text: text.trim() });
    }
    grammar
});

fn write(text: &'static str, bytes: &[u8]) -> String {
    let mut writer = Writer { bytes: bytes.iter(), written: String::new(), indent: 0, keys: 0 };
    writer.text(text, &[], 0);
    writer.written
}

struct Writer<'a> {
    bytes: std::slice::Iter<'a, u8>,
    written: String,
    indent: usize,
    keys: u32,
}

impl Writer<'_> {
    /// One of `0..count`.
    fn choose(&mut self, count: usize, depth: u32) -> usize {
        if depth > DEEPEST || count == 1 { 0 } else { self.bytes.next().map_or(0, |&byte| usize::from(byte) % count) }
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
        let allowed: Vec<_> = GRAMMAR[symbol].iter().filter(|choice| choice.needs.iter().all(is_met)).collect();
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
