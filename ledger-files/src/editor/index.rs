//! Every name written in a project, and what it stands for.
//!
//! The compiler says so for the lines that it resolves. It never sees templates' names and parameters, the heading of
//! an `extend`, a line that was replaced, or a template that nothing uses; those are found in the syntax tree.

use std::collections::{BTreeMap, BTreeSet};

use crate::internal::model::{EffectId, Model, NumberKey, Space, StatId, VarId};
use crate::internal::tree::{AnyDefinition, Item, Name, RenamedKind, Renaming, Template};
use crate::internal::{Diagnostics, Dialect, FileId, Span, Symbol, Visitor, Walk, parse_catalog, parse_play};

use super::project::Project;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Symbol(Symbol),
    Template(String),
    /// A template's parameter, known by the place that declares it.
    Parameter(Span),
    /// The numbers of this name in all abilities, since one term may reach any of them.
    Number(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    /// As written, through no template.
    pub span: Span,
    pub meaning: Meaning,
    pub defines: bool,
}

pub struct Index {
    /// In order of place. One name may mean several things: an effect's is also a tag.
    mentions: Vec<Mention>,
    /// Each template as first written.
    pub templates: BTreeMap<String, Template>,
}

impl Index {
    /// With `only`, it holds just that file's mentions, which is quick enough to do at every keystroke.
    pub fn of(project: &Project, only: Option<FileId>) -> Self {
        let is_wanted = |file| only.is_none_or(|only| only == file);
        let resolved = project.compilation.references.iter().filter(|found| is_wanted(found.span.file));
        let mentions: Vec<_> = resolved
            .map(|found| Mention {
                span: found.span.written(),
                meaning: Meaning::Symbol(found.symbol),
                defines: found.defines,
            })
            .collect();
        let mut finder = Finder {
            project,
            resolved: mentions.iter().map(|mention| mention.span).collect(),
            names: names(project),
            parameters: Vec::new(),
            index: Index { mentions, templates: BTreeMap::new() },
        };
        let may_have_templates = |file| project.file(file).text().contains("template");
        let files = project.sources().ids().filter(|&file| !project.sources().is_sheet(file));
        for file in files.filter(|&file| is_wanted(file) || may_have_templates(file)) {
            let diagnostics = &mut Diagnostics::new();
            if project.dialect(file) == Dialect::Play {
                let mut tree = parse_play(project.sources(), file, diagnostics);
                tree.constants.iter_mut().for_each(|constant| constant.value.walk(&mut finder));
                tree.setup.walk(&mut finder);
                tree.plays.walk(&mut finder);
                continue;
            }
            let mut items = parse_catalog(project.sources(), file, diagnostics).items;
            items.iter().for_each(|item| finder.heading(item));
            items.walk(&mut finder);
        }
        let Index { mut mentions, templates } = finder.index;
        mentions.retain(|found| !matches!(&found.meaning, Meaning::Template(name) if !templates.contains_key(name)));
        mentions.retain(|found| is_wanted(found.span.file));
        // A play's own names outlast a `patch`, but a definition is another catalog's after one.
        mentions
            .retain(|found| matches!(found.meaning, Meaning::Symbol(Symbol::Local(_))) || project.covers(found.span));
        mentions.sort();
        mentions.dedup();
        Index { mentions, templates }
    }

    pub fn all(&self) -> &[Mention] {
        &self.mentions
    }

    /// The meanings of the innermost name that the cursor touches.
    pub fn at(&self, cursor: Span) -> Vec<&Mention> {
        let touched = self.mentions.iter().map(|mention| mention.span).filter(|span| span.contains(cursor));
        let name = touched.min_by_key(|span| span.range().len());
        self.mentions.iter().filter(|mention| Some(mention.span) == name).collect()
    }

    /// Every mention of what the name at the cursor means, and of all else that one of those mentions means too.
    pub fn linked(&self, cursor: Span) -> Vec<&Mention> {
        let mut linked = self.at(cursor);
        loop {
            let meanings: BTreeSet<_> = linked.iter().map(|mention| &mention.meaning).collect();
            let spans: BTreeSet<_> = linked.iter().map(|mention| mention.span).collect();
            let is_linked = |mention: &&Mention| meanings.contains(&mention.meaning) || spans.contains(&mention.span);
            let wider: Vec<_> = self.mentions.iter().filter(is_linked).collect();
            if wider.len() == linked.len() {
                return linked;
            }
            linked = wider;
        }
    }

    /// Where what the name at the cursor means is defined.
    pub fn definitions(&self, cursor: Span) -> Vec<&Mention> {
        let meanings: BTreeSet<_> = self.at(cursor).into_iter().map(|mention| &mention.meaning).collect();
        let mut found: Vec<_> =
            self.mentions.iter().filter(|it| it.defines && meanings.contains(&it.meaning)).collect();
        found.dedup_by_key(|mention| mention.span);
        found
    }
}

/// By name, the kinds of definition that have it, with its index in each. Tags come last.
fn names(project: &Project) -> BTreeMap<&str, Vec<(Space, u32)>> {
    let model = &project.compilation.model;
    let mut names: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &space in Space::ALL {
        for (head, index) in model.heads(space).zip(0..).filter(|(head, _)| head.span.is_some()) {
            names.entry(head.name.as_str()).or_default().push((space, index));
        }
    }
    for (id, stat) in model.ranked::<StatId>() {
        if let Some(family) = &stat.family {
            names.entry(&family.name).or_insert(vec![(Space::Stat, id.0)]);
        }
    }
    names
}

/// Where the new name of a renaming is defined. A var's starts with its effect's.
pub fn spaces_of(kind: RenamedKind) -> &'static [Space] {
    match kind {
        RenamedKind::Stat | RenamedKind::Tally => &[Space::Stat],
        RenamedKind::Pool => &[Space::Pool],
        RenamedKind::Link => &[Space::Link, Space::Global],
        RenamedKind::Property => &[Space::Property],
        RenamedKind::Pile => &[Space::Pile],
        RenamedKind::Stream => &[Space::Stream],
        RenamedKind::Tag => &[Space::Tag],
        RenamedKind::Event => &[Space::Event],
        RenamedKind::Cooldown => &[Space::SharedCooldown],
        RenamedKind::Effect | RenamedKind::Var => &[Space::Effect],
        RenamedKind::Ability => &[Space::Ability],
        RenamedKind::Archetype => &[Space::Archetype],
    }
}

/// The names that abilities give their numbers.
pub fn numbers(model: &Model) -> impl Iterator<Item = &str> {
    model.number_keys.iter().map(String::as_str).filter(|key| !NumberKey::BUILT_IN.contains(key))
}

struct Finder<'p> {
    project: &'p Project,
    /// The names whose meaning is known.
    resolved: BTreeSet<Span>,
    names: BTreeMap<&'p str, Vec<(Space, u32)>>,
    /// Those of the templates being walked, outermost first.
    parameters: Vec<Name>,
    index: Index,
}

impl Finder<'_> {
    fn add(&mut self, span: Span, meaning: Meaning, defines: bool) {
        self.resolved.insert(span);
        self.index.mentions.push(Mention { span, meaning, defines });
    }

    fn find(&self, space: Space, name: &Name) -> Option<u32> {
        self.names.get(name.as_str())?.iter().find(|(found, _)| *found == space).map(|(_, index)| *index)
    }

    /// The new name is looked up by its kind. The old one must stay as it is, whatever else is now called so.
    fn renaming(&mut self, Renaming { kind, old, new, .. }: &Renaming) {
        let is_var = *kind == RenamedKind::Var;
        self.resolved.extend(old.segments.last().map(|name| name.span));
        let Some(first) = new.segments.first() else { return };
        let found = spaces_of(*kind).iter().find_map(|&space| Some((space, self.find(space, first)?)));
        let Some((space, index)) = found else { return };
        self.add(first.span, Meaning::Symbol(Symbol::Definition(space, index)), false);
        if let (true, [_, var]) = (is_var, &new.segments[..]) {
            let vars = &self.project.compilation.model[EffectId(index)].vars;
            if let Some(at) = vars.iter().position(|known| known.name == var.as_str()) {
                self.add(var.span, Meaning::Symbol(Symbol::Var(EffectId(index), VarId(at as u32))), false);
            }
        }
    }

    fn heading(&mut self, item: &Item) {
        if let Item::Renamed(renaming) = item {
            return self.renaming(renaming);
        }
        let (Item::Define(definition) | Item::Extend(definition) | Item::Replace(definition)) = item else { return };
        let (space, name) = match definition {
            AnyDefinition::Effect(effect) => (Space::Effect, &effect.name),
            AnyDefinition::Ability(ability) => (Space::Ability, &ability.name),
            AnyDefinition::Archetype(archetype) => (Space::Archetype, &archetype.name),
            AnyDefinition::Table(table) => (Space::Table, &table.name),
        };
        if let Some(index) = self.find(space, name) {
            self.add(name.span, Meaning::Symbol(Symbol::Definition(space, index)), !matches!(item, Item::Extend(_)));
        }
    }

    fn parameter(&self, name: &str) -> Option<Meaning> {
        self.parameters.iter().rfind(|it| it.as_str() == name).map(|declared| Meaning::Parameter(declared.span))
    }

    /// Finds each `{PARAM}` in a name.
    fn pasted(&mut self, span: Span) {
        let text = self.project.sources().text(span);
        for (open, _) in text.match_indices('{') {
            let inner = text[open + 1..].split('}').next().unwrap_or_default();
            let start = span.range().start + open + 1;
            if let Some(parameter) = self.parameter(inner) {
                self.add(Span::new(span.file, start..start + inner.len()), parameter, false);
            }
        }
    }
}

impl Visitor for Finder<'_> {
    fn name(&mut self, name: &mut Name) {
        self.pasted(name.span);
        let text = self.project.file(name.span.file).text();
        let (before, after) = (&text[..name.span.start as usize], &text[name.span.end as usize..]);
        let before = before.trim_end_matches([' ', '\t']);
        let follows = |word| before.rsplit(char::is_whitespace).next() == Some(word);
        // The compiler knows a number only within its own ability, and a term reaches it from outside.
        if follows("meta") || self.resolved.contains(&name.span) && !follows("number") {
            return;
        }
        let is_number = numbers(&self.project.compilation.model).any(|number| number == name.as_str());
        if is_number && !before.ends_with('.') && !follows("base") && self.parameter(name.as_str()).is_none() {
            return self.add(name.span, Meaning::Number(name.to_string()), follows("number"));
        }
        let is_called = after.starts_with('(') || (follows("use") && after.trim_start().starts_with("for"));
        let meaning =
            self.parameter(name.as_str()).or_else(|| match self.names.get(name.as_str()).map(Vec::as_slice) {
                _ if is_called => Some(Meaning::Template(name.to_string())),
                Some(
                    &[(space, index)]
                    | &[(space @ (Space::Effect | Space::Ability | Space::Archetype), index), (Space::Tag, _)],
                ) => Some(Meaning::Symbol(Symbol::Definition(space, index))),
                _ => None,
            });
        if let Some(meaning) = meaning {
            self.add(name.span, meaning, false);
        }
    }

    fn template(&mut self, template: &mut Template) {
        self.index.templates.entry(template.name.to_string()).or_insert_with(|| template.clone());
        self.add(template.name.span, Meaning::Template(template.name.to_string()), true);
        template.params.iter().for_each(|param| self.add(param.span, Meaning::Parameter(param.span), true));
        let outer = self.parameters.len();
        self.parameters.extend(template.params.iter().cloned());
        template.walk_parts(self);
        self.parameters.truncate(outer);
    }
}
