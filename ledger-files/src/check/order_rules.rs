//! Refuses two `before` rules whose order could change the result, when nothing says which goes first.

use std::collections::{BTreeMap, BTreeSet};

use super::Catalog;
use super::before_rule::{BeforeRule, Work};
use super::rule_index::RuleIndex;
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::model::{Event, TagId, Whom};

pub(super) const UNORDERED_RULES: Mistake = Mistake {
    id: "L0330",
    name: "unordered-rules",
    explanation: "Two `before` rules of different effects can hear one change at the same stage, and the result \
        depends on which runs first: a hit of 10, doubled and raised by 5, is 25 or 30. Put them at different stages, \
        or give both an `order` key; the lower key runs first, and the two keys must differ.\n\n\
        Rules need no order when their filters exclude each other, or each works on a different type's portion and \
        neither converts, absorbs or prevents, or neither touches the change. Nor do they when neither reads \
        `event.amount` or marks a tag that the other asks for, and both only scale, both only add or only cap the \
        same portion or total, one only prevents and the other doesn't absorb, or one leaves the change alone. \
        `add EXPR TYPE` counts as a conversion.",
    wrong: "pool Health\ndamage Health\n\neffect Enraged\n  before Damage by holder\n    scale 2\n\n\
        effect Sharpened\n  before Damage by holder\n    add 5\n",
    right: "pool Health\ndamage Health\n\neffect Enraged\n  before Damage by holder order 2\n    scale 2\n\n\
        effect Sharpened\n  before Damage by holder order 1\n    add 5\n",
};

/// All that decides whether two rules that meet can run in either order, marks aside.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Manner {
    work: Work,
    reads_amount: bool,
    on_portion: bool,
}

impl Manner {
    fn of(rule: &BeforeRule) -> Self {
        Self { work: rule.work, reads_amount: rule.reads_amount, on_portion: rule.rule.portion.is_some() }
    }

    fn commutes_with(self, other: Self) -> bool {
        match (self.work, other.work) {
            (Work::Nothing, Work::Nothing) => true,
            _ if self.reads_amount || other.reads_amount => false,
            (Work::Nothing, _) | (_, Work::Nothing) | (Work::Scales, Work::Scales) => true,
            // Two that work on different portions never meet.
            (Work::Adds, Work::Adds) | (Work::Caps, Work::Caps) => self.on_portion == other.on_portion,
            (Work::Prevents, work) | (work, Work::Prevents) => work != Work::Absorbs,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Works(Manner),
    Marks(TagId),
    Asks(TagId),
}

pub(super) fn check(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let mut stages: BTreeMap<_, Vec<&BeforeRule>> = BTreeMap::new();
    for rule in &catalog.before_rules {
        stages.entry((rule.rule.stage, rule.rule.filter.event == Event::Cost)).or_default().push(rule);
    }
    for rules in stages.values() {
        for (earlier, later, role) in unordered(rules) {
            diagnostics.push(refusal(catalog, rules[earlier], rules[later], role));
        }
    }
}

/// For each of one stage's rules, at most one before it that it needs an order with, and that one's part in it.
fn unordered(rules: &[&BeforeRule]) -> Vec<(usize, usize, Role)> {
    let mut index = RuleIndex::new(rules, |rule| {
        let keeps_to_portion = !rule.converts && rule.absorb.is_none() && rule.prevent.is_none();
        let portion = rule.rule.portion.filter(|_| keeps_to_portion);
        // Adding 0 makes -0 the same key as 0.
        [rule.rule.order.map(|key| (key + 0.0).to_bits()), portion.map(|tag| tag.0.into())]
    });
    let marked: BTreeSet<TagId> = rules.iter().flat_map(|rule| &rule.marks).copied().collect();
    let mut manners = BTreeSet::new();
    let mut pairs = Vec::new();
    for (at, rule) in rules.iter().enumerate() {
        let manner = Manner::of(rule);
        let asks = || rule.asks.iter().copied().filter(|tag| marked.contains(tag));
        let mut rivals = (manners.iter().copied().filter(|&other| !manner.commutes_with(other)).map(Role::Works))
            .chain(rule.marks.iter().copied().map(Role::Asks))
            .chain(asks().map(Role::Marks));
        pairs.extend(
            rivals.find_map(|role| Some((index.find(at, role, |other| other.effect != rule.effect)?, at, role))),
        );

        manners.insert(manner);
        let marks = rule.marks.iter().copied().map(Role::Marks);
        for role in marks.chain(asks().map(Role::Asks)).chain([Role::Works(manner)]) {
            index.file(at, role);
        }
    }
    pairs
}

fn refusal(catalog: &Catalog, first: &BeforeRule, second: &BeforeRule, role: Role) -> Diagnostic {
    let model = catalog.model;
    let (a, b) = (model.name(first.effect), model.name(second.effect));
    let stage = first.rule.stage.map_or("no stage", |stage| model.name(stage));
    let keys = match (first.rule.order, second.rule.order) {
        (Some(_), Some(_)) => ", as their keys are the same".to_owned(),
        (Some(_), None) => format!(", as only {a}'s has a key"),
        (None, Some(_)) => format!(", as only {b}'s has a key"),
        (None, None) => String::new(),
    };
    let marks = |tag| format!("marks it {}", model.name(tag));
    let asks = |tag| format!("asks for {}", model.name(tag));
    let (first_does, second_does) = match role {
        Role::Works(_) => (deeds(first), deeds(second)),
        Role::Marks(tag) => (marks(tag), asks(tag)),
        Role::Asks(tag) => (asks(tag), marks(tag)),
    };
    let message = format!(
        "{a} and {b} both hear {} before it lands, at {stage}, and nothing says which goes first{keys}: \
         put them at different stages, or give both an order key",
        heard_by_both(catalog, first, second)
    );
    (UNORDERED_RULES.at(second.rule.span, message).with_label(format!("{b} {second_does}")))
        .also(first.rule.span, format!("{a} {first_does}"))
        .with_help("write 'order 1' on the rule that goes first and 'order 2' on the other, after any 'at STAGE'")
}

/// What the two filters have in common, as a filter would say it.
fn heard_by_both(catalog: &Catalog, first: &BeforeRule, second: &BeforeRule) -> String {
    let (first, second) = (&first.rule.filter, &second.rule.filter);
    let event = if first.event == Event::Change { second.event } else { first.event };
    let mut heard = catalog.model.event_name(event).to_owned();
    if let Some(pool) = first.pool.or(second.pool) {
        heard += &format!(" {}", catalog.model.name(pool));
    }
    let spell = |whom: &Whom| match whom {
        Whom::Anyone => None,
        Whom::Holder => Some("holder"),
        Whom::Ally => Some("ally"),
        Whom::Enemy => Some("enemy"),
        Whom::Actor(path) => Some(catalog.sources.text(path.expr.span)),
    };
    for (word, mine, theirs) in [("of", &first.of, &second.of), ("by", &first.by, &second.by)] {
        if let Some(whom) = spell(mine).filter(|&whom| spell(theirs) == Some(whom)) {
            heard += &format!(" {word} {whom}");
        }
    }
    heard
}

fn deeds(rule: &BeforeRule) -> String {
    let work = match rule.work {
        Work::Nothing if rule.reads_amount => return "reads its amount".to_owned(),
        Work::Nothing => "hears it",
        Work::Scales => "scales it",
        Work::Adds if rule.rule.portion.is_some() => "adds to one portion",
        Work::Adds => "adds to it",
        Work::Caps if rule.rule.portion.is_some() => "caps one portion",
        Work::Caps => "caps it",
        Work::Prevents => "prevents it",
        Work::Absorbs => "absorbs it",
        Work::Other if rule.converts => "changes its portions",
        Work::Other => "changes its amount",
    };
    if rule.reads_amount { format!("reads its amount and {work}") } else { work.to_owned() }
}
