//! The catalog's settings, and the shape of its state.

use ledger_runtime::internal::millionths::ONE;
use ledger_runtime::internal::tables::*;

use crate::model::{Item, Model};

/// The side of a grid cell in a catalog that names no reach.
const USUAL_REACH: f64 = 8.0 * ONE;
/// The listeners that an actor's row holds beyond those it is made with.
const SPARE_EARS: u32 = 6;

/// Fills in what the declarations say, and what the other tables prove.
pub(super) fn fill(model: &Model, tables: &mut Tables) {
    let stat = |stat: Option<crate::model::StatId>| stat.map(|stat| StatId(stat.0));
    let room = model.room;
    let (mut heard, mut counted) = ([0; 3], [0; 3]);
    for ear in tables.ears.iter() {
        heard[ear.side as usize] |= ear.hook.bit();
    }
    for filter in tables.cooldowns.iter().filter_map(|cooldown| cooldown.counted) {
        for event in filter.first.0..=filter.last.0 {
            counted[filter.side as usize] |= Hook::after(EventId(event)).bit();
        }
    }
    tables.settings = Settings {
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
        noticed: heard.into_iter().chain(counted).fold(0, |all, hooks| all | hooks),
        ..tables.settings
    };
    tables.shape = shape(tables);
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

fn shape(tables: &Tables) -> Shape {
    let at_one_hook = |effect: &EffectRow| tables[effect.ears].chunk_by(|a, b| a.hook == b.hook).map(<[_]>::len).max();
    Shape {
        columns: tables.blank.len() as u32,
        ears: ears(tables),
        most_hearings: tables.effects.iter().filter_map(at_one_hook).max().unwrap_or(0) as u32,
        effects: tables.effects.len() as u32,
        abilities: tables.abilities.len() as u32,
        hooks: tables.hooks.len() as u32,
        hearings: tables.hearings.len() as u32,
        watches: tables.watches.len() as u32,
        globals: tables.globals.len() as u32,
        streams: tables.streams.len() as u32,
        piles: tables.piles.len() as u32,
        shared: tables.shared.len() as u32,
        auras: tables.auras.len() as u32,
        whens: tables.whens.len() as u32,
        once: tables.once.len() as u32,
        draws: tables.draws.len() as u32,
        flies: tables.abilities.iter().any(|ability| ability.flies.is_some()),
        paced: tables.settings.pace.is_some(),
        ..tables.shape
    }
}

fn ears(tables: &Tables) -> u32 {
    let on_actor = |effect: &EffectRow| tables[effect.ears].iter().filter(|ear| ear.side != Side::World).count() as u32;
    let of_effect: Vec<_> = tables.effects.iter().map(on_actor).collect();
    let born_with = |row: &ArchetypeRow| tables[row.has].iter().map(|effect| of_effect[effect.0 as usize]).sum::<u32>();
    let most = tables.archetypes.iter().map(born_with).max().unwrap_or(0);
    (most + SPARE_EARS).min(of_effect.iter().sum()).min(Shape::MOST_EARS)
}
