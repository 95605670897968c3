//! All that a change to one pool meets, in the order it meets them.

mod describe;
mod holders;

use std::collections::BTreeSet;
use std::fmt;

use crate::model::{AbilityId, Duration, Effect, EffectId, Event, Filter, Model, PoolId, Rule, Timing};
use crate::source::{Sources, Span};
use holders::Holders;

/// The report of `ledger pipeline`, which `Display` lays out.
pub struct Pipeline<'m> {
    model: &'m Model,
    sources: &'m Sources,
    pool: PoolId,
    /// Whether any ability is paid for from the pool.
    pays_costs: bool,
    effects: Vec<(EffectId, &'m Effect)>,
    holders: Holders<'m>,
    /// Where each `while` condition is. A filter with no `when` of its own has its effect's `while` there.
    whiles: BTreeSet<Span>,
}

/// One line of the catalog that a change meets.
struct Entry {
    /// The part of the pipeline that it is in.
    heading: String,
    /// Its definition's name, and what it hears.
    title: String,
    span: Span,
    does: String,
    holders: String,
}

impl<'m> Pipeline<'m> {
    /// The pipeline of a pool of a catalog that was not refused.
    pub fn new(model: &'m Model, sources: &'m Sources, pool: PoolId) -> Self {
        let pays_costs = model.abilities.iter().flat_map(|ability| &ability.costs).any(|cost| cost.pool == pool);
        let whiles = model.effects.iter().flat_map(|effect| &effect.whiles).map(|asked| asked.expr.span).collect();
        Self { model, sources, pool, pays_costs, whiles, effects: model.ranked(), holders: Holders::of(model) }
    }

    fn hears(&self, filter: &Filter) -> bool {
        filter.pool.is_none_or(|pool| pool == self.pool)
            && match filter.event {
                Event::Damage | Event::Heal => self.model.damage == Some(self.pool),
                Event::Cost => self.pays_costs,
                event => event.is_change(),
            }
    }

    fn entry(&self, heading: &str, effect: EffectId, line: String, span: Span, does: impl Into<String>) -> Entry {
        let title = format!("{}: {line}", self.model.name(effect));
        Entry { heading: heading.to_owned(), title, span, does: does.into(), holders: self.holders.of_effect(effect) }
    }

    fn blocks(&self) -> Vec<Entry> {
        let blocks = self.effects.iter().flat_map(|&(id, effect)| effect.blocks.iter().map(move |block| (id, block)));
        let entry = |(id, block): (EffectId, &Filter)| {
            self.entry(
                "blocks",
                id,
                self.spell(block, None) + &self.gate(id),
                block.span,
                "drops it before any rule hears it",
            )
        };
        blocks.filter(|(_, block)| self.hears(block)).map(entry).collect()
    }

    /// In running order.
    fn rules(&self, timing: Timing) -> Vec<(EffectId, &'m Rule)> {
        let all = self.effects.iter().flat_map(|&(id, effect)| effect.rules.iter().map(move |rule| (id, rule)));
        let mut rules: Vec<_> = all.filter(|(_, rule)| rule.timing == timing && self.hears(&rule.filter)).collect();
        rules.sort_by(|(_, a), (_, b)| a.cmp_turn(b, self.model));
        rules
    }

    fn rule_entries(&self, timing: Timing, word: &str) -> Vec<Entry> {
        let entry = |(id, rule): (EffectId, &Rule)| {
            let heading = format!("{word}, at {}", rule.stage.map_or("no stage", |stage| self.model.name(stage)));
            self.entry(
                &heading,
                id,
                self.spell(&rule.filter, Some(rule)) + &self.gate(id),
                rule.span,
                self.deeds(id, &rule.body),
            )
        };
        self.rules(timing).into_iter().map(entry).collect()
    }

    fn guards(&self) -> Vec<Entry> {
        let can_fall = self.model.effects.iter().flat_map(|effect| &effect.falls).any(|fall| fall.pool == self.pool);
        let is_guarded = can_fall || self.model.damage == Some(self.pool);
        let entry = |&(id, effect): &(EffectId, &Effect)| {
            let does = "leaves 1 where a Damage or a Loss would empty it, and spends a stack";
            Some(self.entry("the guard", id, "prevents death".to_owned(), effect.head.span?, does))
        };
        self.effects.iter().filter(|(_, effect)| is_guarded && effect.prevents_death).filter_map(entry).collect()
    }

    fn falls(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for &(id, effect) in &self.effects {
            for fall in effect.falls.iter().filter(|fall| fall.pool == self.pool) {
                let (word, end) = if fall.dies { ("dies", ", and then it goes") } else { ("falls", "") };
                let (pool, event) = (self.model.name(fall.pool), self.model.name(fall.event));
                let line = format!("{word} at no {pool} raising {event}");
                let does =
                    format!("at 0 its holder is Fallen at once, and {event} is raised as the world settles{end}");
                entries.push(self.entry("the fall, once it has landed", id, line, fall.span, does));
            }
        }
        entries
    }

    fn tallies(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for tally in &self.model.tallies {
            let counting = if tally.sums { ("sums", "goes up by what landed") } else { ("counts", "goes up by 1") };
            let resetting =
                tally.until.iter().map(|until| (until, ("until", "becomes its previous value, and goes back to 0")));
            for (filter, (word, does)) in [(&tally.filter, counting)].into_iter().chain(resetting) {
                entries.extend(self.hears(filter).then(|| Entry {
                    heading: "tallies".to_owned(),
                    title: format!("{}: {word} {}", self.model.name(tally.stat), self.spell(filter, None)),
                    span: filter.span,
                    does: does.to_owned(),
                    holders: "kept by every actor".to_owned(),
                }));
            }
        }
        entries
    }

    /// The lines that count changes, or end on one.
    fn counts(&self) -> Vec<Entry> {
        const HEADING: &str = "last, what counts it or ends on it";
        let mut entries = Vec::new();
        let mut add = |id: EffectId, word: &str, filter: &Filter, does: &str| {
            if self.hears(filter) {
                entries.push(self.entry(
                    HEADING,
                    id,
                    format!("{word} {}", self.spell(filter, None)),
                    filter.span,
                    does,
                ));
            }
        };
        for &(id, effect) in &self.effects {
            effect.spends.iter().for_each(|spend| add(id, "each", &spend.filter, "spends its stacks"));
        }
        for &(id, effect) in &self.effects {
            effect.ends_on.iter().for_each(|filter| add(id, "ends on", filter, "ends"));
        }
        for &(id, effect) in &self.effects {
            if let Some(Duration::Events { count, filter }) = &effect.lasts {
                add(id, &format!("lasts {}", self.written(&count.expr)), filter, "counts it towards its end");
            }
        }
        for (id, ability) in self.model.ranked::<AbilityId>() {
            for cooldown in &ability.cooldowns {
                let Duration::Events { count, filter } = &cooldown.length else { continue };
                if self.hears(filter) {
                    let (name, count) = (&ability.head.name, self.written(&count.expr));
                    entries.push(Entry {
                        heading: HEADING.to_owned(),
                        title: format!("{name}: cooldown {count} {}", self.spell(filter, None)),
                        span: cooldown.span,
                        does: "counts it towards being ready".to_owned(),
                        holders: self.holders.of_ability(id),
                    });
                }
            }
        }
        entries
    }

    fn place(&self, span: Span) -> String {
        format!("{}:{}", self.sources.file(span.file).name(), self.sources.line(span))
    }

    fn write_entries(&self, f: &mut fmt::Formatter<'_>, entries: &[Entry]) -> fmt::Result {
        for part in entries.chunk_by(|a, b| a.heading == b.heading) {
            writeln!(f, "{}", part[0].heading)?;
            for Entry { title, span, does, holders, .. } in part {
                writeln!(f, "  {title} ({})\n    {does}; {holders}", self.place(*span))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Pipeline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let early: Vec<_> =
            [self.blocks(), self.rule_entries(Timing::Before, "before")].into_iter().flatten().collect();
        let late =
            [self.guards(), self.falls(), self.tallies(), self.rule_entries(Timing::After, "after"), self.counts()];
        let late: Vec<_> = late.into_iter().flatten().collect();
        let pool = &self.model[self.pool];
        write!(f, "{}: a change to it meets ", pool.head.name)?;
        match early.len() + late.len() {
            0 => writeln!(f, "no rule")?,
            1 => writeln!(f, "1 rule, in this order")?,
            count => writeln!(f, "{count} rules, in this order")?,
        }
        self.write_entries(f, &early)?;
        if pool.whole {
            writeln!(f, "it is rounded down, as {} is whole", pool.head.name)?;
        }
        self.write_entries(f, &late)?;
        self.write_missing_layers(f)
    }
}
