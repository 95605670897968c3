//! Warns of a `create … for` that credits nothing, since the summon works only through its `has` effects.

use super::Catalog;
use super::wording::{declare_above, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{ArchetypeId, ChangeKind, EffectId, Item, Owner, StepKind};

pub(super) const SUMMON_NOT_CREDITED: Mistake = Mistake {
    id: "L0923",
    name: "summon-not-credited",
    explanation: "`create … for PATH` credits that actor with what the summon's abilities do. This summon has no ability: \
        it deals its damage from a `has` effect, which is credited to its own holder, so the summoner gets no credit \
        for a hit or a kill. Declare `summons credited`, and a summon's `has` effects are credited as its abilities are.",
    wrong: "pool Health\ndamage Health\n\neffect Searing\n  every 1s\n    deal 10 to all others\n\n\
        archetype Totem\n  has Searing\n\nability Plant\n  create Totem for holder\n",
    right: "pool Health\ndamage Health\nsummons credited\n\neffect Searing\n  every 1s\n    deal 10 to all others\n\n\
        archetype Totem\n  has Searing\n\nability Plant\n  create Totem for holder\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    if model.summons_credited {
        return;
    }
    let (mut deals, mut summonings) = (vec![false; model.effects.len()], Vec::new());
    model.walk(|site, item| {
        let Item::Step(step) = item else { return };
        match (&step.kind, site.owner) {
            (StepKind::Change(change), Owner::Effect(effect)) => {
                deals[effect.index()] |= change.kind == ChangeKind::Damage && change.by.is_none();
            }
            (StepKind::Create(create), _) if create.credit.is_some() => {
                summonings.extend(create.what.named::<ArchetypeId>().map(|summon| (step.span, &model[summon])));
            }
            _ => {}
        }
    });
    for (step, summon) in summonings {
        let grants = |effect: &EffectId| !model[*effect].grants.is_empty();
        let has_abilities = !summon.grants.is_empty() || !summon.autos.is_empty() || summon.has.iter().any(grants);
        let Some(&effect) = summon.has.iter().find(|effect| deals[effect.index()] && !has_abilities) else { continue };
        let (name, effect) = (&summon.head.name, model.name(effect));
        let message = format!(
            "'for' credits only a summon's abilities, and {name} has none: what {effect} deals is credited to the \
             {name} itself"
        );
        let help = "declare 'summons credited', which credits a summon's has effects too";
        let warning = SUMMON_NOT_CREDITED.at(step, message).with_help(help);
        diagnostics.push(offer(warning, declare_above(sources, summon.head.span, "summons credited")));
    }
}
