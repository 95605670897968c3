//! A world's fixed capacity.

/// How much a world can hold. Each count is a total, and all else is sized from them.
///
/// ```
/// use ledger_runtime::Room;
///
/// const ARENA: Room = Room::for_actors(64).with_flights(256).with_journal(1024);
/// assert_eq!(ARENA.effects(), 512);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    actors: u32,
    effects: u32,
    flights: u32,
    grants: u32,
    marks: u32,
    pauses: u32,
    journal: u32,
    reasons: u32,
    forced: u32,
}

macro_rules! counts {
    ($($count:ident $with:ident $what:literal,)*) => {$(
        #[doc = concat!("How many ", $what, " it holds.")]
        pub const fn $count(&self) -> u32 {
            self.$count
        }

        #[doc = concat!("The same room, holding this many ", $what, ".")]
        #[must_use]
        pub const fn $with(mut self, $count: u32) -> Self {
            self.$count = $count;
            self
        }
    )*};
}

impl Room {
    /// Room for this many actors, and for each of them 8 effects, a quarter of a flight, 4 grants, 8 marks and a quarter of a
    /// paused body.
    pub const fn for_actors(actors: u32) -> Self {
        let (four, eight) = (actors.saturating_mul(4), actors.saturating_mul(8));
        Self::from_counts([actors, eight, actors.div_ceil(4), four, eight])
    }

    /// From `Settings::room`.
    #[doc(hidden)]
    pub const fn from_counts([actors, effects, flights, grants, marks]: [u32; 5]) -> Self {
        Self { actors, effects, flights, grants, marks, pauses: actors.div_ceil(4), journal: 0, reasons: 0, forced: 16 }
    }

    counts! {
        actors with_actors "actors",
        effects with_effects "instances of effects",
        flights with_flights "flights",
        grants with_grants "grants of abilities",
        marks with_marks "marks (actors met by a flight, reached by an aura or struck `once per`, and the options and turns of paused bodies)",
        pauses with_pauses "paused bodies",
        journal with_journal "entries of the journal (none unless asked for)",
        reasons with_reasons "reasons for the journal's entries (none unless asked for)",
        forced with_forced "forced draws (16 unless more are asked for)",
    }

    /// The same room, with only what a catalog can ask for.
    #[cfg(feature = "alloc")]
    pub(crate) const fn without_extras(self) -> Self {
        Self { journal: 0, reasons: 0, forced: 0, ..self }
    }
}
