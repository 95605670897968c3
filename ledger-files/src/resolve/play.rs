//! Plays and their orders.

use super::change::WrittenChange;
use super::constant::BAD_CONSTANT;
use super::expr::number;
use super::scope::Binding;
use super::{Resolver, Symbol};
use crate::diagnostic::Mistake;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind, Name, Path, PlayStepKind as Written};

pub(super) const NOT_A_SPOT: Mistake = Mistake {
    id: "L0502",
    name: "not-a-spot",
    explanation: "A play says where with two numbers, as (X, Y): after the 'at' of 'make', 'place' and 'expect', and \
        after 'going to'. 'act', 'fact' and 'expect request' take either a spot or an actor's name. Everywhere else a place is given by naming an \
        actor that stands there.",
    wrong: "property home point\narchetype Hero\nplay \"home\"\n  make hero Hero\n  set hero.home = (3, 4)\n",
    right: "property home point\narchetype Hero\nplay \"home\"\n  make hero Hero at (3, 4)\n  set hero.home = hero\n",
};

/// The most orders that a bot may look ahead.
const DEEPEST_LOOK: u32 = 8;

impl Resolver<'_> {
    /// A name given under `repeat` outlasts it, so nothing here opens a scope.
    pub(super) fn play_steps(&mut self, steps: &[tree::PlayStep]) -> Vec<PlayStep> {
        let step = |step: &tree::PlayStep| {
            let kind = self.whole(|this| match &step.kind {
                Written::Repeat { count, body } => this.repeat(None, count, body),
                Written::RepeatUntil { condition, at_most, body } => this.repeat(Some(condition), at_most, body),
                other => this.play_step(other, step.span),
            });
            Some(PlayStep { span: step.span, kind: kind? })
        };
        steps.iter().filter_map(step).collect()
    }

    fn repeat(
        &mut self,
        until: Option<&tree::Expr>,
        count: &tree::Expr,
        body: &[tree::PlayStep],
    ) -> Option<PlayStepKind> {
        let until = until.and_then(|until| self.typed(until, Kind::Condition));
        let (count, steps) = (self.number(count), self.play_steps(body));
        Some(PlayStepKind::Repeat { until, count: count?, steps })
    }

    fn play_step(&mut self, step: &Written, span: Span) -> Option<PlayStepKind> {
        Some(match step {
            Written::Seed(seed) => PlayStepKind::Seed(*seed),
            Written::Make { name, archetype, at, pile, with } => {
                let (archetype, at) = (self.lookup(archetype), at.as_ref().and_then(|at| self.spot(at)));
                let (pile, with) = (pile.as_ref().and_then(|pile| self.pile(pile)), self.initials(with));
                PlayStepKind::Make { name: self.name_in_play(name, Kind::Actor), archetype: archetype?, at, pile, with }
            }
            Written::Find { name, what } => {
                let (kind, sought) = match what {
                    tree::Sought::Archetype(archetype) => (Kind::Actor, self.lookup(archetype).map(Sought::Archetype)),
                    tree::Sought::Flight => (Kind::Flight, Some(Sought::Flight)),
                    tree::Sought::Numbered { is_flight: true, number } => {
                        (Kind::Flight, Some(Sought::NthFlight(*number)))
                    }
                    tree::Sought::Numbered { number, .. } => (Kind::Actor, Some(Sought::NthActor(*number))),
                    tree::Sought::Query(query) => (Kind::Actor, self.query_expr(query).map(Sought::Query)),
                };
                PlayStepKind::Find(self.name_in_play(name, kind), sought?)
            }
            Written::Act { tried, actor, ability, at, through } => {
                PlayStepKind::Act { order: self.act(actor, ability, at, through)?, tried: *tried }
            }
            Written::Stop { actor, by } => {
                let by = self.actor_clause(by);
                PlayStepKind::Order { step: Step { span, kind: StepKind::Stop(Who::Actor(self.actor(actor)?)) }, by }
            }
            Written::ReportMeets { flight, actor } => {
                let meets = self.actor(actor);
                PlayStepKind::Report { flight: self.flight_name(flight)?, meets }
            }
            Written::ReportEnds { flight } => PlayStepKind::Report { flight: self.flight_name(flight)?, meets: None },
            Written::Deal { amount, to, tags, by } => {
                self.order(ChangeKind::Damage, None, (amount, tags), to, by, span)?
            }
            Written::Heal { amount, to, tags, by } => {
                self.order(ChangeKind::Heal, None, (amount, tags), to, by, span)?
            }
            Written::Gain { amount, pool, to } => {
                self.order(ChangeKind::Gain, Some(pool), (amount, &[]), to, &None, span)?
            }
            Written::Lose { amount, pool, from } => {
                self.order(ChangeKind::Loss, Some(pool), (amount, &[]), from, &None, span)?
            }
            Written::Step(step) => PlayStepKind::Order { step: self.step(step)?, by: None },
            Written::Place(places) => PlayStepKind::Place(
                places.iter().filter_map(|(actor, at)| self.actor(actor).zip(self.spot(at))).collect(),
            ),
            Written::Fact { fact, first, second, value } => {
                let (fact, first, second) = (self.lookup(fact), self.actor(first), self.about(second));
                PlayStepKind::Fact { value: self.stored(value)?, fact: fact?, first: first?, second: second? }
            }
            Written::Tick(count) => PlayStepKind::Tick(self.clause(count, Kind::Number).unwrap_or(number(ONE, span))),
            Written::Wait(time) => PlayStepKind::Wait(self.typed(time, Kind::Time)?),
            Written::WaitUntil { condition, within } => {
                let (condition, within) = (self.typed(condition, Kind::Condition), self.typed(within, Kind::Time));
                PlayStepKind::WaitUntil { condition: condition?, within: within? }
            }
            Written::Save => PlayStepKind::Save,
            Written::Patch { catalog, .. } => PlayStepKind::Patch(*catalog),
            Written::Replay { through, recording, .. } => {
                PlayStepKind::Replay { recording: *recording, through: *through }
            }
            Written::Row { id, .. } => PlayStepKind::Row(id.to_string()),
            Written::Measure { name, value } => {
                PlayStepKind::Measure { name: name.to_string(), value: self.measurable(value)? }
            }
            Written::Bot { actor, score, depth } => {
                let (actor, score) = (self.actor(actor), score.as_ref().and_then(|score| self.measurable(score)));
                let depth = depth.as_ref().map_or(Some(1), |it| self.whole_constant(it, "'looking'", 1..=DEEPEST_LOOK));
                PlayStepKind::Bot { actor: actor?, score, depth: depth? }
            }
            Written::Always(condition) => PlayStepKind::Always(self.typed(condition, Kind::Condition)?),
            Written::KeepActing { actor, ability, at } => {
                let (actor, ability, target) = (self.actor(actor), self.lookup(ability), self.typed(at, Kind::Actor));
                PlayStepKind::KeepActing { actor: actor?, ability: ability?, target: target? }
            }
            Written::KeepGoing { actor, to } => {
                let (actor, to) = self.actor(actor).zip(self.spot(to))?;
                self.need_pace(span)?;
                PlayStepKind::KeepGoing(actor, to)
            }
            Written::Answer { actor, picks } => {
                let (actor, picks) =
                    (self.actor(actor), picks.iter().filter_map(|pick| self.answer_pick(pick)).collect());
                PlayStepKind::Answer(actor?, picks)
            }
            Written::Halt { actor } => PlayStepKind::Halt(self.actor(actor)?),
            Written::Force { stream, draws } => {
                let draws = draws.iter().filter_map(|draw| self.forced_draw(draw)).collect();
                PlayStepKind::Force(self.stream(stream.as_ref())?, draws)
            }
            Written::Expect { what, origin } => PlayStepKind::Expect(self.expect(what, origin.as_ref(), span)?),
            Written::Broken { binds } => {
                binds.iter().for_each(|name| self.bind_broken(name));
                return self.give_up();
            }
            Written::Repeat { .. } | Written::RepeatUntil { .. } => return self.give_up(),
        })
    }

    fn measurable(&mut self, value: &tree::Expr) -> Option<Expr> {
        let value = self.expr(value, Some(Kind::Number))?;
        if matches!(value.kind, Kind::Time | Kind::Condition) { Some(value) } else { self.fit(value, Kind::Number) }
    }

    /// Gives a name, or gives it again: under a `repeat`, the steps before this one must see the new actor next turn.
    fn name_in_play(&mut self, name: &Name, kind: Kind) -> LocalId {
        match self.scope.get(name.as_str()) {
            Some(Binding::Local(local)) if self.scope.locals[local.index()].kind == kind => {
                self.note_use(name.span, Symbol::Local(self.scope.locals[local.index()].span));
                local
            }
            _ => self.bind(name, kind),
        }
    }

    fn answer_pick(&mut self, pick: &tree::Expr) -> Option<Pick> {
        // Every definition's name is a tag too.
        let value = match pick.as_path() {
            Some(path) if self.scope.get(path.segments[0].as_str()).is_some() => self.path(path, Some(Kind::Actor))?,
            _ => self.expr(pick, Some(Kind::TAG))?,
        };
        Some(match (&value.node, value.kind) {
            (&Node::Name(NameKind::Tag, tag), _) => Pick::Named(TagId(tag)),
            (_, Kind::Number) => Pick::Nth(value),
            (_, Kind::Name(_)) => Pick::Value(value),
            _ => Pick::Value(self.fit(value, Kind::Actor)?),
        })
    }

    fn flight_name(&mut self, name: &Name) -> Option<LocalId> {
        match self.typed_path(&name.clone().into(), Kind::Flight)?.node {
            Node::Local(local) => Some(local),
            _ => self.give_up(),
        }
    }

    /// A `deal`, `heal`, `gain` or `lose`.
    fn order(
        &mut self,
        kind: ChangeKind,
        pool: Option<&Name>,
        amount: (&tree::Expr, &[Path]),
        to: &Path,
        by: &Option<Path>,
        span: Span,
    ) -> Option<PlayStepKind> {
        let by = self.actor_clause(by);
        let who = tree::Expr { span: to.span, kind: ExprKind::Path(to.clone()) };
        let kind = self.change(
            WrittenChange { kind, pool, amounts: vec![amount], who: Some(&who), by: &None, once_per: None },
            span,
        )?;
        Some(PlayStepKind::Order { step: Step { span, kind }, by })
    }

    pub(super) fn act(
        &mut self,
        actor: &Path,
        ability: &Name,
        at: &Option<tree::Expr>,
        through: &Option<Path>,
    ) -> Option<Act> {
        let (actor, ability, through) = (self.actor(actor), self.lookup(ability), self.actor_clause(through));
        let at = match at {
            None => PlayAim::None,
            Some(at) if matches!(at.kind, ExprKind::Point(..)) => PlayAim::Spot(self.spot(at)?),
            Some(at) => PlayAim::Actor(self.typed(at, Kind::Actor)?),
        };
        Some(Act { actor: actor?, ability: ability?, at, through })
    }

    pub(super) fn spot(&mut self, at: &tree::Expr) -> Option<Spot> {
        match &at.kind {
            ExprKind::Point(x, y) => self.stored(x).zip(self.stored(y)).map(|(x, y)| Spot { x, y }),
            ExprKind::Error => self.give_up(),
            _ => {
                let error = NOT_A_SPOT.at(at.span, format!("{} is no spot", self.quote(at.span)));
                self.refuse(error.with_help("write two numbers, as in (3, 0)"))
            }
        }
    }

    pub(super) fn about(&mut self, about: &tree::Expr) -> Option<About> {
        match about.kind {
            ExprKind::Point(..) => self.spot(about).map(About::Spot),
            _ => self.typed(about, Kind::Actor).map(About::Actor),
        }
    }

    fn forced_draw(&mut self, draw: &tree::Expr) -> Option<f64> {
        let value = self.constant_number(draw)?;
        if (0.0..ONE).contains(&value) {
            return Some(value);
        }
        let error =
            BAD_CONSTANT.at(draw.span, format!("a draw is at least 0 and below 1, but this is {}", value / ONE));
        self.refuse(error.with_help("0 gives the lowest result, and 0.999 the highest"))
    }
}
