//! What a file defines, and the search for a definition by name.

use crate::internal::model::Space;
use crate::internal::tree::{
    AbilityLine, AnyDefinition, DeclarationKind, Definition, EffectLine, Item, Name, PlayFile, Template, TemplateBody,
};
use crate::internal::{Diagnostics, Dialect, Span, Symbol, parse_catalog, parse_play};
use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, OneOf, SymbolKind, WorkspaceSymbol,
    WorkspaceSymbolParams, WorkspaceSymbolResponse,
};

use super::index::Meaning;
use super::place::range_of;
use super::project::Project;
use super::workspace::Workspace;

pub fn outline(workspace: &mut Workspace, params: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
    let (project, text) = workspace.whole(&params.text_document.uri)?;
    let (outline, diagnostics) = (Outline(&project), &mut Diagnostics::new());
    Some(DocumentSymbolResponse::Nested(match project.dialect(text.file) {
        Dialect::Catalog => outline.items(&parse_catalog(project.sources(), text.file, diagnostics).items),
        Dialect::Play => outline.plays(&parse_play(project.sources(), text.file, diagnostics)),
    }))
}

/// Searches the catalogs that have a file open.
pub fn search(workspace: &mut Workspace, params: WorkspaceSymbolParams) -> Option<WorkspaceSymbolResponse> {
    let (query, mut found) = (params.query.to_lowercase(), Vec::new());
    for project in workspace.open_projects() {
        let mut definitions: Vec<_> = project.index().all().iter().filter(|mention| mention.defines).collect();
        definitions.dedup_by_key(|mention| mention.span);
        for mention in definitions {
            let (name, kind) = match &mention.meaning {
                Meaning::Symbol(Symbol::Definition(space, index)) => {
                    (&project.compilation.model.head_at(*space, *index).name, kind_of(*space))
                }
                Meaning::Template(name) => (name, SymbolKind::INTERFACE),
                Meaning::Symbol(_) | Meaning::Parameter(_) | Meaning::Number(_) => continue,
            };
            if name.to_lowercase().contains(&query) {
                found.extend(workspace.location(&project, mention.span).map(|location| (name.clone(), kind, location)));
            }
        }
    }
    found.sort_by_cached_key(|(name, _, at)| (name.clone(), at.uri.to_string(), at.range.start));
    found.dedup();
    let symbol = |(name, kind, location)| WorkspaceSymbol {
        name,
        kind,
        location: OneOf::Left(location),
        tags: None,
        container_name: None,
        data: None,
    };
    Some(WorkspaceSymbolResponse::Nested(found.into_iter().map(symbol).collect()))
}

fn kind_of(space: Space) -> SymbolKind {
    match space {
        Space::Archetype => SymbolKind::CLASS,
        Space::Effect => SymbolKind::STRUCT,
        Space::Ability => SymbolKind::FUNCTION,
        Space::Event => SymbolKind::EVENT,
        Space::Table | Space::Pile => SymbolKind::ARRAY,
        Space::Stat | Space::Pool | Space::Link | Space::Global | Space::Property => SymbolKind::FIELD,
        _ => SymbolKind::CONSTANT,
    }
}

struct Outline<'p>(&'p Project);

impl Outline<'_> {
    fn items(&self, items: &[Item]) -> Vec<DocumentSymbol> {
        let mut symbols = Vec::new();
        for item in items {
            match item {
                Item::Declaration(declaration) => {
                    let (space, names) = declared(&declaration.kind);
                    let symbol = |name| self.named(name, space.word(), kind_of(space), declaration.span);
                    symbols.extend(names.iter().map(symbol));
                }
                Item::Define(definition) => symbols.push(self.definition("", definition)),
                Item::Extend(definition) => symbols.push(self.definition("extend ", definition)),
                Item::Replace(definition) => symbols.push(self.definition("replace ", definition)),
                Item::Template(template) | Item::ReplaceTemplate(template) => symbols.push(self.template(template)),
                Item::Renamed(renaming) => symbols.push(self.line(renaming.span, "renamed", SymbolKind::KEY)),
                Item::Constant(constant) | Item::ReplaceConstant(constant) => {
                    symbols.push(self.named(&constant.name, "constant", SymbolKind::CONSTANT, constant.span));
                }
                Item::UseSheet(used) => symbols.push(self.line(used.span, "use", SymbolKind::CONSTRUCTOR)),
                Item::Use(used) => symbols.push(self.line(used.span, "use", SymbolKind::CONSTRUCTOR)),
            }
        }
        // A half-typed heading has no name, and editors refuse a whole outline for that.
        symbols.retain(|symbol| !symbol.name.is_empty());
        symbols
    }

    fn definition(&self, verb: &str, definition: &AnyDefinition) -> DocumentSymbol {
        fn head<L>(definition: &Definition<L>) -> (&Name, Span) {
            (&definition.name, definition.extent)
        }
        let (space, (name, extent)) = match definition {
            AnyDefinition::Effect(effect) => (Space::Effect, head(effect)),
            AnyDefinition::Ability(ability) => (Space::Ability, head(ability)),
            AnyDefinition::Archetype(archetype) => (Space::Archetype, head(archetype)),
            AnyDefinition::Table(table) => (Space::Table, head(table)),
        };
        let mut symbol = self.named(name, &format!("{verb}{}", space.word()), kind_of(space), extent);
        if let AnyDefinition::Effect(effect) = definition {
            let parts = effect.lines.iter().filter_map(|line| match &line.kind {
                EffectLine::Var { name, .. } => Some(self.named(name, "var", SymbolKind::VARIABLE, line.span)),
                EffectLine::Rule(_)
                | EffectLine::Start(_)
                | EffectLine::Every { .. }
                | EffectLine::Expire(_)
                | EffectLine::End { .. }
                | EffectLine::When { .. } => Some(self.line(line.span, "", SymbolKind::METHOD)),
                _ => None,
            });
            symbol.children = Some(parts.filter(|part| !part.name.is_empty()).collect());
        }
        if let AnyDefinition::Ability(ability) = definition {
            let numbers = ability.lines.iter().filter_map(|line| match &line.kind {
                AbilityLine::Number { name, .. } => Some(self.named(name, "number", SymbolKind::VARIABLE, line.span)),
                _ => None,
            });
            symbol.children = Some(numbers.filter(|number| !number.name.is_empty()).collect());
        }
        symbol
    }

    fn template(&self, template: &Template) -> DocumentSymbol {
        let children = match &template.body {
            TemplateBody::Typed(definition) => self.definition("", definition).children,
            TemplateBody::Definitions(items) => Some(self.items(items)),
            TemplateBody::Steps(_) | TemplateBody::Value(_) => None,
        };
        DocumentSymbol { children, ..self.named(&template.name, "template", SymbolKind::INTERFACE, template.extent) }
    }

    fn plays(&self, file: &PlayFile) -> Vec<DocumentSymbol> {
        let plays = file.plays.iter().filter(|play| !play.title.trim().is_empty());
        let symbols = plays.map(|play| {
            let extent = play.steps.last().map_or(play.span, |last| last.span);
            self.symbol(play.title.clone(), play.span, "play", SymbolKind::FUNCTION, extent)
        });
        symbols.collect()
    }

    fn named(&self, name: &Name, detail: &str, kind: SymbolKind, extent: Span) -> DocumentSymbol {
        self.symbol(name.to_string(), name.span, detail, kind, extent)
    }

    /// One that is called by its own text.
    fn line(&self, span: Span, detail: &str, kind: SymbolKind) -> DocumentSymbol {
        let words: Vec<_> = self.0.sources().text(span).split_whitespace().collect();
        self.symbol(words.join(" "), span, detail, kind, span)
    }

    #[expect(deprecated, reason = "the field `deprecated` can't be left out")]
    fn symbol(&self, name: String, at: Span, detail: &str, kind: SymbolKind, extent: Span) -> DocumentSymbol {
        let range = |span: Span| range_of(self.0.file(span.file), span.range());
        let detail = (!detail.is_empty()).then(|| detail.to_owned());
        let (range, selection_range) = (range(extent.to(at)), range(at));
        DocumentSymbol { name, detail, kind, tags: None, deprecated: None, range, selection_range, children: None }
    }
}

fn declared(declaration: &DeclarationKind) -> (Space, &[Name]) {
    let (space, name) = match declaration {
        DeclarationKind::Tags { names, .. } => return (Space::Tag, names),
        DeclarationKind::Stages { names, .. } => return (Space::Stage, names),
        DeclarationKind::Events(names) => return (Space::Event, names),
        DeclarationKind::Stat(stat) => (Space::Stat, &stat.name),
        DeclarationKind::Tally(tally) => (Space::Stat, &tally.name),
        DeclarationKind::Pool(pool) => (Space::Pool, &pool.name),
        DeclarationKind::Link { name, .. } => (Space::Link, name),
        DeclarationKind::Property { name, .. } => (Space::Property, name),
        DeclarationKind::Pile { name, .. } => (Space::Pile, name),
        DeclarationKind::Fact(name) => (Space::Fact, name),
        DeclarationKind::Command(name) => (Space::Command, name),
        _ => return (Space::Stat, &[]),
    };
    (space, std::slice::from_ref(name))
}
