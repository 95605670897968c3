//! What a save knows content by: its names, its former names, and what its lines say.

use super::*;

/// A definition that has lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Definition {
    Effect(EffectId),
    Ability(AbilityId),
}

/// The kinds of line that keep state. Saves hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stateful {
    Every = 0,
    When = 1,
    Aura = 2,
    OncePer = 3,
    /// A `lasts` that counts events. All that it says is the event.
    Lifetime = 4,
    /// A body that pauses.
    Pausing = 5,
    Once = 6,
}

impl Stateful {
    pub const ALL: [Self; 7] =
        [Self::Every, Self::When, Self::Aura, Self::OncePer, Self::Lifetime, Self::Pausing, Self::Once];
}

/// What a line that keeps state says. The table is sorted by owner, and an owner's lines of one kind are in order.
///
/// Its digests leave out which names it uses. Those are listed, so that a save's can be renamed before they are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordingRow {
    pub owner: Definition,
    pub kind: Stateful,
    /// The number by which a save refers to it, among its owner's lines of that kind.
    pub ordinal: u32,
    /// Its place among its effect's beats.
    pub beat: Option<u32>,
    /// Its row of `Tables::once`, or of `Tables::pausing`.
    pub row: Option<u32>,
    /// Of the line, and of its steps (0 if it has none); then of each again, with all numbers and times alike.
    pub digests: [u64; 4],
    /// The names in the line, and in its steps.
    pub line_names: Run<Name>,
    pub step_names: Run<Name>,
}

/// What a former name was the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Renamed {
    Stat,
    Pool,
    Link,
    Property,
    Pile,
    Stream,
    Tag,
    Cooldown,
    Effect,
    Ability,
    Archetype,
    /// The old name is the var's alone, and the new one is `EFFECT.VAR`.
    Var,
    /// A name in a line, whose kind isn't known. All the names that renamings connect have one of them as `new`.
    Word,
}

/// A former name, and where its chain of renamings ends. The table is sorted by the text of `old`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenamingRow {
    pub kind: Renamed,
    pub old: Name,
    pub new: Name,
}

macro_rules! keys {
    ($($table:ident)*) => {
        /// `Tables::keys`, split by table: a digest of each row's name, which stands for the row in a world's checksum.
        pub(crate) struct Keys<'t> {
            $(pub $table: &'t [u64],)*
        }

        impl Tables {
            /// The names that `keys` holds the digests of, in order.
            pub fn keyed_names(&self) -> impl Iterator<Item = &str> {
                core::iter::empty()$(.chain(self.$table.iter().map(|row| self.name(row.name))))*
            }

            #[inline]
            pub(crate) fn keys_by_table(&self) -> Keys<'_> {
                let mut rest = &*self.keys;
                Keys { $($table: rest.split_off(..self.$table.len()).unwrap_or_default()),* }
            }
        }
    };
}

keys!(stats pools links globals properties piles tags streams shared once archetypes effects vars abilities kept);

impl Tables {
    pub(crate) fn definition_name(&self, definition: Definition) -> &str {
        self.name(match definition {
            Definition::Effect(effect) => self[effect].name,
            Definition::Ability(ability) => self[ability].name,
        })
    }

    /// What a save calls a row of `pausing`: its definition, and its ordinal there.
    pub(crate) fn body_in_saves(&self, body: u32) -> (Definition, u32) {
        let PausingRow { effect, ability, .. } = self.pausing[body as usize];
        let owner = if effect == EffectId::NONE { Definition::Ability(ability) } else { Definition::Effect(effect) };
        let line =
            self[self.wordings_of(owner)].iter().find(|line| (line.kind, line.row) == (Stateful::Pausing, Some(body)));
        (owner, line.map_or(u32::MAX, |line| line.ordinal))
    }

    /// The rows of `wordings` that are one definition's.
    pub(crate) fn wordings_of(&self, owner: Definition) -> Run<WordingRow> {
        let start = self.wordings.partition_point(|row| row.owner < owner);
        let end = self.wordings.partition_point(|row| row.owner <= owner);
        Run::new(start as u32, end as u32)
    }
}
