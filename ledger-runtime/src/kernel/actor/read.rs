//! What expressions read from actors and instances.

use crate::kernel::prelude::*;

impl<R: Fit> State<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn stacks_of(&self, tables: &Tables, instance: u32) -> f64 {
        let stacks = tables[self.instance(instance).effect_id()].stacks;
        stacks.map_or(millionths::ONE, |stacks| self.number(self.slot_at(instance, stacks.slot)))
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// `alive(who)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn alive(&self, who: Actor) -> bool {
        self.state.find(who).is_some()
    }

    /// `first = second`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn same(&self, first: Actor, second: Actor) -> bool {
        self.state.living(first) == self.state.living(second)
    }

    /// Whether they are one actor that is still in the world.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn matches(&self, first: Actor, second: Actor) -> bool {
        first == second && self.alive(first)
    }

    /// The number in a column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stored(&self, who: Actor, column: Column, default: f64) -> f64 {
        self.state.column(who, column).map_or(default, f64::from_bits)
    }

    /// The same, of the holder of an effect whose line is running. That actor is in the world.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn held(&self, frame: &Frame<'_>, column: Column) -> f64 {
        debug_assert!(self.alive(frame.holder));
        self.state.number(self.state.column_at(frame.holder.slot(), column))
    }

    /// The actor in a link's column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn linked(&self, who: Actor, column: Column) -> Actor {
        self.state.living(Actor(self.state.column(who, column).unwrap_or(0)))
    }

    /// The actor, or none if it has gone.
    #[inline]
    pub(crate) fn living(&self, who: Actor) -> Actor {
        self.state.living(who)
    }

    /// `world.LINK`.
    #[inline]
    pub fn global(&self, link: GlobalId) -> Actor {
        self.living(Actor(self.state.word(self.state.global_at(link.0))))
    }

    /// `who.keeper`.
    #[inline]
    pub fn keeper(&self, who: Actor) -> Actor {
        let piled = self.state.find(who).filter(|&slot| self.state.actor(slot).is(ActorRow::PILED));
        piled.map_or(Actor::NONE, |slot| self.state.actor(self.state.item(slot).keeper).handle)
    }

    /// The actor that its `allegiance` link holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn side(&self, who: Actor) -> Actor {
        let tables = self.tables();
        let Some(link) = tables.settings.allegiance else { return Actor::NONE };
        self.linked(who, tables[link].column)
    }

    /// Whether both are on one side.
    pub fn are_allies(&self, first: Actor, second: Actor) -> bool {
        self.side(first).some().is_some_and(|side| side == self.side(second))
    }

    /// Whether they are on two sides.
    pub fn are_enemies(&self, first: Actor, second: Actor) -> bool {
        self.side(first).some().zip(self.side(second).some()).is_some_and(|(ours, theirs)| ours != theirs)
    }

    /// `has(who, TAG)`.
    #[inline]
    pub fn has(&self, who: Actor, tag: Tag) -> bool {
        self.state.find(who).is_some_and(|slot| self.state.has_tag(self.tables(), slot, tag))
    }

    fn instances_from(&self, who: Actor, effect: EffectId, from: Option<Actor>) -> impl Iterator<Item = u32> {
        let instances = self.state.instances_named(self.tables(), self.state.find(who).unwrap_or(0), effect);
        instances
            .filter(move |&instance| from.is_none_or(|from| self.matches(from, self.state.instance(instance).source)))
    }

    /// `stacks(who, EFFECT)`.
    pub fn stacks(&self, who: Actor, effect: EffectId, from: Option<Actor>) -> f64 {
        total(self.instances_from(who, effect, from).map(|instance| self.instance_stacks(instance)))
    }

    /// `left(who, EFFECT)`.
    pub fn left(&self, who: Actor, effect: EffectId, from: Option<Actor>) -> f64 {
        self.instances_from(who, effect, from).map(|instance| self.time_left(instance)).fold(0.0, millionths::max)
    }

    /// `value(who, EFFECT.VAR)`.
    pub fn var_total(&self, who: Actor, effect: EffectId, var: Slot, from: Option<Actor>) -> f64 {
        total(
            self.instances_from(who, effect, from).map(|instance| self.state.number(self.state.slot_at(instance, var))),
        )
    }

    pub(crate) fn instance_stacks(&self, instance: u32) -> f64 {
        self.state.stacks_of(self.tables(), instance)
    }

    fn time_left(&self, instance: u32) -> f64 {
        millionths::from_count(self.state.instance(instance).ends.saturating_sub(self.clock()))
    }

    /// `self.VAR`.
    #[inline]
    pub fn var(&self, frame: &Frame<'_>, var: Slot) -> f64 {
        self.state.number(self.state.slot_at(frame.instance, var))
    }

    /// `self.stacks`.
    pub fn own_stacks(&self, frame: &Frame<'_>) -> f64 {
        self.instance_stacks(frame.instance)
    }

    /// `self.left`.
    pub fn own_left(&self, frame: &Frame<'_>) -> f64 {
        self.time_left(frame.instance)
    }

    /// `self.age`.
    pub fn own_age(&self, frame: &Frame<'_>) -> f64 {
        let Some(born) = self.tables()[self.state.instance(frame.instance).effect_id()].born else { return 0.0 };
        millionths::from_count(self.state.ticks_since(self.state.word(self.state.slot_at(frame.instance, born))))
    }

    /// `busy(who, TAG)`.
    pub fn busy(&self, who: Actor, tag: Option<Tag>) -> bool {
        let Some(slot) = self.state.find(who).filter(|&slot| self.state.is_busy(slot)) else { return false };
        let tables = self.tables();
        let ability = &tables[AbilityId(self.state.doing(slot).activation.ability)];
        tag.is_none_or(|tag| tables.lists(&ability.tags, tables.tag(tag.id)))
    }

    /// An actor's archetype, or `NONE` once it has gone.
    pub fn archetype_of(&self, who: Actor) -> ArchetypeId {
        self.state.find(who).map_or(ArchetypeId::NONE, |slot| self.state.actor(slot).archetype_id())
    }

    /// The newest actor of an archetype, or of one that is from it.
    pub fn newest(&self, archetype: ArchetypeId) -> Actor {
        let (tables, state) = (self.tables(), &self.state);
        let is_one = |actor: &&ActorRow| {
            actor.archetype_id() == archetype || tables[tables[actor.archetype_id()].ancestors].contains(&archetype)
        };
        state
            .rows(state.made())
            .map(|slot| state.actor(slot))
            .filter(is_one)
            .last()
            .map_or(Actor::NONE, |actor| actor.handle)
    }
}

fn total(numbers: impl Iterator<Item = f64>) -> f64 {
    millionths::saturate(numbers.fold(0.0, |sum, number| sum + number))
}
