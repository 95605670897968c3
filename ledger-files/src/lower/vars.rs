//! The table of vars. An effect's vars take the first of its slots, after `sourced`.

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::*;

use super::rows::{Rows, append, take_words, value_kind};
use super::watches::Watches;
use crate::model::{self, Model};

/// Fills in the vars, and a row for each effect that has only its run of them.
///
/// The vars of `compiled` keep their ids. An effect whose vars are no longer the same gets a new run, and its old rows
/// stay as other names for the same slots.
pub(super) fn fill(model: &Model, watches: &Watches, compiled: &Tables, rows: &mut Rows, tables: &mut Tables) {
    let stand_in = |old: &VarRow| VarRow { name: rows.name(compiled.name(old.name)), removed: true, slot: 0, ..*old };
    let mut table: Vec<_> = compiled.vars.iter().map(stand_in).collect();
    let mut effects = Vec::new();
    for (id, effect) in model.all::<model::EffectId>() {
        let own = rows_of(id, effect, is_sourced(id, effect, watches).into(), rows);
        let old = compiled.effects.get(id.index()).map_or(Run::EMPTY, |effect| effect.vars);
        let mut still_there = 0;
        for (place, row) in old.rows().enumerate() {
            let name = compiled.name(compiled[VarId(row)].name);
            if let Some(now) = position(place, effect.vars.len(), |at| effect.vars[at].name == name) {
                table[row as usize] = own[now];
                still_there += usize::from(now == place);
            }
        }
        let is_same = still_there == own.len() && still_there == old.rows().len();
        effects.push(EffectRow { vars: if is_same { old } else { append(&mut table, own) }, ..EffectRow::EMPTY });
    }
    tables.vars = table.into();
    tables.effects = effects.into();
}

/// Whether an effect's instances are listed under their source, which takes their first slot.
pub(super) fn is_sourced(id: model::EffectId, effect: &model::Effect, watches: &Watches) -> bool {
    watches.reaches(id, Reach::Source) || super::hearings::listens_by_source(effect)
}

fn rows_of(id: model::EffectId, effect: &model::Effect, mut slots: Slot, rows: &mut Rows) -> Vec<VarRow> {
    let row = |var: &model::Var| VarRow {
        name: rows.name(&var.name),
        removed: false,
        effect: EffectId(id.0),
        kind: value_kind(var.kind),
        slot: take_words(&mut slots, var.kind),
        initial: value_kind(var.kind).unset() | millionths::round(var.initial).to_bits(),
    };
    effect.vars.iter().map(row).collect()
}

/// The place below `count` that passes, trying the likeliest first.
pub(super) fn position(likeliest: usize, count: usize, passes: impl Fn(usize) -> bool) -> Option<usize> {
    [likeliest].into_iter().chain(0..count).find(|&place| place < count && passes(place))
}
