//! Finding the lines that keep state.

use ledger_runtime::internal::tables::Stateful;

use super::phrase::Digester;
use crate::expand::Expanded;
use crate::model::{Phrase, WordedLine, Wording};
use crate::source::Span;
use crate::syntax::tree::{AbilityLine, EffectLine, Length, Name, Step, StepKind};
use crate::syntax::walk::{Visitor, Walk};

/// What a catalog says. It is only read, but a walk asks for more.
pub(crate) fn wording(catalog: &mut Expanded) -> Wording {
    let digester = Digester::of(catalog);
    let mut lines = Vec::new();
    for effect in &mut catalog.effects {
        let mut finder = Finder { digester: &digester, in_ability: false, owner: &effect.name, found: &mut lines };
        for line in &mut effect.lines {
            finder.effect_line(line.span, &mut line.kind);
            line.walk(&mut finder);
        }
    }
    for ability in &mut catalog.abilities {
        let mut finder = Finder { digester: &digester, in_ability: true, owner: &ability.name, found: &mut lines };
        for line in &mut ability.lines {
            match &mut line.kind {
                AbilityLine::Step(step) => finder.step(step),
                other => other.walk(&mut finder),
            }
        }
    }
    let renamings = catalog.renamings.iter().map(|line| (line.kind, line.old.to_string(), line.new.to_string()));
    Wording { renamings: renamings.collect(), digest: digester.whole(catalog), lines }
}

/// Lists the lines of one definition.
struct Finder<'a> {
    digester: &'a Digester,
    in_ability: bool,
    owner: &'a Name,
    found: &'a mut Vec<WordedLine>,
}

impl Finder<'_> {
    fn add(&mut self, kind: Stateful, span: Span, line: Phrase, steps: Phrase) {
        let (in_ability, owner) = (self.in_ability, self.owner.text.clone());
        self.found.push(WordedLine { in_ability, owner, kind, span, line, steps });
    }

    fn effect_line(&mut self, span: Span, line: &mut EffectLine) {
        let digester = self.digester;
        let steps = |body: &mut Vec<Step>| if body.is_empty() { Phrase::default() } else { digester.phrase(body) };
        if let EffectLine::Every { period, body } = line {
            self.add(Stateful::Every, span, digester.phrase(period), steps(body));
        } else if let EffectLine::When { condition, every, body } = line {
            self.add(Stateful::When, span, digester.phrase(&mut (condition.clone(), every.clone())), steps(body));
        } else if let EffectLine::Aura { .. } = line {
            self.add(Stateful::Aura, span, digester.phrase(line), Phrase::default());
        } else if let EffectLine::Lasts(Length::Counted { filter, .. }) = line {
            self.add(Stateful::Lifetime, span, digester.phrase(&mut filter.event), Phrase::default());
        }
    }

    fn step(&mut self, step: &mut Step) {
        let is_marking = matches!(&step.kind, StepKind::Apply(apply) if apply.once_per.is_some())
            || matches!(step.kind, StepKind::Deal { once_per: Some(_), .. } | StepKind::Heal { once_per: Some(_), .. });
        if is_marking {
            self.add(Stateful::OncePer, step.span, self.digester.phrase(step), Phrase::default());
        }
        step.walk_parts(self);
    }
}

impl Visitor for Finder<'_> {
    fn body(&mut self, steps: &mut Vec<Step>) {
        steps.iter_mut().for_each(|step| self.step(step));
    }
}
