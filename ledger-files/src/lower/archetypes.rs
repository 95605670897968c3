//! The table of archetypes.

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::*;

use super::rows::{Rows, append};
use crate::model::{Archetype, Constant, Gift};

pub(super) fn row(archetype: &Archetype, tables: &Tables, rows: &mut Rows) -> ArchetypeRow {
    let fills = (archetype.pools.iter()).map(|fill| FillRow {
        pool: PoolId(fill.pool.0),
        start: fill.start.map_or(millionths::MAX, millionths::round),
    });
    let (mut effects, mut abilities) = (Vec::new(), Vec::new());
    for gift in &archetype.gives {
        match *gift {
            Gift::Effect(effect) => effects.push(EffectId(effect.0)),
            Gift::Ability(ability) => abilities.push(ability),
        }
    }
    ArchetypeRow {
        name: rows.name(&archetype.head.name),
        removed: archetype.head.removed,
        tags: rows.tag_list(tables, &archetype.tags),
        ancestors: append(&mut rows.archetype_ids, archetype.ancestors.iter().map(|id| ArchetypeId(id.0))),
        presets: append(&mut rows.presets, presets(archetype, tables)),
        fills: append(&mut rows.fills, fills),
        has: append(&mut rows.effect_ids, archetype.has.iter().map(|id| EffectId(id.0))),
        grants: rows.grants(&archetype.grants, &archetype.autos),
        gives_effects: append(&mut rows.effect_ids, effects),
        gives_abilities: rows.grants(&abilities, &[]),
    }
}

fn presets(archetype: &Archetype, tables: &Tables) -> impl Iterator<Item = PresetRow> {
    let word = |number: f64| millionths::round(number).to_bits();
    let bases = (archetype.bases.iter())
        .map(move |base| PresetRow { column: tables.stats[base.stat.index()].base, word: word(base.value) });
    let properties = archetype.properties.iter().map(move |preset| PresetRow {
        column: tables.properties[preset.property.index()].column,
        word: match preset.value {
            Constant::Number(number) => word(number),
            Constant::Name(name) => name.into(),
        },
    });
    bases.chain(properties)
}
