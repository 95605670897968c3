//! Warns of a rule that passes an amount on to the event that it hears, when only the rule itself could hear that.

use std::collections::BTreeMap;

use super::Catalog;
use super::wording::{after, last_word, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Again, EffectId, Event, Gift, Item, Node, Raise, Rule, StepKind, Whom};
use crate::source::{Sources, Span};

pub(super) const NOT_REPEATING: Mistake = Mistake {
    id: "L0918",
    name: "not-repeating",
    explanation: "While a rule runs it hears nothing, not even the event that it raises itself. This rule works out an \
        amount and raises its own event with it, and no other line hears that event, so the amount goes nowhere and \
        the rule runs once. Write `repeating`, and it hears what it causes. Give it a `when` that comes false, or it \
        stops only at the limit on depth, with a fault.",
    wrong: "pool Gold\nevent Countdown\n\neffect Jackpot\n  after Countdown of holder when event.amount > 0\n    \
        gain 1 Gold\n    raise Countdown amount event.amount - 1\n",
    right: "pool Gold\nevent Countdown\n\neffect Jackpot\n  after Countdown of holder repeating when event.amount > 0\n    \
        gain 1 Gold\n    raise Countdown amount event.amount - 1\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let mut filters: BTreeMap<Event, usize> = BTreeMap::new();
    model.roots(|_, item| {
        if let Item::Filter(filter) = item {
            *filters.entry(filter.event).or_default() += 1;
        }
    });
    // Whether an actor may hold several instances, each of which would hear the others' raises.
    let mut several: Vec<_> = model
        .effects
        .iter()
        .map(|effect| effect.per_source || matches!(effect.again, Again::Separate { .. }))
        .collect();
    for gift in model.archetypes.iter().flat_map(|archetype| &archetype.gives) {
        if let Gift::Effect(effect) = gift {
            several[effect.index()] = true;
        }
    }
    model.effects.iter().flat_map(|effect| &effect.auras).for_each(|aura| several[aura.effect.index()] = true);

    for (_, effect) in model.ranked::<EffectId>().into_iter().filter(|(id, _)| !several[id.index()]) {
        for rule in effect.rules.iter().filter(|rule| !rule.repeating && filters.get(&rule.filter.event) == Some(&1)) {
            let Some(raise) = unheard_raise(rule) else { continue };
            let message = format!(
                "{}'s rule passes an amount on to {}, but no other line hears that, and a rule doesn't hear what it \
                 causes itself",
                effect.head.name,
                model.event_name(rule.filter.event)
            );
            let warning = NOT_REPEATING.at(raise, message).also(rule.span, "this is running, so it hears nothing");
            let help = "write 'repeating' at the end of the rule's line, or before its 'when'";
            diagnostics.push(offer(warning.with_help(help), Some(fix(sources, rule))));
        }
    }
}

fn unheard_raise(rule: &Rule) -> Option<Span> {
    let is_unheard = |raise: &Raise| {
        Event::Declared(raise.event) == rule.filter.event
            && matches!((&rule.filter.of, &raise.of.node), (Whom::Holder, Node::Holder))
            && raise.amount.constant().is_none()
            && raise.answer.is_none()
    };
    let mut found = None;
    rule.body.walk(|item| {
        if let Item::Step(step) = item
            && matches!(&step.kind, StepKind::Raise(raise) if is_unheard(raise))
        {
            found = found.or(Some(step.span));
        }
    });
    found
}

fn fix(sources: &Sources, rule: &Rule) -> (Span, &'static str) {
    last_word(sources, rule.span, "when").map_or((after(rule.span), " repeating"), |when| (when, "repeating when"))
}
