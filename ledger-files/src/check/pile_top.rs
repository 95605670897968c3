//! Warns of an item that, as it leaves, takes "the next" from the top of the pile it is still on top of.

use super::Catalog;
use super::wording::{after, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Body, Expr, Item, Node, ResolvedQuery, StepKind, Take, Who};

pub(super) const OWN_PILE_TOP: Mistake = Mistake {
    id: "L0908",
    name: "own-pile-top",
    explanation: "A destroyed item stays in its pile until the world settles, and `top` still finds it. So an item \
        whose rule destroys it, or whose effect expires, finds itself when it takes the top of its keeper's pile, and \
        a queue sticks. Write `except holder`.",
    wrong: "pile Queue\n\neffect Training\n  lasts 1s\n  expire\n    destroy holder\n    \
        apply Training to top of holder.keeper.Queue\n",
    right: "pile Queue\n\neffect Training\n  lasts 1s\n  expire\n    destroy holder\n    \
        apply Training to top of holder.keeper.Queue except holder\n",
};

pub(super) fn check(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    for effect in &catalog.model.effects {
        let others = (effect.starts.iter())
            .chain(effect.beats.iter().map(|beat| &beat.body))
            .chain(effect.ends.iter().map(|end| &end.body))
            .chain(effect.rules.iter().map(|rule| &rule.body))
            .chain(effect.whens.iter().map(|when| &when.body));
        for body in others.filter(|body| destroys_holder(body)).chain(&effect.expires) {
            check_body(catalog, &effect.head.name, body, diagnostics);
        }
    }
    for ability in &catalog.model.abilities {
        for body in (ability.start.iter().chain([&ability.steps]).chain(&ability.end))
            .chain(ability.flight.iter().flat_map(|flight| &flight.beats).map(|beat| &beat.body))
        {
            if destroys_holder(body) {
                check_body(catalog, &ability.head.name, body, diagnostics);
            }
        }
    }
}

fn check_body(catalog: &Catalog, name: &str, body: &Body, diagnostics: &mut Diagnostics) {
    let moves_holder =
        |kind: &StepKind| matches!(kind, StepKind::Move { who, .. } | StepKind::Place { who, .. } if names_holder(who));
    for step in body.steps.iter().take_while(|step| !moves_holder(&step.kind)) {
        Item::Step(step).walk(|item| {
            let Item::Query(query @ ResolvedQuery { take: Take::Top(_), pile: Some(pile), .. }) = item else { return };
            if !matches!(&pile.keeper.node, Node::Keeper(item) if is_holder(item)) || leaves_out_holder(query) {
                return;
            }
            let top = format!("top of holder.keeper.{}", catalog.model.name(pile.pile));
            let message = format!(
                "{name} takes the {top}, but while this runs its holder is still its pile's top, destroyed or not"
            );
            let warning = OWN_PILE_TOP.at(query.span, message).with_help(format!("write '{top} except holder'"));
            let except_goes_last = query.except.is_none() && query.condition.is_none() && query.ranking.is_none();
            diagnostics.push(offer(warning, except_goes_last.then_some((after(query.span), " except holder"))));
        });
    }
}

fn destroys_holder(body: &Body) -> bool {
    let destroys =
        |item| matches!(item, Item::Step(step) if matches!(&step.kind, StepKind::Destroy(who) if names_holder(who)));
    body.steps.iter().any(|step| Item::Step(step).any(destroys))
}

fn leaves_out_holder(query: &ResolvedQuery) -> bool {
    let compares_holder =
        |item| matches!(item, Item::Expr(Expr { node: Node::Same(a, b), .. }) if is_holder(a) || is_holder(b));
    query.except.as_ref().is_some_and(is_holder)
        || query.condition.as_ref().is_some_and(|condition| Item::Expr(condition).any(compares_holder))
}

fn names_holder(who: &Who) -> bool {
    matches!(who, Who::Actor(actor) if is_holder(actor))
}

fn is_holder(actor: &Expr) -> bool {
    matches!(actor.node, Node::Holder)
}
