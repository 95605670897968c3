//! What the inspector shows of a world at one moment.

use std::collections::BTreeMap;

use ledger_runtime::internal::Borrowed;
use ledger_runtime::{
    Actor, ActorView, LinkId, Number, PileId, Point, PoolId, PropertyId, StandingOrder, StatId, TagId, Ticks, Value,
    VarId,
};
use serde::Serialize;

use super::{Line, Note};
use crate::play::runner::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Section {
    /// Its `name`, `archetype` and `place`, and whether it is `fallen` or `kept`.
    Head,
    Pools,
    Doing,
    Effects,
    Abilities,
    Piles,
    Stats,
    Links,
    /// The place of a flight, which is no actor.
    Flight,
}

/// What a fact is about: an actor by its birth, a section, and a name in that.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Slot(u64, Section, String);

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Fact {
    text: String,
    /// How full a pool is, in hundredths.
    #[serde(skip_serializing_if = "Option::is_none")]
    full: Option<u8>,
    /// The tick at which it ends. What is left would change with every frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    until: Option<u64>,
    /// In millionths.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<[i64; 2]>,
    /// A stat's terms.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terms: Vec<Note>,
}

impl Fact {
    fn of(text: impl ToString) -> Self {
        Self { text: text.to_string(), ..Self::default() }
    }

    fn at(point: Point) -> Self {
        Self { place: Some([point.x(), point.y()].map(Number::millionths)), ..Self::of(point) }
    }
}

type Locate<'l> = &'l mut dyn FnMut(ledger_runtime::Line<'_>) -> Option<Line>;

struct Gathering<'g, 'w> {
    world: &'g Borrowed<'w>,
    names: &'g Names<'g>,
    actor: u64,
    facts: BTreeMap<Slot, Fact>,
}

pub(super) fn gather(world: &Borrowed<'_>, names: &Names<'_>, locate: Locate<'_>) -> BTreeMap<Slot, Fact> {
    let mut gathering = Gathering { world, names, actor: 0, facts: BTreeMap::new() };
    for view in world.actors().filter_map(|actor| world.view(actor)) {
        gathering.actor = view.actor().birth();
        gathering.head(view);
        gathering.doing(view);
        gathering.effects(view);
        gathering.abilities(view);
        gathering.stats(view, locate);
        gathering.holdings(view);
    }
    for (flight, place) in world.flights().filter_map(|flight| Some((flight, flight.place()?))) {
        gathering.actor = flight.flight().birth();
        gathering.add(Section::Flight, world.name(flight.ability()), Fact::at(place));
    }
    gathering.facts
}

impl Gathering<'_, '_> {
    /// A second of one name is numbered.
    fn add(&mut self, section: Section, name: &str, fact: Fact) {
        let mut slot = Slot(self.actor, section, name.to_owned());
        for count in 2.. {
            if !self.facts.contains_key(&slot) {
                break;
            }
            slot.2 = format!("{name} ({count})");
        }
        self.facts.insert(slot, fact);
    }

    fn name(&self, actor: Actor) -> String {
        self.names.actor(actor, self.world.reading_kernel().archetype_of(actor))
    }

    fn after(&self, time: Ticks) -> u64 {
        self.world.clock().get().saturating_add(time.get())
    }

    fn value(&self, value: Value) -> Option<String> {
        Some(match value {
            Value::Number(number) => Some(number).filter(|&number| number != Number::ZERO)?.to_string(),
            Value::Point(point) => point.to_string(),
            Value::Actor(actor) => self.name(actor),
            Value::Tag(id) => self.world.name(id).to_owned(),
            Value::Archetype(id) => self.world.name(id).to_owned(),
            Value::Ability(id) => self.world.name(id).to_owned(),
            Value::Effect(id) => self.world.name(id).to_owned(),
            _ => return None,
        })
    }

    fn head(&mut self, view: ActorView<'_>) {
        let head = [
            ("name", Some(Fact::of(self.name(view.actor())))),
            ("archetype", Some(Fact::of(view.name()))),
            ("place", view.place().map(Fact::at)),
            ("fallen", view.has(TagId::FALLEN).then(Fact::default)),
            ("kept", view.keeper().map(|keeper| Fact::of(self.name(keeper)))),
        ];
        head.into_iter()
            .filter_map(|(name, fact)| Some((name, fact?)))
            .for_each(|(name, it)| self.add(Section::Head, name, it));
        for (pool, value) in self.world.ids().filter_map(|pool: PoolId| Some((pool, view.pool(pool)?))) {
            let fact = match view.pool_max(pool).filter(|&max| max < Number::MAX) {
                Some(Number::ZERO) => continue,
                Some(max) => {
                    Fact { full: Some((view.pool_share(pool) * 100.0) as u8), ..Fact::of(format!("{value} / {max}")) }
                }
                None if value == Number::ZERO => continue,
                None => Fact::of(value),
            };
            self.add(Section::Pools, self.world.name(pool), fact);
        }
    }

    fn doing(&mut self, view: ActorView<'_>) {
        if let Some(activation) = view.activation() {
            let until = (!activation.is_endless()).then(|| self.after(activation.left()));
            let fact = Fact { until, ..Fact::of(self.world.name(activation.ability())) };
            self.add(Section::Doing, if activation.is_channel() { "channelling" } else { "winding up" }, fact);
        }
        let standing = view.standing_order().and_then(|order| match order {
            StandingOrder::Acting(ability, at) => Some(format!("{} at {}", self.world.name(ability), self.name(at))),
            StandingOrder::Going(to) => Some(format!("going to {to}")),
            _ => None,
        });
        standing.into_iter().for_each(|order| self.add(Section::Doing, "keeps", Fact::of(order)));
        if let Some(choice) = self.world.choice(view.actor()) {
            let options: Vec<_> = choice.options().filter_map(|option| self.value(option)).collect();
            self.add(Section::Doing, "choosing from", Fact::of(options.join(", ")));
        }
    }

    fn effects(&mut self, view: ActorView<'_>) {
        let tables = self.world.reading_kernel().tables();
        for effect in view.effects() {
            let stacks = (effect.stacks() != 1).then(|| format!("×{}", effect.stacks()));
            let source =
                effect.source().filter(|&source| source != view.actor()).map(|it| format!("from {}", self.name(it)));
            let events = effect.events_left().map(|left| format!("{left} more events"));
            let vars = (0..).map(VarId).zip(tables.vars.iter()).filter(|(_, row)| row.effect == effect.effect());
            let vars = vars
                .filter_map(|(var, row)| Some(format!("{} {}", tables.name(row.name), self.value(effect.var(var))?)));
            let words: Vec<_> = [stacks, source, events].into_iter().flatten().chain(vars).collect();
            let fact = Fact { until: effect.left().map(|left| self.after(left)), ..Fact::of(words.join(", ")) };
            self.add(Section::Effects, effect.name(), fact);
        }
    }

    fn abilities(&mut self, view: ActorView<'_>) {
        for grant in view.abilities() {
            let fact = match grant.cooldown() {
                None => Fact::of("ready"),
                Some(cooldown) => {
                    let (charges, most) = (cooldown.charges(), cooldown.most_charges());
                    let state = match cooldown.events_left().filter(|_| charges < most) {
                        Some(left) => format!("{charges} of {most}, {left} more events"),
                        None if most > 1 => format!("{charges} of {most}"),
                        None => if charges > 0 { "ready" } else { "cooling" }.to_owned(),
                    };
                    let left = Some(cooldown.left()).filter(|left| left.get() > 0);
                    Fact { until: left.map(|left| self.after(left)), ..Fact::of(state) }
                }
            };
            self.add(Section::Abilities, grant.name(), fact);
        }
    }

    fn stats(&mut self, view: ActorView<'_>, locate: Locate<'_>) {
        let world = self.world;
        for (stat, explanation) in
            world.ids().filter_map(|stat: StatId| Some((stat, world.explain(view.actor(), stat)?)))
        {
            let mut terms = explanation.terms().peekable();
            if explanation.value() == Number::ZERO && terms.peek().is_none() {
                continue;
            }
            let base = Note { text: format!("base {}", explanation.base()), line: None };
            let terms = terms.map(|term| Note { text: format!("{term:?}"), line: term.line().and_then(&mut *locate) });
            let fact = Fact { terms: std::iter::once(base).chain(terms).collect(), ..Fact::of(explanation.value()) };
            self.add(Section::Stats, world.name(stat), fact);
        }
    }

    /// Its piles, links and properties.
    fn holdings(&mut self, view: ActorView<'_>) {
        let world = self.world;
        for pile in world.ids::<PileId>() {
            let items: Vec<_> = view.pile(pile).map(|item| self.name(item)).collect();
            if !items.is_empty() {
                self.add(Section::Piles, world.name(pile), Fact::of(items.join(", ")));
            }
        }
        let links = world.ids().filter_map(|link: LinkId| Some((world.name(link), self.name(view.link(link)?))));
        let properties =
            world.ids().filter_map(|id: PropertyId| Some((world.name(id), self.value(view.property(id))?)));
        for (name, value) in links.chain(properties).collect::<Vec<_>>() {
            self.add(Section::Links, name, Fact::of(value));
        }
    }
}
