//! The shape of a catalog's state.

use ledger_runtime::internal::tables::*;

pub(super) fn shape(tables: &Tables) -> Shape {
    let at_one_hook =
        |effect: &EffectRow| tables[effect.listeners].chunk_by(|a, b| a.hook == b.hook).map(<[_]>::len).max();
    Shape {
        columns: tables.blank.len() as u32,
        most_hearings: tables.effects.iter().filter_map(at_one_hook).max().unwrap_or(0) as u32,
        effects: tables.effects.len() as u32,
        abilities: tables.abilities.len() as u32,
        hooks: tables.hooks.len() as u32,
        hearings: tables.hearings.len() as u32,
        watches: tables.watches.len() as u32,
        awaited: (tables.watches.iter())
            .filter_map(|watch| if let Wakes::Awaited(bit) = watch.wakes { Some(bit + 1) } else { None })
            .max()
            .unwrap_or(0),
        links: tables.links.len() as u32,
        globals: tables.globals.len() as u32,
        streams: tables.streams.len() as u32,
        piles: tables.piles.len() as u32,
        shared: tables.shared.len() as u32,
        auras: tables.auras.len() as u32,
        whens: tables.whens.len() as u32,
        once: tables.once.len() as u32,
        draws: tables.draws.len() as u32,
        autos: tables
            .grants
            .iter()
            .filter(|grant| grant.auto)
            .fold(0, |bits, grant| bits | 1 << (grant.ability.0 % 64)),
        names: tables.settings.listed_names,
        open_piles: tables.piles.iter().any(|pile| pile.open),
        sourced: tables.effects.iter().any(|effect| effect.sourced.is_some()),
        pauses: !tables.pausing.is_empty(),
        live: tables.pause_words(),
        loose_carried: tables.tags.iter().filter(|tag| tag.carried && tag.mask == 0).count() as u32,
        flies: tables.abilities.iter().any(|ability| ability.flies.is_some()),
        paced: tables.settings.pace.is_some(),
        ..tables.shape
    }
}
