//! A play file made ready to run: each expression lowered once, however many runs there are.

use std::sync::Arc;

use ledger_runtime::internal::tables::{StreamId, Tables};
use ledger_runtime::internal::{Rules, Spot};
use ledger_runtime::{AbilityId, ArchetypeId, FactId, Number};

use super::condition::Check;
use super::expect::{self, Expectation};
use super::failure::Failure;
use super::patch::Patch;
use super::playables::Playables;
use super::run::Run;
use super::sequel::Sequel;
use super::witness::Spectator;
use crate::compile::CompiledPlay;
use crate::load::{self, Interpreter, Scope};
use crate::lower::Line;
use crate::model::{self, Expr, Kind, LocalId, Play, PlayAim, PlayStep, PlayStepKind, Sought};
use crate::source::{Sources, Span};

/// The plays of one file, ready to run on one catalog.
pub struct Script {
    compiled: CompiledPlay,
    patches: Vec<Patch>,
    plays: Vec<Prepared>,
}

/// A script with the catalog that its file names, loaded.
pub struct Playable {
    /// The plays.
    pub script: Script,
    /// The catalog.
    pub rules: Arc<Interpreter>,
    /// What each of the catalog's sites stands for.
    pub lines: Arc<[Line]>,
}

impl Playable {
    /// Loads the catalog of plays that were not refused.
    pub fn load(compiled: CompiledPlay) -> Self {
        Playables::default().load(compiled)
    }

    /// The catalog's tables.
    pub fn tables(&self) -> &Tables {
        self.rules.tables()
    }

    /// Starts one of the plays.
    pub fn run(&self, play: usize, seed: Option<u64>) -> Result<Run<'_>, Failure> {
        Run::new(&self.script, play, &*self.rules, seed)
    }

    /// Runs one of the plays to its end, and gives what it [`measured`](Run::measured).
    pub fn play(
        &self,
        play: usize,
        seed: Option<u64>,
        spectator: Option<&mut impl Spectator>,
    ) -> Result<Vec<(usize, Number)>, Failure> {
        let mut run = self.run(play, seed)?;
        if let Some(spectator) = spectator {
            run.watch(spectator);
        }
        run.finish().map(|()| run.measured())
    }
}

pub(super) struct Prepared {
    pub cues: Vec<Cue>,
    /// The names and kinds of its measures, in the order first written.
    pub measures: Vec<(String, Kind)>,
    /// The number on its first `seed` line.
    pub first_seed: Option<u64>,
}

/// One step of a play, ready to run.
pub(super) struct Cue {
    pub span: Span,
    pub action: Action,
    pub sequel: Sequel,
}

pub(super) enum Action {
    Order(Order),
    Find(LocalId, Search),
    Tick(Value),
    Wait(Value),
    WaitUntil(Check, Value),
    Repeat {
        until: Option<Check>,
        count: Value,
        cues: Vec<Cue>,
    },
    Seed(u64),
    Fact(FactId, Value, About, Number),
    /// `joins` if a `force` of the same stream is right above it: it then adds to those draws, and doesn't replace them.
    Force {
        stream: StreamId,
        draws: Vec<f64>,
        joins: bool,
    },
    Measure(usize, Value),
    Save,
    Patch(Option<usize>),
    Label,
    Expect(Expectation),
}

/// What a game would order, and the world may refuse.
pub(super) enum Order {
    Make(LocalId, load::Script),
    Act { act: Act, tried: bool },
    Step { step: load::Script, by: Option<Value> },
    Report(LocalId, Option<Value>),
    Place(Vec<(Value, Spot)>),
    KeepActing(Value, AbilityId, Value),
    KeepGoing(Value, Spot),
    Halt(Value),
    Answer(Value, Vec<Pick>),
}

pub(super) enum About {
    Actor(Value),
    Spot(Spot),
}

pub(super) enum Pick {
    Value(Value),
    Named(model::TagId),
    Nth(Value),
}

pub(super) enum Search {
    Newest(ArchetypeId),
    Flight,
    Query(load::Script),
}

pub(super) struct Act {
    pub actor: Value,
    pub ability: AbilityId,
    pub target: Option<Value>,
    pub spot: Spot,
    pub through: Option<Value>,
}

/// An expression.
pub(super) struct Value {
    pub code: Code,
    pub kind: Kind,
    pub span: Span,
}

pub(super) enum Code {
    Constant(f64),
    /// A bare name, which still names an actor that has gone.
    Name(LocalId),
    Computed(load::Script),
}

impl Script {
    /// Readies plays that were not refused, for the catalog that has these tables.
    pub fn new(compiled: CompiledPlay, tables: &Tables) -> Self {
        let load = |(model, index)| Patch::load(index, model, &compiled.catalog.sources);
        let patches: Vec<_> = compiled.patches.iter().zip(1..).map(load).collect();
        let prepare = |play: &Play| {
            let scope = Scope { model: &compiled.catalog.model, tables };
            let mut preparing = Preparing { scope, patches: &patches, measures: Vec::new(), first_seed: None };
            let cues = preparing.cues(&play.steps, None);
            Prepared { cues, measures: preparing.measures, first_seed: preparing.first_seed }
        };
        let plays = compiled.plays.plays.iter().map(prepare).collect();
        Self { compiled, patches, plays }
    }

    /// The catalogs that its `patch` steps name.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The file and its catalog, as the compiler gave them.
    pub fn compiled(&self) -> &CompiledPlay {
        &self.compiled
    }

    /// The file's name, as it was given.
    pub fn file(&self) -> &str {
        self.sources().file(self.compiled.file).name()
    }

    /// One of the file's lines, without its indentation.
    pub fn line(&self, line: u32) -> &str {
        self.sources().file(self.compiled.file).line(line).trim()
    }

    /// How many plays it has.
    pub fn plays(&self) -> usize {
        self.plays.len()
    }

    /// A play's title.
    pub fn title(&self, play: usize) -> &str {
        &self.written(play).title
    }

    /// How many steps a play has. A `repeat` is one, with those under it.
    pub fn steps(&self, play: usize) -> usize {
        self.plays[play].cues.len()
    }

    /// The names and kinds of a play's measures, in the order first written.
    pub fn measures(&self, play: usize) -> &[(String, Kind)] {
        &self.plays[play].measures
    }

    /// Whether one of a play's steps, or of its setup's, is written on this line.
    pub fn has_step_at(&self, play: usize, line: u32) -> bool {
        fn holds(cues: &[Cue], is_it: &dyn Fn(Span) -> bool) -> bool {
            let inside = |cue: &Cue| matches!(&cue.action, Action::Repeat { cues, .. } if holds(cues, is_it));
            cues.iter().any(|cue| is_it(cue.span) || inside(cue))
        }
        holds(&self.plays[play].cues, &|span| self.lines(span).contains(&line))
    }

    pub(super) fn lines(&self, span: Span) -> std::ops::RangeInclusive<u32> {
        let file = self.sources().file(span.file);
        file.line_of(span.start)..=file.line_of(span.end.saturating_sub(1).max(span.start))
    }

    pub(super) fn prepared(&self, play: usize) -> &Prepared {
        &self.plays[play]
    }

    pub(super) fn written(&self, play: usize) -> &Play {
        &self.compiled.plays.plays[play]
    }

    pub(super) fn sources(&self) -> &Sources {
        &self.compiled.catalog.sources
    }

    /// What is written at a span, on one line.
    pub(super) fn text(&self, span: Span) -> String {
        self.sources().text(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// `file:line`.
    pub(super) fn place(&self, span: Span) -> String {
        format!("{}:{}", self.sources().file(span.file).name(), self.sources().line(span))
    }
}

pub(super) struct Preparing<'a> {
    scope: Scope<'a>,
    patches: &'a [Patch],
    measures: Vec<(String, Kind)>,
    first_seed: Option<u64>,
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
        match step {
            Written::Make { name, archetype, at, pile, with } => {
                Action::Order(Order::Make(*name, self.scope.make(*archetype, *at, pile.as_ref(), with)))
            }
            Written::Act { order, tried } => Action::Order(Order::Act { act: self.act(order), tried: *tried }),
            Written::Order { step, by } => {
                Action::Order(Order::Step { step: self.scope.order(step), by: self.optional(by) })
            }
            Written::Report { flight, meets } => Action::Order(Order::Report(*flight, self.optional(meets))),
            Written::Place(places) => {
                Action::Order(Order::Place(places.iter().map(|(who, at)| (self.value(who), spot(*at))).collect()))
            }
            Written::KeepActing { actor, ability, target } => {
                Action::Order(Order::KeepActing(self.value(actor), AbilityId(ability.0), self.value(target)))
            }
            Written::KeepGoing(actor, to) => Action::Order(Order::KeepGoing(self.value(actor), spot(*to))),
            Written::Answer(actor, picks) => {
                Action::Order(Order::Answer(self.value(actor), picks.iter().map(|pick| self.pick(pick)).collect()))
            }
            Written::Halt(actor) => Action::Order(Order::Halt(self.value(actor))),
            Written::Find(name, Sought::Archetype(kind)) => Action::Find(*name, Search::Newest(ArchetypeId(kind.0))),
            Written::Find(name, Sought::Flight) => Action::Find(*name, Search::Flight),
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
