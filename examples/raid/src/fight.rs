//! Who is in the fight, and where they start.

use std::error::Error;

use ledger_runtime::{Actor, Handle, Make};

use crate::rules::actors::{Side, Tidemother};
use crate::rules::{Archetype, Link, Tag, World};

const PARTY: [(Archetype, (i32, i32)); 5] = [
    (Archetype::Guardian, (12, 0)),
    (Archetype::Cleric, (20, 0)),
    (Archetype::Rogue, (16, 3)),
    (Archetype::Mage, (20, 8)),
    (Archetype::Ranger, (20, -8)),
];

pub struct Fight {
    pub world: World,
    pub boss: Handle<Tidemother>,
    pub party: Vec<Actor>,
}

impl Fight {
    pub fn new(seed: u64) -> Result<Self, Box<dyn Error>> {
        let mut world = World::with_room(seed, World::ROOM.with_journal(256))?;
        let (raiders, deep) = (world.make(Side::default())?, world.make(Side::default())?);
        let boss = world.make_at(Tidemother { team: Some(deep.into()), ..Tidemother::default() }, (0, 0))?;
        let party = PARTY.into_iter().map(|(class, at)| world.make_at(Make::new(class).link(Link::Team, raiders), at));
        let party = party.collect::<Result<_, _>>()?;
        Ok(Self { world, boss, party })
    }

    pub fn is_won(&self) -> bool {
        self.world.has(self.boss, Tag::Fallen)
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.party.iter().all(|&raider| self.world.has(raider, Tag::Fallen))
    }

    /// Its archetype's name. It is empty once the actor has gone.
    pub fn name(&self, actor: impl Into<Actor>) -> &str {
        self.world.get(actor.into()).map_or("", |view| view.name())
    }
}
