//! An event, as its rules see it.

pub(super) mod adjust;
pub(super) mod change;
pub(super) mod hear;
mod journal;
mod loose;
pub(super) mod once;
pub(super) mod raise;
mod reason;
mod tally;

use arrayvec::ArrayVec;

use crate::kernel::{End, prelude::*};
use crate::state::layout::MOST_LOOSE_TAGS;

/// A step deals up to 8 portions, and rules may add others.
const MOST_PORTIONS: usize = 16;

/// An amount of one type.
#[derive(Clone, Copy)]
pub struct Portion {
    /// How much.
    pub amount: f64,
    /// Its type, or `NONE`. In a step it may be any tag that a property holds.
    pub kind: TagId,
}

/// Whose body caused an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Cause {
    /// The game, or the world itself.
    Other,
    /// An ability's steps, or its activation.
    Ability(AbilityId),
    /// A line of an effect.
    Effect(EffectId),
}

/// An event's tags.
pub(crate) struct TagSet {
    /// All that have a bit, and a list of others from the tables.
    pub listed: TagList,
    pub loose: ArrayVec<TagId, MOST_LOOSE_TAGS>,
}

impl TagSet {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&mut self, tables: &Tables, id: TagId) {
        match tables.tags.get(id.0 as usize) {
            None => {}
            Some(row) if row.mask != 0 => self.listed.mask |= row.mask,
            Some(_) => self.add_loose(tables, id),
        }
    }

    fn add_loose(&mut self, tables: &Tables, id: TagId) {
        if !self.look_up(tables, id) {
            _ = self.loose.try_push(id);
        }
    }

    pub fn take(&mut self, tables: &Tables, id: TagId) {
        self.listed.mask &= !tables.tag(id).mask;
        self.loose.retain(|loose| *loose != id);
    }

    fn look_up(&self, tables: &Tables, id: TagId) -> bool {
        tables.lists(&self.listed, tables.tag(id)) || self.loose.contains(&id)
    }
}

/// An event, from before its first rule until after its last.
pub struct Event<'a> {
    /// Which event it is.
    pub kind: EventId,
    /// The pool of a change.
    pub pool: PoolId,
    /// `event.subject`.
    pub subject: Actor,
    /// `event.credit`.
    pub credit: Actor,
    /// `event.dealer`.
    pub dealer: Actor,
    /// `event.amount`: a change's total, or an `Apply`'s stacks.
    pub amount: f64,
    /// `event.excess`.
    pub excess: f64,
    /// `event.absorbed`.
    pub absorbed: f64,
    /// The pile that a `Move` is from.
    pub from_pile: PileId,
    /// The pile that it is to.
    pub to_pile: PileId,

    pub(crate) tags: TagSet,
    /// The type of a hit that has one portion.
    pub(crate) sole: TagId,
    /// The portions of a hit that has more.
    pub(crate) portions: ArrayVec<Portion, MOST_PORTIONS>,
    /// What `before Apply` rules have scaled the effect's time by.
    pub(crate) stretch: f64,
    pub(crate) prevented: bool,
    /// Instances with a later serial came on during it.
    pub(crate) since: u64,
    /// The effect of an `Apply` or a `Remove`.
    pub(crate) about: EffectId,
    /// The instance that an `Apply` has applied, and the same again if it is new and so doesn't hear it.
    pub(crate) applied: u32,
    pub(crate) deaf: u32,
    /// The actor or else the point that `at`, or a rule, has made its target.
    pub(crate) aimed: Option<End>,
    /// What caused it.
    pub(crate) cast: Option<&'a Cast>,
    pub(crate) causing_instance: u32,
    /// Known only while the world is watched.
    pub(crate) causing_effect: EffectId,
}

impl<'a> Event<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(
        kernel: &Kernel<'_, impl Fit>,
        kind: EventId,
        subject: Actor,
        by: &Frame<'a>,
        tags: &TagList,
    ) -> Self {
        Self {
            kind,
            pool: PoolId::NONE,
            subject,
            credit: kernel.credit(by),
            dealer: by.holder,
            amount: 0.0,
            excess: 0.0,
            absorbed: 0.0,
            from_pile: PileId::NONE,
            to_pile: PileId::NONE,
            tags: TagSet { listed: *tags, loose: ArrayVec::new() },
            sole: TagId::NONE,
            portions: ArrayVec::new(),
            stretch: millionths::ONE,
            prevented: false,
            since: kernel.state.header().serial,
            about: EffectId::NONE,
            applied: 0,
            deaf: 0,
            aimed: None,
            cast: by.cast,
            causing_instance: by.instance,
            causing_effect: EffectId::NONE,
        }
    }

    #[inline]
    fn own_cast(&self) -> Option<&Cast> {
        let is_own = self.kind == EventId::ACTIVATE || (EventId::COMMIT..=EventId::STOPPED).contains(&self.kind);
        self.cast.filter(|_| is_own)
    }

    /// `event.target`, as an actor.
    #[inline]
    pub fn target(&self) -> Actor {
        self.aimed.map_or_else(|| self.own_cast().map_or(Actor::NONE, |cast| cast.target), |end| end.actor)
    }

    /// `event.target`, as a point.
    pub fn target_spot(&self) -> Spot {
        self.aimed.map_or_else(|| self.own_cast().map_or(Spot::NOWHERE, |cast| cast.spot), |end| end.spot)
    }

    /// `event.ability`.
    #[inline]
    pub fn ability(&self) -> AbilityId {
        self.cast.map_or(AbilityId::NONE, |cast| cast.ability)
    }

    /// `event.grant.source`.
    #[inline]
    pub fn grant_source(&self) -> Actor {
        self.cast.map_or(Actor::NONE, |cast| cast.source)
    }

    /// `event.amount.TYPE`.
    #[inline]
    pub fn portion(&self, kind: TagId) -> f64 {
        if self.portions.is_empty() {
            return if self.sole == kind { self.amount } else { 0.0 };
        }
        self.portions.iter().find(|portion| portion.kind == kind).map_or(0.0, |portion| portion.amount)
    }

    /// All its tags, each once.
    pub fn tags<'e>(&'e self, tables: &'e Tables) -> impl Iterator<Item = TagId> + use<'e> {
        let TagSet { listed, loose } = &self.tags;
        tables.tags_of(listed.mask).chain(tables[listed.rest].iter().chain(loose).copied())
    }

    /// Whose body caused it.
    pub fn cause(&self) -> Cause {
        match self.cast {
            Some(cast) => Cause::Ability(cast.ability),
            None if self.causing_effect != EffectId::NONE => Cause::Effect(self.causing_effect),
            None => Cause::Other,
        }
    }

    /// The effect of an `Apply` or a `Remove`.
    pub fn about(&self) -> EffectId {
        self.about
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Whether the event has the tag.
    #[inline]
    pub fn event_has(&self, event: &Event<'_>, tag: Tag) -> bool {
        if tag.mask != 0 { event.tags.listed.mask & tag.mask != 0 } else { event.tags.look_up(self.tables(), tag.id) }
    }

    /// Puts the chain's carried tags on an event. A hit takes no type that way, but only through its portions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn tag_with_chain(&self, tables: &Tables, event: &mut Event<'_>) {
        let is_hit = event.kind == EventId::DAMAGE;
        let types = if is_hit { tables.settings.types } else { 0 };
        event.tags.listed.mask |= self.carried.bits & tables.settings.carried & !types;
        if tables.settings.carried_without_bit {
            for tag in self.loose_carried().filter(|&tag| !is_hit || tables[tag].type_rank.is_none()) {
                event.tags.add(tables, tag);
            }
        }
    }

    /// The type of an amount that names none: the first declared of those the chain carries.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn carried_type(&self, tables: &Tables) -> TagId {
        let bits = self.carried.bits & tables.settings.carried & tables.settings.types;
        if bits == 0 && !tables.settings.carried_without_bit { TagId::NONE } else { self.first_type(bits) }
    }

    fn first_type(&self, bits: u64) -> TagId {
        self.tables().first_type(self.tables().tags_of(bits).chain(self.loose_carried()))
    }
}
