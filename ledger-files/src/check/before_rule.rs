//! What each `before` rule hears, and what it does to a change.

use crate::model::{Adjust, EffectId, Event, EventRead, Item, Model, Node, PoolId, Rule, StepKind, TagId, Timing};
use crate::source::Span;

/// A `before` rule that can hear a change.
#[derive(Debug)]
pub(super) struct BeforeRule<'m> {
    pub effect: EffectId,
    pub rule: &'m Rule,
    /// The only pool whose changes it hears.
    pub pool: Option<PoolId>,
    pub work: Work,
    pub reads_amount: bool,
    pub reads_absorbed: bool,
    /// It converts, or adds to a type.
    pub converts: bool,
    /// Its first `absorb`.
    pub absorb: Option<Span>,
    /// Its first `prevent`.
    pub prevent: Option<Span>,
    pub marks: Vec<TagId>,
    /// The tags that its filter and its steps ask the change about.
    pub asks: Vec<TagId>,
}

/// All that a rule may do to a change, marks aside.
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
    pub fn all(model: &'m Model) -> Vec<Self> {
        let effects = model.ranked::<EffectId>().into_iter();
        let rules = effects.flat_map(|(id, effect)| effect.rules.iter().map(move |rule| (id, rule)));
        rules.filter_map(|(effect, rule)| Self::new(model, effect, rule)).collect()
    }

    fn new(model: &Model, effect: EffectId, rule: &'m Rule) -> Option<Self> {
        let filter = &rule.filter;
        if rule.timing != Timing::Before || !filter.event.is_change() {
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
            pool,
            work: Work::Nothing,
            reads_amount: false,
            reads_absorbed: false,
            converts: false,
            absorb: None,
            prevent: None,
            marks: Vec::new(),
            asks: [&filter.tags.having[..], &filter.tags.unless].concat(),
        };
        if let Some(when) = &filter.when {
            when.expr.walk(|item| found.note(item));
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
                Node::Event(EventRead::Has(tag)) => self.asks.push(tag),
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
            Adjust::Mark(tag) => return self.marks.extend(tag.named::<TagId>()),
            Adjust::SetTarget(_) => return,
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

    /// Whether their stages or their order keys say which of the two runs first.
    pub fn is_ordered_with(&self, other: &Self) -> bool {
        let keys = self.rule.order.zip(other.rule.order);
        self.rule.stage != other.rule.stage || keys.is_some_and(|(mine, theirs)| mine != theirs)
    }
}
