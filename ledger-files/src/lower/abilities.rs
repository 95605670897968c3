//! The rows of an ability and its lines.

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::*;

use super::hearings::{events_heard, side_of};
use super::kept::{Keeps, Value};
use super::op::Op;
use super::rows::{append, push};
use super::writer::{FRAME, call, from_words, index};
use super::{LineKind, Lowering, search};
use crate::model::{self, Ability, Duration, Kind, Node, Owner, Pierce, Target, Timing};

impl Lowering<'_> {
    /// An ability's row, and how many slots it keeps.
    pub(super) fn ability(&mut self, id: model::AbilityId) -> (AbilityRow, u32) {
        let model = self.model;
        let ability = &model[id];
        self.owner = Owner::Ability(id);
        self.keeps = Keeps::of(model, ability, &mut self.rows);
        let numbers = self.numbers(id, ability);
        let steps = |lowering: &mut Self, body: Option<&model::Body>, is_in_flight: bool| {
            lowering.keeps.is_in_flight = is_in_flight;
            let code = body.filter(|body| !body.steps.is_empty()).map(|body| lowering.body(body));
            lowering.keeps.is_in_flight = false;
            code
        };
        let row = AbilityRow {
            name: self.rows.name(&ability.head.name),
            removed: ability.head.removed,
            site: ability.head.span.map_or(Site::NONE, |span| self.site(span, LineKind::Other)),
            tags: self.rows.tag_list(self.tables, &ability.tags),
            aim: match &ability.target {
                Target::None => Aim::None,
                Target::Actor { query, locals } => Aim::Actor(self.search(query, locals)),
                Target::Point { within } => Aim::Point { within: self.optional_amount(within) },
            },
            requires: self.requirements(ability),
            costs: self.costs(ability),
            cooldowns: self.cooldowns(id, ability),
            windup: self.optional_amount(&ability.windup),
            channel: ability.channel.as_ref().map(|channel| Channel {
                length: self.optional_amount(&channel.length),
                period: self.amount(&channel.period),
                beat: self.keeps.slot_if_kept(Value::Beat(None)),
                carry: self.keeps.slot_if_kept(Value::Carry(None)),
            }),
            flies: ability.flight.as_ref().map(|flight| self.flies(flight)),
            start: steps(self, ability.start.as_ref(), false),
            steps: steps(self, Some(&ability.steps), ability.flight.is_some()),
            end: steps(self, ability.end.as_ref(), ability.flight.is_some()),
            kept: self.keeps.rows,
            numbers,
            aim_awaits: self.watches.awaited.aims.get(&id).copied(),
            reach_awaits: self.watches.awaited.reaches.get(&id).copied(),
        };
        (row, self.keeps.slots)
    }

    fn numbers(&mut self, id: model::AbilityId, ability: &Ability) -> Run<NumberRow> {
        self.first_numbers.push(self.rows.numbers.len() as u32);
        let row = |number: &model::AbilityNumber| NumberRow {
            name: self.rows.shared_name(&self.model.number_keys[number.key.index()]),
            ability: AbilityId(id.0),
            key: number.key.0,
            base: self.amount(&number.base),
            is_time: number.base.expr.kind == Kind::Time,
        };
        let numbers: Vec<_> = ability.numbers.iter().map(row).collect();
        append(&mut self.rows.numbers, numbers)
    }

    fn flight_beats(&mut self, flight: &model::Flight) -> Run<FlightBeatRow> {
        self.keeps.is_in_flight = true;
        let row = |(line, beat): (usize, &model::Beat)| {
            let [count, carry] = [Value::Beat, Value::Carry].map(|value| self.keeps.slot_if_kept(value(Some(line))));
            self.beat = count.map(|slot| from_words(Kind::Number, |_| call(Op::Kept, [FRAME, index(slot)])));
            let due = self.keeps.slot(Value::Due(line));
            FlightBeatRow { period: self.amount(&beat.period), steps: self.body(&beat.body), due, count, carry }
        };
        let beats: Vec<_> = flight.beats.iter().enumerate().map(row).collect();
        self.keeps.is_in_flight = false;
        append(&mut self.rows.flight_beats, beats)
    }

    fn requirements(&mut self, ability: &Ability) -> Run<RequiresRow> {
        let row = |model::Requirement { condition, reason }: &model::Requirement| RequiresRow {
            reason: reason.map_or(TagId::NONE, |reason| TagId(reason.0)),
            condition: self.value(condition),
            site: self.site(condition.expr.span, LineKind::Other),
        };
        let requirements: Vec<_> = ability.requires.iter().map(row).collect();
        append(&mut self.rows.requirements, requirements)
    }

    fn costs(&mut self, ability: &Ability) -> Run<CostRow> {
        let row = |cost: &model::Cost| CostRow {
            pool: PoolId(cost.pool.0),
            amount: self.amount(&cost.amount),
            payer: (!matches!(cost.payer.expr.node, Node::Holder)).then(|| self.value(&cost.payer)),
            paid: self.keeps.paid(cost.pool),
            each_beat: cost.each_beat,
            site: self.site(cost.span, LineKind::Other),
        };
        let costs: Vec<_> = ability.costs.iter().map(row).collect();
        append(&mut self.rows.costs, costs)
    }

    fn cooldowns(&mut self, id: model::AbilityId, ability: &Ability) -> Run<CooldownRow> {
        let row = |cooldown: &model::Cooldown| {
            let site = self.site(cooldown.span, LineKind::Other);
            let (length, counted) = match &cooldown.length {
                Duration::Time(time) => (time, None),
                Duration::Events { count, filter } => (count, Some(self.counted(filter, site))),
            };
            CooldownRow {
                ability: AbilityId(id.0),
                length: self.amount(length),
                counted,
                charges: self.optional_amount(&cooldown.charges).unwrap_or(Amount::Fixed(millionths::ONE)),
                shared: cooldown.shared.map(|shared| shared.0),
                from_activate: cooldown.from_activate,
                kept_by_item: cooldown.kept_by_item.map(|name| name.0),
                site,
            }
        };
        let cooldowns: Vec<_> = ability.cooldowns.iter().map(row).collect();
        append(&mut self.rows.cooldowns, cooldowns)
    }

    /// The filter of a cooldown or a tally.
    pub(super) fn counted(&mut self, filter: &model::Filter, site: Site) -> Counted {
        let (first, last) = events_heard(filter.event, Timing::After).into_inner();
        Counted {
            first: EventId(first),
            last: EventId(last),
            side: side_of(filter),
            filter: self.counting(filter, site),
        }
    }

    fn flies(&mut self, flight: &model::Flight) -> Flies {
        let noun = search::noun(flight.meets);
        let meets =
            QueryRow { noun, ..search::tagged(&flight.meets_tags, |tags| self.rows.tag_list(self.tables, tags)) };
        let fan = flight.motion.as_ref().and_then(|motion| motion.fan.as_ref());
        Flies {
            course: flight.motion.as_ref().map(|motion| Course {
                speed: self.amount(&motion.speed),
                range: self.amount(&motion.range),
                width: self.amount(&motion.width),
                homing: motion.homing,
                returning: motion.returning,
            }),
            fan: fan.map(|fan| Fan { count: self.amount(&fan.count), degrees: self.amount(&fan.degrees) }),
            pierce: match &flight.pierce {
                Pierce::None => Amount::Fixed(0.0),
                Pierce::Count(count) => self.amount(count),
                Pierce::All => Amount::Fixed(millionths::MAX),
            },
            beats: self.flight_beats(flight),
            meets: QueryId(push(&mut self.rows.queries, meets)),
        }
    }
}
