//! Constants, tallies, names as values, pauses and an ability's numbers.

use serde_json::{Value, json};

use super::completion::assert_offers;
use super::editor::Editor;
use super::{PLAY, SKILLS};

const VALUES: &str = "\
stat Power
# How many make a streak.
let Streak = 3
event Rang
# Rings so far.
tally Bells counts Rang of holder
ability Toll
  meta text = \"{Power} at {holder.Bells}\"
  number Power = holder.Power * Streak
  choose from all archetypes as kind
    create kind
  raise Rang amount Power as peal
  settle
effect Loud
  while mod(holder.Bells, Streak) = 0
  Power of Toll + 1
  Power + 1
archetype Ringer
  base Power 2
";

fn opened() -> Editor {
    let mut editor = Editor::on(&[("a.ledger", VALUES)]);
    editor.open("a.ledger");
    assert_eq!(editor.underlined("a.ledger"), [""; 0]);
    editor
}

#[test]
fn they_are_completed() {
    let cases = [
        ("", "let tally renamed time_exact", "choose"),
        ("tally T counts ", "Damage Ping", "Burn"),
        ("tally T counts Ping of holder ", "until when", "Burn"),
        ("replace let ", "Most", "Might"),
        ("table T of ability;  1 ", "Strike nothing", "Hero"),
        ("table T;  1 ", "Hero", "Strike"),
        ("effect A;  ", "while meta Force cooldown", "choose"),
        ("effect A;  Force of ", "Melee Strike", "Might"),
        ("effect A;  after Ping order ", "oldest Most", "Burn"),
        ("effect A;  after Ping order oldest ", "repeating when", "Burn"),
        ("effect A;  after Apply;    if event.", "effect ability", "Might"),
        ("ability A;  ", "choose wait settle turn once delay number", "while"),
        ("ability A;  deal ", "Most pick mod now toward", "Force"),
        ("ability A;  number Size = 1;  deal ", "Size", "Force"),
        ("extend ability Shove;  deal ", "Force", "Burn"),
        ("ability A;  choose from ", "all", "Burn"),
        ("ability A;  choose from all ", "enemies archetypes tags", "Burn"),
        ("ability A;  choose from all archetypes ", "having where by as", "within"),
        ("ability A;  choose from all tags of ", "More", "Burn"),
        ("ability A;  create ", "Hero copy_of", "Burn"),
        ("ability A;  create Hero ", "at in before anywhere_in with as", "Hero holder"),
        ("ability A;  create copy of ", "holder", "Hero"),
        ("ability A;  create copy of holder ", "at in as", "Hero"),
        ("ability A;  create Hero anywhere in ", "holder", "Hero"),
        ("ability A;  move holder ", "to before after", "Hero"),
        ("ability A;  move holder to ", "top_of anywhere_in holder", "Hero"),
        ("ability A;  turn holder into ", "Hero", "Burn"),
        ("ability A;  if holder.", "archetype Rings", "Hero"),
        ("ability A;  if holder.archetype = ", "Hero", "Might"),
        ("ability A;  if kept(holder, ", "Hand", "Might"),
        ("ability A;  raise Ping as ping;  if ping.", "prevented amount", "Might"),
        ("ability A;  delay ", "windup cooldowns effects", "Burn"),
        ("ability A;  requires true else ", "Melee", "Might"),
        ("ability A;  meta ", "icon", "Might"),
    ];
    let more = "let Most = 3\ntally Rings counts Ping of holder\nability Shove\n  number Force = 1\n  meta icon = 1\n";
    assert_offers("rules/skills.ledger", &format!("{SKILLS}{more}"), &cases);
    let cases = [
        ("  answer ", "anna", "Hero"),
        ("  answer anna with ", "side Hero", "Might"),
        ("  expect refused ", "BadChoice Choosing", "anna"),
        ("  expect meta text of ", "Strike", "anna"),
    ];
    assert_offers("plays/strike.play", PLAY, &cases);
}

#[test]
fn they_are_coloured_outlined_and_explained() {
    let mut editor = opened();
    let colours = editor.colours("a.ledger");
    for words in [
        "let:keyword Streak:enumMember",
        "tally:keyword Bells:property counts:keyword Rang:event",
        "number:keyword Power:variable =:operator holder:keyword Power:property",
        "choose:keyword from:keyword all:keyword archetypes:keyword as:keyword kind:variable",
        "while:keyword mod:function",
    ] {
        assert!(colours.contains(words), "{words:?} is not in {colours}");
    }
    let outline = editor.about("documentSymbol", "a.ledger", "|", Value::Null).unwrap();
    let names: Vec<_> = outline.as_array().unwrap().iter().map(|symbol| symbol["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Power", "Streak", "Rang", "Bells", "Toll", "Loud", "Ringer"]);
    assert_eq!(outline[4]["children"][0]["name"], "Power");
    for (marked, shown) in [
        ("* Str|eak", "How many make a streak."),
        ("mod(holder.Be|lls", "Rings so far."),
        ("Pow|er of Toll", "number Power = holder.Power * Streak"),
        ("cho|ose", "choose [COUNT"),
        ("set|tle", "settle"),
        ("m|od(", "mod(A, B)"),
    ] {
        let hover = editor.about("hover", "a.ledger", marked, Value::Null).unwrap();
        assert!(hover["contents"]["value"].as_str().is_some_and(|text| text.contains(shown)), "{marked}: {hover}");
    }
}

#[test]
fn they_are_renamed_and_a_number_is_not_the_stat_of_its_name() {
    let renamed = |marked| {
        let mut editor = opened();
        let edit = editor.about("rename", "a.ledger", marked, json!({ "newName": "Neu" })).unwrap();
        editor.apply(&edit);
        editor.text("a.ledger")
    };
    for (marked, old) in
        [("let |Streak", "Streak"), ("tally |Bells", "Bells"), ("as |kind", "kind"), ("as |peal", "peal")]
    {
        assert_eq!(renamed(marked), VALUES.replace(old, "Neu"));
    }
    let with = |places: &[&str]| {
        places.iter().fold(VALUES.to_owned(), |text, old| text.replace(old, &old.replace("Power", "Neu")))
    };
    assert_eq!(renamed("number |Power"), with(&["{Power}", "number Power", "amount Power", "Power of"]));
    assert_eq!(renamed("stat |Power"), with(&["stat Power", "holder.Power", "Power + 1", "base Power"]));
}
