use serde_json::json;

use super::editor::position;
use super::{PLAY, SKILLS, game};

/// Each case is the text typed at the end of the file, with `;` for a line's end; some of what is offered; and some of
/// what is not.
pub fn assert_offers(name: &str, head: &str, cases: &[(&str, &str, &str)]) {
    let (mut editor, mut wrong) = (game(), Vec::new());
    for (typed, offered, withheld) in cases {
        let text = format!("{head}{}", typed.replace(';', "\n"));
        editor.write(name, &text);
        let items = editor.about("completion", name, "|", json!({ "position": position(&text) })).unwrap();
        let labels: Vec<_> = items.as_array().into_iter().flatten().map(|it| it["label"].as_str().unwrap()).collect();
        let is_offered = |word: &str| labels.contains(&word.replace('_', " ").as_str());
        if !offered.split_whitespace().all(is_offered) || withheld.split_whitespace().any(is_offered) {
            wrong.push(format!("{typed:?} offers {labels:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_line_starts_with_a_form_that_may_stand_there() {
    let cases = [
        ("", "effect stat template allow", "lasts deal Might"),
        ("effect A;  ", "lasts prevents_death before Might More.Fire", "deal cost stat Health"),
        ("extend ability Strike;  co", "cost cooldown deal", "lasts"),
        ("effect A;  every 1s;    if true;      heal 1 to holder;    ", "deal for_each else", "lasts"),
        ("template archetype T(N);  ", "base full has", "deal"),
        ("template T(N);  ", "effect", "deal"),
        ("template steps T(N);  ", "deal", "effect"),
        ("# a comment ab", "", "ability"),
    ];
    assert_offers("rules/skills.ledger", SKILLS, &cases);
}

#[test]
fn a_form_says_which_names_and_keywords_come_next() {
    let cases = [
        ("ability A;  apply ", "Burn KeenRoll", "Strike Might to"),
        ("ability A;  apply Bu", "Burn", "Strike"),
        ("ability A;  apply Burn ", "to", "Burn"),
        ("ability A;  apply Burn to ", "target holder all one", "Burn self"),
        ("ability A;  apply Burn to target ", "from for stacks with", "Burn"),
        ("ability A;  apply Burn to target with ", "dose", "Burn"),
        ("ability A;  apply Burn to all ", "enemies", "Burn"),
        ("ability A;  apply Burn to all enemies ", "having within where from", "Burn"),
        ("ability A;  apply Burn to one enemy having ", "Melee Hero", "Might"),
        ("ability A;  deal 5 ", "Fire Melee to", "Might"),
        ("ability A;  let n = 1;  deal 5 * ", "n holder min Double", "power to"),
        ("ability A;  cost 5 ", "Health", "Might"),
        ("ability A;  requires has(target, ", "Melee", "holder"),
        ("ability A;  requires stacks(target, ", "Burn", "Melee"),
        ("ability A;  requires count(enemies unless ", "Melee", "Might"),
        ("ability A;  target ", "one point", "Burn"),
        ("ability A;  target one enemy ", "within having", "Burn"),
        ("effect A;  before ", "Damage Ping", "Burn"),
        ("effect A;  before Damage ", "Health of by having at order when", "Early"),
        ("effect A;  before Damage of ", "holder ally", "Health"),
        ("effect A;  before Damage of holder at ", "Early Armor", "Might"),
        ("effect A;  ends on ", "Damage fall", "Burn"),
        ("effect A;  ends on Damage having ", "Fire", "Damage"),
        ("effect A;  again ", "refreshes extends", "Burn"),
        ("effect A;  Might x ", "holder", "Burn"),
        ("effect A from ", "Dot", "Double"),
        ("use ", "Rolled", "Dot"),
        ("extend effect ", "Burn", "Strike"),
        ("pool Mana ", "max drift whole", "Might"),
        ("pool Mana max ", "Might", "Health"),
        ("archetype A;  grants Strike ", "Strike", "Burn"),
        ("renamed ", "stat effect var", "Burn"),
        ("renamed effect Scald to ", "Burn", "Strike"),
        ("renamed var Burn.heat to Burn.", "dose", "Might"),
        ("allow ", "L0913", "L0201"),
    ];
    assert_offers("rules/skills.ledger", SKILLS, &cases);
}

#[test]
fn a_dot_is_followed_by_what_its_owner_has() {
    let cases = [
        ("ability A;  deal holder.", "Might Health team Hand keeper", "boss Burn"),
        ("ability A;  deal holder.team.Mi", "Might", "boss"),
        ("ability A;  deal holder.More.", "Fire Cold", "Might"),
        ("ability A;  deal (1 +;    world.", "boss", "Might"),
        ("effect A;  var heat;  Might + self.", "heat stacks age", "dose Might"),
        ("extend effect Burn;  Might + self.", "dose", "Might"),
        ("effect A;  after Damage;    heal event.", "amount subject", "Might"),
    ];
    assert_offers("rules/skills.ledger", SKILLS, &cases);
}

#[test]
fn a_play_offers_its_own_names() {
    let cases = [
        ("  ", "make act expect wait_until", "effect let"),
        ("  make bo ", "Hero", "Burn"),
        ("  act ", "anna side", "Strike holder"),
        ("  act anna ", "Strike", "anna"),
        ("play \"next\";act ", "side", "anna"),
        ("  expect anna ", "has lacks can gone", "Burn"),
        ("  expect anna has ", "Burn", "Might"),
        ("  expect refused ", "OnCooldown", "anna"),
        ("  pa", "patch", "renamed"),
        ("  patch ", "", "world anna"),
        ("  expect dropped ", "no Burn Strike", "anna"),
        ("  expect anna.", "Health", "anna"),
    ];
    assert_offers("plays/strike.play", PLAY, &cases);
}
