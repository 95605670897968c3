//! Readying a play's steps: each expression is lowered once, however many runs there are.

use ledger_runtime::internal::Spot;
use ledger_runtime::{AbilityId, ArchetypeId, FactId, Number, StreamId};

use super::condition::Check;
use super::cue::{About, Act, Action, Bot, Code, Cue, GameOrder, Order, Pick, Prepared, Search, Value};
use super::expect;
use super::patch::Patch;
use super::sequel::Sequel;
use crate::load::Scope;
use crate::model::{self, Expr, Kind, Play, PlayAim, PlayStep, PlayStepKind, Sought};

pub(super) fn prepare(play: &Play, scope: Scope<'_>, patches: &[Patch]) -> Prepared {
    let mut preparing = Preparing { scope, patches, measures: Vec::new(), first_seed: None, forced: 0 };
    let cues = preparing.cues(&play.steps, None);
    Prepared { cues, measures: preparing.measures, first_seed: preparing.first_seed, forced: preparing.forced }
}

pub(super) struct Preparing<'a> {
    pub scope: Scope<'a>,
    patches: &'a [Patch],
    measures: Vec<(String, Kind)>,
    first_seed: Option<u64>,
    forced: usize,
}

impl Preparing<'_> {
    /// `outer` is the sequel of the `repeat` that the steps are under, if any.
    fn cues(&mut self, steps: &[PlayStep], outer: Option<&Sequel>) -> Vec<Cue> {
        let cue = |(at, step): (usize, &PlayStep)| {
            let sequel = Sequel::of(steps, at, outer);
            Cue { span: step.span, action: self.action(&step.kind, &sequel, &steps[..at]), sequel }
        };
        steps.iter().enumerate().map(cue).collect()
    }

    fn action(&mut self, step: &PlayStepKind, sequel: &Sequel, earlier: &[PlayStep]) -> Action {
        use PlayStepKind as Written;
        let game = |order| Action::Order(Order::Game(order));
        match step {
            Written::Make { name, archetype, at, pile, with } => {
                Action::Order(Order::Make(*name, self.scope.make(*archetype, *at, pile.as_ref(), with)))
            }
            Written::Act { order, tried } => game(GameOrder::Act { act: self.act(order), tried: *tried }),
            Written::Order { step, by } => {
                Action::Order(Order::Step { step: self.scope.order(step), by: self.optional(by) })
            }
            Written::Report { flight, meets } => game(GameOrder::Report(*flight, self.optional(meets))),
            Written::Place(places) => {
                game(GameOrder::Place(places.iter().map(|(who, at)| (self.value(who), spot(*at))).collect()))
            }
            Written::KeepActing { actor, ability, target } => {
                game(GameOrder::KeepActing(self.value(actor), AbilityId(ability.0), self.value(target)))
            }
            Written::KeepGoing(actor, to) => game(GameOrder::KeepGoing(self.value(actor), spot(*to))),
            Written::Answer(actor, picks) => {
                game(GameOrder::Answer(self.value(actor), picks.iter().map(|pick| self.pick(pick)).collect()))
            }
            Written::Bot { actor, score, depth } => {
                Action::Bot(Bot { actor: self.value(actor), score: self.optional(score), depth: *depth })
            }
            Written::Always(condition) => Action::Always(Check::new(self, condition)),
            Written::Halt(actor) => game(GameOrder::Halt(self.value(actor))),
            Written::Find(name, Sought::Archetype(kind)) => Action::Find(*name, Search::Newest(ArchetypeId(kind.0))),
            Written::Find(name, Sought::Flight) => Action::Find(*name, Search::Flight),
            Written::Find(name, Sought::NthActor(number)) => Action::Find(*name, Search::NthActor(*number)),
            Written::Find(name, Sought::NthFlight(number)) => Action::Find(*name, Search::NthFlight(*number)),
            Written::Find(name, Sought::Query(query)) => Action::Find(*name, Search::Query(self.scope.first(query))),
            Written::Tick(count) => Action::Tick(self.value(count)),
            Written::Wait(time) => Action::Wait(self.value(time)),
            Written::WaitUntil { condition, within } => {
                Action::WaitUntil(Check::new(self, condition), self.value(within))
            }
            Written::Repeat { until, count, steps } => Action::Repeat {
                until: until.as_ref().map(|until| Check::new(self, until)),
                count: self.value(count),
                cues: self.cues(steps, Some(sequel)),
            },
            Written::Seed(seed) => {
                self.first_seed.get_or_insert(*seed);
                Action::Seed(*seed)
            }
            Written::Fact { fact, first, second, value } => {
                Action::Fact(FactId(fact.0), self.value(first), self.about(second), Number::from_raw(*value))
            }
            Written::Force(stream, draws) => {
                let mut just_above = earlier.iter().rev().map_while(|step| match step.kind {
                    Written::Force(stream, _) => Some(stream),
                    _ => None,
                });
                self.forced += draws.len();
                let joins = just_above.any(|above| above == *stream);
                Action::Force {
                    stream: StreamId(stream.0),
                    draws: draws.iter().map(|draw| draw / model::ONE).collect(),
                    joins,
                }
            }
            Written::Measure { name, value } => Action::Measure(self.measure(name, value.kind), self.value(value)),
            Written::Save => Action::Save,
            Written::Patch(catalog) => {
                if let Some(patch) = catalog.map(|index| &self.patches[index - 1]) {
                    self.scope = Scope { model: &patch.model, tables: patch.tables() };
                }
                Action::Patch(*catalog)
            }
            Written::Replay { recording, through } => Action::Replay(*recording, *through),
            Written::Row(_) => Action::Label,
            Written::Expect(expect) => Action::Expect(expect::prepare(self, expect)),
        }
    }

    pub fn about(&self, about: &model::About) -> About {
        match about {
            model::About::Actor(actor) => About::Actor(self.value(actor)),
            model::About::Spot(at) => About::Spot(spot(*at)),
        }
    }

    fn pick(&self, pick: &model::Pick) -> Pick {
        match pick {
            model::Pick::Value(value) => Pick::Value(self.value(value)),
            model::Pick::Named(tag) => Pick::Named(*tag),
            model::Pick::Nth(place) => Pick::Nth(self.value(place)),
        }
    }

    fn measure(&mut self, name: &str, kind: Kind) -> usize {
        let known = self.measures.iter().position(|measure| measure.0 == name && measure.1 == kind);
        known.unwrap_or_else(|| {
            self.measures.push((name.to_owned(), kind));
            self.measures.len() - 1
        })
    }

    pub fn value(&self, expr: &Expr) -> Value {
        let code = match expr.node {
            model::Node::Number(value) => Code::Constant(value),
            model::Node::Local(name) => Code::Name(name),
            _ => Code::Computed(self.scope.value(expr)),
        };
        Value { code, kind: expr.kind, span: expr.span }
    }

    pub fn optional(&self, expr: &Option<Expr>) -> Option<Value> {
        expr.as_ref().map(|expr| self.value(expr))
    }

    pub fn act(&self, act: &model::Act) -> Act {
        let (target, spot) = match &act.at {
            PlayAim::None => (None, Spot::NOWHERE),
            PlayAim::Actor(target) => (Some(self.value(target)), Spot::NOWHERE),
            PlayAim::Spot(at) => (None, spot(*at)),
        };
        let through = self.optional(&act.through);
        Act { actor: self.value(&act.actor), ability: AbilityId(act.ability.0), target, spot, through }
    }
}

pub(super) fn spot(at: model::Spot) -> Spot {
    Spot([Number::from_raw(at.x).raw(), Number::from_raw(at.y).raw(), 0.0])
}
