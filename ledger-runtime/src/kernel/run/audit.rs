//! Checking a settled world's caches and indices against its logical state. Only tests ask.

use crate::index::grid::Grid;
use crate::kernel::prelude::*;

type Audited = Result<(), &'static str>;

fn require(holds: bool, or_else: &'static str) -> Audited {
    if holds { Ok(()) } else { Err(or_else) }
}

impl<R: Fit> Kernel<'_, R> {
    /// Says what is wrong, if anything is.
    pub fn audit(&mut self) -> Audited {
        self.audit_in_any_space()?;
        let mut actors = self.state.cursor(self.state.made());
        while let Some(slot) = actors.next(&self.state).filter(|_| self.is_settled()) {
            self.asking(|kernel| kernel.audit_followed_lines(slot))?;
        }
        Ok(())
    }

    /// All but the auras and `when` lines, which can be judged only in the space that they were worked out in.
    pub(crate) fn audit_in_any_space(&mut self) -> Audited {
        self.audit_counts()?;
        let mut actors = self.state.cursor(self.state.made());
        while let Some(slot) = actors.next(&self.state) {
            self.asking(|kernel| {
                kernel.audit_values(slot)?;
                kernel.audit_lists(slot)?;
                kernel.audit_links(slot)?;
                kernel.audit_instances(slot)
            })?;
        }
        Ok(())
    }

    fn audit_counts(&self) -> Audited {
        let (state, header) = (&self.state, self.state.header());
        let actors = state.rows(state.made());
        let total = |count: &dyn Fn(u32) -> usize| actors.clone().map(count).sum::<usize>();
        require(total(&|_| 1) == header.actors.used as usize, "the count of actors is wrong")?;
        let instances = total(&|slot| state.rows(state.instances_of(slot)).count());
        require(instances == header.instances.used as usize, "the count of instances is wrong")?;
        require(
            total(&|slot| self.grants_held(slot).count()) == header.grants.used as usize,
            "the count of grants is wrong",
        )?;
        let flights = state.has(Table::Flights).then(|| state.rows(state.loosed())).into_iter().flatten();
        let met: usize = flights.map(|slot| state.rows(state.met_by(slot)).count()).sum();
        let bonds = |slot| state.rows(state.reaching(slot)).count() + state.rows(state.struck(slot)).count();
        let paused = state.has(Table::Paused).then(|| state.rows(state.paused_in_order())).into_iter().flatten();
        let rows = if state.has(Table::Paused) { state.pause_header().rows.used } else { 0 };
        require(paused.clone().count() == rows as usize, "the count of paused bodies is wrong")?;
        let kept = |row| state.rows(state.turns_of(row)).count() + state.rows(state.options_of(row)).count();
        let marks =
            met + paused.map(kept).sum::<usize>() + if state.has(Table::Bonds) { total(&bonds) + bonds(0) } else { 0 };
        require(marks == header.marks.used as usize, "the count of marks is wrong")?;
        require(header.fates.first == 0 && header.stale == 0, "something was left unsettled")
    }

    fn audit_values(&mut self, slot: u32) -> Audited {
        let (tables, actor) = (self.tables(), *self.state.actor(slot));
        for (id, stat) in (0..).map(StatId).zip(tables.stats.iter()).filter(|(_, stat)| !stat.removed) {
            let is_current = stat.mode != StatMode::Cached || self.stat_of(slot, id) == self.work_out_in_full(slot, id);
            require(is_current, "a stat differs from its value worked out from nothing")?;
        }
        for pool in tables.pools.iter().filter(|pool| self.state.has_pool(slot, pool)) {
            let amount = self.state.pool(slot, pool);
            require(
                actor.is(ActorRow::FOLLOWING) || amount == self.fit_to_pool(slot, pool, amount),
                "a pool is out of its bounds",
            )?;
        }
        Ok(())
    }

    fn audit_lists(&self, slot: u32) -> Audited {
        let (tables, state, actor) = (self.tables(), &self.state, self.state.actor(slot));
        let held = state.rows(state.instances_of(slot));
        let effect_of = |instance: u32| &tables[state.instance(instance).effect_id()];
        let tags = held.fold(state.own_tag_bits(tables, slot), |tags, instance| tags | effect_of(instance).tags.mask);
        require(actor.tags == tags, "an actor's tags differ from those it is given")?;
        require(state.are_terms_listed(tables, slot), "the list of instances with terms is wrong")?;
        let spot = state.spot(slot);
        let is_in = |grid| !spot.is_somewhere() || state.is_in_its_cell(tables, grid, slot);
        require(
            is_in(Grid::Placed) && (!state.holds_local_aura(slot) || is_in(Grid::AuraHolders)),
            "an actor is not in its cell",
        )?;
        require(!(actor.is(ActorRow::PILED) && spot.is_somewhere()), "an item has a place")?;
        let timer = state.timer(slot).due;
        let is_timed = self.first_due(slot).is_none_or(|due| timer != 0 && timer <= due.max(self.clock() + 1));
        require(
            is_timed && (timer == 0 || state.rows(state.bucket_for(timer)).any(|timed| timed == slot)),
            "a timer is late",
        )
    }

    fn audit_links(&self, slot: u32) -> Audited {
        let (tables, state, actor) = (self.tables(), &self.state, self.state.actor(slot).handle);
        for (link, row) in (0..).map(LinkId).zip(tables.links.iter()).filter(|(_, row)| !row.removed) {
            let referrers = state.rows(state.referrers(link, slot)).map(|slot| state.actor(slot).handle);
            require(referrers.clone().all(|it| self.linked(it, row.column) == actor), "a referrer links elsewhere")?;
            let held = state.find(self.linked(actor, row.column));
            let is_listed = held.is_none_or(|held| state.rows(state.referrers(link, held)).any(|it| it == slot));
            require(is_listed, "an actor is not among the referrers of the one it links to")?;
            if tables.settings.allegiance == Some(link) {
                let is_in_layer = held.is_none_or(|side| state.layer_of_side(link, side) == state.layer_of(slot));
                let is_counted = referrers.clone().count() == state.side_size(slot) as usize;
                require(is_in_layer && is_counted && referrers.is_sorted(), "a side's list is wrong")?;
            }
        }
        let givers = state.has(Table::Bonds).then(|| state.rows(state.reaching(slot))).into_iter().flatten();
        require(givers.map(|mark| self.seniority(state.mark(mark).instance)).is_sorted(), "marks are out of order")
    }

    fn audit_instances(&self, slot: u32) -> Audited {
        let (tables, state) = (self.tables(), &self.state);
        state.rows(state.instances_of(slot)).try_for_each(|instance| {
            let id = state.instance(instance).effect_id();
            require(state.actor(slot).may_hold(id) != 0, "the filter of effects has lost one")?;
            require(state.is_listening_once(tables, slot, instance), "a rule is not listening exactly once")
        })
    }

    fn audit_followed_lines(&mut self, slot: u32) -> Audited {
        let (tables, mut instances) = (self.tables(), self.state.cursor(self.state.instances_of(slot)));
        while let Some(instance) = instances.next(&self.state) {
            let id = self.state.instance(instance).effect_id();
            for line in tables[id].auras.rows().filter(|&line| !tables.auras[line as usize].sampled) {
                require(self.is_aura_current(instance, line), "an aura's marks differ from those it would find")?;
            }
            for when in tables[tables[id].whens].iter().filter(|when| !when.sampled) {
                let found = self.state.word(self.state.slot_at(instance, when.found)) != 0;
                require(found == self.holds(when.condition, &self.frame_of(instance)), "a `when` was not asked again")?;
            }
        }
        Ok(())
    }
}
