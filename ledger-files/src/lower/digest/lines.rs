//! Finding the lines that keep state.

use std::mem::take;

use ledger_runtime::internal::tables::Stateful;

use super::phrase::Digester;
use crate::expand::Expanded;
use crate::model::{Phrase, WordedLine, Wording};
use crate::source::Span;
use crate::syntax::tree::{Ability, AbilityLine, EffectLine, Length, Name, Step, StepKind};
use crate::syntax::walk::{Visitor, Walk};

/// What a catalog says. It is left as it was, but a walk asks to change what it reads.
pub(crate) fn wording(catalog: &mut Expanded) -> Wording {
    let (digester, mut lines) = (Digester::of(catalog), Vec::new());
    for effect in &mut catalog.effects {
        let owner = effect.name.clone();
        let mut finder = Finder { digester: &digester, in_ability: false, owner, pauses: false, found: &mut lines };
        effect.lines.iter_mut().for_each(|line| finder.effect_line(line.span, &mut line.kind));
    }
    for ability in &mut catalog.abilities {
        let owner = ability.name.clone();
        Finder { digester: &digester, in_ability: true, owner, pauses: false, found: &mut lines }.ability(ability);
    }
    let renamings = catalog.renamings.iter().map(|line| (line.kind, line.old.to_string(), line.new.to_string()));
    Wording { renamings: renamings.collect(), digest: digester.whole(catalog), lines }
}

/// Lists the lines of one definition.
struct Finder<'a> {
    digester: &'a Digester,
    in_ability: bool,
    owner: Name,
    /// Whether the body that has just been walked has a step that pauses.
    pauses: bool,
    found: &'a mut Vec<WordedLine>,
}

impl Finder<'_> {
    fn add(&mut self, kind: Stateful, span: Span, line: Phrase, steps: Phrase) {
        let (in_ability, owner) = (self.in_ability, self.owner.text.clone());
        self.found.push(WordedLine { in_ability, owner, kind, span, line, steps });
    }

    /// Adds a line whose steps, if it has any, are digested apart from it.
    fn add_whole<L: Walk>(
        &mut self,
        kind: Stateful,
        span: Span,
        line: &mut L,
        body: fn(&mut L) -> Option<&mut Vec<Step>>,
    ) {
        let mut steps = body(line).map(take).unwrap_or_default();
        let said = if steps.is_empty() { Phrase::default() } else { self.digester.phrase(&mut steps) };
        self.add(kind, span, self.digester.phrase(line), said);
        body(line).into_iter().for_each(|body| *body = take(&mut steps));
    }

    fn effect_line(&mut self, span: Span, line: &mut EffectLine) {
        if let EffectLine::Every { .. } = line {
            self.add_whole(Stateful::Every, span, line, body_of);
        } else if let EffectLine::When { .. } = line {
            self.add_whole(Stateful::When, span, line, body_of);
        } else if let EffectLine::Aura { .. } = line {
            self.add_whole(Stateful::Aura, span, line, body_of);
        } else if let EffectLine::Lasts(Length::Counted { filter, .. }) = line {
            self.add(Stateful::Lifetime, span, self.digester.phrase(&mut filter.event), Phrase::default());
        }
        line.walk(self);
        if take(&mut self.pauses) {
            self.add_whole(Stateful::Pausing, span, line, body_of);
        }
    }

    fn ability(&mut self, ability: &mut Ability) {
        for line in ability.lines.iter_mut().filter(|line| matches!(line.kind, AbilityLine::Every { .. })) {
            self.add_whole(Stateful::Every, line.span, &mut line.kind, |line| {
                if let AbilityLine::Every { body, .. } = line { Some(body) } else { None }
            });
        }
        ability.lines.walk(self);
        if self.pauses {
            let step = |line: &AbilityLine| if let AbilityLine::Step(step) = line { Some(step.clone()) } else { None };
            let mut steps: Vec<_> = ability.lines.iter().filter_map(|line| step(&line.kind)).collect();
            self.add(Stateful::Pausing, ability.name.span, Phrase::default(), self.digester.phrase(&mut steps));
        }
    }
}

/// The steps under a line that keeps state or may pause.
fn body_of(line: &mut EffectLine) -> Option<&mut Vec<Step>> {
    if let EffectLine::Start(body) | EffectLine::Every { body, .. } | EffectLine::When { body, .. } = line {
        Some(body)
    } else if let EffectLine::Rule(rule) = line {
        Some(&mut rule.body)
    } else {
        None
    }
}

impl Visitor for Finder<'_> {
    fn step(&mut self, step: &mut Step) {
        let is_marking = matches!(&step.kind, StepKind::Apply(apply) if apply.once_per.is_some())
            || matches!(step.kind, StepKind::Deal { once_per: Some(_), .. } | StepKind::Heal { once_per: Some(_), .. });
        if is_marking {
            self.add_whole(Stateful::OncePer, step.span, step, |_| None);
        } else if let StepKind::Once { .. } = step.kind {
            self.add_whole(Stateful::Once, step.span, step, |step| {
                if let StepKind::Once { body, .. } = &mut step.kind { Some(body) } else { None }
            });
        }
        self.pauses |= matches!(step.kind, StepKind::Choose(_) | StepKind::Wait(_) | StepKind::Settle);
        step.walk_parts(self);
    }
}
