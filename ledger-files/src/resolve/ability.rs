//! Abilities.

use super::expr::number;
use super::scope::{Aimed, Context, Home, Scope};
use super::{Resolver, Said, distinct};
use crate::diagnostic::Mistake;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, AbilityLine, Name};

pub(super) const IMPOSSIBLE_FLIGHT: Mistake = Mistake {
    id: "L0307",
    name: "impossible-flight",
    explanation: "An ability runs its steps either at each pulse of a channel or at each actor its flight meets, so it \
        can't have both lines: let the channel 'activate' a second ability that flies. And a 'homing' flight needs an \
        actor to follow, so its ability must target one.",
    wrong: "ability Barrage\n  target point\n  channel 2s every 1s\n  flies speed 10 range 8\n",
    right: "ability Missile\n  target point\n  flies speed 10 range 8\n\
        ability Barrage\n  target point\n  channel 2s every 1s\n  activate Missile at target free\n",
};

pub(super) const AUTO_AT_POINT: Mistake = Mistake {
    id: "L0308",
    name: "auto-at-a-point",
    explanation: "An actor aims an 'auto' ability by choosing among actors, and has no way to choose a point. Make the \
        ability target an actor, whose place its steps can use, or grant it with 'grants' and let the game aim it.",
    wrong: "ability Fog\n  target point\narchetype Mage\n  auto Fog\n",
    right: "ability Fog\n  target one other within 8\narchetype Mage\n  auto Fog\n",
};

const DEFAULT_WIDTH: f64 = 0.5 * ONE;

impl Resolver<'_> {
    pub(super) fn ability(&mut self, id: AbilityId, written: &tree::Ability) {
        let lines = || written.lines.iter().map(|line| &line.kind);
        let target = lines().find_map(|line| match line {
            AbilityLine::TargetOne(_) => Some(Aimed::At(Kind::Actor)),
            AbilityLine::TargetPoint { .. } => Some(Aimed::At(Kind::Point)),
            _ => None,
        });
        let target = target.unwrap_or(if written.broken { Aimed::Unknown } else { Aimed::Nothing });
        let context = Context { target, ..Context::of(Home::Ability(id)) };

        let mut ability = self.model[id].clone();
        ability.tags.push(ability.tag);
        let mut said = Said::default();
        for line in &written.lines {
            self.ability_line(context, line, &mut ability, &mut said);
        }
        distinct(&mut ability.tags);
        let costs_written = lines().filter(|line| matches!(line, AbilityLine::Cost { .. })).count();
        self.names.costs_lost = written.broken || ability.costs.len() < costs_written;
        self.names.onces = 0;
        self.model.to_mut()[id] = ability;

        if let (Some(&flies), Some(&channel)) = (said.0.get("flies"), said.0.get("channel")) {
            let error = IMPOSSIBLE_FLIGHT.at(flies, format!("{} can't both fly and channel", written.name));
            let help = "keep one, or let the channel 'activate' a second ability that flies";
            self.report(error.also(channel, "it channels here").with_help(help));
        }
        let (met, ended) = match said.0.contains_key("flies") {
            true => (Aimed::At(Kind::Actor), Aimed::At(Kind::Point)),
            // A `flies` that was lost would have changed what `target` is.
            false if written.broken && !matches!(target, Aimed::At(Kind::Actor)) => (Aimed::Unknown, Aimed::Unknown),
            false => (target, target),
        };
        let pauses = !said.0.contains_key("flies") && !said.0.contains_key("channel");
        self.ability_bodies(id, written, [target, met, ended], pauses);
    }

    /// Resolves `start`, the steps and `end`, given what `target` is in each and whether the steps may pause.
    fn ability_bodies(&mut self, id: AbilityId, written: &tree::Ability, targets: [Aimed; 3], pauses: bool) {
        let mut parts: [(Option<Span>, Vec<&tree::Step>); 3] = Default::default();
        parts[1].0 = Some(written.name.span);
        for line in &written.lines {
            let (part, steps) = match &line.kind {
                AbilityLine::Start(steps) => (&mut parts[0], &steps[..]),
                AbilityLine::Step(step) => (&mut parts[1], std::slice::from_ref(step)),
                AbilityLine::End(steps) => (&mut parts[2], &steps[..]),
                _ => continue,
            };
            part.0.get_or_insert(line.span);
            part.1.extend(steps);
        }
        let body = |this: &mut Self, mut scope: Scope, part: usize| {
            let pauses = pauses && part == 1;
            scope.context = Context { target: targets[part], in_steps: true, pauses, ..Context::of(Home::Ability(id)) };
            let (steps, mut scope) = this.in_scope(scope, |this| this.steps(parts[part].1.iter().copied()));
            let locals = std::mem::take(&mut scope.locals);
            (Body { span: parts[part].0, locals, steps }, scope)
        };
        let (start, scope) = body(self, Scope::default(), 0);
        self.model.to_mut()[id].start = start.span.is_some().then_some(start);
        let (steps, end) = (body(self, scope.after_start(), 1).0, body(self, scope.after_start(), 2).0);
        let ability = &mut self.model.to_mut()[id];
        (ability.steps, ability.end) = (steps, end.span.is_some().then_some(end));
    }

    fn ability_line(
        &mut self,
        context: Context,
        line: &tree::Node<AbilityLine>,
        ability: &mut Ability,
        said: &mut Said,
    ) {
        let span = line.span;
        let choosing = Context { target: Aimed::BeingChosen, ..context.reading("an ability's 'target'") };
        match &line.kind {
            AbilityLine::Tags(tags) => ability.tags.extend(self.tags(&tags.tags)),
            AbilityLine::TargetOne(query) => {
                self.once(said, "target", span);
                if let (Some(query), locals) = self.with_locals(choosing, |this| this.query(query)) {
                    ability.target = Target::Actor { query, locals };
                }
            }
            AbilityLine::TargetPoint { within } => {
                self.once(said, "target", span);
                let within = within.as_ref().and_then(|within| self.formula(choosing, within, Kind::Number));
                ability.target = Target::Point { within };
            }
            AbilityLine::Requires(condition) => {
                let condition = self.formula(context.reading("'requires'"), condition, Kind::Condition);
                ability.requires.extend(condition.map(|condition| Requirement { condition, reason: None }));
            }
            AbilityLine::Cost { amount, pool, from } => ability.costs.extend(self.whole(|this| {
                this.once(said, format!("cost … {pool}"), span);
                let context = context.reading("a cost");
                let (amount, pool) = (this.formula(context, amount, Kind::Number), this.lookup(pool));
                let payer =
                    this.formula_with(context, |this| this.actor_clause(from).or_else(|| Some(this.holder(span))));
                Some(Cost { span, amount: amount?, pool: pool?, payer: payer?, each_beat: false })
            })),
            AbilityLine::Cooldown { length, charges, shared, from_activate } => {
                ability.cooldowns.extend(self.whole(|this| {
                    let name = shared.as_ref().map_or(String::new(), |name| format!(" … shared {name}"));
                    this.once(said, format!("cooldown{name}"), span);
                    let (length, context) = (this.duration(context, length), context.reading("'charges'"));
                    let charges = charges.as_ref().and_then(|charges| this.formula(context, charges, Kind::Number));
                    let shared = shared.as_ref().and_then(|name| this.define_by_use(name));
                    Some(Cooldown {
                        span,
                        length: length?,
                        charges,
                        shared,
                        from_activate: from_activate.is_some(),
                        kept_by_item: None,
                    })
                }));
            }
            AbilityLine::Windup(time) => {
                self.once(said, "windup", span);
                ability.windup = self.formula(context, time, Kind::Time);
            }
            AbilityLine::Channel { length, every } => {
                self.once(said, "channel", span);
                let [length, period] = [length, every].map(|time| self.formula(context, time, Kind::Time));
                ability.channel =
                    length.zip(period).map(|(length, period)| Channel { span, length: Some(length), period });
            }
            AbilityLine::Flies(flies) => {
                self.once(said, "flies", span);
                ability.flight = self.whole(|this| this.flight(context, flies, span));
            }
            AbilityLine::Start(_) | AbilityLine::End(_) | AbilityLine::Step(_) => {}
        }
    }

    fn flight(&mut self, context: Context, flies: &tree::Flies, span: Span) -> Option<Flight> {
        let motion = flies.motion.as_ref().and_then(|motion| self.motion(context, motion, span));
        let meets_tags = self.tag_test(&flies.tags);
        let pierce = match &flies.pierce {
            None => Pierce::None,
            Some(tree::Pierce::All) => Pierce::All,
            Some(tree::Pierce::Count(count)) => Pierce::Count(self.formula(context, count, Kind::Number)?),
        };
        Some(Flight {
            span,
            motion,
            pierce,
            beats: Vec::new(),
            meets: flies.meets.as_ref().map_or(Some(Side::Enemies), |noun| self.only_actors(noun))?,
            meets_tags,
        })
    }

    fn motion(&mut self, context: Context, motion: &tree::Motion, span: Span) -> Option<Motion> {
        if let Some(homing) =
            motion.homing.filter(|_| matches!(context.target, Aimed::Nothing | Aimed::At(Kind::Point)))
        {
            let error =
                IMPOSSIBLE_FLIGHT.at(homing, "a homing flight follows its target, but this ability targets no actor");
            self.report(error.with_help("write a line such as 'target one enemy', or drop 'homing'"));
        }
        let mut formula = |expr: &tree::Expr| self.formula(context, expr, Kind::Number);
        let (speed, range) = (formula(&motion.speed), formula(&motion.range));
        let width = motion.width.as_ref().and_then(&mut formula);
        let fan = motion.fan.as_ref().and_then(|fan| formula(&fan.count).zip(formula(&fan.over)));
        Some(Motion {
            speed: speed?,
            range: range?,
            width: width.unwrap_or(Formula { expr: number(DEFAULT_WIDTH, span), locals: Vec::new() }),
            homing: motion.homing.is_some(),
            fan: fan.map(|(count, degrees)| Fan { count, degrees }),
            returning: motion.returning.is_some(),
        })
    }

    /// The abilities of an `auto` line.
    pub(super) fn autos(&mut self, names: &[Name]) -> Vec<AbilityId> {
        let auto = |name: &Name| {
            let id: AbilityId = self.lookup(name)?;
            if !matches!(self.model[id].target, Target::Point { .. }) {
                return Some(id);
            }
            let error = AUTO_AT_POINT.at(name.span, format!("{name} is aimed at a point, so it can't be 'auto'"));
            self.refuse(error.with_help(format!("make it target an actor, or write 'grants {name}'")))
        };
        names.iter().filter_map(auto).collect()
    }
}
