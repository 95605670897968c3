//! Warns of a term on cooldowns that is too small to survive rounding to ticks.

use std::collections::BTreeMap;

use ledger_runtime::internal::millionths::ticks;

use super::Catalog;
use super::wording::{declare_above, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Ability, Duration, EffectId, NumberKey, ONE, TagId, TermKind, Tuning};

pub(super) const HASTE_ROUNDED_AWAY: Mistake = Mistake {
    id: "L0921",
    name: "haste-rounded-away",
    explanation: "Each cooldown is rounded to whole ticks by itself. This term moves every cooldown that it reaches by so \
        little that it rounds to the same number of ticks, so the term does nothing. Declare `time exact`, and what \
        rounding adds or takes is carried into the next cooldown; or raise the `rate`.",
    wrong: "rate 10\n\nability Jab\n  cooldown 0.4s\n\neffect Quick\n  cooldown of Jab - 10%\n",
    right: "rate 10\ntime exact\n\nability Jab\n  cooldown 0.4s\n\neffect Quick\n  cooldown of Jab - 10%\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    if model.exact {
        return;
    }
    // By tag, the abilities whose cooldown a term reaches, each with that cooldown if it is one constant.
    let mut reached: BTreeMap<TagId, Vec<(&Ability, Option<f64>)>> = BTreeMap::new();
    for ability in &model.abilities {
        let Some(number) = ability.numbers.iter().find(|number| number.key == NumberKey::COOLDOWN && number.tuned)
        else {
            continue;
        };
        let timed = ability.cooldowns.iter().filter(|cooldown| matches!(cooldown.length, Duration::Time(_)));
        let length = number.base.constant().filter(|_| timed.count() == 1);
        ability.tags.iter().for_each(|&tag| reached.entry(tag).or_default().push((ability, length)));
    }
    for (_, effect) in model.ranked::<EffectId>() {
        for term in effect.tunings.iter().filter(|term| term.key == NumberKey::COOLDOWN) {
            let Some(abilities @ [(first, Some(length)), ..]) = reached.get(&term.tag).map(Vec::as_slice) else {
                continue;
            };
            if !abilities.iter().all(|(_, length)| length.is_some_and(|length| rounds_away(term, length))) {
                continue;
            }
            let message = format!(
                "this term does nothing by itself: {}'s cooldown rounds to {} ticks with it or without",
                first.head.name,
                ticks(*length)
            );
            let help = "declare 'time exact', which carries the rounding into the next cooldown";
            let warning = HASTE_ROUNDED_AWAY.at(term.span, message).with_help(help);
            diagnostics.push(offer(warning, declare_above(sources, effect.head.span, "time exact")));
        }
    }
}

fn rounds_away(term: &Tuning, length: f64) -> bool {
    let Some(value) = term.value.constant() else { return false };
    let altered = match term.kind {
        TermKind::Add => length + value,
        TermKind::Percent => length * (1.0 + value / ONE),
        TermKind::Factor => length * value / ONE,
        TermKind::Override => return false,
    };
    // A period under a tick is one tick, and carries nothing even with `time exact`.
    altered != length && altered >= ONE && ticks(altered) == ticks(length)
}
