//! Spreadsheets.

use serde_json::{Value, json};

use super::editor::Editor;

const RULES: &str = "\
tags Small Large
template Monster(name, size)
  archetype {name}
    tags size
use Monster for each row of \"data/monsters.csv\"
";
const NAME: &str = "data/monsters.csv";
const SHEET: &str = "name,size\nMite,Small\nOgre,Large\n";

fn tell_of_sheet(editor: &mut Editor) {
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": editor.uri(NAME), "type": 2 }] }));
}

#[test]
fn a_mistake_is_shown_at_its_cell_as_the_sheet_is_saved() {
    let mut editor = Editor::on(&[("a.ledger", RULES)]);
    editor.open("a.ledger");
    assert_eq!(editor.diagnostics("a.ledger").len(), 1);
    for (text, errors) in [(SHEET.replace("Large", "Lrage"), &["L0201 Lrage"][..]), (SHEET.to_owned(), &[])] {
        editor.folder.write(NAME, text);
        tell_of_sheet(&mut editor);
        assert_eq!(editor.underlined(NAME), errors);
        assert_eq!(editor.underlined("a.ledger"), [""; 0]);
    }
}

#[test]
fn an_open_sheet_is_checked_as_it_is_typed_and_never_as_a_catalog() {
    let mut editor = Editor::on(&[("a.ledger", RULES), (NAME, SHEET), ("scores.csv", "a,b\n")]);
    editor.open("scores.csv");
    editor.write(NAME, &SHEET.replace("Small", "Smal"));
    assert_eq!(editor.underlined(NAME), ["L0201 Smal"]);
    assert_eq!(editor.underlined("scores.csv"), [""; 0]);
    let options = json!({ "options": { "tabSize": 2, "insertSpaces": true } });
    assert_eq!(editor.about("formatting", NAME, "|", options), Ok(Value::Null));
}

#[test]
fn a_rename_reaches_cells() {
    let mut editor = Editor::on(&[("a.ledger", RULES), (NAME, SHEET)]);
    editor.open("a.ledger");
    for marked in ["Small |Large", "template |Monster"] {
        let edit = editor.about("rename", "a.ledger", marked, json!({ "newName": "Huge" })).unwrap();
        editor.apply(&edit);
    }
    assert_eq!(editor.text("a.ledger"), RULES.replace("Large", "Huge").replace("Monster", "Huge"));
    assert_eq!(editor.text(NAME), SHEET.replace("Large", "Huge"));
}
