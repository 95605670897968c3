//! Costs: what they come to, whether they can be paid, and paying them.

use crate::kernel::{Portion, Refusal, event::change::to_land, prelude::*};

/// One cost, worked out.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Bill {
    payer: Actor,
    amount: f64,
}

impl<R: Fit> Kernel<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn payer(&mut self, cost: &CostRow, cast: &Cast) -> Actor {
        cost.payer.map_or(cast.caster, |payer| Actor(self.value(payer, &cast.frame())))
    }

    /// Who would pay a cost, and how much after `before Cost`. The caller is `asking`, or reading.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn price(&mut self, cost: &CostRow, cast: &Cast) -> (Actor, f64) {
        let (payer, mut amount) = (self.payer(cost, cast), self.amount(cost.amount, &cast.frame()));
        if self.may_hear(Hook::before(EventId::COST), self.state.find(payer).unwrap_or(0)) {
            amount = self.price_by_rules(cost.pool, cast, payer, amount);
        }
        (payer, to_land(amount, &self.tables()[cost.pool]))
    }

    #[inline(never)]
    fn price_by_rules(&mut self, pool: PoolId, cast: &Cast, payer: Actor, amount: f64) -> f64 {
        let mut event = Event::new(self, EventId::COST, payer, &cast.frame(), &self.tables()[cast.ability].tags);
        self.fill_change(&mut event, pool, &[Portion { amount, kind: TagId::NONE }], &[]);
        self.offer(Hook::before(EventId::COST), self.state.find(payer).unwrap_or(0), &mut event);
        event.amount
    }

    /// What a cost comes to, for a grant that is aimed at nothing.
    pub(crate) fn cost_of(&mut self, slot: u32, grant: u32, cost: &CostRow) -> f64 {
        self.price(cost, &self.cast_through(slot, grant)).1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn check_cost(&mut self, cost: &CostRow, cast: &Cast) -> Result<(), Refusal> {
        let (payer, amount) = self.price(cost, cast);
        let payer = self.state.find(payer).filter(|&slot| !self.state.actor(slot).is(ActorRow::DESTROYED));
        let can_pay = payer.is_some_and(|payer| amount <= self.state.pool(payer, &self.tables()[cost.pool]));
        if can_pay { Ok(()) } else { Err(Refusal { pool: cost.pool, ..Refused::CantPay.at(cost.site) }) }
    }

    #[cold]
    pub(super) fn follow_payers(&mut self, cast: &Cast) {
        let tables = self.tables();
        for cost in &tables[tables[cast.ability].costs] {
            let payer = self.payer(cost, cast);
            self.state.find(payer).into_iter().for_each(|payer| self.follow_max(payer, cost.pool));
        }
    }

    /// Pays the costs of a channel's beat, and says whether it could. If it can't pay them all, it pays none.
    pub(super) fn pay_for_beat(&mut self, ability: &AbilityRow, cast: &Cast) -> bool {
        let mut costs = self.tables()[ability.costs].iter().filter(|cost| cost.each_beat);
        if costs.clone().next().is_none() {
            return true;
        }
        if self.state.header().following != 0 {
            self.follow_payers(cast);
        }
        let can_pay = self.asking(|kernel| costs.all(|cost| kernel.check_cost(cost, cast).is_ok()));
        if can_pay {
            self.pay_each(ability, cast, true);
        }
        can_pay
    }

    /// Pays the costs of `Commit`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pay(&mut self, ability: &AbilityRow, cast: &Cast) {
        match &self.tables()[ability.costs] {
            [] => {}
            [cost] if !cost.each_beat => {
                let bill = self.bill(cost, cast);
                self.pay_bill(ability, cost, bill, cast);
            }
            _ => self.pay_each(ability, cast, false),
        }
    }

    /// Each cost is worked out before any is paid, as it was when it was checked.
    #[inline(never)]
    fn pay_each(&mut self, ability: &AbilityRow, cast: &Cast, each_beat: bool) {
        let (costs, start) = (self.tables()[ability.costs].iter().filter(|cost| cost.each_beat == each_beat), self.top);
        for cost in costs.clone() {
            let bill = self.bill(cost, cast);
            self.push_record(bill);
        }
        for (cost, index) in costs.zip(self.records_from::<Bill>(start)) {
            self.pay_bill(ability, cost, self.record(index), cast);
        }
        self.top = start;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bill(&mut self, cost: &CostRow, cast: &Cast) -> Bill {
        Bill { payer: self.payer(cost, cast), amount: self.amount(cost.amount, &cast.frame()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pay_bill(&mut self, ability: &AbilityRow, cost: &CostRow, Bill { payer, amount }: Bill, cast: &Cast) {
        let portion = Portion { amount, kind: TagId::NONE };
        let paid = self.change_by_one(&cast.frame(), EventId::COST, cost.pool, payer, portion, &ability.tags);
        if let Some((slot, paid)) = cost.paid.zip(paid) {
            self.keep(&cast.frame(), slot, paid.to_bits());
        }
    }
}
