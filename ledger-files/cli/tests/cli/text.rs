//! `ledger text`, and a game that reads its translation.

use fluent::{FluentArgs, FluentBundle, FluentResource};
use ledger_runtime::{Actor, DefinitionId};

use crate::folder::Folder;
use rules::{Ability, Archetype, Effect, World, actors};

mod rules {
    ledger_macros::ledger!("tests/cli/text.ledger");
}

const RULES: &str = include_str!("text.ledger");

fn exported(flags: &str) -> String {
    Folder::with(&[("rules.ledger", RULES)]).run(&format!("text rules.ledger {flags}")).exits(0).out
}

fn bundle(text: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(vec!["en".parse().unwrap()]);
    bundle.set_use_isolating(false);
    bundle.add_resource(FluentResource::try_new(text.to_owned()).unwrap()).unwrap();
    bundle
}

// ANCHOR: translate
/// A definition's text in the bundle's language, with the values that it has for an actor now.
fn translated(
    bundle: &FluentBundle<FluentResource>,
    id: &str,
    world: &World,
    definition: impl Into<DefinitionId>,
    actor: Actor,
) -> Option<String> {
    let text = world.meta(definition, "text")?.shown_for(actor);
    let values: FluentArgs<'_> = text.arguments().map(|(name, value)| (name, value.value().to_f64())).collect();
    let pattern = bundle.get_message(id)?.value()?;
    Some(bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned())
}
// ANCHOR_END: translate

#[test]
fn fluent_fills_in_the_export_as_the_game_does() {
    let (bundle, mut world) = (bundle(&exported("")), World::new(1));
    let giant = world.make(actors::Giant::default()).unwrap().into();
    let texts: [(_, DefinitionId); 4] = [
        ("ability-Jab-text", Ability::Jab.into()),
        ("effect-Z_e4_h-text", Effect::Zäh.into()),
        ("archetype-Unit-text", Archetype::Unit.into()),
        ("archetype-Giant-text", Archetype::Giant.into()),
    ];
    for (id, definition) in texts {
        let own = world.meta(definition, "text").unwrap().shown_for(giant).to_string();
        assert_eq!(translated(&bundle, id, &world, definition, giant), Some(own));
    }
}

#[test]
fn a_translation_reorders_the_values_and_picks_a_plural_by_them() {
    let (german, mut world) = (bundle(include_str!("text.de.ftl")), World::new(1));
    let unit = world.make(actors::Unit::default()).unwrap().into();
    let text = |world: &World| translated(&german, "ability-Jab-text", world, Ability::Jab, unit).unwrap();
    assert_eq!(text(&world), "Alle 1.5 Sekunden ein Schadenspunkt.");
    world.apply(unit, Effect::Zäh).unwrap();
    assert_eq!(text(&world), "Alle 1.5 Sekunden 3 Schadenspunkte.");
}

#[test]
fn only_texts_are_exported_and_a_flag_picks_their_keys() {
    let (all, icons) = (exported(""), exported("--key icon"));
    assert!(all.contains("# A quick blow.\n") && all.contains("jab.png") && !all.contains("slot"), "{all}");
    assert_eq!(icons, "# A quick blow.\nability-Jab-icon = jab.png\n");
    let folder = Folder::with(&[("rules.ledger", RULES), ("bad.ledger", "oops\n")]);
    folder.run("text rules.ledger --key icno").exits(2).complains("did you mean 'icon'");
    assert_eq!(folder.run("text bad.ledger").exits(1).complains("bad.ledger:1").out, "");
}
