//! Which effects have a shelf: a place of their own in each actor's row, where the kernel finds an instance at once.
//!
//! The choice affects only speed. A shelf costs every actor four bytes, and every event that its effect could hear a test.

use std::cmp::Reverse;

use ledger_runtime::internal::tables::*;

use super::rows::append;
use crate::model::{Item, Model, StepKind};

const MOST_SHELVES: usize = 24;
const MOST_AT_A_HOOK: usize = 16;

pub(super) fn fill(model: &Model, tables: &mut Tables) {
    let mut effects = tables.effects.to_vec();
    let (mut at_hook, mut shelves) = (vec![Vec::new(); tables.hooks.len()], 0);
    for index in by_worth(model, tables) {
        let listeners = || tables[effects[index].listeners].iter().filter(|listener| listener.side != Side::World);
        // A shelved hearing has a fixed turn, which one that runs by its instance's age has not.
        let fits = |listener: &ListenerRow| {
            at_hook[listener.hook.0 as usize].len() < MOST_AT_A_HOOK
                && tables.hearings[listener.hearing as usize].oldest_among.is_none()
        };
        if shelves < MOST_SHELVES as u32 && listeners().all(fits) {
            listeners().for_each(|listener| {
                at_hook[listener.hook.0 as usize].push(ShelvedRow { hearing: listener.hearing, shelf: shelves })
            });
            (effects[index].shelf, shelves) = (Some(shelves), shelves + 1);
        }
    }
    let (mut shelved, mut runs) = (Vec::new(), Vec::new());
    for (mut rows, hook) in at_hook.into_iter().zip((0..).map(Hook)) {
        tables.settings.shelved |= if rows.is_empty() { 0 } else { hook.bit() };
        rows.sort_by_key(|row| row.hearing);
        runs.push(append(&mut shelved, rows));
    }
    (tables.effects, tables.shelved, tables.shelved_at) = (effects.into(), shelved.into(), runs.into());
    tables.shape.shelves = shelves;
}

/// The effects that may get a shelf, those that actors are made with first. A large catalog leaves out the effects
/// that only the game applies, since it can't tell which of them are common.
fn by_worth(model: &Model, tables: &Tables) -> Vec<usize> {
    let mut worth = vec![(0, 0); tables.effects.len()];
    for archetype in tables.archetypes.iter() {
        tables[archetype.has].iter().for_each(|effect| worth[effect.0 as usize].0 += 1);
        tables[archetype.gives_effects].iter().for_each(|effect| worth[effect.0 as usize].1 += 1);
    }
    tables.auras.iter().for_each(|aura| worth[aura.effect.0 as usize].1 += 1);
    model.walk(|_, item| {
        if let Item::Step(step) = item
            && let StepKind::Apply(apply) = &step.kind
            && let Some(effect) = apply.effect.named::<crate::model::EffectId>()
        {
            worth[effect.index()].1 += 1;
        }
    });
    let effects = (0..worth.len()).filter(|&index| !tables.effects[index].removed);
    let is_small = effects.clone().count() <= MOST_SHELVES;
    let mut effects: Vec<_> = effects.filter(|&index| is_small || worth[index] != (0, 0)).collect();
    effects.sort_by_key(|&index| Reverse((worth[index].0.min(3), worth[index].1)));
    effects
}
