//! The game's `apply` and `remove` of a plain effect: one whose coming and going can run no code and wake nothing.
//!
//! These do just what the full steps would. They call nothing that isn't inlined, so the kernel stays in registers.

use super::prelude::*;

impl Tables {
    /// The stats whose terms are all constants that always hold, by id. It is what `StatRow::fixed` holds.
    #[cfg(feature = "alloc")]
    pub fn fixed_stats(&self) -> alloc::vec::Vec<bool> {
        let mut fixed = alloc::vec![true; self.stats.len()];
        for term in self.terms.iter() {
            let always_holds =
                term.when.is_none() && term.category == Category::None && term.kind != TermKind::Override;
            fixed[term.stat.0 as usize] &= always_holds && matches!(term.amount, Amount::Fixed(_));
        }
        fixed
    }

    /// Whether an effect has only tags, a constant time, and terms on fixed stats that nothing else reads.
    pub fn is_plain(&self, effect: &EffectRow) -> bool {
        let EffectRow {
            name, rank, tags, lasts, again, per_source, prevents_death, ends_on_fall, terms, falls, ..
        } = *effect;
        let is_unread = |id: StatId| {
            let stat = &self[id];
            let is_cached = stat.fixed && stat.mode == StatMode::Cached;
            is_cached && stat.watches.is_empty() && stat.pools.is_empty() && self.settings.radius != Some(id)
        };
        // Comparing whole rows keeps a line that is added later from being overlooked here.
        *effect
            == EffectRow {
                name,
                rank,
                tags,
                lasts,
                again,
                per_source,
                prevents_death,
                ends_on_fall,
                terms,
                falls,
                ..EffectRow::EMPTY
            }
            && matches!(lasts, Lasts::ForEver | Lasts::Time(Amount::Fixed(_)))
            && self[terms].iter().all(|term| is_unread(term.stat))
    }
}

impl Kernel<'_> {
    /// The slot of an actor to which a plain effect can come, or from which it can go, with nothing else to be done.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn undisturbed(&self, tables: &Tables, kind: EventId, effect: &EffectRow, who: Actor, by: Actor) -> Option<u32> {
        let slot = self.state.find(who)?;
        let is_quiet = self.is_settled() && !self.is_noticed(tables, kind, slot, &Frame::game(by));
        (effect.plain && is_quiet).then_some(slot)
    }

    /// Carries out the whole order, or gives none and changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn apply_plainly(
        &mut self,
        tables: &Tables,
        to: Actor,
        id: EffectId,
        by: Option<Actor>,
        time: Option<f64>,
    ) -> Option<()> {
        let effect = tables.effects.get(id.0 as usize)?;
        let slot = self.undisturbed(tables, EventId::APPLY, effect, to, by.unwrap_or(Actor::NONE))?;
        if self.state.actor(slot).may_hold(id) != 0 || !self.state.has_room(0, 1, 0) {
            return None;
        }
        let source = by.unwrap_or(to);
        let instance = self.state.add_instance(slot, id.0 as u16, 0, source, source);
        let is_alone = self.state.actor(slot).termed == 0;
        self.state.hold(slot, instance, id, effect);
        self.restat_plainly(tables, slot, effect, is_alone);
        if let (Some(time), _) | (None, Lasts::Time(Amount::Fixed(time))) = (time, effect.lasts) {
            let ends = self.clock() + millionths::ticks(time);
            self.state.instance_mut(instance).ends = ends;
            self.state.wake_by(slot, ends);
        }
        Some(())
    }

    /// Likewise.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remove_plainly(&mut self, tables: &Tables, from: Actor, tag: TagId) -> Option<()> {
        let id = tables.tags.get(tag.0 as usize)?.only_effect?;
        let effect = &tables[id];
        let slot = self.undisturbed(tables, EventId::REMOVE, effect, from, Actor::NONE)?;
        let instance = self.state.sole_instance(slot, id)?;
        self.state.free_instance(slot, instance);
        self.state.let_go(tables, slot, instance, id, effect);
        self.restat_plainly(tables, slot, effect, false);
        Some(())
    }

    /// `is_alone` says that the actor has the effect, and no other with terms.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn restat_plainly(&mut self, tables: &Tables, slot: u32, effect: &EffectRow, is_alone: bool) {
        // The loop of `restat_terms`. Shared as an iterator, it makes applying and removing a fifth dearer.
        let mut last = StatId::NONE;
        for term in &tables[effect.terms] {
            if core::mem::replace(&mut last, term.stat) != term.stat {
                let value = match is_alone {
                    true => self.work_out_from(tables, slot, term.stat, &tables[effect.terms]),
                    false => self.work_out_fixed(tables, slot, term.stat),
                };
                self.state.set_number(self.state.column_at(slot, tables[term.stat].value), value);
            }
        }
    }
}
