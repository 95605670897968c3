//! Picking the records about some actors out of a world's.

use alloc::{collections::BTreeSet, vec::Vec};

use super::{Contents, Parties};
use crate::{
    Actor, SavedWorld,
    kernel::Kernel,
    save::{held::records_of, record::Record},
    state::State,
};

pub(crate) fn export(kernel: &Kernel<'_>, actors: &mut dyn Iterator<Item = Actor>) -> Contents {
    let taken = with_their_items(&kernel.state, actors);
    // A flight whose caster has gone is no one's, so it goes only with the whole world. So do its marks.
    let is_everyone = taken.len() == kernel.state.rows(kernel.state.made()).count();
    let (mut records, mut is_taken, mut left) = (records_of(kernel), is_everyone, BTreeSet::new());
    records.retain_mut(|record| {
        is_taken = match record {
            Record::About(actor) | Record::Paused(_, _, _, actor, ..) => taken.contains(actor),
            Record::Flight(_, _, [caster, ..], ..) => is_everyone || taken.contains(caster),
            _ => is_taken,
        };
        match record {
            // A bundle may be sent to a client, which must not learn the dice.
            Record::World(_, _, seed, ..) => {
                *seed = 0;
                true
            }
            Record::Serials(..) | Record::Content(..) | Record::Lines(..) | Record::Line(..) | Record::Mentions(..) => {
                true
            }
            Record::Starved() | Record::Stream(..) => false,
            Record::Actor(actor, ..) | Record::Global(_, actor) | Record::Piled(_, _, actor) => taken.contains(actor),
            _ => is_taken,
        }
    });
    for record in &mut records {
        record.each_party(&mut |&mut actor| {
            left.extend((kernel.alive(actor) && !taken.contains(&actor)).then_some(actor))
        });
    }
    Contents { save: SavedWorld::of_records(records), left: left.into_iter().collect() }
}

fn with_their_items(state: &State<'_>, actors: &mut dyn Iterator<Item = Actor>) -> BTreeSet<Actor> {
    let (mut taken, mut waiting) = (BTreeSet::new(), actors.filter_map(|actor| state.find(actor)).collect::<Vec<_>>());
    while let Some(slot) = waiting.pop() {
        if taken.insert(state.actor(slot).handle) {
            waiting.extend((0..state.shape().piles).flat_map(|pile| state.rows(state.pile_of(slot, pile))));
        }
    }
    taken
}
