//! The steps of `before` rules. Each works on the portion of one type, or with `TagId::NONE` on the total.

use crate::kernel::{Portion, prelude::*};

impl Event<'_> {
    #[inline]
    fn is_whole_of(&self, portion: TagId) -> bool {
        self.portions.is_empty() && (portion == TagId::NONE || portion == self.sole)
    }

    #[inline]
    fn part(&self, portion: TagId) -> f64 {
        if portion == TagId::NONE { self.amount } else { self.portion(portion) }
    }

    fn has_portion(&self, kind: TagId) -> bool {
        if self.portions.is_empty() {
            self.sole == kind
        } else {
            self.portions.iter().any(|portion| portion.kind == kind)
        }
    }

    /// Sets the total. The portions keep their shares, which are even from a total of 0.
    #[inline]
    pub(crate) fn set_total(&mut self, total: f64) {
        if !self.portions.is_empty() {
            self.share_out(total);
        }
        self.amount = total;
    }

    #[inline]
    fn share_out(&mut self, total: f64) {
        let (count, before) = (self.portions.len() as f64, self.amount);
        for portion in &mut self.portions {
            let share = if before == 0.0 { total / count } else { portion.amount * total / before };
            portion.amount = millionths::saturate(share);
        }
    }

    /// Sets one portion, making it if need be.
    #[inline]
    pub(crate) fn set_portion(&mut self, tables: &Tables, kind: TagId, amount: f64) {
        if self.portions.is_empty() && self.sole == kind {
            self.amount = amount;
            return;
        }
        if self.portions.is_empty() {
            self.portions.push(Portion { amount: self.amount, kind: self.sole });
        }
        if let Some(portion) = self.portions.iter_mut().find(|portion| portion.kind == kind) {
            portion.amount = amount;
        } else if self.portions.try_push(Portion { amount, kind }).is_ok() {
            self.tags.add(tables, kind);
        } else {
            // The amount loses its type sooner than be lost.
            self.portions[0].amount += amount;
        }
        self.add_up();
    }

    #[inline]
    fn add_up(&mut self) {
        self.amount = millionths::saturate(self.portions.iter().map(|portion| portion.amount).sum());
    }

    #[inline]
    pub(crate) fn drop_negative_portions(&mut self) {
        if !self.portions.is_empty() {
            let mut total = 0.0;
            for portion in &mut self.portions {
                portion.amount = millionths::max(0.0, portion.amount);
                total += portion.amount;
            }
            self.amount = millionths::min(total, millionths::MAX);
        }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// `set event.amount`. A portion that has been converted away stays away.
    #[inline]
    pub fn set_amount(&mut self, event: &mut Event<'_>, portion: TagId, amount: f64) {
        if event.is_whole_of(portion) { event.amount = amount } else { self.set_part(event, portion, amount) }
    }

    #[inline(never)]
    fn set_part(&self, event: &mut Event<'_>, portion: TagId, amount: f64) {
        if portion == TagId::NONE {
            event.set_total(amount);
        } else if event.has_portion(portion) {
            event.set_portion(self.tables(), portion, amount);
        }
    }

    /// `scale`, of an amount.
    #[inline]
    pub fn scale(&mut self, event: &mut Event<'_>, portion: TagId, by: f64) {
        if event.is_whole_of(portion) {
            event.amount = self.multiply(event.amount, by);
        } else if !event.portions.is_empty() {
            self.scale_portions(event, portion, by);
        }
    }

    /// `scale`, of the time of the effect that is being applied.
    pub fn scale_time(&mut self, event: &mut Event<'_>, by: f64) {
        event.stretch = self.multiply(event.stretch, by);
    }

    #[inline(never)]
    fn scale_portions(&mut self, event: &mut Event<'_>, kind: TagId, by: f64) {
        let (mut total, mut is_found) = (0.0, false);
        for portion in &mut event.portions {
            if kind == TagId::NONE || portion.kind == kind {
                (portion.amount, is_found) = (self.multiply(portion.amount, by), true);
            }
            total += portion.amount;
        }
        if is_found {
            event.amount = millionths::saturate(total);
        }
    }

    /// `add`. It makes the portion if need be.
    #[inline]
    pub fn add_amount(&mut self, event: &mut Event<'_>, portion: TagId, amount: f64) {
        let sum = self.add(event.part(portion), amount);
        if portion == TagId::NONE { event.set_total(sum) } else { event.set_portion(self.tables(), portion, sum) }
    }

    /// `cap`.
    #[inline]
    pub fn cap(&mut self, event: &mut Event<'_>, portion: TagId, most: f64) {
        if event.part(portion) > most {
            self.set_amount(event, portion, most);
        }
    }

    /// `prevent`.
    #[inline]
    pub fn prevent(&mut self, event: &mut Event<'_>) {
        event.prevented = true;
    }

    /// `mark`.
    #[inline]
    pub fn mark(&mut self, event: &mut Event<'_>, tag: Tag) {
        if tag.mask != 0 { event.tags.listed.mask |= tag.mask } else { event.tags.add(self.tables(), tag.id) }
    }

    /// `convert`. The share is between none and all of it, and all of it takes the type off the hit.
    pub fn convert(&mut self, event: &mut Event<'_>, share: f64, from: TagId, to: TagId) {
        let (tables, had) = (self.tables(), event.portion(from));
        if from == to || !event.has_portion(from) || !millionths::less(0.0, share) {
            return;
        }
        let is_all = !millionths::less(share, millionths::ONE);
        let moved = if is_all { had } else { millionths::multiply(had, share) };
        event.set_portion(tables, from, had - moved);
        self.add_amount(event, to, moved);
        if is_all && event.has_portion(to) {
            event.portions.retain(|portion| portion.kind != from);
            event.tags.take(tables, from);
        }
    }

    /// `absorb`, from the holder's pool.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn absorb(
        &mut self,
        frame: &Frame<'_>,
        event: &mut Event<'_>,
        portion: TagId,
        pool: PoolId,
        up_to: Option<f64>,
    ) {
        let (slot, row) = (frame.holder.slot(), &self.tables()[pool]);
        if row.keeping != Keeping::Amount && self.state.actor(slot).is(ActorRow::FOLLOWING)
            || self.state.pool(slot, row) > 0.0
        {
            self.absorb_some(slot, event, portion, pool, up_to.unwrap_or(millionths::MAX));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn absorb_some(&mut self, slot: u32, event: &mut Event<'_>, portion: TagId, pool: PoolId, up_to: f64) {
        let tables = self.tables();
        let row = &tables[pool];
        if self.state.actor(slot).is(ActorRow::FOLLOWING) {
            self.follow_max(slot, pool);
        }
        let had = self.state.pool(slot, row);
        if had > 0.0 {
            let taken = self.soak(tables, event, portion, millionths::min(had, up_to), row.whole);
            self.store_pool(slot, row, had - taken);
            if taken == had {
                self.fall(slot, pool, Actor::NONE);
            }
        }
    }

    /// `absorb`, from a var. Emptying it spends the effect.
    pub fn absorb_var(
        &mut self,
        frame: &Frame<'_>,
        event: &mut Event<'_>,
        portion: TagId,
        var: Slot,
        up_to: Option<f64>,
    ) {
        let had = self.var(frame, var);
        if had > 0.0 && !self.state.instance(frame.instance).is(InstanceRow::ENDED) {
            let taken = self.soak(self.tables(), event, portion, millionths::min(had, up_to.unwrap_or(had)), false);
            self.set_var(frame, var, had - taken);
            if taken == had {
                self.end_own(frame, TagId::END_SPENT);
            }
        }
    }

    /// Takes up to `most` off the change, and gives what it took.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn soak(&mut self, tables: &Tables, event: &mut Event<'_>, portion: TagId, most: f64, in_wholes: bool) -> f64 {
        let Some((taken, left)) = soaked(event.part(portion), tables[event.pool].whole, most, in_wholes) else {
            return 0.0;
        };
        self.set_amount(event, portion, left);
        event.absorbed = millionths::min(event.absorbed + taken, millionths::MAX);
        taken
    }
}

/// What an `absorb` of up to `most` takes from an amount, and what it leaves; unless there is nothing to take.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn soaked(amount: f64, is_whole: bool, most: f64, in_wholes: bool) -> Option<(f64, f64)> {
    if !(most > 0.0 && amount > 0.0) {
        return None;
    }
    let amount = if is_whole { millionths::floor(amount) } else { amount };
    let taken = millionths::min(amount, most);
    Some(match in_wholes {
        true => (millionths::floor(taken), amount - millionths::floor(taken)),
        false => (millionths::round_size(taken), amount - taken),
    })
}
