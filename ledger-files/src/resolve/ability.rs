//! Abilities.

use super::expr::number;
use super::scope::{Aimed, Beats, Context, Home, Scope};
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

pub(super) const STRAY_ABILITY_CLAUSE: Mistake = Mistake {
    id: "L0321",
    name: "ability-clause-alone",
    explanation: "Some of an ability's lines need another. A cost for 'each beat' needs a channel. An 'every' beats for \
        each flight at its place, so it needs 'flies' with a 'speed'. A cooldown that is 'kept by item' runs on while the \
        item is no one's, so it can't be shared with its holder's other abilities, or count its holder's events.",
    wrong: "pool Mana max 10\nability Beam\n  cost 1 Mana each beat\n",
    right: "pool Mana max 10\nability Beam\n  cost 1 Mana each beat\n  channel every 1s\n",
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

        let failures = self.failures;
        self.numbers(id, context, written);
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
        let metas = written
            .lines
            .iter()
            .filter_map(|line| if let AbilityLine::Meta(meta) = &line.kind { Some((line.span, meta)) } else { None });
        ability.metas = self.metas(context, metas, None);
        self.model.to_mut()[id] = ability;
        self.numbers_of_lines(id);
        self.numbers.incomplete |= written.broken || self.failures > failures;
        self.check_stray_lines(written);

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
        let steps = Context {
            target: met,
            pauses: !said.0.contains_key("flies") && !said.0.contains_key("channel"),
            beats: (said.0.contains_key("channel") || written.broken).then_some(Beats::OfChannel),
            ..context
        };
        self.ability_bodies(id, written, [context, steps, Context { target: ended, ..context }]);
    }

    /// Refuses each line that lacks the one it depends on.
    fn check_stray_lines(&mut self, written: &tree::Ability) {
        let has = |is: fn(&AbilityLine) -> bool| written.broken || written.lines.iter().any(|line| is(&line.kind));
        let channels = has(|line| matches!(line, AbilityLine::Channel { .. }));
        let has_speed = has(|line| matches!(line, AbilityLine::Flies(flies) if flies.motion.is_some()));
        for line in &written.lines {
            let (span, message, help) = if let (AbilityLine::Cost { each_beat: Some(span), .. }, false) =
                (&line.kind, channels)
            {
                (
                    *span,
                    "only a channel has beats to pay for",
                    "add a line such as 'channel every 1s', or drop 'each beat'",
                )
            } else if let (AbilityLine::Every { .. }, false) = (&line.kind, has_speed) {
                (
                    line.span,
                    "an ability's 'every' needs a flight with a speed",
                    "write 'flies speed … range …'; or, to beat where the caster stands, 'channel'",
                )
            } else if let AbilityLine::Cooldown { kept_by_item: Some(span), shared: Some(_), .. } = &line.kind {
                (
                    *span,
                    "a shared cooldown is its holder's, so it can't be 'kept by item'",
                    "write two 'cooldown' lines, one shared and one kept",
                )
            } else if let AbilityLine::Cooldown {
                kept_by_item: Some(span), length: tree::Length::Counted { .. }, ..
            } = &line.kind
            {
                (
                    *span,
                    "a cooldown that counts events can't be 'kept by item'",
                    "give it a time, or drop 'kept by item'",
                )
            } else {
                continue;
            };
            self.report(STRAY_ABILITY_CLAUSE.at(span, message).with_help(help));
        }
    }

    /// Resolves `start`, the steps and `end`, each in its context; and then each `every`, which sees what `end` does.
    fn ability_bodies(&mut self, id: AbilityId, written: &tree::Ability, contexts: [Context; 3]) {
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
            scope.context = Context { in_steps: true, ..contexts[part] };
            let (steps, mut scope) = this.in_scope(scope, |this| this.steps(parts[part].1.iter().copied()));
            let locals = std::mem::take(&mut scope.locals);
            (Body { span: parts[part].0, locals, steps }, scope)
        };
        let (start, scope) = body(self, Scope::default(), 0);
        self.model.to_mut()[id].start = start.span.is_some().then_some(start);
        let (steps, end) = (body(self, scope.after_start(), 1).0, body(self, scope.after_start(), 2).0);
        let at_place = Context { target: Aimed::At(Kind::Point), ..contexts[2] };
        let beat = |line: &tree::Node<AbilityLine>| {
            let AbilityLine::Every { period, body } = &line.kind else { return None };
            let period =
                self.formula(Context { target: Aimed::Barred("a flight's period"), ..at_place }, period, Kind::Time);
            let mut inner = scope.after_start();
            inner.context = Context { in_steps: true, ..at_place.in_every() };
            let (steps, inner) = self.in_scope(inner, |this| this.steps(body));
            Some(Beat { period: period?, body: Body { span: Some(line.span), locals: inner.locals, steps } })
        };
        let beats = written.lines.iter().filter_map(beat).collect();
        let ability = &mut self.model.to_mut()[id];
        if let Some(flight) = &mut ability.flight {
            flight.beats = beats;
        }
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
            AbilityLine::Requires { condition, reason } => ability.requires.extend(self.whole(|this| {
                let condition = this.formula(context.reading("'requires'"), condition, Kind::Condition);
                let reason = reason.as_ref().and_then(|reason| this.reason_tag(reason));
                Some(Requirement { condition: condition?, reason })
            })),
            AbilityLine::Cost { amount, pool, from, each_beat } => ability.costs.extend(self.whole(|this| {
                let each_beat = each_beat.is_some();
                this.once(said, format!("cost … {pool}{}", if each_beat { " each beat" } else { "" }), span);
                let context = Context { beats: each_beat.then_some(Beats::OfChannel), ..context.reading("a cost") };
                let (amount, pool) = (this.formula(context, amount, Kind::Number), this.lookup(pool));
                let payer =
                    this.formula_with(context, |this| this.actor_clause(from).or_else(|| Some(this.holder(span))));
                Some(Cost { span, amount: amount?, pool: pool?, payer: payer?, each_beat })
            })),
            AbilityLine::Cooldown { length, charges, shared, from_activate, kept_by_item } => {
                ability.cooldowns.extend(self.whole(|this| {
                    let name = shared.as_ref().map_or(String::new(), |name| format!(" … shared {name}"));
                    this.once(said, format!("cooldown{name}"), span);
                    let (length, context) = (this.duration(context, length), context.reading("'charges'"));
                    let charges = charges.as_ref().and_then(|charges| this.formula(context, charges, Kind::Number));
                    let shared = shared.as_ref().and_then(|name| this.define_by_use(name));
                    let kept_as = format!("kept by item {}", ability.head.name);
                    let kept_by_item = kept_by_item
                        .map(|_| this.names.get(&kept_as).unwrap_or_else(|| this.enter(&kept_as, None, "")));
                    Some(Cooldown {
                        span,
                        length: length?,
                        charges,
                        shared,
                        from_activate: from_activate.is_some(),
                        kept_by_item,
                    })
                }));
            }
            AbilityLine::Windup(time) => {
                self.once(said, "windup", span);
                ability.windup = self.formula(context, time, Kind::Time);
            }
            AbilityLine::Channel { length, every } => {
                self.once(said, "channel", span);
                ability.channel = self.whole(|this| {
                    let length = length.as_ref().and_then(|length| this.formula(context, length, Kind::Time));
                    Some(Channel { span, length, period: this.formula(context, every, Kind::Time)? })
                });
            }
            AbilityLine::Flies(flies) => {
                self.once(said, "flies", span);
                ability.flight = self.whole(|this| this.flight(context, flies, span));
            }
            // These are resolved before all the others, or after them.
            AbilityLine::Number { .. }
            | AbilityLine::Meta(_)
            | AbilityLine::Every { .. }
            | AbilityLine::Start(_)
            | AbilityLine::End(_)
            | AbilityLine::Step(_) => {}
        }
    }

    /// The tag after a `requires … else`.
    fn reason_tag(&mut self, written: &tree::Path) -> Option<TagId> {
        let tag = self.tag(written)?;
        if self.model[tag].declared {
            return Some(tag);
        }
        let error = super::lookup::WRONG_SORT
            .at(written.span, format!("a reason is a declared tag, and no 'tags' line declares {written}"));
        self.refuse(error.with_help(format!("declare it with 'tags {written}', or choose another name")))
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
