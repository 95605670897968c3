//! `set`, and the values of a `with`.

use bytemuck::{Pod, Zeroable};

use crate::kernel::prelude::*;

/// One value of a `with`, for an actor's column or an instance's slot.
#[derive(Clone, Copy, Debug)]
pub enum Setting {
    /// A base, a number property or a var.
    Number(u32, f64),
    /// `VAR += EXPR`.
    Add(u32, f64),
    /// A link.
    Link(u32, Actor),
    /// A tag or an archetype.
    Id(u32, u32),
    /// A point.
    Spot(u32, Spot),
}

/// Where on the scratch stack the values of a `with` start. They run to its top.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct With(u64);

impl With {
    /// No values.
    pub const NONE: Self = Self(0);
}

/// One word of a `with`, on the scratch stack.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Assignment {
    word: u64,
    /// The column or the slot.
    at: u32,
    /// `WORD`, `SUM` or `LINK`.
    kind: u32,
}

impl Assignment {
    const WORD: u32 = 0;
    const SUM: u32 = 1;
    const LINK: u32 = 2;
}

impl<R: Fit> Kernel<'_, R> {
    /// Begins a `with`. The `apply` or `create` that it is for must follow.
    #[inline]
    pub fn begin_with(&mut self) -> With {
        With(self.top.into())
    }

    /// Adds a value to it.
    pub fn with(&mut self, setting: Setting) {
        let mut note = |kind: u32, at: u32, word: u64| _ = self.push_record(Assignment { word, at, kind });
        match setting {
            Setting::Number(at, number) => note(Assignment::WORD, at, millionths::round(number).to_bits()),
            Setting::Add(at, number) => note(Assignment::SUM, at, number.to_bits()),
            Setting::Link(at, actor) => note(Assignment::LINK, at, actor.0),
            Setting::Id(at, id) => note(Assignment::WORD, at, id.into()),
            Setting::Spot(at, spot) => (at..).zip(stored(spot)).for_each(|(at, word)| note(Assignment::WORD, at, word)),
        }
    }

    /// Stores the values among the words that start at `first`.
    pub(crate) fn assign(&mut self, with: With, first: usize) {
        if with == With::NONE {
            return;
        }
        let mut assignments = self.walk_from(with.0 as u32);
        while let Some(Assignment { word, at, kind }) = assignments.next(self) {
            let at = first + at as usize;
            let word = match kind {
                Assignment::SUM => millionths::round(self.add(self.state.number(at), f64::from_bits(word))).to_bits(),
                Assignment::LINK => self.link_to(Actor(word)),
                _ => word,
            };
            self.state.set_word(at, word);
        }
    }

    #[inline]
    pub(crate) fn end_with(&mut self, with: With) {
        if with != With::NONE {
            self.top = with.0 as u32;
        }
    }

    /// The word that a link holds for this actor.
    pub(crate) fn link_to(&mut self, actor: Actor) -> u64 {
        let Some(slot) = self.state.find(actor) else { return Actor::NONE.0 };
        self.state.actor_mut(slot).flags |= ActorRow::LINKED;
        actor.0
    }

    /// Stores words in an actor's columns, and gives its slot if they differ from what was there.
    fn store<const N: usize>(&mut self, who: Actor, column: Column, words: [u64; N]) -> Option<u32> {
        let slot = self.state.find(who)?;
        (core::mem::replace(self.state.chunk_mut(self.state.column_at(slot, column)), words) != words).then_some(slot)
    }

    /// `set who.STAT`.
    pub fn set_base(&mut self, who: Actor, stat: StatId, value: f64) {
        let tables = self.tables();
        let Some(slot) = self.store(who, tables[stat].base, [millionths::round(value).to_bits()]) else { return };
        self.wake(tables[stat].base_watches, slot);
        match tables[stat].mode {
            StatMode::Cached => self.recompute(tables, slot, stat),
            StatMode::Base | StatMode::Live => self.stat_moved(slot, stat),
        }
        self.refresh(tables);
    }

    /// `set who.LINK`.
    pub fn set_link(&mut self, who: Actor, link: LinkId, to: Actor) {
        let (row, word) = (&self.tables()[link], self.link_to(to));
        let Some(slot) = self.state.find(who) else { return };
        let at = self.state.column_at(slot, row.column);
        if self.state.word(at) != word {
            self.state.unindex_link(self.tables(), link, slot);
            self.state.set_word(at, word);
            self.state.index_link(self.tables(), link, slot);
            self.rare.reroutings += 1;
            self.touch(row.watches, slot);
        }
    }

    /// Enters an actor whose columns have all just been written among the referrers of each actor that it links to.
    pub(crate) fn index_links(&mut self, slot: u32) {
        let tables = self.tables();
        (0..tables.shape.links).for_each(|link| self.state.index_link(tables, LinkId(link), slot));
        self.state.header_mut().note_rearranging();
    }

    /// Undoes `index_links`.
    pub(crate) fn unindex_links(&mut self, slot: u32) {
        let tables = self.tables();
        (0..tables.shape.links).for_each(|link| self.state.unindex_link(tables, LinkId(link), slot));
    }

    /// Every link that holds a going actor comes to read as none. The caller then calls `refresh`.
    pub(crate) fn empty_links_to(&mut self, slot: u32) {
        let (tables, actor) = (self.tables(), self.state.actor(slot).handle);
        for link in (0..tables.shape.links).map(LinkId) {
            let mut referrers = self.state.cursor(self.state.referrers(link, slot));
            while let Some(referrer) = referrers.next(&self.state) {
                self.state.unindex_link(tables, link, referrer);
                self.wake(tables[link].watches, referrer);
            }
        }
        for global in (0..tables.shape.globals).map(GlobalId) {
            if self.global(global) == actor {
                self.wake(tables[global].watches, 0);
            }
        }
    }

    /// `set world.LINK`.
    pub fn set_global(&mut self, link: GlobalId, to: Actor) {
        let word = self.link_to(to);
        self.state.set_word(self.state.global_at(link.0), word);
        self.touch(self.tables()[link].watches, 0);
    }

    fn set_property<const N: usize>(&mut self, who: Actor, property: PropertyId, words: [u64; N]) {
        let row = &self.tables()[property];
        if let Some(slot) = self.store(who, row.column, words) {
            self.touch(row.watches, slot);
        }
    }

    /// `set who.PROPERTY`, to a number.
    pub fn set_number(&mut self, who: Actor, property: PropertyId, value: f64) {
        self.set_property(who, property, [millionths::round(value).to_bits()]);
    }

    /// `set who.PROPERTY`, to a tag or an archetype.
    pub fn set_id(&mut self, who: Actor, property: PropertyId, id: u32) {
        self.set_property(who, property, [id.into()]);
    }

    /// `set who.PROPERTY`, to a point.
    pub fn set_spot(&mut self, who: Actor, property: PropertyId, spot: Spot) {
        self.set_property(who, property, stored(spot));
    }

    /// An instance that has ended stays as it was.
    pub(crate) fn set_slots<const N: usize>(&mut self, instance: u32, first: Slot, words: [u64; N]) {
        if !self.state.instance(instance).is(InstanceRow::ENDED)
            && core::mem::replace(self.state.chunk_mut(self.state.slot_at(instance, first)), words) != words
        {
            self.instance_moved(instance);
        }
    }

    /// `set self.VAR`.
    pub fn set_var(&mut self, frame: &Frame<'_>, var: Slot, value: f64) {
        self.set_slots(frame.instance, var, [millionths::round(value).to_bits()]);
    }

    /// `set self.VAR`, to a point.
    pub fn set_var_spot(&mut self, frame: &Frame<'_>, var: Slot, spot: Spot) {
        self.set_slots(frame.instance, var, stored(spot));
    }
}

fn stored(spot: Spot) -> [u64; 3] {
    if spot.is_somewhere() { spot.rounded().words() } else { Spot::NOWHERE.words() }
}
