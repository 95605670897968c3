//! The rows of an ability and its lines.

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::*;

use super::hearings::{events_heard, side_of};
use super::kept::Keeps;
use super::rows::{append, push};
use super::{LineKind, Lowering, search};
use crate::model::{self, Ability, Duration, Node, Owner, Pierce, Target, Timing};

impl Lowering<'_> {
    /// An ability's row, and how many slots it keeps.
    pub(super) fn ability(&mut self, id: model::AbilityId) -> (AbilityRow, u32) {
        let model = self.model;
        let ability = &model[id];
        self.owner = Owner::Ability(id);
        self.keeps = Keeps::of(model, ability, &mut self.rows);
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
            channel: (ability.channel.as_ref())
                .map(|channel| Channel { length: self.amount(&channel.length), period: self.amount(&channel.period) }),
            flies: ability.flight.as_ref().map(|flight| self.flies(flight)),
            start: steps(self, ability.start.as_ref(), false),
            steps: steps(self, Some(&ability.steps), ability.flight.is_some()),
            end: steps(self, ability.end.as_ref(), ability.flight.is_some()),
            kept: self.keeps.rows,
        };
        (row, self.keeps.slots)
    }

    fn requirements(&mut self, ability: &Ability) -> Run<RequiresRow> {
        let row = |condition: &model::Formula| RequiresRow {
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
            meets: QueryId(push(&mut self.rows.queries, meets)),
        }
    }
}
