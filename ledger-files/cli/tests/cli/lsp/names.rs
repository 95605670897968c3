//! Hover, definitions, references and renaming.

use serde_json::{Value, json};

use super::{CORE, MOD, PLAY, SKILLS, game};

const CORE_FILE: &str = "rules/core.ledger";
const SKILLS_FILE: &str = "rules/skills.ledger";
const PLAY_FILE: &str = "plays/strike.play";

#[test]
fn hover_gives_a_definition_with_its_comment_or_a_form_s_spelling() {
    let mut editor = game();
    for (name, marked, shown) in [
        (SKILLS_FILE, "holder.Mi|ght", "```ledger\nstat Might\n```\n\nHow hard it hits."),
        (PLAY_FILE, "has |Burn", "Fire that lingers."),
        (SKILLS_FILE, "from D|ot", "template effect Dot(NAME, DOSE)\n```\n\nHurts on a beat."),
        (SKILLS_FILE, "ap|ply", "apply EFFECT to WHO [from PATH]"),
        (SKILLS_FILE, "wi|th dose", "apply EFFECT to WHO [from PATH]"),
        (SKILLS_FILE, "wi|thin", "[within EXPR [of PATH]]"),
        (PLAY_FILE, "m|ake anna", "make NAME ARCHETYPE"),
    ] {
        let hover = editor.about("hover", name, marked, Value::Null).unwrap();
        assert!(hover["contents"]["value"].as_str().is_some_and(|text| text.contains(shown)), "{marked}: {hover}");
    }
    assert_eq!(editor.about("hover", SKILLS_FILE, "th|at lingers", Value::Null), Ok(Value::Null));
}

#[test]
fn a_name_leads_to_its_definition() {
    let mut editor = game();
    for (name, marked, defined) in [
        (SKILLS_FILE, "holder.Armor|", "rules/core.ledger:13 Armor"),
        (SKILLS_FILE, "at |Armor", "rules/core.ledger:12 Armor"),
        (SKILLS_FILE, "deal po|wer", "rules/skills.ledger:12 power"),
        (SKILLS_FILE, "with do|se", "rules/core.ledger:19 dose"),
        (SKILLS_FILE, "Dou|ble", "rules/core.ledger:27 Double"),
        (SKILLS_FILE, "Dot(Fi|re", "rules/core.ledger:10 Fire"),
        (SKILLS_FILE, "has Keen|Roll", "rules/core.ledger:24 {KIND}Roll"),
        (CORE_FILE, "= DO|SE", "rules/core.ledger:18 DOSE"),
        (CORE_FILE, "{KI|ND}", "rules/core.ledger:23 KIND"),
        (PLAY_FILE, "to an|na", "plays/strike.play:7 anna"),
        (PLAY_FILE, "has Bu|rn", "rules/skills.ledger:2 Burn"),
        ("mod/hotter.ledger", "effect Bu|rn", "rules/skills.ledger:2 Burn"),
    ] {
        let found = editor.about("definition", name, marked, Value::Null).unwrap();
        assert_eq!(editor.places(&found), [defined], "{marked}");
    }
}

#[test]
fn references_reach_every_catalog_and_play_that_shares_the_name() {
    let mut editor = game();
    let found =
        editor.about("references", PLAY_FILE, "apply |Burn", json!({ "context": { "includeDeclaration": false } }));
    let uses = [
        "mod/hotter.ledger:1 Burn",
        "mod/hotter.play:4 Burn",
        "plays/strike.play:8 Burn",
        "plays/strike.play:9 Burn",
        "rules/skills.ledger:7 Burn",
        "rules/skills.ledger:14 Burn",
    ];
    assert_eq!(editor.places(&found.unwrap()), uses);
    let here = editor.about("documentHighlight", SKILLS_FILE, "apply |Burn", Value::Null).unwrap();
    assert_eq!(here.as_array().unwrap().len(), 3);
}

#[test]
fn a_rename_changes_every_mention_and_nothing_else() {
    for (name, marked, old) in [
        (SKILLS_FILE, "effect |Burn", "Burn"),
        (PLAY_FILE, "|Might", "Might"),
        (SKILLS_FILE, "with |dose", "dose"),
        (SKILLS_FILE, "|Dot", "Dot"),
        (CORE_FILE, "|Cold", "Cold"),
        (CORE_FILE, "{|KIND}", "KIND"),
        (PLAY_FILE, "|anna", "anna"),
    ] {
        let mut editor = game();
        let edit = editor.about("rename", name, marked, json!({ "newName": "Neu" })).unwrap();
        editor.apply(&edit);
        for (name, text) in [(CORE_FILE, CORE), (SKILLS_FILE, SKILLS), (PLAY_FILE, PLAY), ("mod/hotter.ledger", MOD)] {
            assert_eq!(editor.text(name), text.replace(old, "Neu"), "{marked}");
        }
    }
    let mut editor = game();
    let edit = editor.about("rename", SKILLS_FILE, "at |Armor", json!({ "newName": "Plate" })).unwrap();
    editor.apply(&edit);
    assert_eq!(editor.text(SKILLS_FILE), SKILLS.replace("at Armor", "at Plate"));
}

#[test]
fn a_rename_that_would_break_the_catalog_is_refused() {
    let mut editor = game();
    for (marked, name, why) in [
        ("effect |Burn", "Chill", "defined twice"),
        ("effect |Burn", "two words", "not a name"),
        ("effect |Burn", "holder", "reserved"),
        ("has |KeenRoll", "Sharp", "a template makes this name"),
    ] {
        let (_, message) = editor.about("rename", SKILLS_FILE, marked, json!({ "newName": name })).unwrap_err();
        assert!(message.contains(why), "{message}");
    }
    assert_eq!(editor.about("prepareRename", SKILLS_FILE, "ap|ply", Value::Null), Ok(Value::Null));
}
