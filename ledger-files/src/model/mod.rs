//! The typed, resolved form of a catalog and of a play: what the checks read and the lowering starts from.
//!
//! It is only data. Templates are written out, names are ids, kinds are settled and defaults are filled in.
//!
//! - A **number** is an `f64` that counts millionths: 1.5 is `1_500_000.0`. A **time** is a number of ticks, also in
//!   millionths, and is not yet rounded to a whole tick.
//! - An **id** indexes one of the model's vectors, and `model[id]` gives the entry. Ids say nothing of order, since hot
//!   reload pins them; [`Head::rank`] does.
//! - A line or step that was refused is left out, so a model is always well typed. One that came with errors still
//!   holds every declared name, but must not be lowered.

mod ability;
mod action;
mod archetype;
mod declaration;
mod effect;
mod event;
mod expr;
mod id;
pub mod op;
mod operation;
mod play;
mod query;
mod step;
mod text;
mod visit;
mod wording;

pub use ability::*;
pub use action::*;
pub use archetype::*;
pub use declaration::*;
pub use effect::*;
pub use event::*;
pub use expr::*;
pub use id::*;
pub use ledger_runtime::internal::tables::NameKind;
pub use operation::*;
pub use play::*;
pub use query::*;
pub use step::*;
pub use text::*;
pub use visit::*;
pub use wording::*;

use crate::source::Span;

/// The number 1, in millionths. It is also one tick.
pub const ONE: f64 = 1_000_000.0;

/// A whole catalog.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Ticks a second, at least 1.
    pub rate: u32,
    /// The world's capacity.
    pub room: Room,
    /// The pool that `deal`, `heal` and `revive` work on.
    pub damage: Option<PoolId>,
    /// The link that says an actor's side.
    pub allegiance: Option<LinkId>,
    /// `radius STAT`.
    pub radius: Option<StatId>,
    /// `sight STAT`.
    pub sight: Option<StatId>,
    /// `pace STAT`.
    pub pace: Option<StatId>,
    /// The built-in event `Transform`. It is among the declared events, and only if the catalog uses it.
    pub transform: Option<EventId>,
    /// The built-in event `Place`, likewise.
    pub place: Option<EventId>,
    /// `time exact`.
    pub exact: bool,
    /// `deaths together`.
    pub deaths_together: bool,
    /// `summons credited`.
    pub summons_credited: bool,
    /// `ties drawn`.
    pub ties_drawn: bool,

    /// Stats, with each family written out (`More.Fire`).
    pub stats: Vec<Stat>,
    /// Tallies, in definition order.
    pub tallies: Vec<Tally>,
    /// The name of each [`NumberKey`], starting with [`NumberKey::BUILT_IN`].
    pub number_keys: Vec<String>,
    /// Constants.
    pub constants: Vec<NamedConstant>,
    /// Pools.
    pub pools: Vec<Pool>,
    /// Links that each actor has.
    pub links: Vec<Head>,
    /// Links that the world has.
    pub globals: Vec<Head>,
    /// Properties.
    pub properties: Vec<Property>,
    /// Piles.
    pub piles: Vec<Pile>,
    /// Facts.
    pub facts: Vec<Head>,
    /// Commands, starting with [`CommandId::PUSH`] and [`CommandId::PULL`].
    pub commands: Vec<Head>,
    /// Tables to draw from.
    pub tables: Vec<Table>,
    /// Stages. Their rank is their running order.
    pub stages: Vec<Head>,
    /// Events declared by `event`.
    pub events: Vec<Head>,
    /// Effects.
    pub effects: Vec<Effect>,
    /// Abilities.
    pub abilities: Vec<Ability>,
    /// Archetypes.
    pub archetypes: Vec<Archetype>,
    /// One tag for each distinct name, starting with the five of [`TagId::BUILT_IN`].
    pub tags: Vec<Tag>,
    /// Random streams, starting with [`StreamId::UNNAMED`], whose name is empty.
    pub streams: Vec<Head>,
    /// The categories of `strongest` and `largest`.
    pub categories: Vec<Head>,
    /// The names of `shared` cooldowns.
    pub shared_cooldowns: Vec<Head>,
    /// The steps that end in `once per`, each named for its definition and its ordinal there: `effect Storm 1`.
    pub onces: Vec<Head>,
    /// What a save knows its lines by.
    pub wording: Wording,
}

/// What every definition has.
#[derive(Clone, Debug)]
pub struct Head {
    /// Its name.
    pub name: String,
    /// Its name, where it is defined or first used. What is built in or removed has none.
    pub span: Option<Span>,
    /// The comment above it, without the markers; empty if there is none.
    pub doc: String,
    /// Its place among its kind in definition order: the ranks of a kind are `0..len`, with removed entries last.
    pub rank: u32,
    /// It only holds a pinned id: the files no longer define it, nothing names it and it does nothing.
    pub removed: bool,
}

impl Model {
    /// The name of what `id` stands for.
    pub fn name<I: Id>(&self, id: I) -> &str {
        &self.head(id).name
    }

    /// The name, place and rank of what `id` stands for.
    pub fn head<I: Id>(&self, id: I) -> &Head {
        I::entries(self)[id.index()].as_ref()
    }

    /// Every entry of one kind in id order, removed ones included: `model.all::<StatId>()`.
    pub fn all<I: Id>(&self) -> impl ExactSizeIterator<Item = (I, &I::Entry)> {
        I::entries(self).iter().enumerate().map(|(index, entry)| (I::from_index(index), entry))
    }

    /// The entries of one kind in definition order, without the removed ones: `model.ranked::<EffectId>()`.
    pub fn ranked<I: Id>(&self) -> Vec<(I, &I::Entry)> {
        let mut entries: Vec<_> = self.all::<I>().filter(|(_, entry)| !entry.as_ref().removed).collect();
        entries.sort_by_key(|(_, entry)| entry.as_ref().rank);
        entries
    }

    /// Looks a name up by scanning its kind.
    pub fn find<I: Id>(&self, name: &str) -> Option<I> {
        self.all::<I>().find(|(_, entry)| entry.as_ref().name == name && !entry.as_ref().removed).map(|(id, _)| id)
    }

    /// An event's name, built in or declared.
    pub fn event_name(&self, event: Event) -> &str {
        match event {
            Event::Declared(id) => self.name(id),
            Event::Unused(name) => name,
            _ => Event::BUILT_IN.iter().find(|(_, built_in)| *built_in == event).map_or("", |(name, _)| name),
        }
    }
}

impl AsRef<Head> for Head {
    fn as_ref(&self) -> &Head {
        self
    }
}
