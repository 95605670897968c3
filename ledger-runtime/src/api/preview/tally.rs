//! Comparing the end of each run with the world as it is.

use alloc::vec::Vec;

use super::outcome::{Happening, Preview};
use crate::{Actor, ActorView, Number, PoolId, api::access::Reading, catalog::tables::ABSENT, state::rows::ActorRow};

pub(super) struct Tally<'w> {
    before: Reading<'w>,
    /// What the running run has done so far.
    happened: Vec<(Actor, Happening)>,
    preview: Preview,
}

impl<'w> Tally<'w> {
    pub fn new(before: Reading<'w>) -> Self {
        Self { before, happened: Vec::new(), preview: Preview::empty() }
    }

    pub fn going(&mut self, actor: Actor, has_fallen: bool, columns: &[u64]) {
        if let Some(slot) = self.before.state().find(actor) {
            self.happened.push((actor, Happening::Goes));
            self.compare(slot, has_fallen, columns);
        }
    }

    /// Ends a run that had these odds.
    pub fn add(&mut self, after: Reading<'_>, share: f64) {
        let (was, now) = (self.before.state(), after.state());
        for slot in was.rows(was.made()).filter(|&slot| now.find(was.actor(slot).handle).is_some()) {
            self.compare(slot, now.actor(slot).is(ActorRow::FALLEN), &now.words()[now.column_at(slot, 0)..]);
            self.compare_effects(ActorView { world: self.before, slot }, ActorView { world: after, slot });
        }
        self.preview.add_run(self.happened.drain(..), share);
    }

    fn compare(&mut self, slot: u32, has_fallen: bool, columns: &[u64]) {
        let was = self.before.state();
        let actor = was.actor(slot);
        if has_fallen && !actor.is(ActorRow::FALLEN) {
            self.happened.push((actor.handle, Happening::Falls));
        }
        let amount = |word| if word == ABSENT { Number::ZERO } else { Number::from_stored(f64::from_bits(word)) };
        for (pool, id) in self.before.tables().pools.iter().zip(0..).filter(|(pool, _)| !pool.removed) {
            let change = amount(columns[pool.column as usize]) - amount(was.word(was.column_at(slot, pool.column)));
            if change != Number::ZERO {
                self.happened.push((actor.handle, Happening::Changes(PoolId(id), change)));
            }
        }
    }

    fn compare_effects(&mut self, before: ActorView<'_>, after: ActorView<'_>) {
        let (start, state, serial) = (self.happened.len(), after.world.state(), before.world.state().header().serial);
        for instance in state.rows(state.instances_of(after.slot)).map(|instance| state.instance(instance)) {
            let (effect, gain) = (instance.effect_id(), (after.actor(), Happening::Gains(instance.effect_id())));
            let may_be_more = instance.serial > serial || after.world.tables()[effect].stacks.is_some();
            if may_be_more && after.stacks(effect) > before.stacks(effect) && !self.happened[start..].contains(&gain) {
                self.happened.push(gain);
            }
        }
    }

    pub fn finish(self, is_exact: bool) -> Preview {
        self.preview.exactly_if(is_exact)
    }
}
