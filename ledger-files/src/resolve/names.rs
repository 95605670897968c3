//! The namespaces, and entering a name in one.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::pinned::Blank;
use super::{Map, Resolver, Symbol, a};
use crate::diagnostic::Mistake;
use crate::model::{EffectId, Event, Head, Id, Model, PoolId, Space, StatId, VarId};
use crate::source::Span;
use crate::syntax::tree::Name;
use crate::syntax::{ENDS_TAGS, TOO_BIG};

pub(super) const DEFINED_TWICE: Mistake = Mistake {
    id: "L0202",
    name: "defined-twice",
    explanation: "A name can be defined once. Stats, pools, links, properties and piles share their names, since all are \
        written after an actor and a dot; every other kind has names of its own. Rename one of the two. To change an \
        effect, ability, archetype or table that another file defines, write 'extend' or 'replace' before it.",
    wrong: "stat Mana\npool Mana max 10\n",
    right: "stat MaxMana\npool Mana max MaxMana\n",
};

pub(super) const TAKEN_NAME: Mistake = Mistake {
    id: "L0203",
    name: "taken-name",
    explanation: "The language already uses this name. The built-in events, the commands Push and Pull, the tag Fallen, \
        an actor's 'keeper' and an instance's 'stacks', 'left' and 'age' can't be defined again. And a list of tags ends \
        at the first keyword that may follow it, so a tag, pool or stream can't be spelled as one. Choose another name: \
        starting it with a capital avoids every keyword.",
    wrong: "tags Melee when\n",
    right: "tags Melee Timed\n",
};

/// How many definitions of one kind a catalog may have.
const MOST_DEFINITIONS: u32 = 65_535;

/// One comment documents every name on its line, in every use of a template. Past this many bytes it documents no more.
const MOST_DOCUMENTATION: usize = 32 << 20;

/// The kinds that share one namespace: all that is written after a dot.
pub(super) const MEMBERS: [Space; 6] =
    [Space::Stat, Space::Pool, Space::Link, Space::Global, Space::Property, Space::Pile];

/// The keywords that may follow a list of tags, a pool or a stream in some forms, beside those that may in any.
const LIST_ENDS: &[&str] = &[
    "amount", "any", "carried", "chaining", "charges", "default", "every", "fraction", "free", "given", "highest",
    "lowest", "max", "min", "nearest", "once", "order", "removes", "shared", "stacks", "through", "whole",
];

/// Every name that content can write. A clone shares the maps, so that a play's cost doesn't grow with its catalog.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    ids: Arc<[Map<String, u32>; Space::ALL.len()]>,
    /// The first stat of each `stat NAME by TAG…`.
    pub families: Arc<Map<String, StatId>>,
    pub vars: Arc<Map<EffectId, Map<String, VarId>>>,
    /// The effects that lost lines to an error, and so perhaps a var.
    pub broken_effects: BTreeSet<EffectId>,
    /// The pools whose line has an error, and so may have lost its max.
    pub broken_pools: BTreeSet<PoolId>,
    /// The ids that names must take if they are defined.
    pub pinned: Map<(Space, String), u32>,
    /// Whether some effect says `falls` or `dies`, or `tags` declares `Fallen`.
    pub has_fallen: bool,
    /// Whether the lack of a `damage` pool has been reported.
    pub damage_refused: bool,
    /// Whether the lack of a `sight` stat has been reported.
    pub sight_refused: bool,
    /// Whether the ability at hand may have lost a `cost` to an error.
    pub costs_lost: bool,
    /// How many `once per` steps the definition at hand has had.
    pub onces: u32,
    /// How many bytes of comments have been copied into the model.
    documented: usize,
    /// Whether some kind has too many definitions, so that no more are entered.
    pub overfull: bool,
}

impl Names {
    /// The names of a finished catalog.
    pub fn of(model: &Model) -> Self {
        let mut names = Self::default();
        for &space in Space::ALL {
            let live = model.heads(space).zip(0..).filter(|(head, _)| !head.removed);
            Arc::make_mut(&mut names.ids)[space as usize] = live.map(|(head, id)| (head.name.clone(), id)).collect();
        }
        for (id, stat) in model.ranked::<StatId>() {
            if let Some(family) = &stat.family {
                Arc::make_mut(&mut names.families).entry(family.name.clone()).or_insert(id);
            }
        }
        for (id, effect) in model.all::<EffectId>() {
            Arc::make_mut(&mut names.vars)
                .insert(id, effect.vars.iter().zip(0..).map(|(var, id)| (var.name.clone(), VarId(id))).collect());
        }
        names.has_fallen = model.tags[0].declared || model.effects.iter().any(|effect| !effect.falls.is_empty());
        names
    }

    pub fn get<I: Id>(&self, name: &str) -> Option<I> {
        self.get_in(I::SPACE, name).map(|index| I::from_index(index as usize))
    }

    pub fn get_in(&self, space: Space, name: &str) -> Option<u32> {
        self.ids[space as usize].get(name).copied()
    }

    /// What a name after an actor's dot is. A family is its first stat.
    pub fn member(&self, name: &str) -> Option<(Space, u32)> {
        let single = MEMBERS.into_iter().find_map(|space| Some((space, self.get_in(space, name)?)));
        single.or_else(|| Some((Space::Stat, self.families.get(name)?.0)))
    }

    /// How many of a kind are defined.
    pub fn count(&self, space: Space) -> u32 {
        self.ids[space as usize].len() as u32
    }
}

impl Resolver<'_> {
    /// Defines a name, unless its namespace has it already.
    pub(super) fn define<I: Id<Entry: Blank>>(&mut self, name: &Name, doc: &Option<Arc<str>>) -> Option<I> {
        self.claim(I::SPACE, name)?;
        let id = self.enter::<I>(name.as_str(), Some(name.span), doc.as_deref().unwrap_or_default());
        self.note_definition(name.span, Symbol::of(id));
        Some(id)
    }

    /// Gives the id of a name that is declared by using it.
    pub(super) fn define_by_use<I: Id<Entry: Blank>>(&mut self, name: &Name) -> Option<I> {
        match self.names.get::<I>(name.as_str()) {
            Some(id) => {
                self.note_use(name.span, Symbol::of(id));
                Some(id)
            }
            None => self.define(name, &None),
        }
    }

    /// Checks that a name is free. One that is only ill-chosen is refused but still given, so its uses aren't too.
    pub(super) fn claim(&mut self, space: Space, name: &Name) -> Option<()> {
        if self.names.overfull {
            return self.give_up();
        }
        let text = name.as_str();
        if space == Space::Event && Event::BUILT_IN.iter().any(|(built_in, _)| *built_in == text) {
            return self.refuse_built_in(name, "event");
        }
        if MEMBERS.contains(&space) && text == "keeper" {
            let message = "'keeper' is taken: every actor has one, the owner of the pile it is in";
            return self.refuse(TAKEN_NAME.at(name.span, message).with_help("choose another name"));
        }
        let earlier = match MEMBERS.contains(&space) {
            true => self.names.member(text),
            false => self.names.get_in(space, text).map(|index| (space, index)),
        };
        if let Some((earlier_space, index)) = earlier {
            return match self.model.head_at(earlier_space, index).span {
                Some(first) => self.refuse_twice(name, space, first, earlier_space),
                None => self.refuse_built_in(name, space.word()),
            };
        }
        // A definition's name is a tag too, but is seldom asked for: `ability order` is fine.
        let ends_list = match space {
            Space::Tag | Space::Pool | Space::Stream => ENDS_TAGS.contains(&text) || LIST_ENDS.contains(&text),
            Space::Effect | Space::Ability | Space::Archetype => ENDS_TAGS.contains(&text),
            _ => false,
        };
        if ends_list {
            let message = format!("{} can't be named '{name}': that word ends a list of tags", a(space.word()));
            let help = format!("choose another name, such as '{}{}'", text[..1].to_uppercase(), &text[1..]);
            self.report(TAKEN_NAME.at(name.span, message).with_help(help));
        }
        Some(())
    }

    fn refuse_built_in(&mut self, name: &Name, word: &str) -> Option<()> {
        let error = TAKEN_NAME.at(name.span, format!("{name} is a built-in {word}, so it can't be defined again"));
        self.refuse(error.with_help("choose another name"))
    }

    pub(super) fn refuse_twice<T>(&mut self, name: &Name, space: Space, first: Span, first_space: Space) -> Option<T> {
        let (word, first_word) = (space.word(), first_space.word());
        let message = match space == first_space {
            true => format!("the {word} {name} is defined twice"),
            false => format!("{name} is defined twice, as {} and as {}", a(first_word), a(word)),
        };
        let help = match space {
            _ if space != first_space => {
                "rename one of them: stats, pools, links, properties and piles share their names".to_owned()
            }
            Space::Effect | Space::Ability | Space::Archetype | Space::Table => {
                format!("rename one, or change the first with 'extend {word} {name}' or 'replace {word} {name}'")
            }
            _ => "rename one of them, or delete it".to_owned(),
        };
        let error = DEFINED_TWICE.at(name.span, message).with_label("defined again here");
        self.refuse(error.also(first, "first defined here").with_help(help))
    }

    /// Adds a blank entry under a name that is free, at its pinned id if it has one.
    pub(super) fn enter<I: Id<Entry: Blank>>(&mut self, name: &str, span: Option<Span>, doc: &str) -> I {
        let rank = self.names.count(I::SPACE);
        self.names.documented = self.names.documented.saturating_add(doc.len());
        let doc = if self.names.documented <= MOST_DOCUMENTATION { doc } else { "" };
        let entry = Blank::blank(Head { name: name.to_owned(), span, doc: doc.to_owned(), rank, removed: false });
        let entries = I::entries_mut(self.model.to_mut());
        let index = match self.names.pinned.get(&(I::SPACE, name.to_owned())) {
            Some(&index) => {
                entries[index as usize] = entry;
                index
            }
            None => {
                entries.push(entry);
                entries.len() as u32 - 1
            }
        };
        Arc::make_mut(&mut self.names.ids)[I::SPACE as usize].insert(name.to_owned(), index);
        if let Some(span) = span.filter(|_| index == MOST_DEFINITIONS && !self.names.overfull) {
            let tags = if I::SPACE == Space::Tag { ", and every effect, ability and archetype is one" } else { "" };
            let message = format!("{name} is one {} too many: a catalog may have 65,535{tags}", I::WORD);
            self.report(TOO_BIG.at(span, message));
            self.names.overfull = true;
            self.lacks_lines = true;
            self.lost.add_anything();
        }
        I::from_index(index as usize)
    }
}
