//! The list of an actor's instances that have terms, oldest first.
//!
//! Instances of an effect whose terms only add constants all come to the same. The oldest of them is listed, and the
//! rest are counted with it, so that a stat costs no more to work out under a thousand of them than under one.

use crate::{
    catalog::tables::*,
    state::{State, rows::*},
};

/// Whether several of these terms come to exactly that many times one.
fn is_countable(term: &TermRow) -> bool {
    matches!(term.kind, TermKind::Add | TermKind::Percent)
        && matches!(term.amount, Amount::Fixed(amount) if amount == amount as i64 as f64)
        && term.when.is_none()
        && term.category == Category::None
}

impl<R: Tabled> State<'_, R> {
    /// Enters an actor's newest instance. `may_have_older` is false if it is known to be the only one of its effect.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn list_terms(&mut self, tables: &Tables, slot: u32, instance: u32, may_have_older: bool) {
        if !(may_have_older && self.count_with_oldest(tables, slot, instance)) {
            self.replace_termed(slot, 0, instance);
        }
    }

    fn count_with_oldest(&mut self, tables: &Tables, slot: u32, instance: u32) -> bool {
        let id = self.instance(instance).effect_id();
        let Some(oldest) = self.oldest_termed(slot, id).filter(|_| tables[tables[id].terms].iter().all(is_countable))
        else {
            return false;
        };
        self.instance_mut(oldest).counted += 1;
        self.instance_mut(instance).flags |= InstanceRow::COUNTED;
        true
    }

    /// Takes out an instance that has just been retired.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unlist_terms(&mut self, slot: u32, instance: u32) {
        let row = self.instance(instance);
        let (is_counted, counted, next) = (row.is(InstanceRow::COUNTED), row.counted, row.next_termed);
        if !is_counted {
            self.replace_termed(slot, instance, next);
        }
        if is_counted || counted != 0 {
            self.count_without(slot, instance);
        }
    }

    fn count_without(&mut self, slot: u32, ended: u32) {
        let InstanceRow { effect, counted, held, .. } = *self.instance(ended);
        if let Some(oldest) = self.oldest_termed(slot, EffectId(effect.into())) {
            self.instance_mut(oldest).counted -= 1;
            return;
        }
        let mut heir = held.next;
        while heir != 0 && self.instance(heir).effect != effect {
            heir = self.instance(heir).held.next;
        }
        let serial = self.instance(heir).serial;
        let next = self.termed(slot).find(|&listed| self.instance(listed).serial > serial).unwrap_or(0);
        self.replace_termed(slot, next, heir);
        let row = self.instance_mut(heir);
        (row.flags, row.counted, row.next_termed) = (row.flags & !InstanceRow::COUNTED, counted - 1, next);
    }

    fn termed(&self, slot: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(self.actor(slot).termed), |&instance| Some(self.instance(instance).next_termed))
            .take_while(|&instance| instance != 0)
    }

    fn oldest_termed(&self, slot: u32, effect: EffectId) -> Option<u32> {
        self.termed(slot).find(|&instance| self.instance(instance).effect_id() == effect)
    }

    /// Makes whatever leads to `old` lead to `new`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn replace_termed(&mut self, slot: u32, old: u32, new: u32) {
        let mut link = &mut self.actor_mut(slot).termed;
        while *link != old {
            let next = *link;
            link = &mut self.instance_mut(next).next_termed;
        }
        *link = new;
    }

    /// Whether the list and its counts stand for just those of an actor's instances that have terms. Only tests ask.
    pub(crate) fn are_terms_listed(&self, tables: &Tables, slot: u32) -> bool {
        let with_terms = self.rows(self.instances_of(slot));
        let with_terms = with_terms.filter(|&held| !tables[self.instance(held).effect_id()].terms.is_empty());
        let counted: usize = self.termed(slot).map(|listed| 1 + self.instance(listed).counted as usize).sum();
        counted == with_terms.clone().count()
            && self.termed(slot).eq(with_terms.filter(|&held| !self.instance(held).is(InstanceRow::COUNTED)))
    }
}
