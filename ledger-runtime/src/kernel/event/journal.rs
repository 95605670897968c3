//! Telling the journal and the observer of each event.

use crate::kernel::{Cause, prelude::*};

impl<R: Fit> Kernel<'_, R> {
    /// Gives what `end_event` must be given.
    #[inline]
    pub(crate) fn begin_event(&mut self, event: &mut Event<'_>) -> u64 {
        if self.watched { self.tell_event_begins(event) } else { 0 }
    }

    #[inline]
    pub(crate) fn event_happens(&mut self, event: &Event<'_>) {
        if self.watched {
            self.tell_event_happens(event);
        }
    }

    #[inline]
    pub(crate) fn end_event(&mut self, outer: u64) {
        if self.watched {
            self.tell_event_ends(outer);
        }
    }

    #[cold]
    fn tell_event_begins(&mut self, event: &mut Event<'_>) -> u64 {
        let (tables, site, outer) = (self.tables(), self.running_site(), self.entry);
        if event.causing_instance != 0 {
            event.causing_effect = self.state.instance(event.causing_instance).effect_id();
        }
        if let Some(observer) = self.observer() {
            observer.event_begins(tables, event, site);
        }
        let rows = self.state.layout.room().journal();
        if rows != 0 {
            let (tick, row) = (self.clock(), self.state.header_mut().journal.write(rows));
            self.entry = self.state.header().journal.written;
            let entry = self.state.entry_mut(row);
            *entry =
                EntryRow { parent: outer, tick, site: site.0, offered: event.amount, ..bytemuck::Zeroable::zeroed() };
            describe(entry, event);
        }
        outer
    }

    #[cold]
    fn tell_event_happens(&mut self, event: &Event<'_>) {
        let tables = self.tables();
        if let Some(observer) = self.observer() {
            observer.event_happens(tables, event);
        }
        // Its `before` rules may have caused enough to write over its entry.
        if self.entry > self.state.header().journal.oldest {
            let row = (self.entry - 1) % u64::from(self.state.layout.room().journal());
            let entry = self.state.entry_mut(row as u32);
            describe(entry, event);
            (entry.happened, entry.amount, entry.excess, entry.absorbed) =
                (1, event.amount, event.excess, event.absorbed);
        }
    }

    #[cold]
    fn tell_event_ends(&mut self, outer: u64) {
        self.entry = outer;
        if let Some(observer) = self.observer() {
            observer.event_ends();
        }
    }
}

fn describe(entry: &mut EntryRow, event: &Event<'_>) {
    (entry.event, entry.pool, entry.about) = (event.kind.0, event.pool.0, event.about.0);
    (entry.subject, entry.credit, entry.dealer, entry.target) =
        (event.subject, event.credit, event.dealer, event.target());
    (entry.ability, entry.effect) = match event.cause() {
        Cause::Ability(ability) => (ability.0, EffectId::NONE.0),
        Cause::Effect(effect) => (AbilityId::NONE.0, effect.0),
        Cause::Other => (AbilityId::NONE.0, EffectId::NONE.0),
    };
    let TagList { mask, rest } = event.tags.listed;
    (entry.tags, entry.listed_tags) = (mask, [rest.start, rest.end]);
    entry.more_tags = core::array::from_fn(|index| event.tags.loose.get(index).unwrap_or(&TagId::NONE).0);
}
