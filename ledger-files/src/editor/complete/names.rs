//! The names that can fill each capitalised word of a spelling.

use std::collections::BTreeSet;

use crate::Severity;
use crate::internal::model::{AbilityId, EffectId, Event, FAULTS, Model, NumberKey, REFUSALS, Space, TagId};
use crate::internal::tree::TemplateBody;
use crate::internal::{Context, Dialect, Form, Mistake, Span, Symbol};
use lsp_types::{CompletionItem, CompletionItemKind as Kind};

use super::item;
use crate::editor::index::{Meaning, numbers};
use crate::editor::project::Project;
use crate::editor::statement::Statement;

const DEFINITIONS: [Space; 3] = [Space::Archetype, Space::Ability, Space::Effect];
const OF_ACTORS: [Space; 5] = [Space::Stat, Space::Pool, Space::Link, Space::Property, Space::Pile];

/// Gathers what is offered at one place.
pub struct Names<'p> {
    project: &'p Project,
    model: &'p Model,
    /// From the start of the definition or the play that the cursor is in, to the cursor.
    scope: Span,
    /// The first words of the lines that the cursor is under.
    headings: Vec<&'p str>,
    effect: Option<EffectId>,
    pub items: Vec<CompletionItem>,
}

impl<'p> Names<'p> {
    pub fn new(project: &'p Project, cursor: Span, outer: &[&Statement<'p>]) -> Self {
        let model = &project.compilation.model;
        let scope = Span { start: outer.last().map_or(cursor.start, |heading| heading.start as u32), ..cursor };
        let headings = outer.iter().flat_map(|heading| heading.words.iter().take(5)).copied().collect::<Vec<_>>();
        let effect = headings.windows(2).find(|two| two[0] == "effect").and_then(|two| model.find(two[1]));
        Self { project, model, scope, headings, effect, items: Vec::new() }
    }

    /// Offers a keyword, or all that a word in capitals may be.
    pub fn offer(&mut self, word: &str) {
        let in_play = self.project.dialect(self.scope.file) == Dialect::Play;
        match word {
            "NAME" | "NAME.PILE" | "ACTOR" if in_play => self.locals(),
            "PICK" => ["NAME", "DEFINITION"].into_iter().for_each(|kind| self.offer(kind)),
            "DEFINITION" => DEFINITIONS.into_iter().for_each(|space| self.space(space)),
            "N" => self.space(Space::Constant),
            "KEY" => {
                let model = self.model;
                let of_effects = model.effects.iter().flat_map(|effect| &effect.metas);
                let of_abilities = model.abilities.iter().flat_map(|ability| &ability.metas);
                let all = model.archetypes.iter().flat_map(|kind| &kind.metas).chain(of_effects).chain(of_abilities);
                self.fixed(all.map(|meta| meta.key.as_str()).collect::<BTreeSet<_>>(), Kind::PROPERTY, "meta");
            }
            "FAMILY" => {
                let families = self.model.stats.iter().filter_map(|stat| stat.family.as_ref());
                self.fixed(families.map(|family| family.name.as_str()), Kind::FIELD, "family of stats");
            }
            "PATH" | "PATH.PILE" => self.paths(),
            "WHOM" => {
                self.paths();
                self.keywords("anyone ally enemy");
            }
            "WHO" | "QUERY" => {
                self.paths();
                self.keywords("one all up top");
            }
            "EXPR" | "COND" | "COUNT" | "TIME" | "VALUE" => self.expression(),
            "NOUN" => self.keywords("actor actors other others ally allies enemy enemies"),
            "NAMES" => self.keywords("archetype archetypes ability abilities effect effects tag tags"),
            "FILTERS" => self.keywords("having unless within except where nearest lowest highest"),
            "EVENT" | "FILTER" => {
                self.fixed(Event::BUILT_IN.map(|(name, _)| name), Kind::EVENT, "built-in event");
                self.space(Space::Event);
            }
            "TYPE" => self.types(),
            "TEMPLATE" => self.templates(|body| matches!(body, TemplateBody::Typed(_))),
            "NAME" => self.templates(|body| matches!(body, TemplateBody::Steps(_) | TemplateBody::Definitions(_))),
            "VAR" => self.model.all::<EffectId>().for_each(|(effect, _)| self.vars(effect)),
            "self.VAR" => self.keywords("self"),
            "End.X" => self.fixed(TagId::BUILT_IN.into_iter().skip(1), Kind::ENUM_MEMBER, "reason for ending"),
            "REASON" => self.fixed(REFUSALS.iter().map(|it| it.0), Kind::ENUM_MEMBER, "refusal"),
            "FAULT" => self.fixed(FAULTS.iter().map(|it| it.0), Kind::ENUM_MEMBER, "fault"),
            "ID" if !in_play => {
                let warnings = Mistake::all().into_iter().filter(|it| it.severity() == Severity::Warning);
                self.items.extend(warnings.map(|it| item(it.id, Kind::ENUM_MEMBER, it.name, it.explanation)));
            }
            _ if word.starts_with(char::is_lowercase) => self.fixed([word], Kind::KEYWORD, ""),
            _ => Space::ALL.iter().filter(|it| it.word().eq_ignore_ascii_case(word)).for_each(|&it| self.space(it)),
        }
    }

    /// Offers what may follow `owner` and a dot.
    pub fn members(&mut self, owner: &str) {
        let members = self.model.stats.iter().filter_map(|stat| stat.family.as_ref()).filter(|it| it.name == owner);
        let family: Vec<_> = members.map(|member| self.model.name(member.tag)).collect();
        match (owner, self.model.find::<EffectId>(owner)) {
            ("self", _) => {
                self.fixed(["stacks", "left", "age"], Kind::FIELD, "of this instance");
                self.effect.into_iter().for_each(|effect| self.vars(effect));
                self.defined_in(self.scope, |meaning| matches!(meaning, Meaning::Symbol(Symbol::Var(..))), "var");
            }
            ("event", _) => {
                let reads = ["subject", "credit", "dealer", "target", "amount", "excess", "absorbed", "grant.source"];
                self.fixed(reads.into_iter().chain(["ability", "effect"]), Kind::FIELD, "of the event");
            }
            ("grant", _) => self.fixed(["source"], Kind::FIELD, "of the grant"),
            ("amount", _) => self.types(),
            ("world", _) => self.space(Space::Global),
            ("End", _) => {
                let reasons = TagId::BUILT_IN.into_iter().filter_map(|tag| tag.strip_prefix("End."));
                self.fixed(reasons, Kind::ENUM_MEMBER, "reason for ending");
            }
            _ if !family.is_empty() => self.fixed(family, Kind::FIELD, "stat"),
            _ if self.is_raised(owner) => self.fixed(["amount", "target", "prevented"], Kind::FIELD, "of the event"),
            (_, Some(effect)) => self.vars(effect),
            _ => {
                OF_ACTORS.into_iter().for_each(|space| self.space(space));
                self.fixed(["keeper"], Kind::FIELD, "the owner of its pile");
                self.fixed(["archetype"], Kind::FIELD, "what it is");
            }
        }
    }

    /// Whether a `raise` above the cursor gives this name.
    fn is_raised(&self, name: &str) -> bool {
        let mut lines = self.project.sources().text(self.scope).lines();
        lines.any(
            |line| matches!(line.split_whitespace().collect::<Vec<_>>()[..], ["raise", .., "as", last] if last == name),
        )
    }

    pub fn numbers(&mut self) {
        self.fixed(numbers(self.model), Kind::VARIABLE, "an ability's number");
    }

    /// Offers what the table that the cursor is under may draw.
    pub fn table_line(&mut self) {
        let kind = self.headings.windows(2).find(|two| two[0] == "of").map_or("archetype", |two| two[1]);
        self.offer(&kind.to_uppercase());
        self.keywords("nothing");
    }

    fn fixed<'a>(&mut self, names: impl IntoIterator<Item = &'a str>, kind: Kind, detail: &str) {
        self.items.extend(names.into_iter().map(|name| item(name, kind, detail, "")));
    }

    fn keywords(&mut self, words: &str) {
        self.fixed(words.split(' '), Kind::KEYWORD, "");
    }

    pub fn space(&mut self, space: Space) {
        let kind = match space {
            Space::Effect | Space::Ability | Space::Archetype | Space::Table => Kind::CLASS,
            Space::Event => Kind::EVENT,
            _ if OF_ACTORS.contains(&space) => Kind::FIELD,
            _ => Kind::ENUM_MEMBER,
        };
        let heads = self.model.heads(space).filter(|head| !head.name.is_empty());
        self.items.extend(heads.map(|head| item(&head.name, kind, space.word(), &head.doc)));
    }

    fn types(&mut self) {
        let types = self.model.tags.iter().filter(|tag| tag.is_type);
        self.items.extend(types.map(|tag| item(&tag.head.name, Kind::ENUM_MEMBER, "damage type", &tag.head.doc)));
    }

    fn vars(&mut self, effect: EffectId) {
        let (effect, detail) = (&self.model[effect], format!("var of {}", self.model.name(effect)));
        self.fixed(effect.vars.iter().map(|var| var.name.as_str()), Kind::VARIABLE, &detail);
    }

    fn templates(&mut self, is_wanted: impl Fn(&TemplateBody) -> bool) {
        let templates = &self.project.index_of(self.scope.file).templates;
        for (name, template) in templates.iter().filter(|(_, it)| is_wanted(&it.body)) {
            let heading = self.project.sources().text(template.span);
            self.items.push(item(name, Kind::FUNCTION, heading, template.doc.as_deref().unwrap_or("")));
        }
    }

    fn defined_in(&mut self, scope: Span, is_wanted: impl Fn(&Meaning) -> bool, detail: &str) {
        let project = self.project;
        let found = project.index_of(scope.file).all().iter().filter(|it| it.defines && scope.contains(it.span));
        let names = found.filter(|it| is_wanted(&it.meaning)).map(|it| project.sources().text(it.span));
        self.fixed(names, Kind::VARIABLE, detail);
    }

    fn locals(&mut self) {
        let is_local = |meaning: &Meaning| matches!(meaning, Meaning::Symbol(Symbol::Local(_)) | Meaning::Parameter(_));
        self.defined_in(self.scope, is_local, "");
        if self.headings.first() == Some(&"play") {
            // The names that `setup` gives, which comes before the first play.
            let text = self.project.file(self.scope.file).text();
            let end = text.find("\nplay ").unwrap_or(0) as u32;
            self.defined_in(Span { start: 0, end, ..self.scope }, is_local, "");
        }
    }

    fn paths(&mut self) {
        self.locals();
        self.keywords(match self.project.dialect(self.scope.file) {
            Dialect::Play => "world",
            _ if self.headings.contains(&"ability") => "holder source credit target world it",
            _ if self.headings.contains(&"effect") => "holder source credit self event world it",
            _ => "holder source credit target self event world it",
        });
    }

    fn expression(&mut self) {
        self.paths();
        self.keywords("none true false not");
        self.space(Space::Constant);
        let ability = self.headings.windows(2).find(|two| two[0] == "ability");
        if let Some(ability) = ability.and_then(|two| self.model.find::<AbilityId>(two[1])) {
            let model = self.model;
            let own = model[ability].numbers.iter().map(|number| model.number_keys[number.key.0 as usize].as_str());
            self.fixed(own.filter(|name| !NumberKey::BUILT_IN.contains(name)), Kind::VARIABLE, "number");
        }
        self.defined_in(self.scope, |meaning| matches!(meaning, Meaning::Number(_)), "number");
        self.templates(|body| matches!(body, TemplateBody::Value(_)));
        for function in Form::all().into_iter().filter(|form| form.context == Context::Function) {
            let name = function.keywords().take(1);
            self.items.extend(name.map(|name| item(name, Kind::FUNCTION, function.spelling, function.meaning)));
        }
    }
}
