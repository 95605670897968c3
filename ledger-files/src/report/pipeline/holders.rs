//! Who holds each of a pipeline's effects, and who looks as if it should.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::Pipeline;
use crate::check::list;
use crate::model::{AbilityId, ArchetypeId, EffectId, Gift, Item, Model, Node, StatId, StepKind, Timing};
use crate::source::Span;

/// How many names are listed for one way of coming by an effect.
const MOST_NAMES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Held,
    Given,
    Applied,
    Aura,
    Granted,
}

/// For each effect and ability, the names of what hands it out in each way.
pub(super) struct Holders<'m> {
    ways: BTreeMap<Gift, BTreeMap<Way, Vec<&'m str>>>,
    /// Some step applies an effect that a path gives, which may be any.
    applies_any: bool,
}

impl<'m> Holders<'m> {
    pub fn of(model: &'m Model) -> Self {
        let mut holders = Self { ways: BTreeMap::new(), applies_any: false };
        for (_, archetype) in model.ranked::<ArchetypeId>() {
            let name = &archetype.head.name;
            archetype.has.iter().for_each(|&effect| holders.add(Gift::Effect(effect), Way::Held, name));
            archetype.grants.iter().for_each(|&ability| holders.add(Gift::Ability(ability), Way::Held, name));
            archetype.gives.iter().for_each(|&gift| holders.add(gift, Way::Given, name));
        }
        for (_, effect) in model.ranked::<EffectId>() {
            let name = &effect.head.name;
            effect.auras.iter().for_each(|aura| holders.add(Gift::Effect(aura.effect), Way::Aura, name));
            effect.grants.iter().for_each(|&ability| holders.add(Gift::Ability(ability), Way::Granted, name));
        }
        model.walk(|site, item| {
            if let Item::Step(step) = item
                && let StepKind::Apply(apply) = &step.kind
            {
                match apply.effect.named() {
                    Some(effect) => holders.add(Gift::Effect(effect), Way::Applied, model.owner_name(site.owner)),
                    None => holders.applies_any = true,
                }
            }
        });
        holders
    }

    fn add(&mut self, what: Gift, way: Way, name: &'m str) {
        let names = self.ways.entry(what).or_default().entry(way).or_default();
        if names.last() != Some(&name) {
            names.push(name);
        }
    }

    pub fn of_effect(&self, effect: EffectId) -> String {
        let applier = if self.applies_any { "the game, or a step that is given its name," } else { "the game" };
        self.describe(Gift::Effect(effect)).unwrap_or_else(|| format!("held only where {applier} applies it"))
    }

    pub fn of_ability(&self, ability: AbilityId) -> String {
        self.describe(Gift::Ability(ability)).unwrap_or_else(|| "granted by nothing".to_owned())
    }

    fn describe(&self, what: Gift) -> Option<String> {
        let describe = |(way, names): (&Way, &Vec<&str>)| {
            let words = match way {
                Way::Held => "held by",
                Way::Given => "given by",
                Way::Applied => "applied by",
                Way::Aura => "put on by the aura of",
                Way::Granted => "granted by",
            };
            let more = (names.len() > MOST_NAMES).then(|| format!("{} more", names.len() - MOST_NAMES));
            format!("{words} {}", list(names.iter().copied().take(MOST_NAMES).chain(more.as_deref()), "and"))
        };
        Some(self.ways.get(&what)?.iter().map(describe).collect::<Vec<_>>().join("; "))
    }
}

impl Pipeline<'_> {
    /// Names each archetype that has the pool and a base for a stat that a `before` rule reads from `holder`, but not
    /// that rule's effect: armour that would stop nothing.
    pub(super) fn write_missing_layers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (model, readers) = (self.model, self.readers());
        let mut any_lacks = false;
        for (_, archetype) in model.ranked::<ArchetypeId>() {
            if !archetype.pools.iter().any(|fill| fill.pool == self.pool) {
                continue;
            }
            let mut settled: BTreeSet<EffectId> = archetype.has.iter().copied().collect();
            let mut is_named = false;
            for base in &archetype.bases {
                for &(effect, rule) in readers.get(&base.stat).into_iter().flatten() {
                    if !settled.insert(effect) {
                        continue;
                    }
                    if !std::mem::replace(&mut is_named, true) {
                        writeln!(f, "{} lacks a layer its like hold", archetype.head.name)?;
                    }
                    let (effect, stat, place) = (model.name(effect), model.name(base.stat), self.place(rule));
                    writeln!(f, "  it has a base for {stat} but not {effect}, whose rule reads it ({place})")?;
                }
            }
            any_lacks |= is_named;
        }
        if any_lacks { Ok(()) } else { writeln!(f, "no archetype lacks a layer its like hold") }
    }

    /// For each stat, the `before` rules that read it from their holder.
    fn readers(&self) -> BTreeMap<StatId, Vec<(EffectId, Span)>> {
        let mut readers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (effect, rule) in self.rules(Timing::Before) {
            let mut note = |item: Item| {
                if let Item::Expr(read) = item
                    && let Node::Stat(actor, stat) | Node::Base(actor, stat) = &read.node
                    && matches!(actor.node, Node::Holder)
                {
                    readers.entry(*stat).or_default().push((effect, rule.span));
                }
            };
            rule.filter.when.iter().for_each(|when| when.expr.walk(&mut note));
            rule.body.walk(&mut note);
        }
        readers
    }
}
