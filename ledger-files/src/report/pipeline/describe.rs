//! A pipeline's lines in words. They are spelled from the model, so a template's line shows its arguments.

use super::Pipeline;
use crate::model::{
    Adjust, Body, ChangeKind, EffectId, Expr, Filter, Item, Kind, Node, ONE, Position, Reservoir, Rule, Space,
    StepKind, TagId, Whom,
};

impl Pipeline<'_> {
    /// A filter, with the stage and the key of the rule that it belongs to.
    pub(super) fn spell(&self, filter: &Filter, rule: Option<&Rule>) -> String {
        let model = self.model;
        let mut words = vec![model.event_name(filter.event).to_owned()];
        words.extend(filter.pool.map(|pool| model.name(pool).to_owned()));
        for (word, whom) in [("of", &filter.of), ("by", &filter.by)] {
            words.extend(match whom {
                Whom::Anyone => None,
                Whom::Holder => Some(format!("{word} holder")),
                Whom::Ally => Some(format!("{word} ally")),
                Whom::Enemy => Some(format!("{word} enemy")),
                Whom::Actor(path) => Some(format!("{word} {}", self.written(&path.expr))),
            });
        }
        let having = if filter.tags.any { "having any" } else { "having" };
        for (word, tags) in [(having, &filter.tags.having), ("unless", &filter.tags.unless)] {
            words.extend((!tags.is_empty()).then(|| word.to_owned()));
            words.extend(tags.iter().map(|&tag: &TagId| model.name(tag).to_owned()));
        }
        words.extend(rule.and_then(|rule| rule.stage).map(|stage| format!("at {}", model.name(stage))));
        words.extend(rule.and_then(|rule| rule.order).map(|key| format!("order {}", key / ONE)));
        words.extend(rule.filter(|rule| rule.oldest).map(|_| "order oldest".to_owned()));
        words.extend(rule.filter(|rule| rule.repeating).map(|_| "repeating".to_owned()));
        words.extend(
            filter
                .when
                .iter()
                .filter(|when| !self.whiles.contains(&when.expr.span))
                .map(|when| format!("when {}", self.written(&when.expr))),
        );
        words.join(" ")
    }

    /// `, while COND`, for an effect whose rules and blocks ask that first.
    pub(super) fn gate(&self, effect: EffectId) -> String {
        let conditions: Vec<_> = self.model[effect].whiles.iter().map(|asked| self.written(&asked.expr)).collect();
        if conditions.is_empty() { String::new() } else { format!(", while {}", conditions.join(", and while ")) }
    }

    /// An expression as it was written, on one line and without comments.
    pub(super) fn written(&self, expr: &Expr) -> String {
        let code = |line| ["#", "//"].iter().fold(line, |line: &str, mark| line.split(mark).next().unwrap_or(line));
        let lines = self.sources.text(expr.span).split(['\n', '\r']);
        lines.flat_map(|line| code(line).split_whitespace()).collect::<Vec<_>>().join(" ")
    }

    /// What a rule's steps do, in their order.
    pub(super) fn deeds(&self, effect: EffectId, body: &Body) -> String {
        let mut deeds: Vec<String> = Vec::new();
        body.walk(|item| {
            if let Item::Step(step) = item {
                deeds.extend(self.deed(effect, &step.kind));
            }
        });
        deeds.dedup();
        if deeds.is_empty() { "does nothing".to_owned() } else { deeds.join(", ") }
    }

    fn deed(&self, effect: EffectId, step: &StepKind) -> Option<String> {
        let model = self.model;
        Some(match step {
            StepKind::Adjust(adjust) => self.adjustment(effect, adjust),
            StepKind::Change(change) => match change.kind {
                ChangeKind::Damage => "deals damage".to_owned(),
                ChangeKind::Heal => "heals".to_owned(),
                ChangeKind::Gain => format!("gives {}", model.name(change.pool)),
                ChangeKind::Loss => format!("takes {}", model.name(change.pool)),
            },
            StepKind::Apply(apply) => format!("applies {}", self.named(&apply.effect, "an effect")),
            StepKind::Remove(remove) => format!("removes {}", self.named(&remove.tag, "effects")),
            StepKind::RemoveSelf => "removes itself".to_owned(),
            StepKind::Revive { .. } => "revives".to_owned(),
            StepKind::Raise(raise) => format!("raises {}", model.name(raise.event)),
            StepKind::Create(create) if create.what.kind == Kind::Actor => "copies an actor".to_owned(),
            StepKind::Create(create) => format!("creates {}", self.named(&create.what, "an actor")),
            StepKind::Turn(turn) => format!("turns an actor into {}", self.named(&turn.into, "another archetype")),
            StepKind::Choose(_) => "opens a choice".to_owned(),
            StepKind::Delay(_) => "moves timers".to_owned(),
            StepKind::Wait(_) => "waits".to_owned(),
            StepKind::Settle => "waits for the world to settle".to_owned(),
            StepKind::Destroy(_) => "destroys an actor".to_owned(),
            StepKind::Move { to: Position::Beside { .. }, .. } => "moves an item beside another".to_owned(),
            StepKind::Move { to: Position::Bottom(to) | Position::Top(to) | Position::Anywhere(to, _), .. } => {
                format!("moves an item to {}", model.name(to.pile))
            }
            StepKind::Shuffle(pile, _) => format!("shuffles {}", model.name(pile.pile)),
            StepKind::Place { .. } => "places an actor".to_owned(),
            StepKind::Set { .. } => "sets a value".to_owned(),
            StepKind::Stop(_) => "stops an activation".to_owned(),
            StepKind::Reset { ability, .. } => format!("resets {}", self.named(ability, "an ability")),
            StepKind::Request(request) => format!("requests {}", model.name(request.command)),
            StepKind::Activate(activate) => format!("activates {}", self.named(&activate.ability, "an ability")),
            StepKind::Let(..)
            | StepKind::If { .. }
            | StepKind::Once(_)
            | StepKind::Repeat(..)
            | StepKind::RepeatUntil { .. }
            | StepKind::ForEach { .. }
            | StepKind::ForDraws { .. } => return None,
        })
    }

    /// A name written outright, or else these words for one that is known only as the game runs.
    fn named(&self, name: &Expr, otherwise: &str) -> String {
        match name.node {
            Node::Name(kind, id) => self.model.head_at(Space::of(kind), id).name.clone(),
            _ => otherwise.to_owned(),
        }
    }

    fn adjustment(&self, effect: EffectId, adjust: &Adjust) -> String {
        let model = self.model;
        match *adjust {
            Adjust::Scale(_) => "scales it".to_owned(),
            Adjust::Add(_, None) => "adds to it".to_owned(),
            Adjust::Add(_, Some(portion)) => format!("adds {} to it", model.name(portion)),
            Adjust::Cap(_) => "caps it".to_owned(),
            Adjust::SetAmount(_) => "sets its amount".to_owned(),
            Adjust::Prevent => "prevents it".to_owned(),
            Adjust::Mark(ref tag) => format!("marks it {}", self.named(tag, "with a tag")),
            Adjust::SetTarget(_) => "sets its target".to_owned(),
            Adjust::Absorb { from: Reservoir::Pool(pool), .. } => format!("absorbs it from {}", model.name(pool)),
            Adjust::Absorb { from: Reservoir::Var(var), .. } => {
                format!("absorbs it from self.{}", model[effect].vars[var.index()].name)
            }
            Adjust::Convert { from, to, .. } => format!("converts its {} to {}", model.name(from), model.name(to)),
        }
    }
}
