//! Bundles: the part of a save that is about some actors.
//!
//! An import cuts the bundle's ties to the actors left behind, and opens it in a spare world, where any patch takes effect.
//! That world's records are then restated in the handles, the clock and the serials of the world that takes them, and
//! loaded together with that world's own.

mod export;
mod merge;
mod restate;
mod sever;

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};

pub(crate) use export::export;
use serde::{Deserialize, Serialize};

use super::{
    SavedWorld,
    error::{Dropped, Drops, LoadError},
    held::{Held, load_records, records_of},
    record::{Grantor, Origin, Record, Wait},
};
use crate::{
    Actor, Flight, Point,
    kernel::{AnyRules, Kernel, Lent},
    state::{State, layout::Layout},
};

/// Format 1. It may never change: a later format is another type beside it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Contents {
    save: SavedWorld,
    /// The actors that it names which were in the world, and are not in it. Any others had gone.
    left: Vec<Actor>,
}

impl Contents {
    /// Its actors in the order made, or none if it is damaged.
    pub fn actors(&self) -> impl Iterator<Item = Actor> + Clone {
        actors_in(self.save.records().unwrap_or_default())
    }
}

fn actors_in(records: &[Held]) -> impl Iterator<Item = Actor> + Clone {
    records.iter().filter_map(|record| if let Record::Actor(actor, ..) = record { Some(*actor) } else { None })
}

/// Where an actor that is in no pile is to stand, given its old handle and its old place.
pub(crate) type Placing<'p> = &'p mut dyn FnMut(Actor, Option<Point>) -> Option<Point>;

/// Adds a bundle's actors to a world, and gives the new handle of each by its old one. If it fails, nothing has changed.
pub(crate) fn import(
    bundle: &Contents,
    (block, layout, rules): (&mut [u64], &Layout, AnyRules<'_>),
    mut space: Lent<'_>,
    placing: Option<Placing<'_>>,
    drops: &mut Drops,
) -> Result<BTreeMap<Actor, Actor>, LoadError> {
    let mut records = sever::sever(bundle.save.records()?, &bundle.left, placing, &mut |lost| drops.note(lost));
    // The spare has the slots of this world, which may be fewer than those of the world that was left.
    let to_spare = restate::rehandle(&mut records, &[])?;
    let from_spare: BTreeMap<_, _> = to_spare.iter().map(|(&old, &spare)| (spare, old)).collect();
    let mut spare =
        bytemuck::try_zeroed_vec(layout.words()).map_err(|()| LoadError::NoRoom("a second copy in memory"))?;
    let mut alone = Kernel::acting(&mut spare, layout, rules);
    load_records(&records, &mut alone, &mut |lost| {
        drops.note(Dropped { actor: lost.actor.and_then(|actor| from_spare.get(&actor).copied()), ..lost });
    })?;

    let (mut coming, here) = (records_of(&alone), Kernel::reading(block, layout, rules));
    let own = records_of(&here);
    let to_here = restate::rehandle(&mut coming, &own)?;
    restate::retime(&mut coming, alone.clock(), &here);
    let newcomers: Vec<_> = actors_in(&coming).collect();
    let mut joined = Kernel::new(State::acting(&mut spare, layout), rules, space.reborrowed());
    load_records(&merge::merge(own, coming), &mut joined, &mut |_| {})?;
    joined.state.copy_unsaved_from(&here.state);

    let mut world = Kernel::new(State::acting(block, layout), rules, space.reborrowed());
    world.state.copy_from(&State::reading(&spare, layout));
    newcomers.into_iter().for_each(|actor| world.stand_again(actor));
    let handles = to_spare.into_iter().filter_map(|(old, spare)| Some((old, *to_here.get(&spare)?)));
    let handles = handles.filter(|&(_, new)| world.alive(new)).collect();
    _ = world.finish();
    Ok(handles)
}

/// A record, or a part of one.
pub(super) trait Parties {
    /// Visits each handle of an actor in it.
    fn each_party(&mut self, _visit: &mut dyn FnMut(&mut Actor)) {}
}

impl Parties for Actor {
    fn each_party(&mut self, visit: &mut dyn FnMut(&mut Actor)) {
        visit(self);
    }
}

impl Parties for Origin {
    fn each_party(&mut self, visit: &mut dyn FnMut(&mut Actor)) {
        match self {
            Self::Aura(giver) => visit(giver),
            Self::Applied | Self::Gift | Self::Had => {}
        }
    }
}

impl Parties for Grantor {
    fn each_party(&mut self, visit: &mut dyn FnMut(&mut Actor)) {
        match self {
            Self::Archetype(actor) | Self::Item(actor) => visit(actor),
            Self::Effect => {}
        }
    }
}

impl<T: Parties, const N: usize> Parties for [T; N] {
    fn each_party(&mut self, visit: &mut dyn FnMut(&mut Actor)) {
        self.iter_mut().for_each(|item| item.each_party(visit));
    }
}

impl<T: Parties> Parties for Option<T> {
    fn each_party(&mut self, visit: &mut dyn FnMut(&mut Actor)) {
        self.iter_mut().for_each(|item| item.each_party(visit));
    }
}

macro_rules! without_parties {
    ($($type:ty),*) => {$(impl Parties for $type {})*};
}

without_parties!(bool, u32, u64, i64, Flight, Wait, Box<str>);
