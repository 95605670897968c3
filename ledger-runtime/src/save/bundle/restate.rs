//! Restating records in another world's handles, clock and serials.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

use super::{Parties, actors_in};
use crate::{
    Actor, Flight, LoadError,
    catalog::tables::Kept,
    kernel::{Kernel, shifted_scope},
    save::{
        held::Held,
        record::{Datum, Record, Wait},
    },
    state::rows::Activation,
    value::handle::{LAST_BIRTH, MOST_SLOTS},
};

/// Gives each actor and flight the next handle of the world whose records are `beside`, and gives the actors' by their old
/// ones. An actor that is only named gets a handle that has gone, so that two of them are still told apart.
pub(super) fn rehandle(records: &mut [Held], beside: &[Held]) -> Result<BTreeMap<Actor, Actor>, LoadError> {
    let (mut births, mut flight_births) = match beside.first() {
        Some(&Record::World(_, _, _, births, flight_births)) => (births, flight_births),
        _ => (0, 0),
    };
    let (present, mut named) = (actors_in(records).collect::<BTreeSet<_>>(), BTreeSet::new());
    records.iter_mut().for_each(|record| record.each_party(&mut |actor| named.extend(actor.some())));
    if births.max(flight_births) + records.len().max(named.len()) as u64 > LAST_BIRTH {
        return Err(LoadError::NoRoom("more handles"));
    }
    let (mut slots, mut handles) = (free_slots(actors_in(beside).map(Actor::slot)), BTreeMap::new());
    for old in named {
        births += 1;
        let slot = if present.contains(&old) { slots.next().ok_or(LoadError::NoRoom("actors"))? } else { 1 };
        handles.insert(old, Actor::new(births, slot));
    }
    let flight_slot = |record: &Held| if let Record::Flight(flight, ..) = record { Some(flight.slot()) } else { None };
    let mut slots = free_slots(beside.iter().filter_map(flight_slot));
    for record in records.iter_mut() {
        record.each_party(&mut |actor| *actor = handles.get(actor).copied().unwrap_or(Actor::NONE));
        if let Record::Flight(flight, ..) = record {
            flight_births += 1;
            *flight = Flight::new(flight_births, slots.next().ok_or(LoadError::NoRoom("flights"))?);
        }
    }
    if let Some(Record::World(_, _, _, actors, flights)) = records.first_mut() {
        (*actors, *flights) = (births, flight_births);
    }
    Ok(handles)
}

fn free_slots(taken: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
    let mut taken: Vec<_> = taken.collect();
    taken.sort_unstable();
    (1..=MOST_SLOTS).filter(move |slot| taken.binary_search(slot).is_err())
}

/// Moves records that were written at this reading of the clock to a world's, and their serials to after its own.
pub(super) fn retime(records: &mut [Held], clock: u64, world: &Kernel<'_>) {
    let (tables, serials, later) = (world.tables(), world.state.header().serial, world.clock().wrapping_sub(clock));
    let shift = |tick: &mut u64| *tick = tick.wrapping_add(later);
    let shift_wait = |(counted, spent, due, _): &mut Wait| {
        if !*counted && *spent != 0 {
            shift(due);
        }
    };
    let scope_name = tables.kept.iter().find(|kept| kept.from == Kept::Activation).map(|kept| tables.name(kept.name));
    for record in records {
        match record {
            Record::Serials(serial) | Record::CameOn(serial) | Record::LastApplied(serial) => *serial += serials,
            Record::Effect(.., 0) => {}
            Record::Struck(_, tick) | Record::Effect(.., tick) | Record::Born(tick) | Record::Beat(_, tick) => {
                shift(tick)
            }
            Record::Flight(_, _, _, began, ..) => shift(began),
            Record::SharedCooldown(_, _, wait) | Record::Grant(_, _, Some(wait)) => shift_wait(wait),
            Record::Activation(_, is_channel, _, _, _, began, ends, pulse) => {
                let ticks = [Some(began), (*ends != Activation::ENDLESS).then_some(ends), is_channel.then_some(pulse)];
                ticks.into_iter().flatten().for_each(shift);
            }
            Record::Paused(.., instance, due) => {
                instance.iter_mut().for_each(|serial| *serial += serials);
                due.iter_mut().for_each(shift);
            }
            Record::Once(_, scope, _, until) => {
                *scope = shifted_scope(*scope, serials);
                until.iter_mut().for_each(shift);
            }
            Record::Kept(name, Datum::Unrounded(scope)) if Some(&**name) == scope_name => {
                *scope = f64::from(shifted_scope(f64::from_bits(*scope) as u32, serials)).to_bits();
            }
            _ => {}
        }
    }
}
