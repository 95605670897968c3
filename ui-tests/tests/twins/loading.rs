//! `Loader` and `Loaded`, as a game with mods uses them.

use ledger_files::{Loaded, Loader};
use ledger_runtime::{AbilityId, Apply, Refused, World};
use rules::{Ability, Effect, Pool, Stat, Var, actors::Hero};

mod rules {
    ledger_macros::ledger!("tests/twins/loading.ledger");
}

const BASE: &str = include_str!("loading.ledger");

fn world_of(text: &str) -> World<Loaded<rules::Catalog>> {
    World::with_catalog(Loader::new().add_text("edited.ledger", text).load().unwrap(), 1, None).unwrap()
}

#[test]
fn typed_calls_work_though_new_names_come_first() {
    let first = "stat Luck default 9\npool Mana\neffect Calm\n  var depth\nability Rest\narchetype Rock\n";
    let mut world = world_of(&format!("{first}{BASE}"));
    let [anna, boris] = [(); 2].map(|()| world.make(Hero { power: Some(7.into()), ..Hero::default() }).unwrap());
    world.act(anna, Ability::Hit, boris).unwrap();
    assert_eq!(world.get(boris).map(|hero| hero.health()), Some(93.into()));
    assert_eq!(world.stat(anna, Stat::Power), Some(7.into()));
    assert_eq!(world.id::<AbilityId>("Hit"), Some(Ability::Hit.into()));
    assert!(world.id::<AbilityId>("Rest").is_some_and(|rest| Ability::try_from(rest).is_err()));
}

#[test]
fn a_var_keeps_its_id_when_its_effect_gains_and_reorders_vars() {
    let edited = BASE.replace("var dose = 1\n  var bonus", "var origin point\n  var bonus = 10\n  var dose = 1");
    let mut world = world_of(&edited);
    let hero = world.make(Hero::default()).unwrap();
    world.apply(hero, Apply::new(Effect::Burning).with(Var::BurningDose, 3)).unwrap();
    world.tick();
    assert_eq!(world.pool(hero, Pool::Health), Some(87.into()));
}

#[test]
fn an_order_for_what_was_removed_is_refused() {
    let edited = BASE.replace("Hit", "Punch").replace("  var bonus\n", "").replace(" + self.bonus", "");
    let mut world = world_of(&edited);
    let [anna, boris] = [(); 2].map(|()| world.make(Hero::default()).unwrap());
    assert_eq!(world.act(anna, Ability::Hit, boris), Err(Refused::Undefined));
    assert_eq!(world.apply(anna, Apply::new(Effect::Burning).with(Var::BurningBonus, 3)), Err(Refused::Undefined));
}

#[test]
fn a_refusal_gives_each_diagnostic_with_its_place() {
    let broken = BASE.replace("holder.Power", "holder.Powr").replace("full Health", "full Helth");
    let refusal = Loader::new().add_text("mod.ledger", broken).load::<rules::Catalog>().unwrap_err();
    let places: Vec<_> = refusal.diagnostics().iter().map(|error| (error.file(), error.line())).collect();
    assert_eq!(places, [(Some("mod.ledger"), Some(13)), (Some("mod.ledger"), Some(17))]);
    assert!(refusal.to_string().contains("mod.ledger:13:15"), "{refusal}");
}

#[test]
fn a_missing_file_and_no_content_are_errors() {
    let missing = Loader::new().add("no/such/folder").load::<rules::Catalog>().unwrap_err();
    assert_eq!(missing.to_string(), "can't read no/such/folder: there is no such file or folder");
    assert!(Loader::new().load::<rules::Catalog>().unwrap_err().to_string().contains("empty"));
}

#[test]
fn files_and_texts_load_in_the_order_added_and_a_file_only_once() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mod.ledger");
    std::fs::write(&file, "effect Mod\n  Power + 5% + 1\nextend archetype Hero\n  base Power 20\n").unwrap();
    let loader = Loader::new().add_text("base.ledger", BASE).add(folder.path()).add(&file);
    let last = loader.clone().add_text("last.ledger", "extend archetype Hero\n  base Power 30\n");
    for (loader, power) in [(loader, 20), (last, 30)] {
        let rules = loader.load::<rules::Catalog>().unwrap();
        assert_eq!(rules.warnings().iter().map(|warning| warning.id()).collect::<Vec<_>>(), ["L0913"]);
        let mut world = World::with_catalog(rules, 1, None).unwrap();
        let hero = world.make(Hero::default()).unwrap();
        assert_eq!(world.stat(hero, Stat::Power), Some(power.into()));
    }
}

#[test]
fn a_body_with_more_names_than_the_stack_holds_runs() {
    let lets: String = (1..=200).map(|n| format!("  let n{n} = n{} + holder.Power / 50\n", n - 1)).collect();
    let steps = format!("  let n0 = 0\n{lets}  deal n200 + n10 to target");
    let mut world = world_of(&BASE.replace("  deal holder.Power to target", &steps));
    let [anna, boris] = [(); 2].map(|()| world.make(Hero::default()).unwrap());
    world.act(anna, Ability::Hit, boris).unwrap();
    assert_eq!(world.pool(boris, Pool::Health), Some(79.into()));
}
