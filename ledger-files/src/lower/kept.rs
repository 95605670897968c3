//! What an activation keeps for its later steps, pulses and flights.

use std::collections::BTreeMap;

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::{self, Kept, KeptRow, Run, Slot};

use super::rows::{Rows, append, take_words, value_kind};
use crate::model::{
    Ability, AbilityNumber, Body, Expr, Item, KeptId, Kind, Model, Node, NumberId, PoolId, StatId, Step, StepKind,
};

/// The slots of one ability.
pub(super) struct Keeps {
    pub rows: Run<KeptRow>,
    pub slots: u32,
    /// Whether the body being lowered is run by a flight, and so reads the stats that were kept.
    pub is_in_flight: bool,
    slot_of: BTreeMap<Value, Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Value {
    Let(KeptId),
    Paid(PoolId),
    HolderStat(StatId),
    SourceStat(StatId),
    Number(NumberId),
    Activation,
    /// These three are of the channel, or of one of the flight's `every` lines.
    Beat(Option<usize>),
    Carry(Option<usize>),
    Due(usize),
}

impl Keeps {
    pub const NOTHING: Self = Self { rows: Run::EMPTY, slots: 0, is_in_flight: false, slot_of: BTreeMap::new() };

    /// The ability's numbers must be the next to join `rows`.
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
                Value::Number(id) => {
                    let number = &ability.numbers[id.index()];
                    let (name, row) = (&model.number_keys[number.key.index()], rows.numbers.len() as u32 + id.0);
                    (format!("number {name}"), number.base.expr.kind, Kept::Number(row))
                }
                Value::Activation => ("this activation".to_owned(), Kind::Number, Kept::Activation),
                Value::Beat(line) => (of_line("beat", line), Kind::Number, Kept::Zeroed),
                Value::Carry(line) => (of_line("carried time", line), Kind::Time, Kept::Zeroed),
                Value::Due(line) => (of_line("next beat", Some(line)), Kind::Time, Kept::Zeroed),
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

    /// Where something that it must keep is.
    pub fn slot(&self, value: Value) -> Slot {
        self.slot_of[&value]
    }

    /// Likewise of something that it may have no need of.
    pub fn slot_if_kept(&self, value: Value) -> Option<Slot> {
        self.slot_of.get(&value).copied()
    }

    /// Where a number was kept as the flight was loosed, if it was.
    pub fn number(&self, id: NumberId) -> Option<Slot> {
        self.slot_if_kept(Value::Number(id)).filter(|_| self.is_in_flight)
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
    let mut note = |item: Item, is_flown: bool| {
        if let Item::Step(Step { kind: StepKind::Once(_), .. }) = item {
            values.push(Value::Activation);
        }
        let Item::Expr(Expr { node, .. }) = item else { return };
        if let Node::Paid(pool) = *node {
            values.extend(ability.costs.iter().any(|cost| cost.pool == pool).then_some(Value::Paid(pool)));
        } else if let Node::Stat(actor, stat) = node {
            values.extend(flown(actor, *stat).filter(|_| is_flown && !model[*stat].tallied));
        } else if let Node::AbilityNumber(id) = *node {
            values.extend((is_flown && fixed(&ability.numbers[id.index()]).is_none()).then_some(Value::Number(id)));
        } else if let Node::Beat = node {
            values.push(Value::Beat(None));
        }
    };
    let (flies, beats) = (ability.flight.is_some(), ability.flight.as_ref().map_or(&[][..], |flight| &flight.beats));
    ability.start.iter().for_each(|start| start.walk(|item| note(item, false)));
    let later = [&ability.steps].into_iter().chain(&ability.end).chain(beats.iter().map(|beat| &beat.body));
    later.for_each(|body: &Body| body.walk(|item| note(item, flies)));
    beats.iter().for_each(|beat| beat.period.expr.walk(|item| note(item, true)));
    for cost in ability.costs.iter().filter(|cost| cost.each_beat) {
        [&cost.amount, &cost.payer].iter().for_each(|formula| formula.expr.walk(|item| note(item, false)));
    }
    values.extend((model.exact && ability.channel.is_some()).then_some(Value::Carry(None)));
    for (line, beat) in beats.iter().enumerate() {
        values.push(Value::Due(line));
        values.extend(beat.body.beat().map(|_| Value::Beat(Some(line))));
        values.extend(model.exact.then_some(Value::Carry(Some(line))));
    }
    values
}

/// The value of a number that nothing can change.
pub(super) fn fixed(number: &AbilityNumber) -> Option<f64> {
    number.base.constant().filter(|_| !number.tuned).map(millionths::round)
}

fn of_line(what: &str, every: Option<usize>) -> String {
    every.map_or_else(|| what.to_owned(), |line| format!("{what} of every {}", line + 1))
}

fn flown(actor: &Expr, stat: StatId) -> Option<Value> {
    match actor.node {
        Node::Holder => Some(Value::HolderStat(stat)),
        Node::Source => Some(Value::SourceStat(stat)),
        _ => None,
    }
}
