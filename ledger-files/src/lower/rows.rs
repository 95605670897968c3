//! The tables while they grow, and the ways to add to them.

use std::collections::BTreeMap;

use ledger_runtime::internal::tables::*;

use super::{Line, LineKind};
use crate::model::{self, Head, Owner};
use crate::source::{FileId, Sources, Span};

/// The tables that are filled a few rows at a time.
#[derive(Default)]
pub(super) struct Rows {
    pub text: Vec<u8>,
    pub sites: Vec<SiteRow>,
    pub draws: Vec<DrawRow>,
    pub presets: Vec<PresetRow>,
    pub fills: Vec<FillRow>,
    pub grants: Vec<GrantRow>,
    pub terms: Vec<TermRow>,
    pub beats: Vec<BeatRow>,
    pub whens: Vec<WhenRow>,
    pub auras: Vec<AuraRow>,
    pub falls: Vec<FallRow>,
    pub endings: Vec<EndingRow>,
    pub listeners: Vec<ListenerRow>,
    pub requirements: Vec<RequiresRow>,
    pub costs: Vec<CostRow>,
    pub cooldowns: Vec<CooldownRow>,
    pub kept: Vec<KeptRow>,
    pub queries: Vec<QueryRow>,
    pub numbers: Vec<NumberRow>,
    pub tunings: Vec<TuningRow>,
    pub flight_beats: Vec<FlightBeatRow>,
    pub texts: Vec<TextRow>,
    pub metas: Vec<MetaRow>,
    pub pieces: Vec<PieceRow>,
    pub pausing: Vec<PausingRow>,
    pub pauses: Vec<PauseRow>,
    pub loops: Vec<LoopRow>,
    pub watches: Vec<WatchRow>,
    pub bodies: Vec<Code>,
    pub tag_ids: Vec<TagId>,
    pub effect_ids: Vec<EffectId>,
    pub pool_ids: Vec<PoolId>,
    pub archetype_ids: Vec<ArchetypeId>,
    lines: Vec<Line>,
    files: BTreeMap<FileId, Name>,
    shared_names: BTreeMap<String, Name>,
}

/// Adds rows to a table.
pub(super) fn append<T>(table: &mut Vec<T>, rows: impl IntoIterator<Item = T>) -> Run<T> {
    let start = table.len() as u32;
    table.extend(rows);
    if table.len() as u32 == start { Run::EMPTY } else { Run::new(start, table.len() as u32) }
}

/// Adds one row to a table, and gives its number.
pub(super) fn push<T>(table: &mut Vec<T>, row: T) -> u32 {
    table.push(row);
    table.len() as u32 - 1
}

/// Takes the next columns or slots for a value of this kind.
pub(super) fn take_words(next: &mut u32, kind: model::Kind) -> u32 {
    let first = *next;
    *next += super::writer::words(kind);
    first
}

pub(super) fn value_kind(kind: model::Kind) -> ValueKind {
    match kind {
        model::Kind::Number => ValueKind::Number,
        model::Kind::Time => ValueKind::Time,
        model::Kind::Condition => ValueKind::Condition,
        model::Kind::Actor | model::Kind::Flight => ValueKind::Actor,
        model::Kind::Point => ValueKind::Point,
        model::Kind::Name(kind) => ValueKind::Name(kind),
    }
}

impl Rows {
    pub fn name(&mut self, name: &str) -> Name {
        append(&mut self.text, name.bytes())
    }

    /// A name that many rows have, whose text is kept once.
    pub fn shared_name(&mut self, name: &str) -> Name {
        *self.shared_names.entry(name.to_owned()).or_insert_with(|| append(&mut self.text, name.bytes()))
    }

    pub fn name_row(&mut self, head: &Head) -> NameRow {
        NameRow { name: self.name(&head.name), removed: head.removed }
    }

    pub fn site(&mut self, sources: &Sources, span: Span, owner: Owner, kind: LineKind) -> Site {
        let text = &mut self.text;
        let file = *self.files.entry(span.file).or_insert_with(|| append(text, sources.file(span.file).name().bytes()));
        self.lines.push(Line { span, owner, kind });
        Site(push(&mut self.sites, SiteRow { file, line: sources.line(span) }))
    }

    /// `tables` need only have its tags.
    pub fn tag_list(&mut self, tables: &Tables, tags: &[model::TagId]) -> TagList {
        let (mask, rest) = split_tags(tables, tags);
        TagList { mask, rest: append(&mut self.tag_ids, rest) }
    }

    pub fn grants(&mut self, grants: &[model::AbilityId], autos: &[model::AbilityId]) -> Run<GrantRow> {
        // The autos take the places of the autos among the grants, in the order they are tried.
        let mut sorted = autos.to_vec();
        sorted.sort_unstable();
        let mut in_turn = autos.iter();
        let rows = grants.iter().map(|granted| {
            let auto = sorted.binary_search(granted).ok().and_then(|_| in_turn.next());
            GrantRow { ability: AbilityId(auto.unwrap_or(granted).0), auto: auto.is_some() }
        });
        append(&mut self.grants, rows)
    }

    /// Puts its tables with the others, and gives what each site stands for.
    pub fn finish(self, tables: &mut Tables) -> Vec<Line> {
        macro_rules! hand_over {
            ($($table:ident)*) => { $(tables.$table = self.$table.into();)* };
        }
        hand_over! {
            text sites draws presets fills grants terms beats whens auras falls endings listeners requirements costs
            cooldowns kept queries numbers tunings flight_beats texts metas pieces
            pausing pauses loops watches bodies tag_ids effect_ids pool_ids archetype_ids
        }
        self.lines
    }
}

/// The bits of the tags that have one, and the rest in order.
pub(super) fn split_tags(tables: &Tables, tags: &[model::TagId]) -> (u64, Vec<TagId>) {
    let tags = tags.iter().map(|tag| tables.tag(TagId(tag.0)));
    let mut rest: Vec<_> = tags.clone().filter(|tag| tag.mask == 0).map(|tag| tag.id).collect();
    rest.sort_unstable();
    rest.dedup();
    (tags.fold(0, |mask, tag| mask | tag.mask), rest)
}
