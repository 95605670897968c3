//! The editors' grammar and the book's highlighter, kept in step with the table of forms.

use std::collections::BTreeSet;

use ledger_files::internal::{Context, Form, RESERVED};

use crate::repository::read;

/// The table tells of it only in a form's meaning.
const UNSPELLED: [&str; 1] = ["anyone"];

fn words(list: &str) -> BTreeSet<&str> {
    list.split(|c: char| !c.is_ascii_lowercase()).filter(|word| !word.is_empty()).collect()
}

/// `list` gives the words that a highlighter has of each kind.
fn assert_in_step<'a>(list: impl Fn(&str) -> BTreeSet<&'a str>) {
    let (functions, statements): (Vec<_>, _) = Form::all().into_iter().partition(|it| it.context == Context::Function);
    assert_eq!(list("function"), functions.iter().flat_map(|form| form.keywords().next()).collect());
    let spelled = statements.into_iter().flat_map(Form::keywords).chain(RESERVED.iter().copied()).chain(UNSPELLED);
    let (spelled, known) = (spelled.collect::<BTreeSet<_>>(), ["keyword", "subject", "constant"].map(list));
    let known: BTreeSet<_> = known.into_iter().flatten().collect();
    assert_eq!(spelled.symmetric_difference(&known).collect::<Vec<_>>(), [&""; 0], "in only one of the two");
}

#[test]
fn the_grammar_has_every_keyword_and_no_other() {
    let grammar: serde_json::Value =
        serde_json::from_str(&read("ledger-files/editors/vscode/ledger.tmLanguage.json")).unwrap();
    assert_in_step(|kind| {
        let pattern = grammar["repository"][kind]["match"].as_str().unwrap();
        words(pattern.split_once("\\b(").unwrap().1.split_once(')').unwrap().0)
    });
}

#[test]
fn the_book_s_highlighter_has_every_keyword_and_no_other() {
    let script = read("book/theme/ledger.js");
    assert_in_step(|kind| {
        words(script.split_once(&format!("{}S = `", kind.to_uppercase())).unwrap().1.split('`').next().unwrap())
    });
}

#[test]
fn the_extension_names_files_that_exist() {
    let manifest: serde_json::Value = serde_json::from_str(&read("ledger-files/editors/vscode/package.json")).unwrap();
    for pointer in ["/main", "/contributes/languages/0/configuration", "/contributes/grammars/0/path"] {
        let name = manifest.pointer(pointer).unwrap().as_str().unwrap();
        assert!(!read(&format!("ledger-files/editors/vscode/{name}")).is_empty());
    }
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    // VS Code knows an extension as `publisher.name`.
    for field in ["publisher", "name"] {
        let id = manifest[field].as_str().unwrap_or_else(|| panic!("there is no {field}"));
        assert!(!id.is_empty() && id.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'));
    }
}
