//! The catalog's settings.

use ledger_runtime::internal::millionths::ONE;
use ledger_runtime::internal::tables::*;

use crate::model::{Item, Model};

/// The side of a grid cell in a catalog that names no reach.
const USUAL_REACH: f64 = 8.0 * ONE;

/// Fills in what the declarations say, and what the other tables prove.
pub(super) fn fill(model: &Model, tables: &mut Tables) {
    let stat = |stat: Option<crate::model::StatId>| stat.map(|stat| StatId(stat.0));
    let room = model.room;
    let (mut heard, mut counted) = ([0; 3], [0; 3]);
    for listener in tables.listeners.iter() {
        heard[listener.side as usize] |= listener.hook.bit();
    }
    for filter in tables.cooldowns.iter().filter_map(|cooldown| cooldown.counted) {
        for event in filter.first.0..=filter.last.0 {
            counted[filter.side as usize] |= Hook::after(EventId(event)).bit();
        }
    }
    let filters = tables.tallies.iter().flat_map(|tally| [tally.counts].into_iter().chain(tally.until));
    let events = filters.flat_map(|filter| filter.first.0..=filter.last.0);
    let tallied = events.fold(0, |hooks, event| hooks | Hook::after(EventId(event)).bit());
    tables.settings = Settings {
        pauses: if tables.pauses.is_empty() { 0 } else { room.pauses },
        transform: model.transform.map(|event| super::event_id(crate::model::Event::Declared(event))),
        place: model.place.map(|event| super::event_id(crate::model::Event::Declared(event))),
        exact: model.exact,
        deaths_together: model.deaths_together,
        summons_credited: model.summons_credited,
        tallied,
        rate: model.rate,
        room: [room.actors, room.effects, room.flights, room.grants, room.marks],
        damage: model.damage.map(|pool| PoolId(pool.0)),
        allegiance: model.allegiance.map(|link| LinkId(link.0)),
        radius: stat(model.radius),
        sight: stat(model.sight),
        pace: stat(model.pace),
        guards: tables.effects.iter().any(|effect| effect.prevents_death),
        ties_drawn: model.ties_drawn,
        cell: usual_reach(model),
        heard,
        counted,
        noticed: heard.into_iter().chain(counted).fold(tallied, |all, hooks| all | hooks),
        ..tables.settings
    };
}

/// The median of the reaches that are written as numbers.
fn usual_reach(model: &Model) -> f64 {
    let mut reaches = Vec::new();
    model.walk(|_, item| {
        if let Item::Query(query) = item {
            reaches.extend(query.within.as_ref().and_then(|reach| reach.constant()).filter(|&reach| reach > 0.0));
        }
    });
    reaches.sort_by(f64::total_cmp);
    reaches.get(reaches.len() / 2).map_or(USUAL_REACH, |reach| reach.max(ONE))
}
