//! The flat tables of a catalog. Rows are only data, and name each other by id or by run.
//!
//! Numbers count millionths, and times count millionths of a tick. A name that a loaded catalog no longer defines keeps
//! its id as an inert row with `removed` set.
#![allow(missing_docs, reason = "a field that holds the clause of the same name explains itself")]

mod ability;
mod common;
mod declaration;
mod effect;
mod name;
mod pause;
mod query;
mod text;
mod watch;
mod wording;

use core::ops::Index;

pub use ability::*;
pub use common::*;
pub use declaration::*;
pub use effect::*;
pub use name::*;
pub use pause::*;
pub use query::*;
pub use text::*;
pub use watch::*;
pub use wording::*;

pub use super::list::{List, Run};
pub use crate::state::shape::Shape;
use crate::state::{Any, Shaped};
pub use crate::value::id::*;

/// All that a catalog defines, but for its code.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    pub settings: Settings,
    pub shape: Shape,
    pub world_watches: WorldWatches,

    /// The bytes of every name.
    pub text: List<u8>,
    pub sites: List<SiteRow>,
    pub stats: List<StatRow>,
    pub pools: List<PoolRow>,
    pub links: List<LinkRow>,
    pub globals: List<GlobalRow>,
    pub properties: List<PropertyRow>,
    pub piles: List<PileRow>,
    pub tags: List<TagRow>,
    /// The tag that each bit stands for, from the lowest.
    pub tags_by_bit: List<TagId>,
    /// The built-in events, then those declared.
    pub events: List<NameRow>,
    pub facts: List<NameRow>,
    pub commands: List<NameRow>,
    pub streams: List<StreamRow>,
    /// The names of shared cooldowns.
    pub shared: List<NameRow>,
    /// Each `once per` line, named by its definition and its ordinal there: `effect Storming 0`.
    pub once: List<NameRow>,
    pub draw_tables: List<DrawTableRow>,
    pub draws: List<DrawRow>,
    /// The archetypes, then the abilities, then the effects.
    pub definitions: List<DefinitionRow>,
    pub archetypes: List<ArchetypeRow>,
    /// An actor's columns before its archetype sets any: defaults, unset properties, and `ABSENT` for each pool.
    pub blank: List<u64>,
    pub presets: List<PresetRow>,
    pub fills: List<FillRow>,
    pub grants: List<GrantRow>,

    pub effects: List<EffectRow>,
    pub vars: List<VarRow>,
    pub terms: List<TermRow>,
    pub beats: List<BeatRow>,
    pub whens: List<WhenRow>,
    pub auras: List<AuraRow>,
    pub falls: List<FallRow>,
    pub endings: List<EndingRow>,
    /// By `Hook`, and within one in running order.
    pub hearings: List<HearingRow>,
    /// The hearings of each `Hook`. There are `Hook::count(events)` rows.
    pub hooks: List<Run<HearingRow>>,
    pub listeners: List<ListenerRow>,
    /// The shelved hearings of each `Hook`, in running order.
    pub shelved_at: List<Run<ShelvedRow>>,
    pub shelved: List<ShelvedRow>,

    pub abilities: List<AbilityRow>,
    pub requirements: List<RequiresRow>,
    pub costs: List<CostRow>,
    pub cooldowns: List<CooldownRow>,
    pub kept: List<KeptRow>,
    pub queries: List<QueryRow>,

    pub numbers: List<NumberRow>,
    pub tunings: List<TuningRow>,
    pub flight_beats: List<FlightBeatRow>,
    pub texts: List<TextRow>,
    pub metas: List<MetaRow>,
    pub pieces: List<PieceRow>,

    pub tallies: List<TallyRow>,
    pub pausing: List<PausingRow>,
    pub pauses: List<PauseRow>,
    pub loops: List<LoopRow>,

    pub watches: List<WatchRow>,
    /// The cached stats that some watch wakes, each after all that it reads.
    pub dependents: List<StatId>,

    pub wordings: List<WordingRow>,
    pub mentions: List<Name>,
    pub renamings: List<RenamingRow>,
    /// The `name_key` of each of `keyed_names`.
    pub keys: List<u64>,

    pub bodies: List<Code>,
    pub tag_ids: List<TagId>,
    pub effect_ids: List<EffectId>,
    pub pool_ids: List<PoolId>,
    pub archetype_ids: List<ArchetypeId>,
}

/// Says whether the tables are known when the code is compiled.
pub trait Tabled: Shaped {
    /// The tables, if they are constants.
    const TABLES: Option<&'static Tables>;

    /// The running catalog's tables, as constants if they can be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tables(running: &Tables) -> &Tables {
        Self::TABLES.unwrap_or(running)
    }
}

impl Tabled for Any {
    const TABLES: Option<&'static Tables> = None;
}

impl Tables {
    /// The text of a name.
    pub fn name(&self, name: Name) -> &str {
        core::str::from_utf8(&self[name]).unwrap_or_default()
    }

    /// A tag with its bit. `TagId::NONE` gives one that nothing has.
    #[inline]
    pub fn tag(&self, id: TagId) -> Tag {
        Tag { id, mask: self.tags.get(id.0 as usize).map_or(0, |row| row.mask) }
    }

    /// The tags that these bits stand for.
    pub fn tags_of(&self, mut bits: u64) -> impl Iterator<Item = TagId> {
        core::iter::from_fn(move || {
            let lowest = self.tags_by_bit.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*lowest)
        })
    }

    /// The type and the other tags of a hit, if it is the usual kind: of one type at most, and with bits for the rest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn type_and_bits(&self, named: &[TagId]) -> Option<(TagId, TagList)> {
        self.settings.damage?;
        let (mut kind, mut tags) = (TagId::NONE, TagList::EMPTY);
        for &tag in named {
            let row = self.tags.get(tag.0 as usize).filter(|row| !row.removed)?;
            match row.type_rank {
                Some(_) if kind == TagId::NONE => kind = tag,
                None if row.mask != 0 => tags.mask |= row.mask,
                _ => return None,
            }
        }
        Some((kind, tags))
    }

    /// The first declared of the types among some tags, or `TagId::NONE`.
    pub(crate) fn first_type(&self, tags: impl Iterator<Item = TagId>) -> TagId {
        let types = tags.filter(|&tag| self[tag].type_rank.is_some());
        types.min_by_key(|&tag| self[tag].type_rank).unwrap_or(TagId::NONE)
    }

    /// Whether the list holds the tag.
    #[inline]
    pub fn lists(&self, list: &TagList, tag: Tag) -> bool {
        if tag.mask != 0 { list.mask & tag.mask != 0 } else { self[list.rest].binary_search(&tag.id).is_ok() }
    }
}

macro_rules! runs_in {
    ($($table:ident: $row:ty,)*) => {$(
        impl Index<Run<$row>> for Tables {
            type Output = [$row];

            #[inline]
            fn index(&self, run: Run<$row>) -> &[$row] {
                &self.$table[run.start as usize..run.end as usize]
            }
        }
    )*};
}

runs_in! {
    text: u8,
    draws: DrawRow,
    presets: PresetRow,
    fills: FillRow,
    grants: GrantRow,
    vars: VarRow,
    terms: TermRow,
    beats: BeatRow,
    whens: WhenRow,
    auras: AuraRow,
    falls: FallRow,
    endings: EndingRow,
    hearings: HearingRow,
    listeners: ListenerRow,
    shelved: ShelvedRow,
    requirements: RequiresRow,
    costs: CostRow,
    cooldowns: CooldownRow,
    kept: KeptRow,
    flight_beats: FlightBeatRow,
    metas: MetaRow,
    pieces: PieceRow,
    pauses: PauseRow,
    loops: LoopRow,
    watches: WatchRow,
    wordings: WordingRow,
    mentions: Name,
    bodies: Code,
    tag_ids: TagId,
    effect_ids: EffectId,
    pool_ids: PoolId,
    archetype_ids: ArchetypeId,
}

macro_rules! rows_in {
    ($($table:ident: $id:ty => $row:ty,)*) => {$(
        impl Index<$id> for Tables {
            type Output = $row;

            #[inline]
            fn index(&self, id: $id) -> &$row {
                &self.$table[id.0 as usize]
            }
        }
    )*};
}

rows_in! {
    sites: Site => SiteRow,
    stats: StatId => StatRow,
    pools: PoolId => PoolRow,
    links: LinkId => LinkRow,
    globals: GlobalId => GlobalRow,
    properties: PropertyId => PropertyRow,
    piles: PileId => PileRow,
    tags: TagId => TagRow,
    events: EventId => NameRow,
    facts: FactId => NameRow,
    commands: CommandId => NameRow,
    streams: StreamId => StreamRow,
    archetypes: ArchetypeId => ArchetypeRow,
    effects: EffectId => EffectRow,
    vars: VarId => VarRow,
    abilities: AbilityId => AbilityRow,
    queries: QueryId => QueryRow,
}
