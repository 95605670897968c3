//! A catalog's tables, as statics.

use ledger_runtime::internal::tables::Tables;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::spell::Spell;

/// `TABLES`, and a static for each list in it.
///
/// It is a constant, so that its settings and the lengths of its lists fold into the kernel's generic code.
pub(super) fn tables(tables: &Tables) -> TokenStream {
    let mut statics = TokenStream::new();
    let mut list = |name: &str, row: TokenStream, length: usize, rows: TokenStream| {
        if length == 0 {
            return quote!(List::Static(&[]));
        }
        let (name, length) = (format_ident!("{}", name.to_uppercase()), Literal::usize_unsuffixed(length));
        statics.extend(quote!(static #name: [#row; #length] = #rows;));
        quote!(List::Static(&#name))
    };
    macro_rules! fields {
        ($($field:ident: $row:ty,)*) => {{
            let Tables { settings, shape, world_watches, text, $($field),* } = tables;
            let (settings, shape, world_watches) = (settings.spell(), shape.spell(), world_watches.spell());
            let bytes = Literal::byte_string(text);
            let text = list("text", quote!(u8), text.len(), quote!(*#bytes));
            let lists = [$({
                let rows = list(stringify!($field), stringify!($row).parse().unwrap_or_default(), $field.len(), $field.spell());
                quote!($field: #rows)
            }),*];
            quote!(settings: #settings, shape: #shape, world_watches: #world_watches, text: #text, #(#lists),*)
        }};
    }
    let fields = fields! {
        sites: SiteRow,
        stats: StatRow,
        pools: PoolRow,
        links: LinkRow,
        globals: GlobalRow,
        properties: PropertyRow,
        piles: PileRow,
        tags: TagRow,
        tags_by_bit: TagId,
        events: NameRow,
        facts: NameRow,
        commands: NameRow,
        streams: StreamRow,
        shared: NameRow,
        once: NameRow,
        draw_tables: DrawTableRow,
        draws: DrawRow,
        definitions: DefinitionRow,
        archetypes: ArchetypeRow,
        blank: u64,
        presets: PresetRow,
        fills: FillRow,
        grants: GrantRow,
        effects: EffectRow,
        vars: VarRow,
        terms: TermRow,
        beats: BeatRow,
        whens: WhenRow,
        auras: AuraRow,
        falls: FallRow,
        endings: EndingRow,
        hearings: HearingRow,
        hooks: Run<HearingRow>,
        listeners: ListenerRow,
        shelved_at: Run<ShelvedRow>,
        shelved: ShelvedRow,
        abilities: AbilityRow,
        requirements: RequiresRow,
        costs: CostRow,
        cooldowns: CooldownRow,
        kept: KeptRow,
        queries: QueryRow,
        numbers: NumberRow,
        tunings: TuningRow,
        flight_beats: FlightBeatRow,
        texts: TextRow,
        metas: MetaRow,
        pieces: PieceRow,
        tallies: TallyRow,
        pausing: PausingRow,
        pauses: PauseRow,
        loops: LoopRow,
        watches: WatchRow,
        dependents: StatId,
        wordings: WordingRow,
        mentions: Name,
        renamings: RenamingRow,
        keys: u64,
        bodies: Code,
        tag_ids: TagId,
        effect_ids: EffectId,
        pool_ids: PoolId,
        archetype_ids: ArchetypeId,
    };
    quote! {
        pub(super) const TABLES: &Tables = &Tables { #fields };
        #statics
    }
}
