//! What an activation keeps for its later steps, pulses and flights.

use std::collections::BTreeMap;

use ledger_runtime::internal::tables::{self, Kept, KeptRow, Run, Slot};

use super::rows::{Rows, append, take_words, value_kind};
use crate::model::{Ability, Expr, Item, KeptId, Kind, Model, Node, PoolId, StatId};

/// The slots of one ability.
pub(super) struct Keeps {
    pub rows: Run<KeptRow>,
    pub slots: u32,
    /// Whether the body being lowered is run by a flight, and so reads the stats that were kept.
    pub is_in_flight: bool,
    slot_of: BTreeMap<Value, Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Value {
    Let(KeptId),
    Paid(PoolId),
    HolderStat(StatId),
    SourceStat(StatId),
}

impl Keeps {
    pub const NOTHING: Self = Self { rows: Run::EMPTY, slots: 0, is_in_flight: false, slot_of: BTreeMap::new() };

    pub fn of(model: &Model, ability: &Ability, rows: &mut Rows) -> Self {
        let mut keeps = Self::NOTHING;
        let mut kept = Vec::new();
        let mut times_named = BTreeMap::new();
        for value in values(model, ability) {
            if keeps.slot_of.contains_key(&value) {
                continue;
            }
            let stat = |path: &str, stat: StatId, from: fn(tables::StatId) -> Kept| {
                (format!("{path}.{}", model.name(stat)), Kind::Number, from(tables::StatId(stat.0)))
            };
            let (name, kind, from) = match value {
                Value::Let(id) => (ability.kept[id.index()].name.clone(), ability.kept[id.index()].kind, Kept::Written),
                Value::Paid(pool) => (format!("paid {}", model.name(pool)), Kind::Number, Kept::Written),
                Value::HolderStat(id) => stat("holder", id, Kept::HolderStat),
                Value::SourceStat(id) => stat("source", id, Kept::SourceStat),
            };
            let times = *times_named.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1_u32);
            let name = rows.name(&if times == 1 { name } else { format!("{name} {times}") });
            let slot = take_words(&mut keeps.slots, kind);
            keeps.slot_of.insert(value, slot);
            kept.push(KeptRow { name, kind: value_kind(kind), slot, from });
        }
        keeps.rows = append(&mut rows.kept, kept);
        keeps
    }

    /// Where a `let` of the ability's `start` is kept.
    pub fn named(&self, id: KeptId) -> Slot {
        self.slot_of[&Value::Let(id)]
    }

    /// Where what was paid from a pool is kept, if it has a cost and a step asks.
    pub fn paid(&self, pool: PoolId) -> Option<Slot> {
        self.slot_of.get(&Value::Paid(pool)).copied()
    }

    /// Where an actor's stat was kept as the flight was loosed, if it was.
    pub fn stat(&self, actor: &Expr, stat: StatId) -> Option<Slot> {
        self.slot_of.get(&flown(actor, stat).filter(|_| self.is_in_flight)?).copied()
    }
}

/// All that the ability keeps, some of it many times over.
fn values(model: &Model, ability: &Ability) -> Vec<Value> {
    let mut values: Vec<_> = (0..ability.kept.len() as u32).map(|id| Value::Let(KeptId(id))).collect();
    let flies = ability.flight.is_some();
    for (body, is_flown) in
        [(ability.start.as_ref(), false), (Some(&ability.steps), flies), (ability.end.as_ref(), flies)]
    {
        let Some(body) = body else { continue };
        body.walk(|item| {
            let Item::Expr(Expr { node, .. }) = item else { return };
            if let Node::Paid(pool) = *node {
                values.extend(ability.costs.iter().any(|cost| cost.pool == pool).then_some(Value::Paid(pool)));
            } else if let Node::Stat(actor, stat) = node {
                values.extend(flown(actor, *stat).filter(|_| is_flown && !model[*stat].tallied));
            }
        });
    }
    values
}

fn flown(actor: &Expr, stat: StatId) -> Option<Value> {
    match actor.node {
        Node::Holder => Some(Value::HolderStat(stat)),
        Node::Source => Some(Value::SourceStat(stat)),
        _ => None,
    }
}
