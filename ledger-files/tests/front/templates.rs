//! What templates, packages, `extend` and `replace` come to.

use ledger_files::internal::Compilation;
use ledger_files::internal::model::{Duration, Effect, EffectId, ONE};

use crate::{compile_texts, ids};

const BASE: &str = "package Base\nstat Might\ntags Buff Holy\n\
    template effect Boost(n)\n  tags Buff\n  lasts 1s\n  Might + n * 2\n\
    effect Strong from Boost(1 + 2)\n";

fn strong(compiled: &Compilation) -> &Effect {
    assert_eq!(ids(compiled), [""; 0], "{:?}", compiled.diagnostics);
    compiled.model.all::<EffectId>().map(|(_, effect)| effect).find(|effect| effect.head.name == "Strong").unwrap()
}

fn terms(effect: &Effect) -> Vec<f64> {
    effect.terms.iter().map(|term| term.value.expr.constant().unwrap() / ONE).collect()
}

fn tags(compiled: &Compilation) -> Vec<&str> {
    strong(compiled).tags.iter().map(|&tag| compiled.model.name(tag)).collect()
}

fn ticks(effect: &Effect) -> Option<f64> {
    let Duration::Time(time) = effect.lasts.as_ref()? else { return None };
    Some(time.expr.constant()? / ONE)
}

fn with_mod(text: &str) -> Compilation {
    compile_texts(&[("a-mod.ledger", &format!("package Mod after Base\n{text}")), ("base.ledger", BASE)])
}

#[test]
fn an_argument_is_substituted_whole() {
    assert_eq!(terms(strong(&with_mod(""))), [6.0]);
}

#[test]
fn extend_replaces_the_lifetime_and_adds_tags_and_terms() {
    let compiled = with_mod("extend effect Strong\n  tags Holy\n  lasts 2s\n  Might + 1\n");
    assert_eq!(tags(&compiled), ["Strong", "Buff", "Holy"]);
    assert_eq!((ticks(strong(&compiled)), terms(strong(&compiled))), (Some(120.0), vec![6.0, 1.0]));
}

#[test]
fn tags_replace_a_templates_and_also_tags_add() {
    assert_eq!(tags(&with_mod("replace effect Strong from Boost(1)\n  tags Holy\n")), ["Strong", "Holy"]);
    assert_eq!(tags(&with_mod("replace effect Strong from Boost(1)\n  also tags Holy\n")), ["Strong", "Buff", "Holy"]);
}

#[test]
fn replace_drops_only_the_extensions_before_it() {
    let compiled = with_mod(
        "extend effect Strong\n  Might + 1\nreplace effect Strong\n  Might + 2\nextend effect Strong\n  Might + 3\n",
    );
    assert_eq!((ticks(strong(&compiled)), terms(strong(&compiled))), (None, vec![2.0, 3.0]));
}

#[test]
fn a_replaced_template_reaches_a_use_in_an_earlier_file() {
    assert_eq!(terms(strong(&with_mod("replace template effect Boost(m)\n  Might + m * 10\n"))), [30.0]);
}

#[test]
fn packages_load_after_those_they_name_whatever_their_files_are_called() {
    let late = "package Late after Early\nextend effect Strong\n  lasts 3t\n";
    let early = "package Early after Base\nextend effect Strong\n  lasts 2t\n";
    let compiled = compile_texts(&[("a.ledger", late), ("b.ledger", early), ("c.ledger", BASE)]);
    assert_eq!(ticks(strong(&compiled)), Some(3.0));
}

#[test]
fn a_template_of_definitions_is_known_only_in_its_own_file() {
    let own = "use Kit(Fire)\ntemplate Kit(N)\n  stat {N}Power\n";
    assert_eq!(ids(&compile_texts(&[("a.ledger", own)])), [""; 0]);
    assert_eq!(ids(&compile_texts(&[("a.ledger", own), ("b.ledger", "use Kit(Cold)\n")])), ["L0401"]);
}

#[test]
fn an_error_in_a_template_is_given_once_with_its_line_and_each_use() {
    let template = "stat Might\ntemplate effect Boost(n)\n  Mihgt + n\n";
    let compiled =
        compile_texts(&[("a.ledger", template), ("b.ledger", "effect A from Boost(1)\neffect B from Boost(2)\n")]);
    assert_eq!(ids(&compiled), ["L0201"]);
    let places: Vec<_> = compiled.diagnostics[0].places().iter().map(ToString::to_string).collect();
    assert_eq!(places, ["a.ledger:3:3", "b.ledger:1:15", "b.ledger:2:15"]);
}

#[test]
fn a_message_spells_a_template_s_private_local_as_its_author_did() {
    let said = |steps: &str, caller: &str| {
        let text = format!("pool Mana\ntemplate steps T(size)\n{steps}ability A\n{caller}");
        let compiled = compile_texts(&[("a.ledger", &text)]);
        let [error] = &compiled.diagnostics[..] else { panic!("{:?}", compiled.diagnostics) };
        format!("{}; {}", error.message(), error.help().unwrap())
    };
    let caller = "  let count = 5\n  do T(count)\n";
    assert!(said("  let count = holder\n  shuffle count\n", caller).contains("say which of count's;"));
    assert!(said("  let count = 2\n  gain cuont Mana\n", caller).ends_with("did you mean 'count'?"));
    // The argument doesn't see the loop's name, so it names nothing.
    let looped = said("  for each all others as foe\n    gain size Mana\n", "  do T(foe.Mana)\n");
    assert!(looped.starts_with("nothing here is named foe; start from"), "{looped}");
}
