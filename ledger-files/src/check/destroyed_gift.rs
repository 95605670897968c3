//! Warns of an ability that destroys the item which gives it, and goes on as if the item's other gifts had gone.

use super::wording::{after, offer};
use super::{Catalog, blocks};
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::model::{
    Ability, AbilityId, Archetype, ChangeKind, Effect, Event, Expr, Gift, Item, Model, Node, Rule, Step, StepKind,
    Timing, Who, Whom,
};
use crate::source::{Sources, Span};

pub(super) const DESTROYED_GIFT: Mistake = Mistake {
    id: "L0920",
    name: "destroyed-gift",
    explanation: "A destroyed actor goes only when the world settles, which is after the whole body, and until then an \
        item's gifts hold. This ability destroys the item that gives it, and a later step reads a stat or makes a change \
        that another of the item's gifts alters. Write `settle` after the `destroy`, and the gifts have gone by the \
        next step. If they are meant to count, destroy the item last.",
    wrong: "stat Power\npool Health\ndamage Health\npile Hands gives\n\neffect Sharp\n  Power + 5\n\n\
        ability Shatter\n  target one other\n  destroy source\n  deal holder.Power to target\n\n\
        archetype Sword\n  gives Sharp Shatter\n",
    right: "stat Power\npool Health\ndamage Health\npile Hands gives\n\neffect Sharp\n  Power + 5\n\n\
        ability Shatter\n  target one other\n  destroy source\n  settle\n  deal holder.Power to target\n\n\
        archetype Sword\n  gives Sharp Shatter\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let givers = givers(model);
    for (id, ability) in model.ranked::<AbilityId>() {
        let items = &givers[id.index()];
        // One that flies or channels can't pause, so there the cure would be refused.
        if items.is_empty() || ability.flight.is_some() || ability.channel.is_some() {
            continue;
        }
        blocks::each(&ability.steps.steps, &mut |steps| {
            let destroys =
                |step: &Step| matches!(step.kind, StepKind::Destroy(Who::Actor(Expr { node: Node::Source, .. })));
            let Some(at) = steps.iter().position(destroys) else { return };
            let later = || steps[at + 1..].iter().take_while(|step| !blocks::may_pause(model, step));
            let altered = |item: &Archetype| later().find_map(|step| Some((step, altering_gift(model, item, step)?)));
            // With an item that has no such gift, the steps are right as they stand.
            let Some((step, gift)) = altered(items[0]).filter(|_| items.iter().all(|item| altered(item).is_some()))
            else {
                return;
            };
            diagnostics.push(warning(sources, ability, steps[at].span, step.span, gift));
        });
    }
}

/// By ability, the items that give it, or that give an effect which grants it.
fn givers(model: &Model) -> Vec<Vec<&Archetype>> {
    let mut givers = vec![Vec::new(); model.abilities.len()];
    for item in &model.archetypes {
        for gift in &item.gives {
            let abilities = match gift {
                Gift::Ability(ability) => std::slice::from_ref(ability),
                Gift::Effect(effect) => &model[*effect].grants,
            };
            abilities.iter().for_each(|ability| givers[ability.index()].push(item));
        }
    }
    givers
}

/// An effect that the item gives, with a term on a stat that the step reads from the holder, or a rule that alters a
/// change that it makes.
fn altering_gift<'m>(model: &'m Model, item: &Archetype, step: &Step) -> Option<&'m Effect> {
    let effects =
        item.gives.iter().filter_map(|gift| if let Gift::Effect(effect) = gift { Some(*effect) } else { None });
    effects.map(|effect| &model[effect]).find(|effect| {
        Item::Step(step).any(|part| match part {
            Item::Expr(Expr { node: Node::Stat(actor, stat), .. }) => {
                matches!(actor.node, Node::Holder) && effect.terms.iter().any(|term| term.stat == *stat)
            }
            Item::Step(step) => effect.rules.iter().any(|rule| alters(rule, step)),
            Item::Expr(_) | Item::Query(_) | Item::Filter(_) => false,
        })
    })
}

/// Whether the rule surely hears the change that its holder's step makes, and adjusts it.
fn alters(rule: &Rule, step: &Step) -> bool {
    let (StepKind::Change(change), filter) = (&step.kind, &rule.filter) else { return false };
    let event = match change.kind {
        ChangeKind::Damage => Event::Damage,
        ChangeKind::Heal => Event::Heal,
        ChangeKind::Gain => Event::Gain,
        ChangeKind::Loss => Event::Loss,
    };
    let passes = |whom: &Whom, is_holder: bool| matches!((whom, is_holder), (Whom::Anyone, _) | (Whom::Holder, true));
    let has = |tag| change.tags.contains(tag) || change.amounts.iter().any(|amount| amount.damage_type == Some(*tag));
    let adjusts = |part| matches!(part, Item::Step(Step { kind: StepKind::Adjust(_), .. }));
    rule.timing == Timing::Before
        && [Event::Change, event].contains(&filter.event)
        && filter.pool.is_none_or(|pool| pool == change.pool)
        && passes(&filter.of, matches!(change.who, Who::Actor(Expr { node: Node::Holder, .. })))
        && passes(&filter.by, change.by.is_none())
        && filter.tags.having.iter().all(has)
        && filter.tags.unless.is_empty()
        && filter.when.is_none()
        && rule.body.steps.iter().any(|step| Item::Step(step).any(adjusts))
}

fn warning(sources: &Sources, ability: &Ability, destroy: Span, step: Span, gift: &Effect) -> Diagnostic {
    let message = format!(
        "{} destroys its source, but the item's gifts last until the world settles, so {} still alters this step",
        ability.head.name, gift.head.name
    );
    let help = "write 'settle' after the 'destroy'; or, if the gift is meant to count, destroy the item last";
    let warning = DESTROYED_GIFT.at(step, message).also(destroy, "the item doesn't go yet").with_help(help);
    let line = sources.file(destroy.file).line(sources.line(destroy));
    let indent = &line[..line.len() - line.trim_start().len()];
    let ends_line = line.trim() == sources.text(destroy);
    offer(warning, ends_line.then(|| (after(destroy), format!("\n{indent}settle"))))
}
