//! What each `before` rule hears, and what it does to a change, a `Commit` or a declared event.

use crate::model::op::Op;
use crate::model::{
    Adjust, EffectId, Event, EventRead, Item, Model, Node, PoolId, Rule, StepKind, TagId, Timing, Whom,
};
use crate::source::{Sources, Span};

/// A `before` rule whose order can matter, which is any but one of `Apply`.
#[derive(Debug)]
pub(super) struct BeforeRule<'m> {
    pub effect: EffectId,
    pub rule: &'m Rule,
    /// `None` for the files that name no package.
    pub package: Option<&'m str>,
    /// The only pool whose changes it hears.
    pub pool: Option<PoolId>,
    pub work: Work,
    pub reads_amount: bool,
    pub reads_absorbed: bool,
    pub reads_target: bool,
    pub sets_target: bool,
    /// It converts, or adds to a type.
    pub converts: bool,
    /// Its first `absorb`.
    pub absorb: Option<Span>,
    /// Its first `prevent`.
    pub prevent: Option<Span>,
    /// The tags that it marks. `None` is one that a path gives, which may be any.
    pub marks: Vec<Option<TagId>>,
    /// Likewise the tags that its filter and its steps ask the event about.
    pub asks: Vec<Option<TagId>>,
}

/// All that a rule may do to a change, marks and its target aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Work {
    Nothing,
    Scales,
    Adds,
    Caps,
    Prevents,
    /// It absorbs, whatever else it does.
    Absorbs,
    /// It converts, sets the amount, or does several things.
    Other,
}

impl<'m> BeforeRule<'m> {
    /// The model's, in definition order.
    pub fn all(model: &'m Model, sources: &'m Sources) -> Vec<Self> {
        let effects = model.ranked::<EffectId>().into_iter();
        let rules = effects.flat_map(|(id, effect)| effect.rules.iter().map(move |rule| (id, rule)));
        rules.filter_map(|(effect, rule)| Self::new(model, sources, effect, rule)).collect()
    }

    fn new(model: &Model, sources: &'m Sources, effect: EffectId, rule: &'m Rule) -> Option<Self> {
        let filter = &rule.filter;
        if rule.timing != Timing::Before || filter.event == Event::Apply {
            return None;
        }
        let pool = match (filter.event, filter.pool, model.damage) {
            (Event::Damage | Event::Heal, Some(asked), Some(damage)) if asked != damage => return None,
            (Event::Damage | Event::Heal, asked, damage) => asked.or(damage),
            (_, asked, _) => asked,
        };
        let mut found = Self {
            effect,
            rule,
            package: sources.package(rule.span),
            pool,
            work: Work::Nothing,
            reads_amount: false,
            reads_absorbed: false,
            reads_target: false,
            sets_target: false,
            converts: false,
            absorb: None,
            prevent: None,
            marks: Vec::new(),
            asks: filter.tags.having.iter().chain(&filter.tags.unless).copied().map(Some).collect(),
        };
        let paths = [&filter.of, &filter.by].map(|whom| if let Whom::Actor(path) = whom { Some(path) } else { None });
        for formula in paths.into_iter().flatten().chain(&filter.when) {
            formula.expr.walk(|item| found.note(item));
        }
        rule.body.walk(|item| found.note(item));
        for tags in [&mut found.marks, &mut found.asks] {
            tags.sort();
            tags.dedup();
        }
        Some(found)
    }

    fn note(&mut self, item: Item) {
        match item {
            Item::Expr(expr) => match expr.node {
                Node::Event(EventRead::Amount | EventRead::Portion(_)) => self.reads_amount = true,
                Node::Event(EventRead::Absorbed) => self.reads_absorbed = true,
                Node::Event(EventRead::Has(tag)) => self.asks.push(Some(tag)),
                Node::Call(Op::EventHas, _) => self.asks.push(None),
                Node::Event(EventRead::Target | EventRead::TargetPlace) => self.reads_target = true,
                _ => {}
            },
            Item::Step(step) => {
                if let StepKind::Adjust(adjust) = &step.kind {
                    self.note_adjust(adjust, step.span);
                }
            }
            Item::Query(_) | Item::Filter(_) => {}
        }
    }

    fn note_adjust(&mut self, adjust: &Adjust, span: Span) {
        let work = match adjust {
            Adjust::Mark(tag) => return self.marks.push(tag.named()),
            Adjust::SetTarget(_) => return self.sets_target = true,
            Adjust::Scale(_) => Work::Scales,
            Adjust::Add(_, None) => Work::Adds,
            Adjust::Cap(_) => Work::Caps,
            Adjust::SetAmount(_) => Work::Other,
            Adjust::Add(_, Some(_)) | Adjust::Convert { .. } => {
                self.converts = true;
                Work::Other
            }
            Adjust::Prevent => {
                self.prevent.get_or_insert(span);
                Work::Prevents
            }
            Adjust::Absorb { .. } => {
                self.absorb.get_or_insert(span);
                Work::Absorbs
            }
        };
        self.work = match self.work {
            _ if self.absorb.is_some() => Work::Absorbs,
            before if before == Work::Nothing || before == work => work,
            _ => Work::Other,
        };
    }

    /// Its order key, in a form that is equal for two rules just when it doesn't say which goes first. Rules that say
    /// `order oldest` need no other order among themselves, so each effect's have a key of their own.
    pub fn key(&self) -> Option<u64> {
        // Adding 0 makes -0 the same key as 0. No key is a NaN, so those bits are free.
        let number = self.rule.order.map(|key| (key + 0.0).to_bits());
        number.or(self.rule.oldest.then(|| f64::NAN.to_bits() | u64::from(self.effect.0)))
    }

    /// Whether their stages or their order keys say which of the two runs first.
    pub fn is_ordered_with(&self, other: &Self) -> bool {
        let keys = self.key().zip(other.key());
        self.rule.stage != other.rule.stage || keys.is_some_and(|(mine, theirs)| mine != theirs)
    }
}
