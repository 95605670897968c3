//! The shape of a catalog's state.

use ledger_runtime::internal::tables::*;

/// The listeners that an actor's row holds beyond those it is made with.
const SPARE_EARS: u32 = 6;

pub(super) fn shape(tables: &Tables) -> Shape {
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
