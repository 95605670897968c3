//! How wide a catalog needs the state to be.

/// The counts that size a block, beside its room. A count of 0 leaves its table out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// The words of an actor that content defines.
    pub columns: u32,
    /// The effects that have a shelf.
    pub shelves: u32,
    /// The slots of the widest effect.
    pub slots: u32,
    /// The slots that the widest ability keeps.
    pub kept: u32,
    /// The most hearings that one effect has at one hook.
    pub most_hearings: u32,
    /// The rows of `Tables::effects`.
    pub effects: u32,
    /// The rows of `Tables::abilities`.
    pub abilities: u32,
    /// The rows of `Tables::hooks`.
    pub hooks: u32,
    /// The rows of `Tables::hearings`.
    pub hearings: u32,
    /// The rows of `Tables::watches`.
    pub watches: u32,
    /// The bits that any `Awaits` has.
    pub awaited: u32,
    /// The rows of `Tables::links`.
    pub links: u32,
    /// The rows of `Tables::globals`.
    pub globals: u32,
    /// The rows of `Tables::streams`.
    pub streams: u32,
    /// The rows of `Tables::piles`.
    pub piles: u32,
    /// The rows of `Tables::shared`.
    pub shared: u32,
    /// The rows of `Tables::auras`.
    pub auras: u32,
    /// The rows of `Tables::whens`.
    pub whens: u32,
    /// The rows of `Tables::once`.
    pub once: u32,
    /// The rows of `Tables::draws`.
    pub draws: u32,
    /// A bit, by id modulo 64, for each ability that some `auto` line names.
    pub autos: u64,
    /// The most names that one query lists.
    pub names: u32,
    /// Whether any pile is `open`.
    pub open_piles: bool,
    /// Whether any effect lists its instances by their source.
    pub sourced: bool,
    /// Whether any body pauses.
    pub pauses: bool,
    /// The most words that a pause keeps of its body's names.
    pub live: u32,
    /// How many carried tags with no bit a chain can have.
    pub loose_carried: u32,
    /// Whether any ability flies.
    pub flies: bool,
    /// Whether the catalog declares a `pace`.
    pub paced: bool,
}
