//! Warns of a rule for a dying holder that hears another's death only if the other happened to fall first.

use std::collections::BTreeSet;

use super::Catalog;
use super::wording::{declare_above, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::op::Op;
use crate::model::{Argument, EffectId, Event, EventRead, Expr, Node, TagId, Whom};

pub(super) const MOURNER_GOES_FIRST: Mistake = Mistake {
    id: "L0922",
    name: "mourner-goes-first",
    explanation: "Actors that die in one moment go one at a time, each straight after its own fall's event. So of two that \
        die together, the first has gone before the second's event, and only one hears of the other. This rule is for \
        a holder that has fallen and hears of another's death, so whether it runs depends on who was struck first. \
        Declare `deaths together`, and every waiting fall is raised before anyone goes.",
    wrong: "pool Health\nstat Tolls\nevent Died\n\neffect Mourning\n  dies at no Health raising Died\n  \
        after Died when event.subject != holder and has(holder, Fallen)\n    set event.subject.Tolls += 1\n",
    right: "pool Health\nstat Tolls\nevent Died\ndeaths together\n\neffect Mourning\n  dies at no Health raising Died\n  \
        after Died when event.subject != holder and has(holder, Fallen)\n    set event.subject.Tolls += 1\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    if model.deaths_together {
        return;
    }
    let falls = || model.effects.iter().flat_map(|effect| &effect.falls);
    let deaths: BTreeSet<_> = falls().filter(|fall| fall.dies).map(|fall| Event::Declared(fall.event)).collect();
    let all_die = falls().all(|fall| fall.dies);
    for (_, effect) in model.ranked::<EffectId>() {
        // An actor that falls and stays goes on hearing.
        if !all_die && !effect.falls.iter().any(|fall| fall.dies) {
            continue;
        }
        for filter in effect.rules.iter().map(|rule| &rule.filter).filter(|filter| deaths.contains(&filter.event)) {
            let Some(when) = filter.when.as_ref().map(|when| &when.expr) else { continue };
            let is_of_another = matches!(filter.of, Whom::Enemy) || insists(when, &differs_from_holder);
            if !is_of_another || !insists(when, &holder_has_fallen) {
                continue;
            }
            let message = format!(
                "{}'s rule listens for another's {} while its own holder is dying, but the first to fall has gone \
                 before the next is heard of",
                effect.head.name,
                model.event_name(filter.event)
            );
            let help = "declare 'deaths together', which raises every waiting fall before anyone goes";
            let warning = MOURNER_GOES_FIRST.at(filter.span, message).with_help(help);
            diagnostics.push(offer(warning, declare_above(sources, effect.head.span, "deaths together")));
        }
    }
}

/// Whether the condition can hold only if a part of it that passes `test` does.
fn insists(condition: &Expr, test: &dyn Fn(&Node) -> bool) -> bool {
    match &condition.node {
        Node::And(first, second) => insists(first, test) || insists(second, test),
        other => test(other),
    }
}

fn differs_from_holder(condition: &Node) -> bool {
    let Node::Not(same) = condition else { return false };
    let Node::Same(first, second) = &same.node else { return false };
    matches!(
        (&first.node, &second.node),
        (Node::Holder, Node::Event(EventRead::Subject)) | (Node::Event(EventRead::Subject), Node::Holder)
    )
}

fn holder_has_fallen(condition: &Node) -> bool {
    let Node::Call(Op::Has, arguments) = condition else { return false };
    let [Argument::Value(actor), Argument::Value(tag)] = &arguments[..] else { return false };
    matches!(actor.node, Node::Holder) && tag.named() == Some(TagId::FALLEN)
}
