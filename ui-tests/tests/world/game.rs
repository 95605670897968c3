//! A world of a small catalog that is given as text, with its content called by name.

use ledger_files::{Loaded, Loader};
use ledger_runtime::{AbilityId, Actor, ArchetypeId, EffectId, Id, PoolId, TagId};

use crate::limits::rules::Catalog;

pub type World = ledger_runtime::World<Loaded<Catalog>>;

pub fn rules(text: &str) -> Loaded<Catalog> {
    Loader::new().add_text("game.ledger", text).load().unwrap_or_else(|refusal| panic!("{refusal}\n{text}"))
}

pub struct Game {
    pub world: World,
    text: String,
}

impl Game {
    /// It runs at 10 ticks a second.
    pub fn new(text: &str) -> Self {
        let text = format!("rate 10\n{text}");
        Self { world: World::with_catalog(rules(&text), 1, None).expect("its room is small"), text }
    }

    pub fn id<I: Id>(&self, name: &str) -> I {
        self.world.id(name).unwrap_or_else(|| panic!("nothing is called {name}"))
    }

    pub fn make(&mut self, archetype: &str) -> Actor {
        self.world.make_at(self.id::<ArchetypeId>(archetype), (0, 0)).expect("there is room")
    }

    pub fn apply(&mut self, to: Actor, effect: &str) {
        self.world.apply(to, self.id::<EffectId>(effect)).expect("it can be applied");
    }

    pub fn act(&mut self, who: Actor, ability: &str) {
        self.world.act(who, self.id::<AbilityId>(ability), ()).expect("it can be used");
    }

    pub fn tick(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world.tick());
    }

    pub fn has(&self, who: Actor, tag: &str) -> bool {
        self.world.has(who, self.id::<TagId>(tag))
    }

    pub fn pool(&self, who: Actor, pool: &str) -> f64 {
        self.world.pool(who, self.id::<PoolId>(pool)).expect("it has the pool").to_f64()
    }

    /// Reloads with each text replaced, and gives what was dropped. A save must open as the same world.
    pub fn patch(&mut self, edits: &[(&str, &str)]) -> Vec<String> {
        for (old, new) in edits {
            assert!(self.text.contains(old), "no {old:?}");
            self.text = self.text.replace(old, new);
        }
        let (rules, saved) = (rules(&self.text), self.world.save().into());
        let (mut dropped, mut dropped_from_save) = (Vec::new(), Vec::new());
        let mut opened = World::with_catalog(rules.clone(), 0, None).expect("its room is small");
        let told = |thing: ledger_runtime::Dropped<'_>| format!("{} {}", thing.kind(), thing.name());
        opened.open(&saved, |thing| dropped_from_save.push(told(thing))).expect("the save opens");
        self.world.reload(rules, |thing| dropped.push(told(thing))).expect("the world reloads");
        assert_eq!((&dropped, self.world.checksum()), (&dropped_from_save, opened.checksum()));
        assert_eq!(self.world.audit(), Ok(()));
        dropped
    }

    /// A patch that must drop nothing.
    pub fn patch_cleanly(&mut self, edits: &[(&str, &str)]) {
        assert_eq!(self.patch(edits), [""; 0]);
    }
}
