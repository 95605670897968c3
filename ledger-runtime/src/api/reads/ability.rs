//! Reading the abilities that an actor is granted, with their costs and cooldowns.

use core::fmt;

use super::actor::ActorView;
use crate::{
    catalog::tables::*,
    kernel::Readiness,
    state::rows::GrantedRow,
    value::{handle::Actor, number::Number, time::Ticks},
};

/// # Abilities
impl<'w> ActorView<'w> {
    /// Its grants, oldest first. An ability that it is granted twice is there twice.
    pub fn abilities(&self) -> impl Iterator<Item = AbilityView<'w>> + Clone + use<'w> {
        let (holder, any) = (*self, self.world.tables().shape.abilities > 0);
        self.world.rows(any, |state| state.grants_of(self.slot)).map(move |grant| AbilityView { holder, grant })
    }

    /// Its grant of an ability. Of several, it is the one that an order would use.
    pub fn ability(&self, ability: impl Into<AbilityId>) -> Option<AbilityView<'w>> {
        let grant = self.world.kernel().chosen_grant(self.slot, self.world.defined(ability.into())?, None)?;
        Some(AbilityView { holder: *self, grant })
    }
}

/// One grant of an ability, on its holder. [`World::can`](crate::World::can) says whether it can be used now.
#[derive(Clone, Copy)]
pub struct AbilityView<'w> {
    holder: ActorView<'w>,
    grant: u32,
}

/// What an ability is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Targeting {
    /// It has no `target`.
    Nothing,
    /// `target one …`.
    Actor,
    /// `target point`.
    Point,
}

impl<'w> AbilityView<'w> {
    fn row(&self) -> GrantedRow {
        *self.holder.world.state().grant(self.grant)
    }

    fn lines(&self) -> &'w AbilityRow {
        &self.holder.world.tables()[self.ability()]
    }

    /// Which ability it is.
    pub fn ability(&self) -> AbilityId {
        AbilityId(self.row().ability.into())
    }

    /// The ability's name.
    pub fn name(&self) -> &'w str {
        self.holder.world.name(self.ability())
    }

    /// Whether the ability has a tag.
    pub fn has(&self, tag: impl Into<TagId>) -> bool {
        self.holder.world.lists(&self.lines().tags, tag.into())
    }

    /// The item that gives it, for [`Aim::through`](crate::Aim::through).
    pub fn item(&self) -> Option<Actor> {
        let row = self.row();
        (row.flags & GrantedRow::GIFT != 0).then_some(row.source)
    }

    /// Whether its holder uses it by itself.
    pub fn is_auto(&self) -> bool {
        self.row().flags & GrantedRow::AUTO != 0
    }

    /// What it is aimed at.
    pub fn targeting(&self) -> Targeting {
        match self.lines().aim {
            Aim::None => Targeting::Nothing,
            Aim::Actor(_) => Targeting::Actor,
            Aim::Point { .. } => Targeting::Point,
        }
    }

    /// How far it now reaches, if its `target` says `within`.
    pub fn reach(&self) -> Option<Number> {
        self.holder.world.kernel().reach_of(self.holder.slot, self.grant).map(Number::from_raw)
    }

    /// What it would now cost in each pool, after the `before Cost` rules.
    pub fn costs(&self) -> impl Iterator<Item = (PoolId, Number)> + Clone + use<'w> {
        let Self { holder: ActorView { world, slot }, grant } = *self;
        let costs = world.tables()[self.lines().costs].iter();
        costs.map(move |cost| (cost.pool, Number::from_raw(world.kernel().cost_of(slot, grant, cost))))
    }

    /// What it would now cost in one pool, which may be 0.
    pub fn cost(&self, pool: impl Into<PoolId>) -> Number {
        let pool = pool.into();
        self.costs().filter(|&(paid_from, _)| paid_from == pool).map(|(_, amount)| amount).sum()
    }

    /// Its cooldown, if it has one. With several `cooldown` lines, they are taken together.
    pub fn cooldown(&self) -> Option<Cooldown> {
        if self.lines().cooldowns.is_empty() {
            return None;
        }
        let Readiness { charges, most, wait, next, length, events_left } =
            self.holder.world.kernel().readiness(self.holder.slot, self.grant);
        Some(Cooldown { charges, most, wait, next, length, events_left })
    }

    /// Whether no cooldown holds it back.
    pub fn is_ready(&self) -> bool {
        self.cooldown().is_none_or(|cooldown| cooldown.charges > 0)
    }

    /// The time until no timed cooldown holds it back.
    pub fn wait(&self) -> Ticks {
        Ticks::new(self.cooldown().map_or(0, |cooldown| cooldown.wait))
    }
}

impl fmt::Debug for AbilityView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.name());
        fields.field("cooldown", &self.cooldown()).field("item", &self.item()).finish_non_exhaustive()
    }
}

/// A cooldown as it stands. One with no `charges` has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cooldown {
    charges: u64,
    most: u64,
    wait: u64,
    next: u64,
    length: u64,
    events_left: u64,
}

impl Cooldown {
    /// The charges that are there to use.
    pub fn charges(&self) -> u64 {
        self.charges
    }

    /// The charges that it has when all are back.
    pub fn most_charges(&self) -> u64 {
        self.most
    }

    /// The time until the next charge is back. It is zero if none is out, or if it counts events.
    pub fn left(&self) -> Ticks {
        Ticks::new(self.next)
    }

    /// How many more events the next charge waits for, if one is out and it counts them: `cooldown 2 TurnStarted`.
    pub fn events_left(&self) -> Option<u64> {
        (self.events_left > 0).then_some(self.events_left)
    }

    /// How far the next charge has come back, from 0 to 1. It is 1 if none is out.
    pub fn progress(&self) -> f32 {
        match self.next.max(self.events_left) {
            0 => 1.0,
            left => self.length.saturating_sub(left) as f32 / self.length.max(1) as f32,
        }
    }
}
