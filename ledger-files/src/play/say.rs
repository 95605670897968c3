//! Writing a game's orders as the steps of a play.

use std::collections::BTreeMap;

use ledger_runtime::internal::{Assignment, Field, Named, Untyped};
use ledger_runtime::{
    Actor, Aim, Apply, Change, Flight, Number, Order, Point, Raise, Reads, Remove, StreamId, TagId, Value, World,
};

/// Says one order after another, and remembers the names that it has given.
#[derive(Clone, Default)]
pub struct Speaker {
    actors: BTreeMap<Actor, String>,
    flights: BTreeMap<Flight, String>,
}

impl Speaker {
    /// One for a play that has these names already.
    pub fn knowing(names: impl IntoIterator<Item = (Actor, String)>) -> Self {
        Self { actors: names.into_iter().collect(), flights: BTreeMap::new() }
    }

    /// The steps that give an order to the world as it is: a `find` for each actor that has no name yet, and then its own.
    /// There are none if no step can say it.
    ///
    /// `made` is the actor that the order makes, if it makes one.
    pub fn say(
        &mut self,
        world: &World<Untyped, impl Reads<Untyped>>,
        order: &Order,
        made: Option<Actor>,
    ) -> Option<Vec<String>> {
        let mut saying = Saying { speaker: self.clone(), world, steps: Vec::new() };
        let step = saying.order(order, made)?;
        saying.steps.push(step);
        *self = saying.speaker;
        Some(saying.steps)
    }

    /// An actor's name, and the steps that must first find it.
    pub fn name(&mut self, world: &World<Untyped, impl Reads<Untyped>>, actor: Actor) -> (String, Vec<String>) {
        let mut saying = Saying { speaker: std::mem::take(self), world, steps: Vec::new() };
        let name = saying.actor(actor);
        *self = saying.speaker;
        (name, saying.steps)
    }
}

struct Saying<'w, A> {
    speaker: Speaker,
    world: &'w World<Untyped, A>,
    steps: Vec<String>,
}

/// A clause, or nothing.
fn clause(word: &str, what: Option<impl std::fmt::Display>) -> String {
    what.map(|what| format!(" {word} {what}")).unwrap_or_default()
}

fn listed(word: &str, items: Vec<String>, between: &str) -> String {
    clause(word, (!items.is_empty()).then(|| items.join(between)))
}

/// A play's places have no height.
fn place(point: Point) -> Option<Point> {
    (point.z() == Number::ZERO).then_some(point)
}

/// Like `wolf7`.
fn numbered(kind: &str, number: u64) -> String {
    let gap = if kind.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
    format!("{}{gap}{number}", kind.to_lowercase())
}

impl<A: Reads<Untyped>> Saying<'_, A> {
    fn order(&mut self, order: &Order, made: Option<Actor>) -> Option<String> {
        Some(match *order {
            Order::Tick { .. } => "tick".to_owned(),
            Order::Reseed { seed, .. } => format!("seed {seed}"),
            Order::Force { stream, ref draws, .. } if !draws.is_empty() => {
                let stream = if stream == StreamId::UNNAMED { String::new() } else { format!(" {}", self.id(stream)?) };
                format!(
                    "force{stream}{}",
                    draws.iter().map(|&bits| format!(" {}", f64::from_bits(bits))).collect::<String>()
                )
            }
            Order::Make { archetype, at, pile, ref values, .. } => {
                let at = match (at, pile) {
                    (Some(at), _) => format!(" at {}", place(at)?),
                    (_, Some((keeper, pile))) => format!(" in {}.{}", self.actor(keeper), self.id(pile)?),
                    (None, None) => String::new(),
                };
                let with =
                    listed("with", values.all()?.iter().map(|&field| self.field(field)).collect::<Option<_>>()?, ", ");
                let archetype = self.id(archetype)?;
                let name = made.map_or_else(|| "unmade".to_owned(), |made| numbered(&archetype, made.birth()));
                self.speaker.actors.extend(made.map(|made| (made, name.clone())));
                format!("make {name} {archetype}{at}{with}")
            }
            Order::Act { who, ability, at, .. } => {
                format!("act {} {}{}", self.actor(who), self.id(ability)?, self.aim(at)?)
            }
            Order::Answer { chooser, ref picks, .. } => {
                let picks = picks.all()?.iter().map(|&pick| self.value(pick)).collect::<Option<_>>()?;
                format!("answer {}{}", self.actor(chooser), listed("with", picks, " "))
            }
            Order::Stop { who, .. } => format!("stop {}", self.actor(who)),
            Order::StopBy { who, by, .. } => format!("stop {} by {}", self.actor(who), self.actor(by)),
            Order::ReportMeeting { flight, actor, .. } => {
                format!("report {} meets {}", self.flight(flight), self.actor(actor))
            }
            Order::EndFlight { flight, .. } => format!("report {} ends", self.flight(flight)),
            Order::KeepActing { who, ability, at, .. } => {
                format!("keep {} {} at {}", self.actor(who), self.id(ability)?, self.actor(at))
            }
            Order::KeepGoing { who, to, .. } => format!("keep {} going to {}", self.actor(who), place(to)?),
            Order::Halt { who, .. } => format!("halt {}", self.actor(who)),
            Order::Destroy { who, .. } => format!("destroy {}", self.actor(who)),
            Order::Place { who, at, .. } => format!("place {} at {}", self.actor(who), place(at)?),
            Order::PlaceAll { ref places, .. } => {
                let here = places.iter().filter(|&&(who, _)| self.world.alive(who));
                let places = here.map(|&(who, at)| Some(format!("{} at {}", self.actor(who), place(at)?)));
                format!("place {}", places.collect::<Option<Vec<_>>>().filter(|places| !places.is_empty())?.join(", "))
            }
            Order::MoveTo { item, keeper, pile, .. } => {
                format!("move {} to {}.{}", self.actor(item), self.actor(keeper), self.id(pile)?)
            }
            Order::MoveToTop { item, keeper, pile, .. } => {
                format!("move {} to top of {}.{}", self.actor(item), self.actor(keeper), self.id(pile)?)
            }
            Order::Deal { to, ref damage, .. } => format!("deal {}", self.change(to, damage)?),
            Order::Heal { to, ref healing, .. } => format!("heal {}", self.change(to, healing)?),
            Order::Gain { who, pool, ref gain, .. } if *gain == Change::of(gain.amount) => {
                format!("gain {} {} to {}", gain.amount, self.id(pool)?, self.actor(who))
            }
            Order::Lose { who, pool, ref loss, .. } if *loss == Change::of(loss.amount) => {
                format!("lose {} {} from {}", loss.amount, self.id(pool)?, self.actor(who))
            }
            Order::Revive { who, at, .. } => format!("revive {} at {at}", self.actor(who)),
            Order::Apply { to, ref effect, .. } => self.apply(to, effect)?,
            Order::Remove { from, ref what, .. } => self.remove(from, what)?,
            Order::Raise { ref event, .. } => self.raise(event)?,
            Order::SetBase { who, stat, value, .. } => format!("set {}.{} = {value}", self.actor(who), self.id(stat)?),
            Order::SetPool { who, pool, value, .. } => format!("set {}.{} = {value}", self.actor(who), self.id(pool)?),
            Order::SetLink { who, link, to, .. } => {
                format!("set {}.{} = {}", self.actor(who), self.id(link)?, self.actor(to))
            }
            Order::ClearLink { who, link, .. } => format!("set {}.{} = none", self.actor(who), self.id(link)?),
            Order::SetGlobal { link, to, .. } => format!("set world.{} = {}", self.id(link)?, self.actor(to)),
            Order::ClearGlobal { link, .. } => format!("set world.{} = none", self.id(link)?),
            Order::SetProperty { who, property, value, .. } => {
                format!("set {}.{} = {}", self.actor(who), self.id(property)?, self.value(value)?)
            }
            _ => return None,
        })
    }

    fn id(&self, id: impl Named) -> Option<String> {
        Some(self.world.name(id).to_owned()).filter(|name| !name.is_empty())
    }

    fn actor(&mut self, actor: Actor) -> String {
        if let Some(name) = self.speaker.actors.get(&actor) {
            return name.clone();
        }
        let view = self.world.view(actor);
        let name = numbered(view.map_or("gone", |view| view.name()), actor.birth());
        self.find(&name, format!("actor {}", actor.birth()), view.is_some());
        self.speaker.actors.entry(actor).or_insert(name).clone()
    }

    fn flight(&mut self, flight: Flight) -> String {
        let name = numbered("flight", flight.birth());
        if self.speaker.flights.insert(flight, name.clone()).is_none() {
            self.find(&name, format!("flight {}", flight.birth()), self.world.flight(flight).is_some());
        }
        name
    }

    fn find(&mut self, name: &str, what: String, is_there: bool) {
        self.steps.push(format!("find {name} {what}"));
        self.steps.extend((!is_there).then(|| format!("expect {name} gone")));
    }

    fn optional(&mut self, word: &str, actor: Option<Actor>) -> String {
        clause(word, actor.map(|actor| self.actor(actor)))
    }

    fn aim(&mut self, aim: Aim) -> Option<String> {
        let at = match aim.point() {
            Some(point) => format!(" at {}", place(point)?),
            None => self.optional("at", aim.actor()),
        };
        Some(at + &self.optional("through", aim.item()))
    }

    fn value(&mut self, value: Value) -> Option<String> {
        match value {
            Value::None => Some("none".to_owned()),
            Value::Number(number) => Some(number.to_string()),
            Value::Point(point) => Some(format!("point{}", place(point)?)),
            Value::Actor(actor) => Some(self.actor(actor)),
            Value::Tag(id) => self.id(id),
            Value::Archetype(id) => self.id(id),
            Value::Ability(id) => self.id(id),
            Value::Effect(id) => self.id(id),
            _ => None,
        }
    }

    fn field(&mut self, field: Field) -> Option<String> {
        let (name, value) = match field {
            Field::Base(stat, value) => (self.id(stat), value.into()),
            Field::Link(link, to) => (self.id(link), to.into()),
            Field::Property(property, value) => (self.id(property), value),
            Field::TooMany => return None,
        };
        Some(format!("{} = {}", name?, self.value(value)?))
    }

    fn tags(&self, tags: Option<&[TagId]>) -> Option<Vec<String>> {
        tags?.iter().map(|&tag| self.id(tag)).collect()
    }

    fn change(&mut self, to: Actor, change: &Change) -> Option<String> {
        let tags: String = self.tags(change.tags.all())?.iter().map(|tag| format!(" {tag}")).collect();
        Some(format!("{} to {}{tags}{}", change.amount, self.actor(to), self.optional("by", change.by.some())))
    }

    fn apply(&mut self, to: Actor, apply: &Apply) -> Option<String> {
        let var = |&(var, assignment)| match assignment {
            Assignment::Set(value) => Some(format!("{} = {}", self.id(var)?, self.value(value)?)),
            Assignment::Add(amount) => Some(format!("{} += {amount}", self.id(var)?)),
        };
        let vars = apply.vars.all().filter(|_| apply.events.is_none())?.iter().map(var).collect::<Option<_>>()?;
        let (effect, to, from) = (self.id(apply.effect)?, self.actor(to), self.optional("from", apply.by));
        let (time, stacks) = (clause("for", apply.time), clause("stacks", apply.stacks));
        Some(format!("apply {effect} to {to}{from}{time}{stacks}{}", listed("with", vars, ", ")))
    }

    fn remove(&mut self, from: Actor, remove: &Remove) -> Option<String> {
        let (up_to, stacks) =
            (clause("up to", remove.up_to), remove.stacks.map(|stacks| format!(" {stacks} stacks of")));
        let (tag, from, given_by) =
            (self.id(remove.tag)?, self.actor(from), self.optional("given by", remove.given_by));
        Some(format!("remove{up_to}{} {tag} from {from}{given_by}", stacks.unwrap_or_default()))
    }

    fn raise(&mut self, raise: &Raise) -> Option<String> {
        let (event, of, by) = (self.id(raise.event)?, self.optional("of", raise.of), self.optional("by", raise.by));
        let (tags, amount) =
            (self.tags(raise.tags.all())?, Some(raise.amount).filter(|&amount| amount != Number::ZERO));
        Some(format!("raise {event}{of}{by}{}{}", listed("tagged", tags, " "), clause("amount", amount)))
    }
}
