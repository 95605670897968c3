//! The journal: a bounded record of events, for damage numbers and combat logs.

use arrayvec::ArrayVec;

use super::{
    access::{Acts, Reading, Reads},
    catalog::Catalog,
    reads::line::Line,
    world::World,
};
use crate::{
    Cause,
    catalog::tables::*,
    state::rows::EntryRow,
    value::{handle::Actor, number::Number, time::Ticks},
};

const MOST_TAGS: usize = 32;

/// # The journal
///
/// A world keeps none unless its room asks for one: `World::with_room(seed, World::ROOM.with_journal(1024))`.
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// The entries that wait, in the order that their events began, so a cause comes before what it caused.
    ///
    /// It leaves them there: read them beside the rest of the world, then [`clear_journal`](Self::clear_journal).
    #[doc = example!(
        "world.act(anna, Ability::Hit, boris)?;"
        "let hits = world.journal().filter(|entry| entry.event() == Event::Damage);"
        "assert_eq!(hits.map(|hit| hit.amount()).sum::<Number>(), 10);"
        "world.clear_journal();"
    )]
    pub fn journal(&self) -> impl DoubleEndedIterator<Item = Entry> + Clone {
        let world = self.reading();
        let ring = world.state().header().journal;
        (ring.oldest..ring.written).map(move |number| Entry::read(world, number))
    }

    /// How many entries were never drained or cleared, and made way for later ones.
    pub fn journal_dropped(&self) -> u64 {
        self.reading().state().header().journal.dropped
    }

    /// The step that caused an entry's event, if a step did. Ask before any reload.
    pub fn line_of(&self, entry: &Entry) -> Option<Line<'_>> {
        Line::at(Site(entry.row.site), self.reading().tables())
    }
}

impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Takes the entries that wait, in the order of [`journal`](Self::journal).
    pub fn drain_journal(&mut self) -> impl Iterator<Item = Entry> {
        core::iter::from_fn(|| {
            let entry = self.journal().next()?;
            self.kernel().state.header_mut().journal.oldest += 1;
            Some(entry)
        })
    }

    /// Forgets the entries that wait.
    pub fn clear_journal(&mut self) {
        let state = &mut self.kernel().state;
        let ring = &mut state.header_mut().journal;
        ring.oldest = ring.written;
    }
}

/// One event in the journal. It borrows nothing, and the actors that it names may have gone.
#[derive(Clone)]
pub struct Entry {
    number: u64,
    row: EntryRow,
    tags: ArrayVec<TagId, MOST_TAGS>,
}

impl Entry {
    fn read(world: Reading<'_>, number: u64) -> Self {
        let (state, tables) = (world.state(), world.tables());
        let row = *state.entry((number % u64::from(state.layout.room().journal())) as u32);
        let [start, end] = row.listed_tags;
        let more = row.more_tags.into_iter().map(TagId).filter(|&tag| tag != TagId::NONE);
        let mut tags = ArrayVec::new();
        for tag in tables.tags_of(row.tags).chain(more).chain(tables[Run::<TagId>::new(start, end)].iter().copied()) {
            if !tags.is_full() && !tags.contains(&tag) {
                tags.push(tag);
            }
        }
        tags.sort_unstable();
        Self { number, row, tags }
    }

    /// Its number. Entries count from 0, in the order that their events began.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The number of the event during which it began.
    pub fn parent(&self) -> Option<u64> {
        self.row.parent.checked_sub(1)
    }

    /// What the clock read.
    pub fn tick(&self) -> Ticks {
        Ticks::new(self.row.tick)
    }

    /// Which event it is: `entry.event() == Event::Damage`.
    pub fn event(&self) -> EventId {
        EventId(self.row.event)
    }

    /// Whether it landed or was raised. It is false if a block or a `prevent` stopped it.
    pub fn happened(&self) -> bool {
        self.row.happened != 0
    }

    /// Its subject: whose pool changed, the holder of the effect, or the caster.
    pub fn subject(&self) -> Option<Actor> {
        self.row.subject.some()
    }

    /// Who it is credited to.
    pub fn credit(&self) -> Option<Actor> {
        self.row.credit.some()
    }

    /// The holder of the body that caused it.
    pub fn dealer(&self) -> Option<Actor> {
        self.row.dealer.some()
    }

    /// For an ability's event, the target or the actor met.
    pub fn target(&self) -> Option<Actor> {
        self.row.target.some()
    }

    /// For a change, the pool.
    pub fn pool(&self) -> Option<PoolId> {
        Some(PoolId(self.row.pool)).filter(|&pool| pool != PoolId::NONE)
    }

    /// For an `Apply` or a `Remove`, the effect.
    pub fn effect(&self) -> Option<EffectId> {
        Some(EffectId(self.row.about)).filter(|&effect| effect != EffectId::NONE)
    }

    /// The ability whose own event it is, or whose steps or cost caused it.
    pub fn ability(&self) -> Option<AbilityId> {
        Some(AbilityId(self.row.ability)).filter(|&ability| ability != AbilityId::NONE)
    }

    /// The effect or the ability whose body caused it.
    pub fn cause(&self) -> Cause {
        match (EffectId(self.row.effect), self.ability()) {
            (EffectId::NONE, None) => Cause::Other,
            (EffectId::NONE, Some(ability)) => Cause::Ability(ability),
            (effect, _) => Cause::Effect(effect),
        }
    }

    /// Its amount before any rule.
    pub fn offered(&self) -> Number {
        Number::from_raw(self.row.offered)
    }

    /// What landed, or the amount of a declared event. It is 0 if it didn't happen.
    pub fn amount(&self) -> Number {
        if self.happened() { Number::from_raw(self.row.amount) } else { Number::ZERO }
    }

    /// What the pool's bounds or a guard cut off: overkill, or overhealing.
    pub fn excess(&self) -> Number {
        Number::from_raw(self.row.excess)
    }

    /// What `absorb` took.
    pub fn absorbed(&self) -> Number {
        Number::from_raw(self.row.absorbed)
    }

    /// Its tags, up to 32.
    pub fn tags(&self) -> impl Iterator<Item = TagId> + Clone {
        self.tags.iter().copied()
    }

    /// Whether it has a tag.
    pub fn has(&self, tag: impl Into<TagId>) -> bool {
        self.tags.contains(&tag.into())
    }
}

impl core::fmt::Debug for Entry {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = formatter.debug_struct("Entry");
        fields.field("number", &self.number).field("parent", &self.parent()).field("event", &self.event());
        fields.field("subject", &self.subject()).field("credit", &self.credit()).field("amount", &self.amount());
        fields.field("happened", &self.happened()).field("tags", &self.tags).finish_non_exhaustive()
    }
}
