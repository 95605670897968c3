//! Ids that must survive a reload, and the blank entries that hold them.

use std::collections::BTreeMap;

use ledger_runtime::internal::tables::Tables;

use super::Resolver;
use crate::model::*;

/// Names whose ids are already in use, as a compiled catalog's are. Each keeps its id, and new names come after.
#[derive(Clone, Debug, Default)]
pub struct Pinned(BTreeMap<Space, Vec<String>>);

impl Pinned {
    /// Pins one kind's names, given in id order with the built-in ones first.
    pub fn with<I: Id>(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.0.insert(I::SPACE, names.into_iter().map(Into::into).collect());
        self
    }

    /// Pins every id that a game can hold of a lowered catalog.
    pub fn of_tables(tables: &Tables) -> Self {
        macro_rules! pins {
            ($($id:ident $table:ident)*) => {
                Self::default()$(.with::<$id>(tables.$table.iter().map(|row| tables.name(row.name))))*
            };
        }
        let declared = tables.events.iter().skip(ledger_runtime::EventId::BUILT_IN.len());
        let pinned = pins! {
            StatId stats PoolId pools LinkId links GlobalId globals PropertyId properties PileId piles FactId facts
            CommandId commands EffectId effects AbilityId abilities ArchetypeId archetypes TagId tags StreamId streams
        };
        pinned.with::<EventId>(declared.map(|row| tables.name(row.name)))
    }

    /// Pins every id of a model.
    pub fn of(model: &Model) -> Self {
        let names = |space| model.heads(space).map(|head| head.name.clone()).collect();
        Self(Space::ALL.iter().map(|&space| (space, names(space))).collect())
    }
}

/// Calls a generic method once for each kind of id.
macro_rules! for_each_space {
    ($resolver:ident . $method:ident $arguments:tt) => {
        for_each_space!($resolver.$method $arguments: StatId PoolId LinkId GlobalId PropertyId PileId FactId CommandId
            TableId StageId EventId EffectId AbilityId ArchetypeId TagId StreamId CategoryId SharedCooldownId OnceId)
    };
    ($resolver:ident . $method:ident $arguments:tt : $($id:ident)*) => {
        $($resolver.$method::<$id> $arguments;)*
    };
}

impl Resolver<'_> {
    /// Enters what is built in, then a removed entry for each pinned name, which a definition may take over.
    pub(super) fn start_names(&mut self, pinned: &Pinned) {
        for name in TagId::BUILT_IN {
            self.enter::<TagId>(name, None, "");
        }
        for name in CommandId::BUILT_IN {
            self.enter::<CommandId>(name, None, "");
        }
        self.model.to_mut().number_keys = NumberKey::BUILT_IN.map(str::to_owned).into();
        self.enter::<StreamId>("", None, "");
        for_each_space!(self.pin(pinned));
    }

    fn pin<I: Id<Entry: Blank>>(&mut self, pinned: &Pinned) {
        let entries = I::entries_mut(self.model.to_mut());
        for name in pinned.0.get(&I::SPACE).into_iter().flatten().skip(entries.len()) {
            self.names.pinned.insert((I::SPACE, name.clone()), entries.len() as u32);
            entries.push(Blank::blank(removed(name)));
        }
    }

    /// Gives the entries that stayed removed their tags and their ranks.
    pub(super) fn finish_names(&mut self) {
        self.tag_removed::<EffectId>(|effect, tag| effect.tag = tag);
        self.tag_removed::<AbilityId>(|ability, tag| ability.tag = tag);
        self.tag_removed::<ArchetypeId>(|archetype, tag| archetype.tag = tag);
        for_each_space!(self.rank_removed());
    }

    fn tag_removed<I: Id>(&mut self, set: fn(&mut I::Entry, TagId)) {
        let model = self.model.to_mut();
        for id in (0..I::entries(model).len()).map(I::from_index) {
            if !model.head(id).removed {
                continue;
            }
            let name = model.name(id).to_owned();
            let tag = self.names.get::<TagId>(&name).unwrap_or_else(|| {
                TagId(*self.names.pinned.entry((Space::Tag, name)).or_insert_with_key(|(_, name)| {
                    model.tags.push(Blank::blank(removed(name)));
                    model.tags.len() as u32 - 1
                }))
            });
            set(&mut model[id], tag);
        }
    }

    fn rank_removed<I: Id<Entry: Blank>>(&mut self) {
        let first = self.names.count(I::SPACE);
        let heads = I::entries_mut(self.model.to_mut()).iter_mut().map(Blank::head_mut);
        for (head, rank) in heads.filter(|head| head.removed).zip(first..) {
            head.rank = rank;
        }
    }
}

fn removed(name: &str) -> Head {
    Head { name: name.to_owned(), span: None, doc: String::new(), rank: 0, removed: true }
}

/// An entry that can be made from its name alone, saying nothing yet.
pub(super) trait Blank {
    fn blank(head: Head) -> Self;
    fn head_mut(&mut self) -> &mut Head;
}

impl Blank for Head {
    fn blank(head: Head) -> Self {
        head
    }

    fn head_mut(&mut self) -> &mut Head {
        self
    }
}

macro_rules! blanks {
    ($($entry:ident { $($given:ident: $value:expr),* ; $($default:ident)* })*) => {$(
        impl Blank for $entry {
            fn blank(head: Head) -> Self {
                Self { head, $($given: $value,)* $($default: Default::default(),)* }
            }

            fn head_mut(&mut self) -> &mut Head {
                &mut self.head
            }
        }
    )*};
}

blanks! {
    Stat { ; family default min max whole fraction tallied }
    Pool { ; max drift keeping whole vital }
    Property { kind: Kind::Number; }
    Pile { ; limit gives open }
    NamedConstant { kind: Kind::Number; value is_percent }
    Table { kind: NameKind::Archetype; rows }
    Tag { ; declared is_type carried }
    Archetype { tag: TagId::FALLEN; ancestors tags dropped_tags metas bases pools properties has grants autos gives }
    Effect {
        tag: TagId::FALLEN; tags dropped_tags vars lasts stacks again per_source whiles terms tunings metas grants autos blocks spends ends_on
        ends_on_fall auras falls prevents_death starts beats expires ends rules whens
    }
    Ability {
        tag: TagId::FALLEN, steps: Body { span: None, locals: Vec::new(), steps: Vec::new() };
        tags dropped_tags metas numbers target requires costs cooldowns windup channel flight kept start end
    }
}
