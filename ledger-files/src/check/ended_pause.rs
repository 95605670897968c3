//! Warns of a body that ends its own instance and then pauses, which drops the rest of it.

use super::{Catalog, blocks};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Effect, EffectId, Expr, Model, Node, Step, StepKind, TagId, Who};

pub(super) const ENDED_BEFORE_PAUSE: Mistake = Mistake {
    id: "L0919",
    name: "ended-before-pause",
    explanation: "A paused body is dropped when its instance ends or its holder goes, and at the pause itself if that has \
        happened already. This body ends its own instance and then says `wait`, `settle` or `choose`, so what follows \
        never runs. End the instance after the last pause. If it must come off at once, apply a second effect, and \
        pause in that one's `start`.",
    wrong: "pool Health\ndamage Health\n\neffect Fuse\n  after Damage of holder\n    remove self\n    wait 1s\n    \
        deal 50 to holder\n",
    right: "pool Health\ndamage Health\n\neffect Fuse\n  after Damage of holder\n    wait 1s\n    remove self\n    \
        deal 50 to holder\n",
};

pub(super) fn check(Catalog { model, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    // Only its aura ends an aura's instance.
    let mut from_aura = vec![false; model.effects.len()];
    model.effects.iter().flat_map(|effect| &effect.auras).for_each(|aura| from_aura[aura.effect.index()] = true);
    for (id, effect) in model.ranked::<EffectId>() {
        let bodies = (effect.starts.iter())
            .chain(effect.beats.iter().map(|beat| &beat.body))
            .chain(effect.rules.iter().map(|rule| &rule.body))
            .chain(effect.whens.iter().map(|when| &when.body));
        for body in bodies {
            blocks::each(&body.steps, &mut |steps| {
                let Some(at) = steps.iter().position(|step| ends(effect, from_aura[id.index()], step)) else { return };
                let Some(pause) = first_pause(model, &steps[at + 1..]) else { return };
                let ending =
                    if matches!(steps[at].kind, StepKind::Destroy(_)) { "destroys its holder" } else { "ends itself" };
                let message = format!(
                    "{} {ending} and then pauses, and a paused body is dropped with its instance, so the steps after \
                     the pause never run",
                    effect.head.name
                );
                let help = "move this step after the last pause, or apply a second effect whose 'start' does the rest";
                let warning =
                    ENDED_BEFORE_PAUSE.at(steps[at].span, message).also(pause.span, "the body is dropped here");
                diagnostics.push(warning.with_help(help));
            });
        }
    }
}

/// Whether the step surely ends the instance that runs it, now or as the world next settles.
fn ends(effect: &Effect, from_aura: bool, step: &Step) -> bool {
    let is_holder = |who: &Who| matches!(who, Who::Actor(Expr { node: Node::Holder, .. }));
    match &step.kind {
        StepKind::Destroy(who) => is_holder(who),
        StepKind::RemoveSelf => !from_aura,
        StepKind::Remove(remove) => {
            let takes_all = remove.limit.is_none() && remove.stacks.is_none() && remove.given_by.is_none();
            let is_own = remove.tag.named::<TagId>().is_some_and(|tag| effect.tags.contains(&tag));
            takes_all && is_own && is_holder(&remove.who) && !from_aura
        }
        _ => false,
    }
}

/// The first of these steps, or of those under them, that pauses with something left to do.
fn first_pause<'m>(model: &Model, steps: &'m [Step]) -> Option<&'m Step> {
    let at = steps.iter().position(|step| blocks::may_pause(model, step))?;
    let is_last = at + 1 == steps.len();
    match steps[at].kind {
        StepKind::Wait(_) | StepKind::Settle if is_last => None,
        StepKind::Wait(_) | StepKind::Settle | StepKind::Choose(_) => Some(&steps[at]),
        _ if is_last => blocks::under(&steps[at]).into_iter().find_map(|inner| first_pause(model, inner)),
        _ => Some(&steps[at]),
    }
}
