//! `ledger forms`.

use ledger_files::internal::{Form, closest};

use crate::outcome::{Outcome, Trouble};
use crate::output::{Output, STRONG};

pub fn run(word: Option<&str>, out: &mut Output) -> Result<Outcome, Trouble> {
    let forms = word.map_or_else(|| Ok(Form::all()), having)?;
    for group in forms.chunk_by(|one, next| one.context == next.context) {
        let (first, rest) = group[0].context.place().split_at(1);
        out.line(format_args!("{}{rest}:", first.to_uppercase()));
        for form in group {
            out.line(format_args!("  {STRONG}{}{STRONG:#}\n      {}", form.spelling, form.meaning));
        }
        out.line("");
    }
    out.line("CAPITALS are filled in, [ ] is optional, … repeats and | separates choices.");
    Ok(Outcome::Well)
}

/// The forms that a word is a keyword of; failing that, those that speak of it, like `QUERY` or `damage`.
fn having(word: &str) -> Result<Vec<&'static Form>, Trouble> {
    let is_in = |text: &str, word: &str| text.split(|c: char| !c.is_alphanumeric()).any(|part| part == word);
    let picked = |wanted: &dyn Fn(&Form) -> bool| Form::all().into_iter().filter(|form| wanted(form)).collect();
    let lower = word.to_lowercase();
    let is_keyword = |form: &Form| lower.split_whitespace().all(|word| form.keywords().any(|keyword| keyword == word));
    let is_mentioned = |form: &Form| is_in(&format!("{} {}", form.spelling, form.meaning).to_lowercase(), &lower);
    [picked(&is_keyword), picked(&is_mentioned)].into_iter().find(|forms: &Vec<_>| !forms.is_empty()).ok_or_else(|| {
        Trouble::new(match closest(word, Form::all().into_iter().flat_map(Form::keywords)) {
            Some(meant) => format!("no form has the word '{word}'; did you mean '{meant}'?"),
            None => format!("no form has the word '{word}'; `ledger forms` lists them all"),
        })
    })
}
