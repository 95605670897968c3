//! What must be worked out again when something moves: who watches what, found from every followed read.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::internal::tables::{self, Hop, Reach, Run, Wakes, WatchRow, WorldWatches};

use super::awaits::Awaited;
use super::rows::{Rows, append};
use crate::analysis::{Followed, Input, Moving, Read, Summary};
use crate::model::{Effect, EffectId, Event, EventRead, Expr, Item, Model, Node, ResolvedQuery, Side, StatId, TagId};

#[derive(Default)]
pub(super) struct Watches {
    on: BTreeMap<Moving, BTreeSet<WatchRow>>,
    reaches: BTreeSet<(EffectId, Reach)>,
    woken: BTreeSet<tables::StatId>,
    pub awaited: Awaited,
}

impl Watches {
    pub fn of(model: &Model, followed: &Followed) -> Self {
        let mut watches = Self { awaited: Awaited::of(model, followed), ..Self::default() };
        for (&moving, &bit) in &watches.awaited.bits {
            let (effect, hops) = (tables::EffectId::NONE, [Hop::None; 3]);
            let row = WatchRow { effect, reach: Reach::Anyone, hops, wakes: Wakes::Awaited(bit) };
            watches.on.entry(moving).or_default().insert(row);
        }
        let has_auras = model.effects.iter().any(|effect| !effect.auras.is_empty());
        let mut auras_before = 0;
        for (id, effect) in model.all::<EffectId>() {
            let mut watcher = Watcher { watches: &mut watches, model, effect: id, wakes: Wakes::Whens };
            watcher.lines(effect, followed, auras_before);
            if has_auras {
                watcher.cover(effect, followed);
            }
            auras_before += effect.auras.len() as u32;
        }
        watches
    }

    pub fn any_on(&self, moving: Moving) -> bool {
        self.on.contains_key(&moving)
    }

    /// Adds the watches on one thing to their table.
    pub fn list(&self, moving: Moving, rows: &mut Rows) -> Run<WatchRow> {
        append(&mut rows.watches, self.on.get(&moving).into_iter().flatten().copied())
    }

    pub fn on_world(&self, rows: &mut Rows) -> WorldWatches {
        WorldWatches {
            presence: self.list(Moving::Presence, rows),
            keeper: self.list(Moving::Keeper, rows),
            place: self.list(Moving::Place, rows),
            busy: self.list(Moving::Busy, rows),
            clock: self.list(Moving::Clock, rows),
        }
    }

    /// Whether one of the effect's watches has this reach.
    pub fn reaches(&self, effect: EffectId, reach: Reach) -> bool {
        self.reaches.contains(&(effect, reach))
    }

    /// The stats that some watch wakes, each after all that it reads.
    pub fn dependents(&self, followed: &Followed) -> Vec<tables::StatId> {
        let mut stats: Vec<_> = self.woken.iter().copied().collect();
        stats.sort_by_key(|stat| followed.level(StatId(stat.0)));
        stats
    }
}

/// Whether an aura's `within` is measured from the holder, and nothing else in its query reads a place.
pub(super) fn is_local(query: &ResolvedQuery) -> bool {
    let from_holder = query.centre.placed_actor().is_some_and(|actor| matches!(actor.node, Node::Holder));
    query.within.is_some() && from_holder && query.shape.is_none() && query.chain.is_none()
}

/// Adds the watches of one effect.
struct Watcher<'a> {
    watches: &'a mut Watches,
    model: &'a Model,
    effect: EffectId,
    wakes: Wakes,
}

impl Watcher<'_> {
    fn lines(&mut self, effect: &Effect, followed: &Followed, first_aura: u32) {
        for term in effect.terms.iter().filter(|term| followed.stat(term.stat)) {
            self.wakes = Wakes::Stat(tables::StatId(term.stat.0));
            term.when.iter().chain([&term.value]).for_each(|formula| self.reads(Item::Expr(&formula.expr)));
        }
        for (aura, row) in effect.auras.iter().zip(first_aura..).filter(|(aura, _)| aura.every.is_none()) {
            self.wakes = Wakes::Aura(row);
            self.aura(&aura.query);
        }
        self.wakes = Wakes::Whens;
        for when in effect.whens.iter().filter(|when| when.every.is_none()) {
            self.reads(Item::Expr(&when.condition.expr));
        }
    }

    fn cover(&mut self, effect: &Effect, followed: &Followed) {
        self.wakes = Wakes::Cover;
        for when in effect.blocks.iter().filter(|block| block.event == Event::Apply).flat_map(|block| &block.when) {
            self.reads(Item::Expr(&when.expr));
            if !followed.expr(&when.expr) {
                self.watch(Moving::Clock, Reach::Anyone);
            }
        }
    }

    fn aura(&mut self, query: &ResolvedQuery) {
        self.candidates(query, Reach::Found);
        let local = is_local(query);
        if !local && (query.measures() || query.chain.is_some()) {
            let is_round = query.shape.is_none() && query.chain.is_none();
            self.watch(Moving::Place, if is_round { Reach::Found } else { Reach::Anyone });
        }
        Item::Query(query).children(&mut |child| match child {
            Item::Expr(centre) if local && std::ptr::eq(centre, &query.centre) => {}
            _ => self.reads(child),
        });
    }

    fn reads(&mut self, item: Item<'_>) {
        let model = self.model;
        for Read { input, whose, .. } in Summary::of(model, item).reads {
            let reach = whose.map_or(Reach::Anyone.into(), reach);
            match input {
                Input::Moving(moving) => self.watch(moving, reach),
                Input::AnyTag => {
                    self.watch(Moving::Presence, reach);
                    model.all::<TagId>().for_each(|(tag, _)| self.watch(Moving::Tag(tag), reach));
                }
                Input::AnyInstances => {
                    model.all::<EffectId>().for_each(|(id, _)| self.watch(Moving::Instances(id), reach))
                }
                Input::Candidates(query) => self.candidates(query, Reach::Anyone),
                Input::Sampled(_) | Input::Searched(_) => {}
            }
        }
    }

    /// What a query asks of each actor it might find.
    fn candidates(&mut self, query: &ResolvedQuery, found: Reach) {
        self.watch(Moving::Presence, found);
        for &tag in query.tags.having.iter().chain(&query.tags.unless).filter(|&&tag| tag != TagId::FALLEN) {
            self.watch(Moving::Tag(tag), found);
        }
        if let (Side::Allies | Side::Enemies, Some(allegiance)) = (query.side, self.model.allegiance) {
            self.watch(Moving::Link(allegiance), found);
            self.watch(Moving::Link(allegiance), reach(&query.of));
        }
        if query.pile.is_some() {
            self.watch(Moving::Keeper, found);
        }
        let measures = (query.measures() || query.chain.is_some()) && !(found == Reach::Found && is_local(query));
        if let Some(radius) = self.model.radius.filter(|_| measures) {
            self.watch(Moving::Stat(radius), Reach::Anyone);
        }
    }

    fn watch(&mut self, moving: Moving, path: impl Into<Path>) {
        let Path { reach, hops } = path.into();
        let row = WatchRow { effect: tables::EffectId(self.effect.0), reach, hops, wakes: self.wakes };
        self.watches.on.entry(moving).or_default().insert(row);
        self.watches.reaches.insert((self.effect, reach));
        // The kernel wakes all the effect's instances where that is less work than following a path back.
        if hops[0] != Hop::None || matches!(reach, Reach::Global(_)) {
            self.watches.reaches.insert((self.effect, Reach::Anyone));
        }
        if let Wakes::Stat(stat) = self.wakes {
            self.watches.woken.insert(stat);
        }
    }
}

/// How an instance comes to the actor that it reads.
#[derive(Clone, Copy)]
struct Path {
    reach: Reach,
    hops: [Hop; 3],
}

impl From<Reach> for Path {
    fn from(reach: Reach) -> Self {
        Self { reach, hops: [Hop::None; 3] }
    }
}

fn reach(actor: &Expr) -> Path {
    let (from, hop) = match &actor.node {
        Node::Holder | Node::Event(EventRead::Subject) => return Reach::Holder.into(),
        Node::Source => return Reach::Source.into(),
        Node::Global(global) => return Reach::Global(tables::GlobalId(global.0)).into(),
        Node::Link(from, link) => (from, Hop::Link(tables::LinkId(link.0))),
        Node::Keeper(from) => (from, Hop::Keeper),
        _ => return Reach::Anyone.into(),
    };
    match reach(from) {
        Path { reach, hops: [second, third, Hop::None] } if reach != Reach::Anyone => {
            Path { reach, hops: [hop, second, third] }
        }
        Path { .. } => Reach::Anyone.into(),
    }
}
