//! Building each definition from its layers: its template's lines, its own, and each `extend`'s.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::DroppedTags;
use super::gather::Verb;
use super::hygiene::TopLevel;
use super::inline::Inliner;
use super::templates::Kind;
use crate::diagnostic::{Mistake, closest};
use crate::syntax::tree::{
    AbilityLine, AnyDefinition, ArchetypeLine, Definition, EffectLine, Node, Path, TableLine, Tags, TemplateBody,
};
use crate::syntax::walk::Walk;

pub(super) const NOTHING_TO_CHANGE: Mistake = Mistake {
    id: "L0405",
    name: "nothing-to-change",
    explanation: "`extend` and `replace` change a definition that some file of the catalog makes, and none makes one of \
        this kind and name. Check the spelling, and that the file which defines it is loaded too.",
    wrong: "effect Burning\nextend effect Burnning\n  lasts 1s\n",
    right: "effect Burning\nextend effect Burning\n  lasts 1s\n",
};

/// A line's first word and the name that it is about. A later layer's line replaces those with the same key.
type Key = (&'static str, String);

pub(super) trait Line: Sized {
    const KIND: Kind;
    const WORD: &'static str;

    fn definition(any: AnyDefinition) -> Option<Definition<Self>>;

    /// `None` for a line that is added, and for tags, which have rules of their own.
    fn key(&self) -> Option<Key> {
        None
    }

    fn tags(&self) -> Option<&Tags> {
        None
    }

    fn inline(lines: &mut Vec<Node<Self>>, inliner: &mut Inliner);
}

impl Line for EffectLine {
    const KIND: Kind = Kind::Effect;
    const WORD: &'static str = "effect";

    fn definition(any: AnyDefinition) -> Option<Definition<Self>> {
        if let AnyDefinition::Effect(effect) = any { Some(effect) } else { None }
    }

    fn key(&self) -> Option<Key> {
        Some(match self {
            Self::Lasts(_) => ("lasts", String::new()),
            Self::Stacks { .. } => ("stacks", String::new()),
            Self::Again(_) => ("again", String::new()),
            Self::Var { name, .. } => ("var", name.to_string()),
            Self::Meta(meta) => ("meta", meta.key.to_string()),
            Self::Falls { pool, .. } => ("falls", pool.to_string()),
            // Saying these again changes nothing, so a mod may say them without knowing whether the game does.
            Self::PerSource => ("per", String::new()),
            Self::PreventsDeath => ("prevents", String::new()),
            _ => return None,
        })
    }

    fn tags(&self) -> Option<&Tags> {
        if let Self::Tags(tags) = self { Some(tags) } else { None }
    }

    fn inline(lines: &mut Vec<Node<Self>>, inliner: &mut Inliner) {
        lines.walk(inliner);
    }
}

impl Line for AbilityLine {
    const KIND: Kind = Kind::Ability;
    const WORD: &'static str = "ability";

    fn definition(any: AnyDefinition) -> Option<Definition<Self>> {
        if let AnyDefinition::Ability(ability) = any { Some(ability) } else { None }
    }

    fn key(&self) -> Option<Key> {
        Some(match self {
            Self::TargetOne(_) | Self::TargetPoint { .. } => ("target", String::new()),
            Self::Cooldown { shared, .. } => ("cooldown", shared.as_ref().map(ToString::to_string).unwrap_or_default()),
            Self::Windup(_) => ("windup", String::new()),
            Self::Channel { .. } => ("channel", String::new()),
            Self::Flies(_) => ("flies", String::new()),
            Self::Cost { pool, each_beat, .. } => {
                (if each_beat.is_some() { "cost each beat" } else { "cost" }, pool.to_string())
            }
            Self::Number { name, .. } => ("number", name.to_string()),
            Self::Meta(meta) => ("meta", meta.key.to_string()),
            _ => return None,
        })
    }

    fn tags(&self) -> Option<&Tags> {
        if let Self::Tags(tags) = self { Some(tags) } else { None }
    }

    fn inline(lines: &mut Vec<Node<Self>>, inliner: &mut Inliner) {
        let written = std::mem::replace(lines, Vec::with_capacity(lines.len()));
        for mut line in written {
            if let Self::Step(step) = line.kind {
                inliner.write_step(step, &mut |step| lines.push(Node { span: step.span, kind: Self::Step(step) }));
            } else {
                line.walk(inliner);
                lines.push(line);
            }
        }
    }
}

impl Line for ArchetypeLine {
    const KIND: Kind = Kind::Archetype;
    const WORD: &'static str = "archetype";

    fn definition(any: AnyDefinition) -> Option<Definition<Self>> {
        if let AnyDefinition::Archetype(archetype) = any { Some(archetype) } else { None }
    }

    fn key(&self) -> Option<Key> {
        Some(match self {
            Self::Base { stat, .. } => ("base", stat.to_string()),
            Self::Start { pool, .. } => ("start", pool.to_string()),
            Self::Meta(meta) => ("meta", meta.key.to_string()),
            Self::Set { property, .. } => ("set", property.to_string()),
            _ => return None,
        })
    }

    fn tags(&self) -> Option<&Tags> {
        if let Self::Tags(tags) = self { Some(tags) } else { None }
    }

    fn inline(lines: &mut Vec<Node<Self>>, inliner: &mut Inliner) {
        lines.walk(inliner);
    }
}

impl Line for TableLine {
    const KIND: Kind = Kind::Table;
    const WORD: &'static str = "table";

    fn definition(any: AnyDefinition) -> Option<Definition<Self>> {
        if let AnyDefinition::Table(table) = any { Some(table) } else { None }
    }

    fn inline(lines: &mut Vec<Node<Self>>, inliner: &mut Inliner) {
        lines.walk(inliner);
        // A template's argument may be `nothing`.
        for line in lines {
            line.kind.drawn.take_if(|name| name.is("nothing"));
        }
    }
}

/// The headings of one kind, in load order.
pub(super) struct Definitions<L> {
    defined: Vec<Definition<L>>,
    changes: Vec<(Verb, Definition<L>)>,
}

impl<L> Default for Definitions<L> {
    fn default() -> Self {
        Self { defined: Vec::new(), changes: Vec::new() }
    }
}

impl<L: Line> Definitions<L> {
    pub fn push(&mut self, verb: Verb, definition: Definition<L>) {
        match verb {
            Verb::Define => self.defined.push(definition),
            Verb::Extend | Verb::Replace => self.changes.push((verb, definition)),
        }
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Definition<L>> {
        self.defined.iter_mut().chain(self.changes.iter_mut().map(|(_, change)| change))
    }

    pub fn finish(mut self, inliner: &mut Inliner, dropped: &mut Vec<DroppedTags>) -> Vec<Definition<L>> {
        let mut extensions = self.apply_changes(inliner);
        for (index, definition) in self.defined.iter_mut().enumerate() {
            let first_dropped = dropped.len();
            write_out(definition, inliner, dropped);
            if let Some(extensions) = extensions.remove(&index) {
                definition.broken |= extensions.iter().any(|extension| extension.broken);
                let layers = extensions.into_iter().map(|extension| extension.lines);
                definition.lines = overlay(std::mem::take(&mut definition.lines), layers);
            }
            L::inline(&mut definition.lines, inliner);

            if dropped.len() > first_dropped {
                let held: BTreeSet<_> = tags_of(&definition.lines).map(Path::to_string).collect();
                for mut loss in dropped.split_off(first_dropped) {
                    loss.tags.retain(|tag| !held.contains(&tag.to_string()));
                    loss.definition = definition.name.clone();
                    dropped.extend((!loss.tags.is_empty()).then_some(loss));
                }
            }
        }
        self.defined
    }

    /// Makes each replacement, and gives each definition's extensions since its last.
    fn apply_changes(&mut self, inliner: &mut Inliner) -> BTreeMap<usize, Vec<Definition<L>>> {
        let mut extensions: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        let defined = self.defined.iter().enumerate().rev().filter(|_| !self.changes.is_empty());
        let by_name: BTreeMap<Arc<str>, usize> =
            defined.map(|(index, first)| (first.name.text.clone(), index)).collect();
        for (verb, mut change) in self.changes.drain(..) {
            let name = &change.name;
            match by_name.get(&name.text) {
                Some(&index) if verb == Verb::Extend => {
                    let first = &self.defined[index];
                    if let Some(of) =
                        change.of.as_ref().filter(|of| first.of.as_ref().is_none_or(|first| first.kind != of.kind))
                    {
                        let error =
                            NOTHING_TO_CHANGE.at(of.span, format!("the table {name} is of another kind of name"));
                        let error = error.also(first.span, "it is defined here");
                        inliner
                            .writer
                            .report(error.with_help("leave this out: 'extend' adds lines of the table's own kind"));
                        change.lines.clear();
                    }
                    extensions.entry(index).or_default().push(change);
                }
                Some(&index) => {
                    extensions.remove(&index);
                    change.doc = change.doc.or(self.defined[index].doc.take());
                    self.defined[index] = change;
                }
                None if inliner.writer.lost_definitions || inliner.writer.lost.may_define(name.as_str()) => {}
                None if inliner.writer.diagnostics.is_full() => {}
                None => {
                    let verb = if verb == Verb::Extend { "extend" } else { "replace" };
                    let error =
                        NOTHING_TO_CHANGE.at(name.span, format!("there is no {} named {name} to {verb}", L::WORD));
                    let error = error
                        .with_help(format!("load the file that defines it, or leave out '{verb}' to define it here"));
                    inliner
                        .writer
                        .report(error.suggest(name.span, closest(name.as_str(), by_name.keys().map(|name| &**name))));
                }
            }
        }
        extensions
    }
}

fn tags_of<L: Line>(lines: &[Node<L>]) -> impl Iterator<Item = &Path> {
    lines.iter().filter_map(|line| line.kind.tags()).flat_map(|line| &line.tags)
}

/// Lays a definition's own lines over its template's.
fn write_out<L: Line>(definition: &mut Definition<L>, inliner: &mut Inliner, dropped: &mut Vec<DroppedTags>) {
    let Some(mut at) = definition.template.take() else { return };
    inliner.arguments(&mut at.args);
    at.args.walk(&mut TopLevel);
    inliner.writer.constants.protect(&mut at.args);
    let template = inliner.templates.find(&at.name, L::KIND, inliner.writer);
    let Some(body) = template.and_then(|template| inliner.writer.open(template, &at)) else {
        definition.broken = true;
        return;
    };
    if let TemplateBody::Typed(any) = body
        && let Some(mut base) = L::definition(any)
    {
        write_out(&mut base, inliner, dropped);
        if let Some(own) = definition.lines.iter().find(|line| line.kind.tags().is_some_and(|tags| !tags.also)) {
            let tags = tags_of(&base.lines).cloned().collect();
            let (definition, template) = (definition.name.clone(), at.name);
            dropped.push(DroppedTags { definition, kind: L::WORD, template, line: own.span, tags });
            base.lines.retain(|line| line.kind.tags().is_none());
        }
        definition.lines = overlay(base.lines, [std::mem::take(&mut definition.lines)]);
        definition.parent = base.parent;
        definition.broken |= base.broken;
    }
    inliner.writer.close();
}

/// Adds each layer's lines in turn. One that replaces a line takes its place; one that repeats a line of its own layer
/// is kept beside it, to be refused.
fn overlay<L: Line>(base: Vec<Node<L>>, layers: impl IntoIterator<Item = Vec<Node<L>>>) -> Vec<Node<L>> {
    let mut lines = Vec::with_capacity(base.len());
    // For each key, the last layer to say it, and where.
    let mut said: BTreeMap<Key, (usize, usize)> = BTreeMap::new();
    for (layer, layer_lines) in std::iter::once(base).chain(layers).enumerate() {
        lines.reserve(layer_lines.len());
        for line in layer_lines {
            match line.kind.key().map(|key| said.entry(key).or_insert((layer, lines.len()))) {
                Some((last, index)) if *last < layer => (*last, lines[*index]) = (layer, line),
                _ => lines.push(line),
            }
        }
    }
    lines
}
