//! The values in a catalog's tables, as constant Rust expressions.

use ledger_runtime::internal::tables::*;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

/// A value that can be written as Rust, in a module that has imported the runtime's tables.
pub(super) trait Spell {
    fn spell(&self) -> TokenStream;
}

impl Spell for bool {
    fn spell(&self) -> TokenStream {
        self.to_token_stream()
    }
}

impl Spell for u8 {
    fn spell(&self) -> TokenStream {
        u64::from(*self).spell()
    }
}

impl Spell for u32 {
    fn spell(&self) -> TokenStream {
        u64::from(*self).spell()
    }
}

impl Spell for u64 {
    fn spell(&self) -> TokenStream {
        Literal::u64_unsuffixed(*self).into_token_stream()
    }
}

impl Spell for f64 {
    /// Rust prints the shortest decimal that reads back as the same bits.
    fn spell(&self) -> TokenStream {
        if self.is_finite() {
            return Literal::f64_unsuffixed(*self).into_token_stream();
        }
        let bits = self.to_bits().spell();
        quote!(f64::from_bits(#bits))
    }
}

impl<T: Spell> Spell for Option<T> {
    fn spell(&self) -> TokenStream {
        self.as_ref().map(T::spell).map_or_else(|| quote!(None), |value| quote!(Some(#value)))
    }
}

impl<T: Spell> Spell for [T] {
    fn spell(&self) -> TokenStream {
        let items = self.iter().map(T::spell);
        quote!([#(#items),*])
    }
}

impl<T> Spell for Run<T> {
    fn spell(&self) -> TokenStream {
        if *self == Run::EMPTY {
            return quote!(Run::EMPTY);
        }
        let (start, end) = (self.start.spell(), self.end.spell());
        quote!(Run::new(#start, #end))
    }
}

macro_rules! newtypes {
    ($($name:ident)*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                let number = self.0.spell();
                quote!($name(#number))
            }
        }
    )*};
}

/// Each lists every field, so that this doesn't compile if a row gains one.
macro_rules! structs {
    ($($name:ident { $($field:ident)* })*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                let Self { $($field),* } = self;
                let fields = [$({ let value = $field.spell(); quote!($field: #value) }),*];
                quote!($name { #(#fields),* })
            }
        }
    )*};
}

/// For wide rows that are mostly empty: only the fields that differ from `EMPTY` are written.
macro_rules! sparse_structs {
    ($($name:ident { $($field:ident)* })*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                let Self { $($field),* } = self;
                let mut fields = TokenStream::new();
                $(if *$field != Self::EMPTY.$field {
                    let value = $field.spell();
                    fields.extend(quote!($field: #value,));
                })*
                if fields.is_empty() { quote!($name::EMPTY) } else { quote!($name { #fields ..$name::EMPTY }) }
            }
        }
    )*};
}

macro_rules! enums {
    ($($name:ident { $($variant:ident $(($only:ident))? $({ $($field:ident)* })?)* })*) => {$(
        impl Spell for $name {
            fn spell(&self) -> TokenStream {
                match self {$(
                    Self::$variant $(($only))? $({ $($field),* })? => {
                        let contents: [TokenStream; _] = [
                            $({ let value = $only.spell(); quote!((#value)) })?
                            $({
                                let fields = [$({ let value = $field.spell(); quote!($field: #value) }),*];
                                quote!({ #(#fields),* })
                            })?
                        ];
                        quote!($name::$variant #(#contents)*)
                    }
                )*}
            }
        }
    )*};
}

newtypes! {
    AbilityId ArchetypeId Code EffectId EventId Hook LinkId PileId PoolId QueryId Site StatId StreamId TagId
}

structs! {
    Settings { rate room damage allegiance radius sight pace ties_drawn guards cell carried types carried_without_bit heard counted noticed }
    Shape {
        columns ears slots kept most_hearings effects abilities hooks hearings watches globals streams piles shared auras
        whens once draws flies paced
    }
    WorldWatches { presence keeper place busy dangling clock }
    WatchRow { effect reach wakes }
    SiteRow { file line }
    NameRow { name removed }
    Tag { id mask }

    StatRow { name removed mode base value default min max whole fixed pools watches base_watches }
    PoolRow { name removed column max drift keeping whole watches }
    LinkRow { name removed column watches }
    GlobalRow { name removed watches }
    PropertyRow { name removed kind column watches }
    PileRow { name removed limit gives }
    TagRow { name removed mask carried type_rank only_effect watches }
    StreamRow { name removed key }
    DrawTableRow { draws }
    DrawRow { weight archetype }
    ArchetypeRow { name removed tags ancestors presets fills has grants gives_effects gives_abilities }
    PresetRow { column word }
    FillRow { pool start }
    GrantRow { ability auto }

    Stacks { slot limit signed }
    VarRow { name removed effect kind slot initial }
    TermRow { stat kind amount when category site }
    BeatRow { period due beat }
    WhenRow { condition steps sampled found }
    AuraRow { effect search sampled local slots site }
    FallRow { pool event dies }
    EndingRow { reasons steps }
    HearingRow { effect rule site }
    EarRow { hearing hook side }

    RequiresRow { condition site }
    CostRow { pool amount payer paid site }
    Counted { first last side filter }
    CooldownRow { ability length counted charges shared from_activate site }
    Channel { length period }
    Course { speed range width homing returning }
    Fan { count degrees }
    Flies { course fan pierce meets }
    KeptRow { name kind slot from }
    Search { clauses filter rank }
}

sparse_structs! {
    TagList { mask rest }
    EffectRow {
        name removed rank tags watched_tags watches lasts stacks again per_source prevents_death ends_on_fall vars terms
        grants beats whens auras falls ears starts expires endings born applied giver kin sourced
    }
    AbilityRow { name removed site tags aim requires costs cooldowns windup channel flies start steps end kept }
    QueryRow { pick noun pile having having_any unless finds_fallen area filtered ranking }
}

enums! {
    Amount { Fixed(value) Computed(code) }
    ValueKind { Number Time Condition Actor Tag Archetype Point }
    Reach { Holder Source Anyone Found }
    Wakes { Stat(stat) Aura(row) Whens Cover }

    StatMode { Base Cached Live }
    Max { Fixed(value) Stat { stat column seen } }
    Drift { None Fixed { rate carry } Stat { stat carry } }
    Keeping { Amount Share Missing }

    Lasts { ForEver Time(time) Events { count left } }
    Again { Refreshes Extends Keeps Separate(limit) Longest Restarts }
    TermKind { Add Percent Factor Override }
    Category { None Strongest(category) Largest(category) }
    Beat { Steps(code) When(row) Aura(row) }
    Side { Subject Credit World }

    Aim { None Actor(search) Point { within } }
    Kept { Written HolderStat(stat) SourceStat(stat) }
    Pick { One All UpTo Random(stream) Top Chain }
    Noun { Actor Other Ally Enemy }
    Area { Anywhere Within Cone Line }
    Ranking { Unsaid Nearest Lowest Highest }
}
