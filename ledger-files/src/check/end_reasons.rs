//! Warns of an `end having End.X` for a reason that its effect can't end for.

use super::Catalog;
use super::wording::{last_word, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Adjust, Effect, EffectId, Item, Reservoir, StepKind, TagId};

pub(super) const END_NEVER_GIVEN: Mistake = Mistake {
    id: "L0901",
    name: "end-never-given",
    explanation: "An effect ends `End.Expired` when its lifetime runs out, whether that is counted in time or in \
        events. It ends `End.Spent` only when it is used up: `each … removes` or `prevents death` takes its last \
        stack, its signed stacks sum to 0, or an `absorb` empties its var. This `end` names a reason that nothing \
        gives its effect, so it never runs.",
    wrong: "event RoundStarted\n\neffect Cloud\n  lasts 2 RoundStarted\n  end having End.Spent\n    destroy holder\n",
    right: "event RoundStarted\n\neffect Cloud\n  lasts 2 RoundStarted\n  end having End.Expired\n    destroy holder\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let mut expires: Vec<_> = model.effects.iter().map(|effect| effect.lasts.is_some()).collect();
    model.walk(|_, item| {
        if let Item::Step(step) = item
            && let StepKind::Apply(apply) = &step.kind
            && apply.duration.is_some()
        {
            match apply.effect.named::<EffectId>() {
                Some(effect) => expires[effect.index()] = true,
                None => expires.fill(true),
            }
        }
    });
    for (id, effect) in model.ranked::<EffectId>() {
        let (expires, is_spent) = (expires[id.index()], can_be_spent(effect));
        for end in &effect.ends {
            let (Some(reason), Some(line)) = (end.reason, end.body.span) else { continue };
            let why = match reason {
                TagId::END_SPENT if !is_spent => "an effect is spent only when its stacks or a var are used up",
                TagId::END_EXPIRED if !expires => "it has no lasts, and no step applies it for a time",
                _ => continue,
            };
            let (meant, help) = match (expires, is_spent) {
                (true, _) => (Some("End.Expired"), "write end having End.Expired, or expire"),
                (_, true) => (Some("End.Spent"), "write end having End.Spent, or give it a lasts"),
                _ => (None, "write end having End.Removed, or a plain end, which runs for every reason"),
            };
            let (name, reason) = (&effect.head.name, model.name(reason));
            let word = last_word(sources, line, reason);
            let message = format!("{name}'s end rule names {reason}, which nothing gives {name}: {why}");
            let warning = END_NEVER_GIVEN.at(word.unwrap_or(line), message).with_help(help);
            diagnostics.push(offer(warning, word.zip(meant)));
        }
    }
}

fn can_be_spent(effect: &Effect) -> bool {
    let drains_var = |item: Item| {
        matches!(item, Item::Step(step)
            if matches!(step.kind, StepKind::Adjust(Adjust::Absorb { from: Reservoir::Var(_), .. })))
    };
    !effect.spends.is_empty()
        || effect.prevents_death
        || effect.stacks.as_ref().is_some_and(|stacks| stacks.signed)
        || effect.rules.iter().flat_map(|rule| &rule.body.steps).any(|step| Item::Step(step).any(drains_var))
}
