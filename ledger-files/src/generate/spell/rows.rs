//! The rows of definitions and their lines.

use super::*;

newtypes! {
    AbilityId ArchetypeId Code EffectId EventId Hook LinkId PileId PoolId QueryId Site StatId StreamId TagId
}

structs! {
    Settings { digest rate room pauses transform place exact deaths_together summons_credited damage allegiance radius sight pace ties_drawn listed_names guards cell carried types carried_without_bit heard shelved counted tallied noticed }
    SiteRow { file line }
    NameRow { name removed }
    Tag { id mask }
    WordingRow { owner kind ordinal beat row digests line_names step_names }
    RenamingRow { kind old new }

    StatRow { name removed mode base value default min max whole tallied fixed pools watches base_watches }
    PoolRow { name removed column max drift keeping whole watches }
    LinkRow { name removed column watches }
    GlobalRow { name removed watches }
    PropertyRow { name removed kind column watches }
    PileRow { name removed limit gives open }
    TallyRow { stat previous sums counts until }
    TagRow { name removed mask carried type_rank only_effect watches }
    StreamRow { name removed key }
    DrawTableRow { draws }
    DrawRow { weight name }
    DefinitionRow { bits tag in_order }
    ArchetypeRow { name removed tags ancestors presets fills has grants gives_effects gives_abilities }
    PresetRow { column word }
    FillRow { pool start }
    GrantRow { ability auto }

    Stacks { slot limit signed }
    VarRow { name removed effect kind slot initial }
    TermRow { stat kind amount when category site }
    BeatRow { period due count carry beat }
    WhenRow { condition steps sampled found }
    AuraRow { effect search sampled local slots site }
    FallRow { pool event dies }
    EndingRow { reasons steps }
    HearingRow { effect rule side is_leaf repeats oldest_among path site }
    ListenerPath { party hops from_source }
    ShelvedRow { hearing shelf }
    ListenerRow { hearing hook side }

    RequiresRow { condition reason site }
    CostRow { pool amount payer paid each_beat site }
    Counted { first last side filter }
    CooldownRow { ability length counted charges shared from_activate kept_by_item site }
    Channel { length period beat carry }
    Course { speed range width homing returning }
    Fan { count degrees }
    Flies { course fan pierce meets beats }
    FlightBeatRow { period steps due count carry }
    NumberRow { name ability key base is_time }
    TuningRow { key tag term }
    TextRow { kind id comment metas }
    MetaRow { key pieces }
    PieceRow { text value is_time }
    KeptRow { name kind slot from }
    PausingRow { effect ability rule resume pauses site }
    PauseRow { body segment live loops site }
    LoopRow { kind finds_fallen finds_destroyed }
    Search { clauses filter rank }
}

sparse_structs! {
    TagList { mask rest }
    EffectRow {
        name removed rank tags watched_tags watches lasts stacks again per_source prevents_death ends_on_fall vars terms tunings
        bars_acting
        grants beats whens auras falls listeners starts expires endings has_slots born applied giver kin sourced shelf
    }
    AbilityRow { name removed site tags aim requires costs cooldowns windup channel flies start steps end kept numbers
        aim_awaits reach_awaits }
    QueryRow { pick noun pile having having_any unless finds_fallen area filtered ranking }
}

enums! {
    Amount { Fixed(value) Computed(code) }
    ValueKind { Number Time Condition Actor Name(kind) Point }
    NameKind { Archetype Ability Effect Tag }

    Definition { Effect(effect) Ability(ability) }
    Stateful { Every When Aura OncePer Lifetime Pausing Once }
    Renamed { Stat Pool Link Property Pile Stream Tag Cooldown Effect Ability Archetype Var Word }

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
    Kept { Written HolderStat(stat) SourceStat(stat) Number(row) Zeroed Activation }
    Pick { One All UpTo Random(stream) Top Chain }
    Noun { Actor Other Ally Enemy }
    Area { Anywhere Within Cone Line }
    Ranking { Unsaid Nearest Lowest Highest }
}
