//! The table of tags, and the choice of those that get a bit.

use std::cmp::Reverse;

use ledger_runtime::internal::tables::{EffectId, Tables, TagId, TagRow};

use super::LowerOptions;
use super::rows::Rows;
use super::watches::Watches;
use crate::analysis::Moving;
use crate::model::op::Type;
use crate::model::{self, Adjust, Item, Model, Step, StepKind, TagTest};

pub(super) fn fill(model: &Model, watches: &Watches, options: LowerOptions, rows: &mut Rows, tables: &mut Tables) {
    let mut tags: Vec<_> = (model.all::<model::TagId>().zip(only_effects(model)))
        .map(|((id, tag), only_effect)| TagRow {
            name: rows.name(&tag.head.name),
            removed: tag.head.removed,
            mask: 0,
            carried: tag.carried,
            type_rank: None,
            only_effect,
            watches: watches.list(Moving::Tag(id), rows),
        })
        .collect();
    for ((id, _), rank) in model.ranked::<model::TagId>().into_iter().filter(|(_, tag)| tag.is_type).zip(0..) {
        tags[id.index()].type_rank = Some(rank);
    }
    let by_bit = if options.no_tag_bits { Vec::new() } else { most_asked(model, &tags) };
    for (bit, tag) in by_bit.iter().enumerate() {
        tags[tag.0 as usize].mask = 1 << bit;
    }
    let bits = |test: fn(&TagRow) -> bool| tags.iter().filter(|tag| test(tag)).fold(0, |bits, tag| bits | tag.mask);
    tables.settings.carried = bits(|tag| tag.carried);
    tables.settings.types = bits(|tag| tag.type_rank.is_some());
    tables.settings.carried_without_bit = tags.iter().any(|tag| tag.carried && tag.mask == 0);
    tables.tags = tags.into();
    tables.tags_by_bit = by_bit.into();
}

/// For each tag, the effect that has it if there is exactly one.
fn only_effects(model: &Model) -> impl Iterator<Item = Option<EffectId>> {
    let mut holders = vec![(0_u32, EffectId::NONE); model.tags.len()];
    for (id, effect) in model.all::<model::EffectId>() {
        for tag in &effect.tags {
            holders[tag.index()] = (holders[tag.index()].0 + 1, EffectId(id.0));
        }
    }
    holders.into_iter().map(|(count, last)| (count == 1).then_some(last))
}

/// What rides on events comes first, since a bit is the cheapest way to carry it. Then what content asks for most;
/// then, while bits last, the declared tags, which a game may ask for.
fn most_asked(model: &Model, rows: &[TagRow]) -> Vec<TagId> {
    let asked = times_asked(model, rows);
    let mut wanted = model.ranked::<model::TagId>();
    wanted.retain(|(id, tag)| is_built_in(*id) || tag.declared || asked[id.index()] > 0);
    wanted.sort_by_key(|(id, tag)| Reverse((is_built_in(*id), tag.carried || tag.is_type, asked[id.index()])));
    wanted.iter().take(u64::BITS as usize).map(|(id, _)| TagId(id.0)).collect()
}

fn is_built_in(tag: model::TagId) -> bool {
    tag.index() < model::TagId::BUILT_IN.len()
}

fn times_asked(model: &Model, rows: &[TagRow]) -> Vec<u32> {
    let mut asked = vec![0; rows.len()];
    let mut ask = |tags: &[model::TagId]| tags.iter().for_each(|tag| asked[tag.index()] += 1);
    let both = |test: &TagTest| [test.having.as_slice(), &test.unless].concat();
    model.walk(|_, item| match item {
        Item::Filter(filter) => ask(&both(&filter.tags)),
        Item::Query(query) => ask(&both(&query.tags)),
        Item::Expr(expr) => {
            let asking = expr
                .operation()
                .filter(|call| call.op.row().takes.iter().any(|takes| matches!(takes, Type::Tag | Type::OptionalTag)));
            ask(asking.and_then(|call| call.about).map(model::TagId).as_slice());
        }
        Item::Step(Step { kind: StepKind::Change(change), .. }) => ask(&change.tags),
        Item::Step(Step { kind: StepKind::Raise(raise), .. }) => ask(&raise.tags),
        Item::Step(Step { kind: StepKind::Adjust(Adjust::Mark(tag)), .. }) => ask(tag.named().as_slice()),
        Item::Step(Step { kind: StepKind::Remove(remove), .. }) => {
            ask(remove.tag.named().filter(|tag: &model::TagId| rows[tag.index()].only_effect.is_none()).as_slice());
        }
        // A tag that is not counted only goes without a bit.
        Item::Step(_) => {}
    });
    for flight in model.abilities.iter().filter_map(|ability| ability.flight.as_ref()) {
        ask(&both(&flight.meets_tags));
    }
    asked
}
