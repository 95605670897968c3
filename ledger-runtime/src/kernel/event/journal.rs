//! Telling the journal and the observer of each event.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// Gives what `end_event` must be given.
    #[inline]
    pub(crate) fn begin_event(&mut self, event: &mut Event<'_>) -> u64 {
        let outer = self.entry;
        if self.watched {
            self.tell_event_begins(event);
        }
        outer
    }

    #[inline]
    pub(crate) fn event_happens(&mut self, event: &Event<'_>) {
        if self.watched {
            self.tell_event_happens(event);
        }
    }

    #[inline]
    pub(crate) fn end_event(&mut self, outer: u64) {
        self.entry = outer;
        if let Some(observer) = self.observer() {
            observer.event_ends();
        }
    }

    /// All three at once, for an event that nothing hears. Inlined, the event need never be built in memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn tell_unheard(&mut self, event: &mut Event<'_>) {
        let (tables, outer) = (self.tables(), self.entry);
        self.open_entry(event, true);
        if let Some(observer) = self.observer() {
            observer.event_happens(tables, event);
        }
        self.end_event(outer);
    }

    #[inline(never)]
    fn tell_event_begins(&mut self, event: &mut Event<'_>) {
        self.open_entry(event, false);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_entry(&mut self, event: &mut Event<'_>, has_happened: bool) {
        let (tables, site, rows) = (self.tables(), self.running_site(), self.state.layout.room().journal());
        if event.causing_instance != 0 && event.cast.is_none() {
            event.causing_effect = self.state.instance(event.causing_instance).effect_id();
        }
        if let Some(observer) = self.observer() {
            observer.event_begins(tables, event, site);
        }
        if rows == 0 {
            return;
        }
        let header = self.state.header_mut();
        let (tick, row) = (header.clock, header.journal.write(rows));
        let parent = core::mem::replace(&mut self.entry, header.journal.written);
        let first_reason = header.reasons.written;
        let (subject, (item, its_archetype)) = (self.state.find(event.subject), self.item_used(event));
        let archetype = subject.map_or(ArchetypeId::NONE, |slot| self.state.actor(slot).archetype_id());
        let place = subject.map_or(Spot::NOWHERE, |slot| self.state.spot(slot));
        let keeps_reasons = self.state.layout.room().reasons() != 0;
        let entry = self.state.entry_mut(row);
        (entry.archetypes, entry.piles) = ([archetype.0, its_archetype.0], [event.from_pile.0, event.to_pile.0]);
        (entry.item, entry.place, entry.first_reason, entry.reasons) = (item, place, first_reason, 0);
        if keeps_reasons {
            (entry.so_far, entry.form) = event.amount_and_form();
        }
        (entry.parent, entry.tick, entry.site, entry.offered) = (parent, tick, site.0, event.amount);
        (entry.event, entry.pool, entry.about) = (event.kind.0, event.pool.0, event.about.0);
        (entry.subject, entry.credit, entry.dealer) = (event.subject, event.credit, event.dealer);
        entry.ability = event.ability().0;
        entry.effect = event.causing_effect.0;
        entry.listed_tags = [event.tags.listed.rest.start, event.tags.listed.rest.end];
        note_outcome(entry, event, has_happened);
    }

    /// The item that gives the ability behind an event. A grant's source that has gone is taken for one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn item_used(&self, event: &Event<'_>) -> (Actor, ArchetypeId) {
        let (tables, none) = (self.tables(), (Actor::NONE, ArchetypeId::NONE));
        let Some(cast) = event.cast.filter(|cast| tables.shape.piles != 0 && cast.source != cast.caster) else {
            return none;
        };
        let Some(slot) = self.state.find(cast.source) else { return (cast.source, ArchetypeId::NONE) };
        let archetype = self.state.actor(slot).archetype_id();
        let ArchetypeRow { gives_abilities, gives_effects, .. } = &tables[archetype];
        if gives_abilities.is_empty() && gives_effects.is_empty() { none } else { (cast.source, archetype) }
    }

    /// The row of the running event's entry, unless what its rules have caused has written over it.
    #[inline]
    pub(super) fn running_entry(&self) -> Option<u32> {
        let is_kept = self.entry > self.state.header().journal.oldest;
        is_kept.then(|| Ring::row(self.entry - 1, self.state.layout.room().journal()))
    }

    #[inline(never)]
    fn tell_event_happens(&mut self, event: &Event<'_>) {
        let tables = self.tables();
        if let Some(observer) = self.observer() {
            observer.event_happens(tables, event);
        }
        if let Some(row) = self.running_entry() {
            note_outcome(self.state.entry_mut(row), event, true);
        }
    }
}

/// Writes all that `before` rules and landing may change.
#[cfg_attr(not(debug_assertions), inline(always))]
fn note_outcome(entry: &mut EntryRow, event: &Event<'_>, has_happened: bool) {
    (entry.happened, entry.target) = (has_happened.into(), event.target());
    entry.aim = event.aimed.map_or_else(|| event.cast.map_or(Spot::NOWHERE, |cast| cast.spot), |end| end.spot);
    (entry.amount, entry.excess, entry.absorbed) = (event.amount, event.excess, event.absorbed);
    (entry.tags, entry.more_tags) = (event.tags.listed.mask, [TagId::NONE.0; _]);
    entry.more_tags.iter_mut().zip(&event.tags.loose).for_each(|(more, tag)| *more = tag.0);
}
