//! Refuses an effect whose auras lead back to itself.

use super::Catalog;
use super::wording::{MOST_NAMES, ring};
use crate::analysis::Graph;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::Model;
use crate::source::Span;

pub(super) const AURA_CYCLE: Mistake = Mistake {
    id: "L0332",
    name: "aura-cycle",
    explanation: "An aura keeps an effect on those it reaches. If that effect's own auras lead back to the first, two \
        actors keep it on each other for ever, after whatever began it has ended. For something that spreads, apply \
        it on a beat and give it a lifetime.",
    wrong: "effect Plague\n  aura Plague on all others within 2\n",
    right: "effect Plague\n  lasts 3s\n  every 1s\n    apply Plague to all others unless Plague within 2\n",
};

/// From each effect to those that its auras put on.
pub(super) fn auras(model: &Model) -> Graph<Span> {
    let mut graph = Graph::new(model.effects.len());
    for (from, effect) in model.effects.iter().enumerate() {
        effect.auras.iter().for_each(|aura| graph.add(from, aura.effect.index(), aura.span));
    }
    graph
}

pub(super) fn check(Catalog { model, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let graph = auras(model);
    for component in graph.components() {
        let Some(&first) = component.iter().min_by_key(|&&effect| model.effects[effect].head.rank) else { continue };
        let Some(cycle) = graph.cycle(first, &component) else { continue };
        let names: Vec<_> = cycle.iter().map(|&(effect, _)| model.effects[effect].head.name.as_str()).collect();
        let message = format!("the auras of {} lead back to it: {}", names[0], ring(&names, "puts on"));
        let mut refusal = AURA_CYCLE.at(*cycle[0].1, message);
        for ((_, line), name) in cycle.iter().zip(&names).take(MOST_NAMES).skip(1) {
            refusal = refusal.also(**line, format!("{name}'s aura"));
        }
        let help =
            format!("to make it spread, apply it on a beat: 'every 1s', and under that 'apply {} to …'", names[0]);
        diagnostics.push(refusal.with_help(help));
    }
}
