//! Giving a play's orders, as a game would.

use ledger_runtime::internal::tables::{Tables, ValueKind};
use ledger_runtime::internal::{Frame, Refusal, Spot, millionths};
use ledger_runtime::{Actor, Flight, Refused};

use super::scene::{Call, Scene};
use super::script::{Order, Pick};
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
    let mut made = Actor::NONE;
    let outcome = scene.call(|call| {
        call.kernel.set_muted(false);
        let begun = begin(call, order, &mut made);
        let finished = call.kernel.finish();
        begun.and(finished.map_err(Denial::from))
    });
    if let Order::Make(name, _) = order {
        scene.held[name.index()] = made.0;
    }
    outcome
}

fn begin(call: &mut Call<'_, '_>, order: &Order, made: &mut Actor) -> Result<(), Denial> {
    let game = Frame::game(Actor::NONE);
    match order {
        Order::Make(_, make) => *made = Actor(make.run(call.kernel, &game, call.held)),
        Order::Act { act, .. } => {
            let how = call.activating(act);
            call.kernel.activate(&how)?;
        }
        Order::Step { step, by } => {
            let by = call.optional(by).unwrap_or(Actor::NONE);
            step.run(call.kernel, &Frame::game(by), call.held);
        }
        Order::Report(flight, met) => {
            let flight = Flight(call.held[flight.index()]);
            match call.optional(met) {
                Some(met) => call.kernel.report_meeting(flight, met)?,
                None => call.kernel.end_flight(flight, Spot::NOWHERE)?,
            }
        }
        Order::Place(places) => {
            let places: Vec<_> = places.iter().map(|(who, at)| (call.actor(who), *at)).collect();
            // A refused order changes nothing, so no one moves unless all can.
            if !places.iter().all(|(who, _)| call.kernel.alive(*who)) {
                return Err(Refused::Gone.into());
            }
            call.kernel.place_each(&places);
        }
        Order::KeepActing(actor, ability, target) => {
            let (actor, target) = (call.actor(actor), call.actor(target));
            call.kernel.keep_acting(actor, *ability, target)?;
        }
        Order::KeepGoing(actor, to) => {
            let actor = call.actor(actor);
            call.kernel.keep_going(actor, *to)?;
        }
        Order::Answer(actor, picks) => {
            let actor = call.actor(actor);
            let choice = call.kernel.choice(actor)?;
            let options: Vec<_> = call.kernel.options(&choice).collect();
            let picks: Vec<_> = picks.iter().map(|pick| picked(call, pick, choice.kind, &options)).collect();
            let picks: Vec<_> = picks.into_iter().collect::<Option<_>>().ok_or(Refused::BadChoice)?;
            call.kernel.answer(actor, &mut picks.into_iter())?;
        }
        Order::Halt(actor) => {
            let actor = call.actor(actor);
            call.kernel.halt(actor)?;
        }
    }
    Ok(())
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
