//! What may come next in a half-typed statement, read from the spellings in the table of forms.

use crate::internal::{Context, Form};

/// Stands for a word that starts an expression.
const EXPRESSION: &str = "EXPR";

/// One word of a spelling.
struct Slot {
    /// Keywords, and in capitals what is filled in.
    choices: Vec<&'static str>,
    /// It opens a clause that may be left out.
    is_optional: bool,
    /// How many such clauses it is inside, not counting one that it opens.
    depth: i32,
    repeats: bool,
}

impl Slot {
    fn is_keyword(&self) -> bool {
        self.choices.iter().all(|choice| !choice.starts_with(char::is_uppercase))
    }

    /// Whether a bare name is all that it takes.
    fn is_one_word(&self) -> bool {
        const LONGER: [&str; 9] = ["EXPR", "COND", "COUNT", "TIME", "VALUE", "WHO", "QUERY", "FILTER", "FILTERS"];
        !self.repeats && !self.choices.iter().any(|choice| LONGER.contains(choice))
    }
}

/// Two words that are one choice among others, as in `top of|anywhere in`.
const PHRASES: [&str; 3] = ["copy of", "top of", "anywhere in"];

fn slots(spelling: &'static str) -> Vec<Slot> {
    let is_in_phrase = |at: usize| {
        let (before, after) = (&spelling[..at], &spelling[at + 1..]);
        let mut phrases = PHRASES.iter().filter_map(|phrase| phrase.split_once(' '));
        phrases.any(|(first, second)| before.ends_with(first) && after.starts_with(second))
    };
    let ends = spelling.match_indices(' ').map(|(at, _)| at).filter(|&at| !is_in_phrase(at));
    let (mut slots, mut start, mut depth, mut is_alternative) = (Vec::new(), 0, 0, false);
    for end in ends.chain([spelling.len()]) {
        let word = &spelling[std::mem::replace(&mut start, end + 1)..end];
        // In `[at PATH | in PATH.PILE]`, what follows the bar is as good as another optional clause.
        let follows_bar = std::mem::replace(&mut is_alternative, word == "|");
        if word == "|" {
            continue;
        }
        let bare = word.trim_matches(['[', ']', '…', ',']);
        let choices = bare.split('|').map(|choice| choice.split('(').next().unwrap_or(choice)).collect();
        let (is_optional, outside) = (follows_bar || word.starts_with('['), depth - i32::from(follows_bar));
        slots.push(Slot { choices, is_optional, depth: outside, repeats: word.contains('…') });
        depth += word.matches('[').count() as i32 - word.matches(']').count() as i32;
    }
    slots
}

/// The words, with each of the phrases as one. The `top of` that starts a query is no such phrase.
fn phrased<'w>(words: &[&'w str]) -> Vec<&'w str> {
    let mut phrased: Vec<&str> = Vec::new();
    for &word in words {
        let phrase =
            PHRASES.into_iter().find(|phrase| phrase.split_once(' ') == phrased.last().map(|last| (*last, word)));
        match phrase.filter(|&phrase| phrase != "top of" || phrased.starts_with(&["move"]) && phrased.contains(&"to")) {
            Some(phrase) => drop(phrased.splice(phrased.len() - 1.., [phrase])),
            None => phrased.push(word),
        }
    }
    phrased
}

/// The keywords and the capitalised kinds that may follow these words, in a statement of one of these forms.
pub fn what_follows(words: &[&str], forms: impl Iterator<Item = &'static Form>) -> Vec<&'static str> {
    if let Some(argument) = in_parentheses(words) {
        return argument;
    }
    if let ["extend" | "replace", kind @ ("effect" | "ability" | "archetype" | "table")] = words {
        return ["EFFECT", "ABILITY", "ARCHETYPE", "TABLE"]
            .into_iter()
            .filter(|it| it.eq_ignore_ascii_case(kind))
            .collect();
    }
    let mut forms: Vec<_> = forms.collect();
    let has_keyword = forms.iter().any(|form| form.lead().next() == Some(words[0]));
    forms.retain(|form| match has_keyword {
        true => form.lead().next() == Some(words[0]) && form.lead().zip(words).all(|(lead, word)| lead == *word),
        false => form.lead().next().is_none(),
    });
    let mut next: Vec<_> = forms.iter().flat_map(|form| after_last_keyword(words, form.spelling, true)).collect();
    let has_parts = |form: &&Form| ["WHO", "QUERY", "FILTER"].iter().any(|part| form.spelling.contains(part));
    if let Some(form) = forms.into_iter().find(has_parts) {
        let hears_events = form.spelling.split(' ').any(|word| word == "FILTER");
        let is_own = |word: &&str| form.keywords().any(|keyword| keyword == *word);
        let part_words = &words[words.iter().rposition(is_own).map_or(0, |at| at + 1)..];
        let in_part = in_parts(part_words, hears_events);
        if !in_part.is_empty() {
            // The word in a query's or a filter's clause is not the statement's to fill.
            next.retain(|choice| !choice.starts_with(char::is_uppercase));
            next.extend(in_part);
        }
    }
    match words {
        [.., "=" | "!="] => vec![EXPRESSION, "DEFINITION"],
        _ if ends_in_operator(words) => vec![EXPRESSION],
        _ => next,
    }
}

fn ends_in_operator(words: &[&str]) -> bool {
    let is_sign = |word: &str| word.starts_with(['+', '-', '*', '/', '=', '!', '<', '>']);
    words.last().is_some_and(|last| is_sign(last) || matches!(*last, "and" | "or" | "not"))
}

/// What follows in a query or in an event's filter.
fn in_parts(words: &[&str], of_event: bool) -> Vec<&'static str> {
    let is_wanted = |form: &&Form| form.context == Context::Part && form.spelling.starts_with("EVENT") == of_event;
    // A noun is spelled once, in the plural.
    let plural = |word| match word {
        "actor" | "other" | "ally" | "enemy" => "actors",
        "archetype" | "ability" | "effect" | "tag" => "archetypes",
        _ => word,
    };
    let words: Vec<_> = words.iter().map(|&word| if of_event { word } else { plural(word) }).collect();
    if !of_event && words.last().is_some_and(|last| matches!(*last, "one" | "all" | "random")) {
        return vec!["NOUN", "NAMES"];
    }
    let last_keyword = |form: &&Form| words.iter().rposition(|word| form.keywords().any(|keyword| keyword == *word));
    let part = Form::all().into_iter().filter(is_wanted).max_by_key(last_keyword);
    part.map_or(Vec::new(), |part| after_last_keyword(&words, part.spelling, of_event && !words.is_empty()))
}

/// Finds the last of the spelling's keywords among the words, and goes on from it by the words typed since.
fn after_last_keyword(words: &[&str], spelling: &'static str, may_start_bare: bool) -> Vec<&'static str> {
    let (mut slots, words) = (slots(spelling), phrased(words));
    // Of `ARCHETYPE|PATH|copy of PATH`, the last word goes with the last choice alone.
    if let Some(at) = slots.iter().position(|slot| slot.choices.contains(&"copy of") && !words.contains(&"copy of")) {
        slots.remove(at + 1);
    }
    let (mut at, mut since, mut has_started) = (0, 0, may_start_bare);
    for (index, word) in words.iter().enumerate() {
        let follows_dot = index > 0 && words[index - 1] == ".";
        match slots[at..].iter().position(|slot| slot.choices.contains(word)).filter(|_| !follows_dot) {
            Some(ahead) => (at, since, has_started) = (at + ahead + 1, 0, true),
            None if follows_dot || *word == "." => {}
            None => since += 1,
        }
    }
    if !has_started {
        return Vec::new();
    }
    let mut next = Vec::new();
    for _ in 0..since {
        let Some(slot) = slots.get(at).filter(|slot| !slot.is_keyword()) else { break };
        if slot.repeats || slot.choices.contains(&"FILTERS") {
            next.extend(&slot.choices);
        }
        at += 1;
        if !slot.is_one_word() {
            break;
        }
    }
    let mut skipping_below = i32::MAX;
    for slot in &slots[at..] {
        if slot.depth > skipping_below {
            continue;
        }
        next.extend(&slot.choices);
        if !slot.is_optional && !slot.choices.contains(&"FILTERS") {
            break;
        }
        skipping_below = slot.depth;
    }
    next
}

/// What is due inside the innermost `(` that is still open.
fn in_parentheses(words: &[&str]) -> Option<Vec<&'static str>> {
    let (mut depth, mut commas) = (0, 0);
    let open = words.iter().rposition(|word| {
        depth += i32::from(*word == ")") - i32::from(*word == "(");
        commas += usize::from(depth == 0 && *word == ",");
        depth < 0
    })?;
    let function = words[..open].last().and_then(|name| Form::function(name));
    let argument = function.and_then(|form| form.spelling.split_once('(')?.1.split(',').nth(commas));
    let kind =
        argument.and_then(|argument| argument.split(|c: char| !c.is_ascii_uppercase()).find(|it| !it.is_empty()));
    let inner = &words[open + 1..];
    Some(match (kind, inner.last()) {
        (Some("QUERY"), None) => vec!["NOUN", "NAMES", "QUERY"],
        (Some(kind), None | Some(&",")) if kind.len() > 2 => vec![kind],
        _ if ends_in_operator(inner) => vec![EXPRESSION],
        _ => Some(in_parts(inner, false)).filter(|next| !next.is_empty()).unwrap_or(vec![EXPRESSION]),
    })
}
