//! Reading the effects that an actor holds.

use core::fmt;

use super::actor::ActorView;
use crate::{
    api::{access::Reading, value::Value},
    catalog::tables::*,
    state::rows::InstanceRow,
    value::{handle::Actor, number::Number, time::Ticks},
};

/// # Effects
impl<'w> ActorView<'w> {
    /// The instances of effects that it holds, oldest first.
    pub fn effects(&self) -> impl Iterator<Item = EffectView<'w>> + Clone + use<'w> {
        let world = self.world;
        world.rows(true, |state| state.instances_of(self.slot)).map(move |instance| EffectView { world, instance })
    }

    /// Its oldest instance of an effect.
    pub fn effect(&self, effect: impl Into<EffectId>) -> Option<EffectView<'w>> {
        let effect = effect.into();
        self.effects().find(|held| held.effect() == effect)
    }

    /// The stacks that it holds of an effect, over all instances.
    pub fn stacks(&self, effect: impl Into<EffectId>) -> i64 {
        let (world, state) = (self.world, self.world.state());
        let Some(effect) = world.defined(effect.into()) else { return 0 };
        state
            .instances_named(world.tables(), self.slot, effect)
            .map(|instance| EffectView { world, instance }.stacks())
            .sum()
    }
}

/// One instance of an effect, on its holder.
#[derive(Clone, Copy)]
pub struct EffectView<'w> {
    pub(super) world: Reading<'w>,
    pub(super) instance: u32,
}

impl<'w> EffectView<'w> {
    fn row(&self) -> InstanceRow {
        *self.world.state().instance(self.instance)
    }

    pub(super) fn lines(&self) -> &'w EffectRow {
        &self.world.tables()[self.effect()]
    }

    fn word(&self, slot: Slot) -> u64 {
        let state = self.world.state();
        state.word(state.slot_at(self.instance, slot))
    }

    /// Which effect it is.
    pub fn effect(&self) -> EffectId {
        EffectId(self.row().effect.into())
    }

    /// The effect's name.
    pub fn name(&self) -> &'w str {
        self.world.name(self.effect())
    }

    /// Whether the effect has a tag, such as one that the game keeps for those it shows.
    pub fn has(&self, tag: impl Into<TagId>) -> bool {
        self.world.lists(&self.lines().tags, tag.into())
    }

    /// Its stacks: 1 if the effect doesn't stack, and below 0 only if it is `signed`.
    pub fn stacks(&self) -> i64 {
        self.lines().stacks.map_or(1, |stacks| Number::from_stored(f64::from_bits(self.word(stacks.slot))).floor())
    }

    /// The time until it expires, if it has a timed end.
    pub fn left(&self) -> Option<Ticks> {
        let ends = self.row().ends;
        (ends != 0).then(|| self.world.until(ends))
    }

    /// How many more events it lasts, if it counts them: `lasts 2 RoundStarted`.
    pub fn events_left(&self) -> Option<u64> {
        let Lasts::Events { left, .. } = self.lines().lasts else { return None };
        Some(self.word(left)).filter(|&left| left != 0)
    }

    /// One of its vars. Another effect's gives [`Value::None`].
    pub fn var(&self, var: impl Into<VarId>) -> Value {
        let (state, tables) = (self.world.state(), self.world.tables());
        let row = self.world.defined(var.into()).map(|var| &tables[var]).filter(|row| row.effect == self.effect());
        row.map_or(Value::None, |row| Value::stored(&state, row.kind, state.slot_at(self.instance, row.slot)))
    }

    /// Who gave it, unless that actor has gone. A gift's source is the item.
    pub fn source(&self) -> Option<Actor> {
        self.world.live(self.row().source)
    }

    /// Who its work is credited to, unless that actor has gone.
    pub fn credit(&self) -> Option<Actor> {
        self.world.live(self.row().credit)
    }

    /// Whether an item gives it.
    pub fn is_gift(&self) -> bool {
        self.row().is(InstanceRow::GIFT)
    }

    /// Whether an aura keeps it on.
    pub fn is_from_aura(&self) -> bool {
        self.row().is(InstanceRow::AURA)
    }
}

impl fmt::Debug for EffectView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.name());
        fields.field("stacks", &self.stacks()).field("left", &self.left()).field("source", &self.source());
        fields.finish_non_exhaustive()
    }
}
