//! The reference gives each form of the parser's table once, and no other.

use ledger_files::internal::{Context, Form, RESERVED};

use crate::assert_none;
use crate::page::{PAGES, page};

/// A table with one of these as its first heading lists forms.
const HEADINGS: [(&str, Context); 11] = [
    ("At the top level", Context::Catalog),
    ("Under an archetype", Context::Archetype),
    ("Under an effect", Context::Effect),
    ("Under an ability", Context::Ability),
    ("Under a table", Context::Table),
    ("As a step", Context::Step),
    ("Inside other forms", Context::Part),
    ("In an expression", Context::Function),
    ("At the top level of a play's file", Context::PlayFile),
    ("In a play", Context::Play),
    ("Above any line", Context::Anywhere),
];

/// A form as the reference gives it.
pub struct Entry {
    context: Context,
    spelling: &'static str,
    /// Its page and section.
    pub link: String,
}

impl Entry {
    pub fn all() -> Vec<Self> {
        let mut entries = Vec::new();
        for page in PAGES.iter().filter(|page| page.name.starts_with("language/") || page.name == "limits.md") {
            for row in &page.rows {
                let Some(&(_, context)) = HEADINGS.iter().find(|(heading, _)| *heading == row.heading) else {
                    continue;
                };
                let link = format!("{}#{}", page.name, row.anchor);
                entries.extend(row.code.iter().map(|spelling| Self { context, spelling, link: link.clone() }));
            }
        }
        entries
    }

    pub fn gives(&self, form: &Form) -> bool {
        self.context == form.context && self.spelling == form.spelling
    }
}

#[test]
fn every_form_is_given_once() {
    let entries = Entry::all();
    assert_none(Form::all().into_iter().filter_map(|form| {
        let times = entries.iter().filter(|entry| entry.gives(form)).count();
        (times != 1).then(|| format!("`{}`, {}, is given {times} times", form.spelling, form.context.place()))
    }));
}

#[test]
fn nothing_else_is_given_as_a_form() {
    let forms = Form::all();
    let unknown = Entry::all().into_iter().filter(|entry| !forms.iter().any(|form| entry.gives(form)));
    assert_none(
        unknown.map(|entry| format!("{}: `{}` is no form {}", entry.link, entry.spelling, entry.context.place())),
    );
}

#[test]
fn the_reserved_words_are_the_parsers() {
    let fences = &page("language/text.md").expect("the reference starts there").fences;
    assert!(fences.iter().any(|fence| fence.text.split_whitespace().eq(RESERVED.iter().copied())));
}
