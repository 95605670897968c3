//! Refuses a category whose terms can't be weighed against each other.

use super::Catalog;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{EffectId, Term, TermKind};

pub(super) const MIXED_CATEGORY: Mistake = Mistake {
    id: "L0336",
    name: "mixed-category",
    explanation: "Of one category's terms on a stat only one holds, so they must be comparable: all adds, all \
        percents or all factors, and all `strongest` or all `largest`. Rewrite the odd term as the others' kind, or \
        give it a category of its own.",
    wrong: "stat Speed default 10\n\neffect Chilled\n  Speed x 0.5 strongest Slows\n\n\
        effect Mired\n  Speed - 2 strongest Slows\n",
    right: "stat Speed default 10\n\neffect Chilled\n  Speed x 0.5 strongest Slows\n\n\
        effect Mired\n  Speed x 0.8 strongest Slows\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let mut firsts: Vec<Option<(&Term, bool)>> = vec![None; model.categories.len()];
    for term in model.ranked::<EffectId>().into_iter().flat_map(|(_, effect)| &effect.terms) {
        let Some(contest) = term.contest else { continue };
        let (first, largest) = *firsts[contest.category.index()].get_or_insert((term, contest.largest));
        let (name, line) = (model.name(contest.category), sources.line(first.span));
        let (message, cure) = if first.kind != term.kind {
            let message = format!(
                "{name} holds {} (line {line}), and this term is {}: a category's terms are weighed against each \
                 other, so they are of one kind",
                kind(first.kind),
                kind(term.kind)
            );
            (message, format!("write it as {}", kind(first.kind)))
        } else if largest != contest.largest {
            let message = format!(
                "{name} keeps its {} term (line {line}), and this term says {}: a category's terms are weighed \
                 against each other in one way",
                measure(largest),
                measure(contest.largest)
            );
            (message, format!("write '{} {name}'", measure(largest)))
        } else {
            continue;
        };
        let refusal = MIXED_CATEGORY.at(term.span, message).also(first.span, format!("the first term of {name}"));
        diagnostics.push(refusal.with_help(format!("{cure}, or give it a category of its own")));
    }
}

fn kind(kind: TermKind) -> &'static str {
    match kind {
        TermKind::Add => "an add",
        TermKind::Percent => "a percent",
        TermKind::Factor => "a factor",
        TermKind::Override => "an override",
    }
}

fn measure(largest: bool) -> &'static str {
    if largest { "largest" } else { "strongest" }
}
