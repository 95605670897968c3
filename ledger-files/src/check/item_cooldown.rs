//! Warns of an ability whose cooldown never holds, because it puts away the item that gives it.

use super::Catalog;
use super::wording::{after, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{AbilityId, Duration, Expr, Gift, Node, Position, Step, StepKind, Who};

pub(super) const COOLDOWN_LOST_WITH_ITEM: Mistake = Mistake {
    id: "L0924",
    name: "cooldown-lost-with-item",
    explanation: "A cooldown belongs to the grant, and an item's grant ends when the item leaves its `gives` pile. This \
        ability moves its own item out, so its cooldown goes as soon as it has started, and the item is ready whenever \
        it comes back. End the line with `kept by item`, and the cooldown runs on wherever the item is.",
    wrong: "pile Worn gives\npile Bag\n\nability Blink\n  cooldown 60s\n  move source to holder.Bag\n\n\
        archetype Charm\n  gives Blink\n",
    right: "pile Worn gives\npile Bag\n\nability Blink\n  cooldown 60s kept by item\n  move source to holder.Bag\n\n\
        archetype Charm\n  gives Blink\n",
};

pub(super) fn check(Catalog { model, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let mut is_given = vec![false; model.abilities.len()];
    for gift in model.archetypes.iter().flat_map(|archetype| &archetype.gives) {
        if let Gift::Ability(ability) = gift {
            is_given[ability.index()] = true;
        }
    }
    let puts_item_away = |step: &&Step| match &step.kind {
        StepKind::Move {
            who: Who::Actor(Expr { node: Node::Source, .. }),
            to: Position::Bottom(to) | Position::Top(to) | Position::Anywhere(to, _),
        } => !model[to.pile].gives,
        _ => false,
    };
    // A flight or a channel runs its steps later, so until then the cooldown does hold.
    let abilities = model.ranked::<AbilityId>().into_iter().filter(|(id, _)| is_given[id.index()]);
    for (_, ability) in abilities.filter(|(_, ability)| ability.flight.is_none() && ability.channel.is_none()) {
        let mut at_once = ability.steps.steps.iter().take_while(|step| !super::blocks::may_pause(model, step));
        let Some(moving) = at_once.find(puts_item_away) else { continue };
        for cooldown in &ability.cooldowns {
            if cooldown.shared.is_some()
                || cooldown.kept_by_item.is_some()
                || !matches!(cooldown.length, Duration::Time(_))
            {
                continue;
            }
            let message = format!(
                "{} moves the item that gives it out of its pile, which ends the grant and this cooldown with it",
                ability.head.name
            );
            let warning = COOLDOWN_LOST_WITH_ITEM.at(cooldown.span, message).also(moving.span, "the item leaves here");
            let warning = warning.with_help("end the line with 'kept by item'");
            diagnostics.push(offer(warning, Some((after(cooldown.span), " kept by item"))));
        }
    }
}
