//! Plays that `patch` their catalog, and `renamed`.

use serde_json::{Value, json};

use super::editor::Editor;

const OLD: &str = "stat Wit\neffect Burn\n  var heat\narchetype Imp\n";
const NEW: &str = "\
renamed effect Burn to Blaze
renamed var Burn.heat to Blaze.glow
renamed stat Wit to Guile
stat Guile
stages Wit Guile
# It was Burn.
effect Blaze
  var glow
archetype Imp
";
const PLAY: &str = "\
catalog old.ledger
play \"patched\"
  make imp Imp
  apply Burn to imp
  patch new.ledger
  expect imp has Blaze
play \"unpatched\"
  make elf Imp
  expect elf lacks Burn
";

fn patching() -> Editor {
    let mut editor = Editor::on(&[("old.ledger", OLD), ("new.ledger", NEW), ("a.play", PLAY)]);
    editor.open("a.play");
    editor
}

#[test]
fn each_step_is_checked_against_the_catalog_that_it_is_under() {
    let mut editor = patching();
    assert_eq!(editor.underlined("a.play"), [""; 0]);
    editor.write("a.play", &PLAY.replace("has Blaze", "has Burn").replace("lacks Burn", "lacks Blaze"));
    assert_eq!(editor.underlined("a.play"), ["L0201 Burn", "L0201 Blaze"]);
    editor.write("a.play", &PLAY.replace("new.ledger", "nu.ledger"));
    assert_eq!(editor.underlined("a.play"), ["- nu.ledger"]);
}

#[test]
fn names_after_a_patch_are_the_patch_s() {
    let mut editor = patching();
    for (marked, defined) in [("has |Blaze", "new.ledger:7 Blaze"), ("expect |imp", "a.play:3 imp")] {
        let found = editor.about("definition", "a.play", marked, Value::Null).unwrap();
        assert_eq!(editor.places(&found), [defined]);
    }
    let hover = editor.about("hover", "a.play", "has |Blaze", Value::Null).unwrap();
    assert!(hover["contents"]["value"].as_str().unwrap().ends_with("It was Burn."), "{hover}");
    let offered = editor.about("completion", "a.play", "imp has |", Value::Null).unwrap().to_string();
    assert!(offered.contains(r#""Blaze""#) && !offered.contains(r#""Burn""#), "{offered}");
    assert!(editor.colours("a.play").contains("patch:keyword new.ledger:string expect:keyword imp:variable"));
    assert!(editor.colours("a.play").contains("has:keyword Blaze:enumMember"));
}

#[test]
fn a_rename_changes_the_new_name_of_a_renaming_and_never_the_old() {
    let renamed = |marked| {
        let mut editor = patching();
        let edit = editor.about("rename", "new.ledger", marked, json!({ "newName": "Neu" })).unwrap();
        editor.apply(&edit);
        assert_eq!(editor.text("old.ledger"), OLD);
        (editor.text("new.ledger"), editor.text("a.play"))
    };
    assert_eq!(renamed("effect |Blaze"), (NEW.replace("Blaze", "Neu"), PLAY.replace("Blaze", "Neu")));
    assert_eq!(renamed("var |glow").0, NEW.replace("glow", "Neu"));
    assert_eq!(renamed("stat |Guile").0, NEW.replacen("Guile", "Neu", 2));
    assert_eq!(renamed("stages |Wit").0, NEW.replace("stages Wit", "stages Neu"));
}
