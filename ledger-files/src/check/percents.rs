//! Warns of terms whose `%` doesn't do what it seems to.

use super::Catalog;
use super::wording::{after, code_of_line, offer};
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::model::{Expr, Field, Item, Model, Slot, StepKind, Term, TermKind};

pub(super) const FLAT_ADD: Mistake = Mistake {
    id: "L0913",
    name: "flat-add",
    explanation: "A term is a percent only when `%` is its outermost operator. Anywhere else `%` just divides by 100, \
        so `Might + 10% * holder.Level` adds 0.1 for each level, whatever the Might. For a percent, put the whole \
        amount in parentheses before the `%`. For a flat add, write the share as a plain number.",
    wrong: "stat Might default 50\nstat Level\n\neffect Trained\n  Might + 10% * holder.Level\n",
    right: "stat Might default 50\nstat Level\n\neffect Trained\n  Might + (10 * holder.Level)%\n",
};

pub(super) const PERCENT_OF_ZERO: Mistake = Mistake {
    id: "L0914",
    name: "percent-of-zero",
    explanation: "A percent multiplies a stat's base and adds. No `default`, `base`, add, `with` or `set` in the \
        catalog moves this stat from 0, so the term does nothing. If the stat is itself a share, like a chance or a \
        resistance, declare it `fraction`: then `+ 25%` adds 0.25. If the game sets its base, write `allow L0914` \
        above the line.",
    wrong: "stat CritChance\n\neffect Keen\n  CritChance + 25%\n",
    right: "stat CritChance fraction\n\neffect Keen\n  CritChance + 25%\n",
};

pub(super) fn check(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let moved = moved_from_zero(catalog.model);
    for term in catalog.model.effects.iter().flat_map(|effect| &effect.terms) {
        if term.inner_percent.is_some() {
            diagnostics.push(flat_add(catalog, term));
        }
        if term.kind == TermKind::Percent && !moved[term.stat.index()] {
            diagnostics.push(percent_of_zero(catalog, term));
        }
    }
}

fn flat_add(Catalog { model, sources, .. }: &Catalog, term: &Term) -> Diagnostic {
    let message = format!(
        "this term on {} is a flat add, not a percent: its % only divides by 100, as it is not the outermost operator",
        model.name(term.stat)
    );
    let value = term.value.expr.span;
    let text = sources.text(value);
    let is_balanced = text.matches('(').count() == text.matches(')').count();
    // Only in a product can the % move outside and keep the number as it is.
    let is_product = text.matches('%').count() == 1 && is_balanced && !text.contains(['+', '-', ',', '\n', '\r']);
    let is_factor = text.split('%').next().is_some_and(|before| !before.contains(['/', '(']));
    let percent =
        (is_product && is_factor && term.span.contains(value)).then(|| format!("({})%", text.replace('%', "")));
    let help = format!(
        "for a percent, write '{}'; for a flat add, write the share as a plain number, like 0.1",
        percent.as_deref().unwrap_or("(…)%")
    );
    offer(FLAT_ADD.at(term.span, message).with_help(help), percent.map(|percent| (value, percent)))
}

fn percent_of_zero(Catalog { model, sources, .. }: &Catalog, term: &Term) -> Diagnostic {
    let stat = &model[term.stat];
    let name = &stat.head.name;
    let message = format!("this term is a percent of 0: no base, default, add, with or set moves {name} from 0");
    let help = format!("if {name} is itself a share, end its declaration with 'fraction'; otherwise give it a base");
    let declaration = stat.head.span.map(|span| code_of_line(sources, span)).filter(|&line| {
        let text = sources.text(line);
        text.starts_with("stat") && !text.contains('(')
    });
    offer(PERCENT_OF_ZERO.at(term.span, message).with_help(help), declaration.map(|line| (after(line), " fraction")))
}

/// By stat, whether anything can make the sum of its base and adds other than 0.
fn moved_from_zero(model: &Model) -> Vec<bool> {
    let mut moved: Vec<_> = model.stats.iter().map(|stat| stat.default != 0.0).collect();
    for base in model.archetypes.iter().flat_map(|archetype| &archetype.bases) {
        moved[base.stat.index()] |= base.value != 0.0;
    }
    let mut write = |field: Field, value: &Expr| {
        if let Field::Base(stat) = field {
            moved[stat.index()] |= value.constant() != Some(0.0);
        }
    };
    for term in model.effects.iter().flat_map(|effect| &effect.terms).filter(|term| term.kind == TermKind::Add) {
        write(Field::Base(term.stat), &term.value.expr);
    }
    model.walk(|_, item| {
        let Item::Step(step) = item else { return };
        match &step.kind {
            StepKind::Create(create) => create.with.iter().for_each(|initial| write(initial.field, &initial.value)),
            StepKind::Turn(turn) => turn.with.iter().for_each(|initial| write(initial.field, &initial.value)),
            StepKind::Set { slot: Slot::Member { stats, .. }, value, .. } => {
                stats.iter().for_each(|&stat| write(Field::Base(stat), value))
            }
            StepKind::Set { slot: Slot::Field(_, field), value, .. } => write(*field, value),
            _ => {}
        }
    });
    moved
}
