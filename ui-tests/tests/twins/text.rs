//! What a game shows of its definitions: comments, `meta` lines and an ability's numbers; and names as values.

use ledger_files::Loader;
use ledger_runtime::{AbilityId, Apply, Refused, Value};
use rules::{Ability, Archetype, Effect, Property, Stat, Var, World, actors::Unit};

mod rules {
    ledger_macros::ledger!("tests/twins/text.ledger");
}

#[test]
fn a_meta_line_is_a_number_a_text_or_a_text_to_fill_in() {
    let mut world = World::new(1);
    let unit = world.make(Unit::default()).unwrap();
    let [icon, slot, text] = ["icon", "slot", "text"].map(|key| world.meta(Ability::Bolt, key).unwrap());
    assert_eq!([icon, slot, text].map(|meta| meta.as_str()), [Some("bolt.png"), None, None]);
    assert_eq!([icon, slot, text].map(|meta| meta.number()), [None, Some(3.into()), None]);
    assert_eq!(text.shown_for(unit).to_string(), "11 now, 11 later, in 1.5s; might 20");
    let arguments = text.shown_for(unit).arguments().map(|(name, value)| format!("{name}={value}"));
    assert_eq!(arguments.collect::<Vec<_>>(), ["Force=11", "Rest=1.5s", "value3=20"]);
    assert!(world.meta(Ability::Bolt, "sound").is_none());
}

#[test]
fn an_effect_is_shown_as_a_new_instance() {
    let mut world = World::new(1);
    let unit = world.make(Unit::default()).unwrap();
    assert_eq!(world.meta(Effect::Drilled, "text").unwrap().shown_for(unit).to_string(), "4 for 2s, 1 deep");
}

#[test]
fn an_archetype_inherits_the_keys_that_it_lacks_and_is_read_unmade() {
    let world = World::new(1);
    let metas: Vec<_> = world.metas(Archetype::Giant).map(|meta| (meta.key(), meta.as_str().unwrap())).collect();
    assert_eq!(metas, [("model", "huge"), ("title", "A unit")]);
    let bases = [Archetype::Unit, Archetype::Giant].map(|archetype| world.archetype_base(archetype, Stat::Might));
    assert_eq!(bases, [Some(10.into()), Some(30.into())]);
}

#[test]
fn comments_and_texts_follow_a_reload_and_reach_a_mod() {
    let mut world = World::new(1);
    assert_eq!(world.comment(Ability::Bolt), "A quick bolt.");
    let edited = include_str!("text.ledger").replace("A quick", "A slow").replace("bolt.png", "slow.png");
    let text = format!("# Added by a mod.\nability Shove\n  meta slot = 9\n{edited}");
    world.reload(Loader::new().add_text("edited.ledger", text).load::<rules::Catalog>().unwrap(), |_| {}).unwrap();
    let shove = world.id::<AbilityId>("Shove").unwrap();
    assert_eq!([world.comment(Ability::Bolt), world.comment(shove)], ["A slow bolt.", "Added by a mod."]);
    assert_eq!(world.meta(Ability::Bolt, "icon").unwrap().as_str(), Some("slow.png"));
    assert_eq!(world.meta(shove, "slot").unwrap().number(), Some(9.into()));
}

#[test]
fn a_number_is_explained_as_a_stat_is() {
    let mut world = World::new(1);
    let unit = world.make(Unit::default()).unwrap();
    world.apply(unit, Effect::Drilled).unwrap();
    let explained = |name| world.explain_number(unit, Ability::Bolt, name).map(|number| number.to_string());
    assert_eq!(explained("cooldown").unwrap(), "cooldown 4s: base 10s, -2s Drilled, x0.5 Drilled");
    assert_eq!(explained("range").unwrap(), "range 5: base 5");
    assert_eq!(explained("windup"), None);
    let force = world.explain_number(unit, Ability::Bolt, "Force").unwrap();
    assert_eq!(force.terms().map(|term| term.holds()).collect::<Vec<_>>(), [false]);
    world.set_base(unit, Stat::Might, 30).unwrap();
    assert_eq!(world.number(unit, Ability::Bolt, "Force").unwrap().value(), 49.5);
}

#[test]
fn a_game_reads_and_gives_names_and_actors() {
    let mut world = World::new(1);
    let [unit, rival] = [(); 2].map(|()| world.make(Unit::default()).unwrap());
    assert_eq!(world.get(unit).unwrap().skill(), Some(Ability::Bolt.into()));
    assert_eq!(world.set_property(unit, Property::Skill, Effect::Drilled), Err(Refused::Undefined));
    world.set_property(unit, Property::Skill, Value::None).unwrap();
    assert_eq!(world.get(unit).unwrap().skill(), None);

    world.apply(unit, Apply::new(Effect::Drilled).with(Var::DrilledRival, rival)).unwrap();
    let held = |world: &World| world.view(unit).unwrap().effects().next().unwrap().var(Var::DrilledRival);
    assert_eq!(held(&world), Value::from(rival));
    world.destroy(rival).unwrap();
    assert_eq!(held(&world), Value::None);
}
