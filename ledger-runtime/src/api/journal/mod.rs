//! The journal: a bounded record of events, for damage numbers and combat logs.

pub(crate) mod reason;
mod serialized;

use super::{
    access::{Acts, Reads},
    catalog::Catalog,
    reads::line::Line,
    world::World,
};
use crate::{
    Cause,
    catalog::tables::*,
    state::rows::{EntryRow, Ring},
    value::{handle::Actor, number::Number, point::Point, time::Ticks},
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
        let rows = world.state().layout.room().journal();
        (ring.oldest..ring.written)
            .map(move |number| Entry::new(world.tables(), number, world.state().entry(Ring::row(number, rows))))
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
        let mut kernel = self.kernel();
        core::iter::from_fn(move || {
            let (rows, ring) = (kernel.state.layout.room().journal(), &mut kernel.state.header_mut().journal);
            let (number, row) = (ring.oldest, ring.drain(rows)?);
            Some(Entry::new(kernel.tables(), number, kernel.state.entry(row)))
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
///
/// It serializes as what its methods give, for a server to send to its clients.
#[derive(Clone)]
pub struct Entry {
    number: u64,
    row: EntryRow,
    /// In no order.
    tags: [TagId; MOST_TAGS],
    tag_count: usize,
}

impl Entry {
    #[inline]
    fn new(tables: &Tables, number: u64, row: &EntryRow) -> Self {
        let mut entry = Self { number, row: *row, tags: [TagId(0); MOST_TAGS], tag_count: 0 };
        let mut add = |tag: TagId| {
            if let Some(free) = entry.tags.get_mut(entry.tag_count) {
                (*free, entry.tag_count) = (tag, entry.tag_count + 1);
            }
        };
        let [start, end] = row.listed_tags.map(|index| index as usize);
        tables.tags_of(row.tags).take(MOST_TAGS).for_each(&mut add);
        row.more_tags.iter().map(|&tag| TagId(tag)).take_while(|&tag| tag != TagId::NONE).for_each(&mut add);
        tables.tag_ids.get(start..end).unwrap_or_default().iter().copied().for_each(add);
        entry
    }

    /// Its number. Entries count from 0, in the order that their events began.
    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The number of the event during which it began.
    #[inline]
    pub fn parent(&self) -> Option<u64> {
        self.row.parent.checked_sub(1)
    }

    /// What the clock read.
    #[inline]
    pub fn tick(&self) -> Ticks {
        Ticks::new(self.row.tick)
    }

    /// Which event it is: `entry.event() == Event::Damage`.
    #[inline]
    pub fn event(&self) -> EventId {
        EventId(self.row.event)
    }

    /// Whether it landed or was raised. It is false if a block or a `prevent` stopped it.
    #[inline]
    pub fn happened(&self) -> bool {
        self.row.happened != 0
    }

    /// Its subject: whose pool changed, the holder of the effect, or the caster.
    #[inline]
    pub fn subject(&self) -> Option<Actor> {
        self.row.subject.some()
    }

    /// Who it is credited to.
    #[inline]
    pub fn credit(&self) -> Option<Actor> {
        self.row.credit.some()
    }

    /// Its subject's archetype as it began, which is still known when the subject has gone.
    pub fn archetype(&self) -> Option<ArchetypeId> {
        Some(ArchetypeId(self.row.archetypes[0])).filter(|&archetype| archetype != ArchetypeId::NONE)
    }

    /// Where its subject stood as it began.
    pub fn place(&self) -> Option<Point> {
        self.row.place.point()
    }

    /// The point that it, or the ability that caused it, was aimed at.
    pub fn point(&self) -> Option<Point> {
        self.row.aim.point()
    }

    /// The item through which that ability was used.
    pub fn item(&self) -> Option<Actor> {
        self.row.item.some()
    }

    /// That item's archetype, unless it had gone before this began.
    pub fn item_archetype(&self) -> Option<ArchetypeId> {
        Some(ArchetypeId(self.row.archetypes[1])).filter(|&archetype| archetype != ArchetypeId::NONE)
    }

    /// For a `Move`, the pile that the item was in, if it was in one.
    pub fn from_pile(&self) -> Option<PileId> {
        Some(PileId(self.row.piles[0])).filter(|&pile| pile != PileId::NONE)
    }

    /// For a `Move`, the pile that it has gone to.
    pub fn to_pile(&self) -> Option<PileId> {
        Some(PileId(self.row.piles[1])).filter(|&pile| pile != PileId::NONE)
    }

    /// The holder of the body that caused it.
    #[inline]
    pub fn dealer(&self) -> Option<Actor> {
        self.row.dealer.some()
    }

    /// For an ability's event, the target or the actor met.
    #[inline]
    pub fn target(&self) -> Option<Actor> {
        self.row.target.some()
    }

    /// For a change, the pool.
    #[inline]
    pub fn pool(&self) -> Option<PoolId> {
        Some(PoolId(self.row.pool)).filter(|&pool| pool != PoolId::NONE)
    }

    /// For an `Apply` or a `Remove`, the effect.
    #[inline]
    pub fn effect(&self) -> Option<EffectId> {
        Some(EffectId(self.row.about)).filter(|&effect| effect != EffectId::NONE)
    }

    /// The ability whose own event it is, or whose steps or cost caused it.
    #[inline]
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
    #[inline]
    pub fn offered(&self) -> Number {
        Number::from_raw(self.row.offered)
    }

    /// What landed, or the amount of a declared event. It is 0 if it didn't happen.
    #[inline]
    pub fn amount(&self) -> Number {
        if self.happened() { Number::from_raw(self.row.amount) } else { Number::ZERO }
    }

    /// What the pool's bounds or a guard cut off: overkill, or overhealing.
    #[inline]
    pub fn excess(&self) -> Number {
        Number::from_raw(self.row.excess)
    }

    /// What `absorb` took.
    #[inline]
    pub fn absorbed(&self) -> Number {
        Number::from_raw(self.row.absorbed)
    }

    /// Its tags, up to 32.
    pub fn tags(&self) -> impl Iterator<Item = TagId> + Clone {
        let mut tags = self.tags;
        tags[..self.tag_count].sort_unstable();
        tags.into_iter().take(self.tag_count)
    }

    /// Whether it has a tag.
    pub fn has(&self, tag: impl Into<TagId>) -> bool {
        self.tags[..self.tag_count].contains(&tag.into())
    }
}

impl core::fmt::Debug for Entry {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = formatter.debug_struct("Entry");
        fields.field("number", &self.number).field("parent", &self.parent()).field("event", &self.event());
        fields.field("subject", &self.subject()).field("credit", &self.credit()).field("amount", &self.amount());
        let tags = core::fmt::from_fn(|formatter| formatter.debug_list().entries(self.tags()).finish());
        fields.field("happened", &self.happened()).field("tags", &tags).finish_non_exhaustive()
    }
}
