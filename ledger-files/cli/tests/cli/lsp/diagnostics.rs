use serde_json::{Value, json};

use super::editor::Editor;
use super::{CORE, PLAY, game};

const NONE: [&str; 0] = [];

#[test]
fn an_unsaved_edit_is_checked_across_the_catalog_and_its_plays() {
    let mut editor = game();
    assert_eq!(editor.underlined("rules/skills.ledger"), NONE);
    editor.write("rules/core.ledger", &CORE.replace("stat Armor", "stat Armour"));
    assert_eq!(editor.underlined("rules/skills.ledger"), ["L0201 Armor"]);
    editor.write("rules/core.ledger", &CORE.replace("Might", "Power"));
    assert_eq!(editor.underlined("mod/hotter.ledger"), ["L0201 Might"]);
    assert_eq!(editor.underlined("plays/strike.play"), ["L0201 Might"]);
    editor.close("rules/core.ledger");
    for name in ["rules/skills.ledger", "mod/hotter.ledger", "plays/strike.play"] {
        assert_eq!(editor.underlined(name), NONE);
    }
}

#[test]
fn a_file_keeps_its_errors_and_its_allows_while_another_is_edited() {
    let allowed = "stat Wit default 1\neffect A\n  allow L0913\n  Wit + 1 + 5%\n";
    for (text, errors) in [(allowed, 0), ("stat Wit\noops\n", 1)] {
        let mut editor = Editor::on(&[("a.ledger", text), ("c.play", "catalog .\n")]);
        for name in ["Might", "Power"] {
            editor.write("b.ledger", &format!("stat {name}\n"));
            assert_eq!(editor.diagnostics("a.ledger").len(), errors);
        }
    }
}

#[test]
fn a_file_changed_on_disk_is_read_again() {
    let mut editor = game();
    assert_eq!(editor.underlined("rules/skills.ledger"), NONE);
    editor.folder.write("rules/more.ledger", "stat Might\n");
    let changes = json!([{ "uri": editor.uri("rules/more.ledger"), "type": 1 }]);
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    let twice = &editor.diagnostics("rules/more.ledger")[0];
    assert_eq!(editor.places(&json!([twice["relatedInformation"][0]["location"]])), ["rules/core.ledger:3 Might"]);
}

#[test]
fn a_file_that_no_play_names_goes_with_its_folder_if_that_makes_sense() {
    let mut editor = Editor::on(&[
        ("game/stats.ledger", "stat Might\n"),
        ("game/effects/strong.ledger", "effect Strong\n  Might + 1\n"),
        ("recipes/a.ledger", "stat Wit\n"),
        ("recipes/b.ledger", "stat Wit\neffect Sharp\n  Wit + Oops\n"),
    ]);
    editor.open("game/effects/strong.ledger");
    editor.open("recipes/b.ledger");
    assert_eq!(editor.underlined("game/effects/strong.ledger"), NONE);
    assert_eq!(editor.underlined("recipes/b.ledger"), ["L0201 Oops"]);
}

#[test]
fn a_play_without_its_catalog_gets_one_error() {
    let mut editor = game();
    editor.write("plays/strike.play", &PLAY.replace("../rules", "../ruls"));
    assert_eq!(editor.underlined("plays/strike.play"), ["- ../ruls"]);
}

#[test]
fn a_text_that_is_no_file_is_checked_alone() {
    let mut editor = game();
    let document = json!({ "uri": "untitled:Untitled-1", "languageId": "ledger", "version": 1, "text": "stat Wit\n" });
    editor.tell("textDocument/didOpen", json!({ "textDocument": document }));
    let found = editor.ask("workspace/symbol", json!({ "query": "Wit" }));
    assert_eq!(found[0]["location"]["uri"], "untitled:Untitled-1");
}

#[test]
fn places_count_utf_16_units_both_ways() {
    let (name, mut editor) = ("mes règles/é.ledger", Editor::on(&[]));
    editor.write(name, "stat Größe\r\nstat 𐐀𐐀\r\neffect É\r\n  𐐀𐐀 + holder.Grösse # 🔥\r\n");
    let range = json!({ "start": { "line": 3, "character": 16 }, "end": { "line": 3, "character": 22 } });
    assert_eq!(editor.diagnostics(name)[0]["range"], range);
    let document = json!({ "uri": editor.uri(name), "version": 99 });
    let changes = json!([{ "range": range, "text": "Größe" }]);
    editor.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    assert_eq!(editor.diagnostics(name), [Value::Null; 0]);
}

#[test]
fn a_quick_fix_mends_the_line() {
    let head = "stat Might default 1\neffect Dosed\n  var dose\n  start\n";
    for (wrong, choice, title, right) in [
        ("set holder.Mihgt = 1", 0, "Write 'Might'", "set holder.Might = 1"),
        (
            "apply Dosed to holder with dose = 1 from source",
            0,
            "from source",
            "apply Dosed to holder from source with dose = 1",
        ),
        ("request Push holder", 0, "Add 'as source'", "request Push holder as source"),
        ("request Push holder", 1, "Allow L0911 here", "allow L0911\n    request Push holder"),
    ] {
        let mut editor = Editor::on(&[]);
        editor.write("a.ledger", &format!("{head}    {wrong}\n"));
        let range = editor.diagnostics("a.ledger")[0]["range"].clone();
        let actions =
            editor.about("codeAction", "a.ledger", "|", json!({ "range": range, "context": { "diagnostics": [] } }));
        let action = &actions.unwrap()[choice];
        assert!(action["title"].as_str().unwrap().contains(title), "{action}");
        editor.apply(&action["edit"]);
        assert_eq!(editor.text("a.ledger"), format!("{head}    {right}\n"));
        assert_eq!(editor.underlined("a.ledger"), NONE);
    }
}
