//! Giving orders after a play's end, and noticing when one has gone wrong.

use std::collections::BTreeSet;

use ledger_runtime::internal::Borrowed;
use ledger_runtime::internal::tables::Site;
use ledger_runtime::{Actor, FaultKind, Order, TagId, Value};

use crate::play::bot::{ability_of, legal_orders};
use crate::play::run::Run;
use crate::play::scene::Position;
use crate::source::Span;

/// How long a position with no legal order is given to find one, in seconds.
pub(super) const LONGEST_WAIT: u64 = 600;

/// Enough to go on with, once such a position has been proved.
pub(super) const SHORT_WAIT: u64 = 2;

/// The most ticks that that may be.
const MOST_TICKS_WAITED: u64 = 40_000;

/// What an order may leave behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Harm {
    Fault(FaultKind, Site),
    /// The `always` on this line is false.
    Broken(Span),
}

/// What comes of waiting where no one has a legal order.
pub(super) enum Wait {
    /// After this many ticks, someone has one, or harm is done.
    Ends(u64, Option<Harm>),
    GameOver,
    /// This player is still in the game, and will never have one.
    Stuck(Actor),
}

pub(super) struct Walker<'a> {
    pub run: Run<'a>,
    pub start: Position<'a>,
    /// How many orders and ticks it has given.
    pub given: u64,
    /// Those that could be given orders at the start, if not at once.
    players: Vec<Actor>,
    /// Those that the play named, and that stood at the start.
    named: Vec<Actor>,
    had_enemies: bool,
}

pub(super) fn actor_of(order: &Order) -> Option<Actor> {
    match *order {
        Order::Act { who, .. } | Order::Answer { chooser: who, .. } => Some(who),
        _ => None,
    }
}

fn stands(world: &Borrowed<'_>, actor: Actor) -> bool {
    world.alive(actor) && !world.has(actor, TagId::FALLEN)
}

fn has_enemy(world: &Borrowed<'_>, actor: Actor) -> bool {
    world.query().enemies_of(actor).iter().any(|enemy| stands(world, enemy))
}

impl<'a> Walker<'a> {
    pub fn new(mut run: Run<'a>) -> Self {
        run.scene.witness.sequel = None;
        let world = run.scene.world();
        let is_player = |&actor: &Actor| {
            let has_grant = world.view(actor).is_some_and(|view| view.abilities().any(|grant| !grant.is_auto()));
            stands(&world, actor) && (has_grant || world.choice(actor).is_some())
        };
        let players: Vec<_> = world.actors().filter(is_player).collect();
        let named = run.scene.named().map(|(actor, _)| actor).filter(|&actor| stands(&world, actor)).collect();
        let had_enemies = players.iter().any(|&player| has_enemy(&world, player));
        Self { start: run.scene.position(), run, given: 0, players, named, had_enemies }
    }

    pub fn world(&self) -> Borrowed<'_> {
        self.run.scene.world()
    }

    pub fn restart(&mut self) {
        self.run.scene.restore(&self.start);
    }

    /// Everyone's legal orders.
    pub fn legal(&self) -> Vec<Order> {
        let world = self.world();
        world.actors().flat_map(|actor| legal_orders(&world, actor)).collect()
    }

    pub fn give(&mut self, order: &Order) -> Option<Harm> {
        self.given += 1;
        self.run.scene.witness.caused.faults.clear();
        self.run.scene.order_begins();
        _ = self.run.scene.give(order);
        let fault = self.run.scene.witness.caused.faults.first().map(|&(kind, site)| Harm::Fault(kind, site));
        fault.or_else(|| Some(Harm::Broken(self.run.false_invariant()?.0)))
    }

    /// The order if it is legal now, or else one that differs only in which of several like actors it names.
    pub fn alike(&self, order: &Order) -> Option<Order> {
        let Some(who) = actor_of(order) else { return Some(order.clone()) };
        let (world, ability) = (self.world(), ability_of(order));
        let mut legal = legal_orders(&world, who);
        legal.retain(|other| ability_of(other) == ability);
        let kind = |pick: &Value| pick.actor().and_then(|actor| Some(world.view(actor)?.archetype()));
        let likeness = |other: &Order| match (order, other) {
            _ if order == other => 2,
            (Order::Act { at, .. }, Order::Act { at: aim, .. }) => (at.actor() == aim.actor()).into(),
            (Order::Answer { picks, .. }, Order::Answer { picks: others, .. }) => {
                picks.iter().map(kind).eq(others.iter().map(kind)).into()
            }
            _ => 0,
        };
        legal.into_iter().rev().max_by_key(likeness)
    }

    /// Starts again and gives orders like these, passing over those that aren't legal. Gives them as they were given, up
    /// to the first that does harm.
    pub fn follow(&mut self, path: &[Order]) -> (Vec<Order>, Option<Harm>) {
        self.restart();
        let mut given = Vec::new();
        for order in path {
            let Some(order) = self.alike(order) else { continue };
            let harm = self.give(&order);
            given.push(order);
            if harm.is_some() {
                return (given, harm);
            }
        }
        (given, None)
    }

    /// A player who stands, unless the game is over: every player is down, or those who stand have beaten someone and
    /// have no enemy left.
    fn still_playing(&self) -> Option<Actor> {
        let world = self.world();
        let standing: BTreeSet<_> = self.players.iter().copied().filter(|&player| stands(&world, player)).collect();
        let is_anyone_beaten = self.had_enemies
            || self.named.iter().any(|&actor| !stands(&world, actor))
            || world.actors().any(|actor| !stands(&world, actor));
        standing.into_iter().find(|&player| !is_anyone_beaten || has_enemy(&world, player))
    }

    pub fn wait_for_an_order(&mut self, seconds: u64) -> Wait {
        let longest = (seconds * u64::from(self.world().rate())).min(MOST_TICKS_WAITED);
        let given = self.given;
        for ticks in 1..=longest {
            // Looking costs more than a tick, so it looks less often as time goes on.
            let looks = ticks.is_multiple_of(ticks.div_ceil(64).next_power_of_two());
            // With no players, the game is whatever happens by itself.
            if looks && self.still_playing().is_none() && !self.players.is_empty() {
                return Wait::GameOver;
            }
            let harm = self.give(&Order::tick());
            // A tick in which no one acts costs far less than an order.
            self.given = given + ticks.div_ceil(64);
            if harm.is_some() || (looks && !self.legal().is_empty()) {
                return Wait::Ends(ticks, harm);
            }
        }
        self.still_playing().map_or(Wait::GameOver, Wait::Stuck)
    }
}
