//! Finding what a name stands for, and saying what to do when it stands for nothing.

use super::names::MEMBERS;
use super::{Resolver, Symbol, a, distinct};
use crate::diagnostic::{Diagnostic, Mistake, closest};
use crate::model::{EffectId, Event, EventId, Id, Model, Space, StatId, StreamId, TagId, VarId};
use crate::source::Span;
use crate::syntax::RESERVED;
use crate::syntax::tree::{Name, Path};

pub(super) const UNKNOWN_NAME: Mistake = Mistake {
    id: "L0201",
    name: "unknown-name",
    explanation: "Nothing of the kind that is needed here has this name. Names are case-sensitive, and may be defined \
        anywhere in any file of the catalog. Mend the spelling, or declare it.",
    wrong: "stat Might\neffect Strong\n  Mihgt + 5\n",
    right: "stat Might\neffect Strong\n  Might + 5\n",
};

pub(super) const WRONG_SORT: Mistake = Mistake {
    id: "L0207",
    name: "wrong-sort-of-name",
    explanation: "The name exists, but names another sort of thing than is needed here: a pool where a stat is due, an \
        ability where an effect is, or a stat with no actor before it. The message says what it is and what would fit.",
    wrong: "stat MaxHealth\npool Health max MaxHealth\neffect Hardy\n  Health + 20\n",
    right: "stat MaxHealth\npool Health max MaxHealth\neffect Hardy\n  MaxHealth + 20\n",
};

pub(super) const BUILT_IN_RAISED: Mistake = Mistake {
    id: "L0318",
    name: "built-in-event-raised",
    explanation: "The world raises the built-in events itself, when the thing they tell of happens. 'raise' and 'falls' \
        take an event of your own: declare one with 'event'.",
    wrong: "ability Shout\n  raise Damage\n",
    right: "event Shouted\nability Shout\n  raise Shouted\n",
};

/// A built-in event that only the catalogs that use it have. One that declares the name has its own instead.
pub(super) struct OptionalEvent {
    name: &'static str,
    doc: &'static str,
    id: fn(&mut Model) -> &mut Option<EventId>,
}

impl OptionalEvent {
    pub const TRANSFORM: Self = Self {
        name: "Transform",
        doc: "An actor has been turned into another archetype.",
        id: |model| &mut model.transform,
    };
    const PLACE: Self =
        Self { name: "Place", doc: "An actor has been moved from one point to another.", id: |model| &mut model.place };
}

impl Resolver<'_> {
    pub(super) fn lookup<I: Id>(&mut self, name: &Name) -> Option<I> {
        self.lookup_in(I::SPACE, name).map(|id| I::from_index(id as usize))
    }

    /// Those of the names that are known.
    pub(super) fn lookup_all<I: Id>(&mut self, names: &[Name]) -> Vec<I> {
        names.iter().filter_map(|name| self.lookup(name)).collect()
    }

    /// Refuses a name that `space` lacks.
    pub(super) fn unknown<T>(&mut self, space: Space, name: &str, span: Span) -> Option<T> {
        self.refuse_unknown(span, |this| {
            let word = space.word();
            if let Some((_, value)) = this.play_amounts.iter().find(|(constant, _)| constant == name) {
                let error = WRONG_SORT.at(span, format!("{name} is an amount, but {} is needed here", a(word)));
                return error.also(*value, "this is its value");
            }
            let related = |other: Space| MEMBERS.contains(&space) == MEMBERS.contains(&other);
            let others = || Space::ALL.iter().copied().filter(|&other| other != space && this.has(other, name));
            let events = Event::BUILT_IN.iter().filter(|_| space == Space::Event).map(|(name, _)| *name);
            let meant = this.closest(name, this.candidates(space).chain(events));
            match others().find(|&other| related(other)).or_else(|| others().next().filter(|_| meant.is_none())) {
                Some(other) => this.wrong_sort(name, span, other, space).suggest(span, meant),
                None => {
                    let error = UNKNOWN_NAME.at(span, format!("no {word} is named {name}"));
                    error.with_help(how_to_declare(space, name)).suggest(span, meant)
                }
            }
        })
    }

    fn has(&self, space: Space, name: &str) -> bool {
        self.names.get_in(space, name).is_some()
    }

    fn wrong_sort(&self, name: &str, span: Span, is: Space, wanted: Space) -> Diagnostic {
        let message = format!("{name} is {}, but {} is needed here", a(is.word()), a(wanted.word()));
        let mut error = WRONG_SORT.at(span, message);
        if let Some(defined) = self.names.get_in(is, name).and_then(|index| self.model.head_at(is, index).span) {
            error = error.also(defined, format!("the {} is defined here", is.word()));
        }
        error.with_help(match (is, wanted) {
            (Space::Pool, Space::Stat) => {
                "name a stat, such as the pool's max; a pool is changed by 'deal', 'heal', 'gain' and 'lose'".to_owned()
            }
            (Space::Global, Space::Link) => "name a link that each actor has: one declared without 'global'".to_owned(),
            (Space::Link, Space::Global) => {
                format!("write an actor before it, as in 'holder.{name}', or declare it 'global'")
            }
            _ if MEMBERS.contains(&is) && MEMBERS.contains(&wanted) => format!("name {}", a(wanted.word())),
            _ => format!("name {}, or {}", a(wanted.word()), how_to_declare(wanted, name)),
        })
    }

    /// The names of one kind that content can write.
    pub(super) fn candidates(&self, space: Space) -> impl Iterator<Item = &str> {
        self.model.heads(space).filter(|head| !head.removed && !head.name.is_empty()).map(|head| head.name.as_str())
    }

    pub(super) fn closest<'c>(&self, name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
        if self.diagnostics.is_full() { None } else { closest(name, candidates) }
    }

    /// A stat's name, which may be a family's and a tag.
    pub(super) fn stat(&mut self, path: &Path) -> Option<StatId> {
        if let [owner, stat @ ..] = &path.segments[..]
            && let Some(stat) = stat.first()
            && RESERVED.contains(&owner.as_str())
        {
            let error =
                WRONG_SORT.at(owner.span, format!("a stat is named here by itself, with no '{owner}' before it"));
            let help = format!("write {stat}: a term always alters its holder's stat, and 'base' its own actor's");
            return self.refuse(error.with_help(help));
        }
        let (stat, rest) = self.leading_stat(&path.segments)?;
        if rest.is_empty() {
            return Some(stat);
        }
        let name = self.model.name(stat).to_owned();
        let error = UNKNOWN_NAME.at(path.span, format!("no stat is named {path}"));
        self.refuse(error.suggest(path.span, Some(&name)))
    }

    /// The stat that `segments` start with, and the segments after it.
    pub(super) fn leading_stat<'s>(&mut self, segments: &'s [Name]) -> Option<(StatId, &'s [Name])> {
        let (name, rest) = segments.split_first()?;
        let Some(&first) = self.names.families.get(name.as_str()) else {
            if !rest.is_empty() && self.names.member(name.as_str()).is_none() {
                let written = format!("{name}.{}", rest[0]);
                return self.unknown(Space::Stat, &written, name.span.to(rest[0].span));
            }
            return Some((self.lookup(name)?, rest));
        };
        self.note_use(name.span, Symbol::of(first));
        let Some((tag, rest)) = rest.split_first() else {
            let error = WRONG_SORT.at(name.span, format!("{name} is a family of stats, one for each of its tags"));
            return self.refuse(error.with_help(format!("say which, as in '{}'", self.model.name(first))));
        };
        let written = format!("{name}.{tag}");
        let Some(stat) = self.names.get::<StatId>(&written) else {
            return self.refuse_unknown(name.span, |this| {
                let prefix = format!("{name}.");
                let tags = this.candidates(Space::Stat).filter_map(|stat| stat.strip_prefix(&prefix));
                let error = UNKNOWN_NAME.at(tag.span, format!("no stat is named {written}"));
                let error = error.with_help(format!("add {tag} to the tags of 'stat {name} by …'"));
                error.suggest(tag.span, this.closest(tag.as_str(), tags))
            });
        };
        if let Some(id) = self.names.get::<TagId>(tag.as_str()) {
            self.note_use(tag.span, Symbol::of(id));
        }
        Some((stat, rest))
    }

    pub(super) fn tag(&mut self, path: &Path) -> Option<TagId> {
        let Some(name) = path.single() else {
            let written = path.to_string();
            return self.names.get(&written).or_else(|| self.unknown_dotted_tag(&written, path));
        };
        if name.as_str() == TagId::BUILT_IN[0] && !self.names.has_fallen {
            return self.refuse_missing(|_| {
                let error =
                    UNKNOWN_NAME.at(name.span, "no tag is named Fallen, because nothing in the catalog can fall");
                error.with_help("give an effect the line 'falls at no POOL raising EVENT'")
            });
        }
        self.lookup(name)
    }

    fn unknown_dotted_tag(&mut self, written: &str, path: &Path) -> Option<TagId> {
        let help = match path.segments[0].as_str() {
            "End" => "the reasons for ending are End.Expired, End.Spent, End.Removed and End.Gone",
            _ => "write a tag's name here",
        };
        let error = UNKNOWN_NAME.at(path.span, format!("no tag is named {written}")).with_help(help);
        self.refuse(error.suggest(path.span, closest(written, TagId::BUILT_IN)))
    }

    /// Those of the tags that are known, each once.
    pub(super) fn tags(&mut self, paths: &[Path]) -> Vec<TagId> {
        let mut tags = paths.iter().filter_map(|path| self.tag(path)).collect();
        distinct(&mut tags);
        tags
    }

    pub(super) fn damage_type(&mut self, path: &Path) -> Option<TagId> {
        let tag = self.tag(path)?;
        if self.model[tag].is_type {
            return Some(tag);
        }
        let error = WRONG_SORT.at(path.span, format!("{path} is a tag, but a damage type is needed here"));
        self.refuse(error.with_help(format!("declare it with 'types {path}' in place of 'tags'")))
    }

    pub(super) fn event(&mut self, name: &Name) -> Option<Event> {
        match Event::BUILT_IN.iter().find(|(built_in, _)| *built_in == name.as_str()) {
            Some((_, event)) => Some(*event),
            None => {
                let optional = [OptionalEvent::TRANSFORM, OptionalEvent::PLACE]
                    .into_iter()
                    .find(|event| event.name == name.as_str());
                optional.and_then(|event| self.optional_event(event)).or_else(|| self.lookup(name).map(Event::Declared))
            }
        }
    }

    /// Gives the catalog the event, if it has none of that name. A play can't, and is given one that never happens.
    pub(super) fn optional_event(&mut self, event: OptionalEvent) -> Option<Event> {
        match self.names.get::<EventId>(event.name) {
            Some(_) => {}
            None if self.scope.is_play() => return Some(Event::Unused(event.name)),
            None => *(event.id)(self.model.to_mut()) = Some(self.enter(event.name, None, event.doc)),
        }
        None
    }

    /// Whether an `event` line declares it.
    pub(super) fn is_declared(&self, event: EventId) -> bool {
        ![self.model.transform, self.model.place].contains(&Some(event))
    }

    /// An event that content may raise.
    pub(super) fn declared_event(&mut self, name: &Name) -> Option<EventId> {
        if let Event::Declared(id) = self.event(name)?
            && self.is_declared(id)
        {
            return Some(id);
        }
        let error = BUILT_IN_RAISED.at(name.span, format!("{name} is a built-in event, which only the world raises"));
        self.refuse(error.with_help("declare an event of your own with 'event NAME', and raise that"))
    }

    /// A catalog declares a stream by using it; a play can use only the catalog's.
    pub(super) fn stream(&mut self, name: Option<&Name>) -> Option<StreamId> {
        match name {
            None => Some(StreamId::UNNAMED),
            // The line that would have declared it may have been refused.
            Some(_) if self.scope.is_play() && self.lacks_lines => self.give_up(),
            Some(name) if self.scope.is_play() => self.lookup(name),
            Some(name) => self.define_by_use(name),
        }
    }

    pub(super) fn var(&mut self, effect: EffectId, name: &Name) -> Option<VarId> {
        if let Some(&var) = self.names.vars.get(&effect).and_then(|vars| vars.get(name.as_str())) {
            self.note_use(name.span, Symbol::Var(effect, var));
            return Some(var);
        }
        if self.names.broken_effects.contains(&effect) || (self.lacks_lines && self.scope.is_play()) {
            return self.give_up();
        }
        self.refuse_unknown(name.span, |this| {
            let effect = &this.model[effect];
            let known = effect.vars.iter().map(|var| var.name.as_str());
            let error = UNKNOWN_NAME.at(name.span, format!("{} has no var named {name}", effect.head.name));
            let error = error.with_help(format!("declare it with 'var {name}' under 'effect {}'", effect.head.name));
            error.suggest(name.span, this.closest(name.as_str(), known))
        })
    }
}

fn how_to_declare(space: Space, name: &str) -> String {
    match space {
        Space::Tag => format!("declare it with 'tags {name}' at the top level"),
        Space::Constant => format!("declare it with 'let {name} = …' at the top level"),
        Space::Stage => format!("declare it with 'stages {name}'"),
        Space::Global => format!("declare it with 'link {name} global'"),
        Space::Property => format!("declare it with 'property {name} number', or whatever else it holds"),
        Space::Stream => "a play can use only a stream that its catalog draws from".to_owned(),
        Space::Stat if name.contains('.') => format!("declare it with 'stat {}'", name.replacen('.', " by ", 1)),
        _ => format!("declare it with '{} {name}'", space.word()),
    }
}
