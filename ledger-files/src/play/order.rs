//! Giving a play's orders, as a game would.

use ledger_runtime::internal::tables::{Tables, ValueKind};
use ledger_runtime::internal::{Activating, Frame, Refusal, Spot, millionths};
use ledger_runtime::{Actor, Aim, Flight, Refused, Value};

use super::cue::{GameOrder, Order, Pick};
use super::scene::{Call, Scene};
use super::words;
use crate::model::{Kind, NameKind, Reason};

/// Why the world refused an order.
#[derive(Clone, Copy)]
pub(super) struct Denial {
    reason: Refused,
    /// What the kernel can say of a refused activation.
    detail: Option<Refusal>,
}

impl From<Refused> for Denial {
    fn from(reason: Refused) -> Self {
        Self { reason, detail: None }
    }
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self { reason: refusal.reason, detail: Some(refusal) }
    }
}

impl Denial {
    pub fn is(&self, reason: Reason) -> bool {
        let because = self.detail.map(|detail| detail.because.0);
        reason.refused == Some(self.reason) || reason.tag.is_some_and(|tag| because == Some(tag.0))
    }

    /// `refused CantPay (Mana, at spells.ledger:12)`.
    pub fn told(&self, tables: &Tables) -> String {
        let details = self.detail.into_iter().flat_map(|detail| {
            let pool = tables.pools.get(detail.pool.0 as usize).map(|row| tables.name(row.name).to_owned());
            let effect =
                tables.effects.get(detail.effect.0 as usize).map(|row| format!("by {}", tables.name(row.name)));
            let tag = tables.tags.get(detail.because.0 as usize).map(|row| tables.name(row.name).to_owned());
            [tag, pool, effect, words::site(detail.site, tables).map(|site| format!("at {site}"))]
        });
        match details.flatten().collect::<Vec<_>>().join(", ") {
            details if details.is_empty() => format!("refused {:?}", self.reason),
            details => format!("refused {:?} ({details})", self.reason),
        }
    }
}

/// Gives one order, and lets the world settle.
pub(super) fn give(scene: &mut Scene<'_>, order: &Order) -> Result<(), Denial> {
    scene.order_begins();
    // These may name queries, as steps do, which no game's order can.
    let (steps, by) = match order {
        Order::Make(_, make) => (make, &None),
        Order::Step { step, by } => (step, by),
        Order::Game(order) => {
            let order = scene.call(|call| worked_out(call, order))?;
            return scene.give(&order).map(drop).map_err(|reason| explained(scene, &order, reason));
        }
    };
    let (made, outcome) = scene.call(|call| {
        let by = call.optional(by).unwrap_or(Actor::NONE);
        (steps.run(call.kernel, &Frame::game(by), call.held), call.kernel.finish())
    });
    if let Order::Make(name, _) = order {
        scene.held[name.index()] = made;
    }
    Ok(outcome?)
}

/// A refused order has changed nothing, so asking again tells the cause.
fn explained(scene: &mut Scene<'_>, order: &ledger_runtime::Order, reason: Refused) -> Denial {
    let &ledger_runtime::Order::Act { who: caster, ability, at, .. } = order else { return reason.into() };
    let (target, spot) = (at.actor().unwrap_or(Actor::NONE), at.point().map_or(Spot::NOWHERE, Spot::from));
    let how = Activating { caster, ability, target, spot, through: at.item(), free: false };
    let refusal = scene.call(|call| call.kernel.can(&how)).err().filter(|refusal| refusal.reason == reason);
    Denial { reason, detail: refusal }
}

/// The order, with its names and expressions worked out.
fn worked_out(call: &mut Call<'_, '_>, order: &GameOrder) -> Result<ledger_runtime::Order, Refused> {
    use ledger_runtime::Order;
    let point = |spot: &Spot| spot.point().unwrap_or_default();
    Ok(match order {
        GameOrder::Act { act, .. } => {
            let how = call.activating(act);
            let aim = how.spot.point().map_or(Aim::at(how.target), Aim::at);
            Order::act(how.caster, how.ability, how.through.map_or(aim, |item| aim.through(item)))
        }
        GameOrder::Report(flight, met) => {
            let flight = Flight(call.held[flight.index()]);
            call.optional(met).map_or(Order::end_flight(flight), |met| Order::report_meeting(flight, met))
        }
        GameOrder::Place(places) => {
            let places: Vec<_> = places.iter().map(|(who, at)| (call.actor(who), point(at))).collect();
            // A refused order changes nothing, so no one moves unless all can.
            places
                .iter()
                .all(|(who, _)| call.kernel.alive(*who))
                .then(|| Order::place_all(places))
                .ok_or(Refused::Gone)?
        }
        GameOrder::KeepActing(actor, ability, target) => {
            Order::keep_acting(call.actor(actor), *ability, call.actor(target))
        }
        GameOrder::KeepGoing(actor, to) => Order::keep_going(call.actor(actor), point(to)),
        GameOrder::Answer(actor, picks) => {
            let actor = call.actor(actor);
            let choice = call.kernel.choice(actor)?;
            let options: Vec<_> = call.kernel.options(&choice).collect();
            let value = |word| match choice.kind {
                ValueKind::Name(kind) => Value::name(kind, word as u32),
                _ => Value::Actor(Actor(word)),
            };
            let picks: Vec<_> = picks.iter().map(|pick| picked(call, pick, choice.kind, &options).map(value)).collect();
            Order::answer(actor, picks.into_iter().collect::<Option<Vec<_>>>().ok_or(Refused::BadChoice)?)
        }
        GameOrder::Halt(actor) => Order::halt(call.actor(actor)),
    })
}

/// The option that a pick stands for, in a choice among values of this kind.
fn picked(call: &mut Call<'_, '_>, pick: &Pick, kind: ValueKind, options: &[u64]) -> Option<u64> {
    let tables = call.kernel.tables();
    // A definition is its own tag, so names of two kinds are the same option if they are spelled the same.
    let (of, id) = match pick {
        Pick::Nth(place) => {
            return options.get(millionths::count(call.number(place)).checked_sub(1)? as usize).copied();
        }
        Pick::Named(tag) => (NameKind::Tag, tag.0),
        Pick::Value(value) => match value.kind {
            Kind::Name(of) => (of, call.bits(value) as u32),
            _ => return (kind == ValueKind::Actor).then(|| call.bits(value)),
        },
    };
    let (ValueKind::Name(kind), name) = (kind, tables.name_of(of, id)?) else { return None };
    options.iter().copied().find(|&option| tables.name_of(kind, option as u32) == Some(name))
}
