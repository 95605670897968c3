//! Turning the ids in an order into a recording's names, and back.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{
    Actor, Aim, Apply, Change, Flight, Number, Point, Raise, Remove, Value,
    api::{making::Field, orders::effect::Assignment},
    catalog::{
        names::{Row, defined},
        tables::*,
    },
    save::{Renamable, find_renamed, new_names},
};

/// The names that a recording's orders use, each once.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Names(Vec<Box<str>>);

/// An id that an order can hold.
pub(in crate::api) trait Ordered: Row {
    fn spelling(self, tables: &Tables) -> Option<String>;

    fn find(tables: &Tables, spelling: &str) -> Option<Self>;
}

impl<I: Renamable> Ordered for I {
    fn spelling(self, tables: &Tables) -> Option<String> {
        self.name(tables).map(String::from)
    }

    fn find(tables: &Tables, spelling: &str) -> Option<Self> {
        find_renamed(tables, spelling)
    }
}

/// A var is spelt with its effect, as in `Burning.dose`.
impl Ordered for VarId {
    fn spelling(self, tables: &Tables) -> Option<String> {
        let name = self.name(tables)?;
        Some(format!("{}.{name}", tables[self].effect.name(tables)?))
    }

    fn find(tables: &Tables, spelling: &str) -> Option<Self> {
        let (effect, name) = spelling.split_once('.')?;
        let effect: EffectId = find_renamed(tables, effect)?;
        let find =
            |name| defined::<Self>(tables).find(|&var| tables[var].effect == effect && var.name(tables) == Some(name));
        find(name).or_else(|| {
            let mut paths = new_names(tables, &[Renamed::Var], &name).filter_map(|path| path.split_once('.'));
            paths.find(|&(owner, _)| Some(owner) == effect.name(tables)).and_then(|(_, name)| find(name))
        })
    }
}

pub(in crate::api) trait Renumbering {
    fn renumbered<I: Ordered>(&mut self, id: I) -> I;
}

/// From ids to places among a recording's names.
pub(super) struct Naming<'a> {
    pub names: &'a mut Names,
    pub tables: &'a Tables,
}

impl Renumbering for Naming<'_> {
    fn renumbered<I: Ordered>(&mut self, id: I) -> I {
        let Some(name) = id.spelling(self.tables) else { return I::at(u32::MAX) };
        let names = &mut self.names.0;
        let place = names.iter().position(|known| **known == name).unwrap_or_else(|| {
            names.push(name.into());
            names.len() - 1
        });
        I::at(place as u32)
    }
}

/// From those places to ids. A name that the rules lack gives an id that is refused `Undefined`.
pub(super) struct Finding<'a> {
    pub names: &'a Names,
    pub tables: &'a Tables,
}

impl Renumbering for Finding<'_> {
    fn renumbered<I: Ordered>(&mut self, place: I) -> I {
        self.names.0.get(place.row() as usize).and_then(|name| I::find(self.tables, name)).unwrap_or(I::at(u32::MAX))
    }
}

/// A part of an order.
pub(in crate::api) trait HoldsIds {
    fn renumber(&mut self, ids: &mut impl Renumbering);
}

macro_rules! holds_ids {
    ($($($type:ty),+: |$part:pat_param, $ids:pat_param| $renumber:expr;)*) => {$($(
        impl HoldsIds for $type {
            fn renumber(&mut self, $ids: &mut impl Renumbering) {
                let $part = self;
                $renumber
            }
        }
    )+)*};
}

holds_ids! {
    Actor, Flight, Number, Point, Aim: |_, _| ();
    StatId, PoolId, LinkId, GlobalId, PropertyId, PileId, TagId, EffectId, VarId, AbilityId, ArchetypeId, EventId, StreamId:
        |id, ids| *id = ids.renumbered(*id);
    Change: |change, ids| change.tags.items_mut().renumber(ids);
    Remove: |remove, ids| remove.tag.renumber(ids);
    Raise: |raise, ids| (&mut raise.event, raise.tags.items_mut()).renumber(ids);
    Apply: |apply, ids| (&mut apply.effect, apply.vars.items_mut()).renumber(ids);
    (VarId, Assignment): |(var, assignment), ids| match assignment {
        Assignment::Set(value) => (var, value).renumber(ids),
        Assignment::Add(_) => var.renumber(ids),
    };
    Field: |field, ids| match field {
        Field::Base(stat, _) => stat.renumber(ids),
        Field::Link(link, _) => link.renumber(ids),
        Field::Property(property, value) => (property, value).renumber(ids),
        Field::TooMany => {}
    };
    Value: |value, ids| match value {
        Value::Tag(id) => id.renumber(ids),
        Value::Archetype(id) => id.renumber(ids),
        Value::Ability(id) => id.renumber(ids),
        Value::Effect(id) => id.renumber(ids),
        Value::None | Value::Number(_) | Value::Point(_) | Value::Actor(_) => {}
    };
}

impl<T: HoldsIds> HoldsIds for [T] {
    fn renumber(&mut self, ids: &mut impl Renumbering) {
        self.iter_mut().for_each(|item| item.renumber(ids));
    }
}

impl<A: HoldsIds + ?Sized, B: HoldsIds + ?Sized> HoldsIds for (&mut A, &mut B) {
    fn renumber(&mut self, ids: &mut impl Renumbering) {
        self.0.renumber(ids);
        self.1.renumber(ids);
    }
}
