//! The language server, over its real protocol.

mod completion;
mod diagnostics;
mod editor;
mod folders;
mod names;
mod patches;
mod sheets;
mod traffic;
mod values;

use serde_json::{Value, json};

use editor::{Editor, position};

const CORE: &str = "\
stat MaxHealth default 100
# How hard it hits.
stat Might
stat More by Fire Cold default 1
pool Health max MaxHealth
damage Health
link team
link boss global
allegiance team
types Fire Cold
tags Melee carried
stages Early Armor
stat Armor
event Ping
pile Hand

# Hurts on a beat.
template effect Dot(NAME, DOSE)
  var dose = DOSE
  every 1s
    deal self.dose NAME to holder

template Rolled(KIND)
  effect {KIND}Roll
    Might + 1

template value Double(N) = 2 * N

use Rolled(Keen)
";

const SKILLS: &str = "\
# Fire that lingers.
effect Burn from Dot(Fire, 3)

effect Chill from Dot(Cold, 2)

effect Plated
  before Damage of holder unless Burn at Armor
    scale 100 / (100 + holder.Armor)

ability Strike
  target one enemy within 2
  let power = Double(holder.Might)
  deal power Melee to target
  apply Burn to target with dose = 5

archetype Hero
  full Health
  has KeenRoll
  grants Strike
";

const PLAY: &str = "\
catalog ../rules

setup
  make side Hero

play \"a strike 🔥 burns\"
  make anna Hero with Might = 3
  apply Burn to anna
  expect anna has Burn
";

const MOD: &str = "extend effect Burn\n  Might - 1\n";

/// A catalog of two files with a play, and a mod with a play of its own. Only `rules/skills.ledger` is open.
fn game() -> Editor {
    let mut editor = Editor::on(&[
        ("rules/core.ledger", CORE),
        ("rules/skills.ledger", SKILLS),
        ("plays/strike.play", PLAY),
        ("mod/hotter.ledger", MOD),
        ("mod/hotter.play", "catalog ../rules hotter.ledger\nplay \"hotter\"\n  make b Hero\n  expect b lacks Burn\n"),
    ]);
    editor.open("rules/skills.ledger");
    editor
}

#[test]
fn it_exits_as_the_protocol_says() {
    let mut editor = game();
    assert_eq!(editor.try_ask("textDocument/moniker", json!({})).unwrap_err().0, -32601);
    assert_eq!(editor.try_ask("textDocument/hover", json!({ "position": 3 })).unwrap_err().0, -32602);
    editor.tell("textDocument/didChange", json!("nonsense"));
    assert_eq!(editor.ask("shutdown", Value::Null), Value::Null);
    assert_eq!(editor.try_ask("workspace/symbol", json!({ "query": "" })).unwrap_err().0, -32600);
    editor.tell("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(0));

    let mut editor = game();
    editor.tell("exit", Value::Null);
    assert_eq!(editor.exit_code(), Some(1));
}

#[test]
fn the_outline_lists_definitions_and_what_is_in_them() {
    fn names(symbols: &Value) -> String {
        let name = |symbol: &Value| match names(&symbol["children"]) {
            inner if inner.is_empty() => symbol["name"].as_str().unwrap().to_owned(),
            inner => format!("{} [{inner}]", symbol["name"].as_str().unwrap()),
        };
        symbols.as_array().into_iter().flatten().map(name).collect::<Vec<_>>().join(", ")
    }
    let mut editor = game();
    let mut outline = |name| names(&editor.about("documentSymbol", name, "|", Value::Null).unwrap());
    assert_eq!(
        outline("rules/skills.ledger"),
        "Burn, Chill, Plated [before Damage of holder unless Burn at Armor], Strike, Hero"
    );
    assert!(
        outline("rules/core.ledger")
            .ends_with("Ping, Hand, Dot [dose, every 1s], Rolled [{KIND}Roll], Double, Rolled(Keen)")
    );
    assert_eq!(outline("plays/strike.play"), "a strike 🔥 burns");
    assert_eq!(names(&editor.ask("workspace/symbol", json!({ "query": "ROLL" }))), "KeenRoll, Rolled");
}

#[test]
fn formatting_rewrites_a_file_unless_it_has_syntax_errors() {
    let mut editor = Editor::on(&[]);
    let mut format = |text: &str| {
        editor.write("a.ledger", text);
        let options = json!({ "options": { "tabSize": 8, "insertSpaces": false } });
        let edits = editor.about("formatting", "a.ledger", "|", options).unwrap();
        editor.apply(&json!({ "changes": { editor.uri("a.ledger"): edits.as_array().unwrap_or(&Vec::new()) } }));
        editor.text("a.ledger")
    };
    assert_eq!(format("effect  É # 🔥\n\tlasts   1s"), "effect É # 🔥\n  lasts 1s\n");
    assert_eq!(format("effect  A\n\tlasts   (1s\n"), "effect  A\n\tlasts   (1s\n");
}

#[test]
fn each_word_is_coloured_as_what_it_is() {
    let mut editor = Editor::on(&[]);
    editor.write("a.ledger", "stat order # 🔥\neffect 𐐀\n  order x 2\n");
    let data = editor.about("semanticTokens/full", "a.ledger", "|", Value::Null).unwrap()["data"].clone();
    let (keyword, comment, number, property, definition) = (0, 1, 3, 8, 9);
    let expected = [
        [0, 0, 4, keyword, 0],
        [0, 5, 5, property, 0],
        [0, 6, 4, comment, 0],
        [1, 0, 6, keyword, 0],
        [0, 7, 2, definition, 0],
        [1, 2, 5, property, 0],
        [0, 6, 1, keyword, 0],
        [0, 2, 1, number, 0],
    ];
    assert_eq!(data, json!(expected.concat()));
}

#[test]
fn every_feature_answers_while_a_file_is_being_typed() {
    let features = ["completion", "hover", "definition", "documentSymbol", "semanticTokens/full", "codeAction"];
    let catalog = format!("{CORE}{SKILLS}# é🔥\r\n  deal (1,\n");
    for (name, text) in [("new.ledger", catalog.as_str()), ("plays/strike.play", PLAY)] {
        let mut editor = game();
        for (end, _) in text.char_indices().step_by(7) {
            editor.write(name, &text[..end]);
            let at = position(&text[..end]);
            let (range, context) = (json!({ "start": at, "end": at }), json!({ "diagnostics": [], "triggerKind": 1 }));
            for feature in features {
                let more = json!({ "position": at, "range": range, "context": context });
                editor.about(feature, name, "|", more).unwrap_or_else(|error| panic!("{feature} at {end}: {error:?}"));
            }
        }
        let far = json!({ "position": { "line": u32::MAX, "character": u32::MAX } });
        editor.about("completion", name, "|", far).unwrap();
    }
}
