//! Sorting files' items by kind, with each template of definitions written out as its own file is read.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::hygiene::{Constants, TopLevel};
use super::inline::Inliner;
use super::merge::Definitions;
use super::sheets;
use super::templates::{Kind, Templates, UNKNOWN_TEMPLATE, Writer, refuse_kind};
use crate::source::Span;
use crate::syntax::tree::{
    AbilityLine, AnyDefinition, ArchetypeLine, CatalogFile, Constant, Declaration, EffectLine, Item, Renaming,
    SheetUse, TableLine, Template, TemplateBody, TemplateUse,
};
use crate::syntax::walk::Walk;

#[derive(Default)]
pub(super) struct Gathered {
    pub declarations: Vec<Declaration>,
    pub constants: Vec<Constant>,
    pub replaced_constants: Vec<Constant>,
    pub renamings: Vec<Renaming>,
    pub effects: Definitions<EffectLine>,
    pub abilities: Definitions<AbilityLine>,
    pub archetypes: Definitions<ArchetypeLine>,
    pub tables: Definitions<TableLine>,
    pub templates: Vec<Template>,
    pub replaced_templates: Vec<Template>,
    /// The names of the templates of definitions, in every file.
    pub local_names: BTreeSet<Arc<str>>,
    /// Uses of a name that no template of definitions in their file has.
    strangers: Vec<TemplateUse>,
}

/// What a heading does with the definition of its name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verb {
    Define,
    Extend,
    Replace,
}

pub(super) fn gather(files: Vec<CatalogFile>, writer: &mut Writer) -> Gathered {
    let mut gathered = Gathered::default();
    files.iter().for_each(|file| writer.lost.merge(&file.lost));
    for mut file in files {
        if !writer.spend(file.lines, file.words, Span::new(file.file, 0..0)) {
            break;
        }
        if let Some(package) = &file.package {
            writer.sources.put_in_package(file.file, package.name.text.clone());
        }
        let mut local = Templates::default();
        let is_local =
            |item: &mut Item| matches!(item, Item::Template(template) if Kind::of(template) == Kind::Definitions);
        for item in file.items.extract_if(.., is_local) {
            if let Item::Template(template) = item {
                gathered.local_names.insert(template.name.text.clone());
                local.add(template, writer);
            }
        }
        file.items.into_iter().for_each(|item| gathered.item(item, &local, writer));
        gathered.refuse_strangers(&local, writer);
    }
    gathered
}

impl Gathered {
    /// Keeps locals from hiding the constants that each `use` passed.
    pub fn protect(&mut self, constants: &mut Constants) {
        self.effects.iter_mut().for_each(|effect| constants.protect(effect));
        self.abilities.iter_mut().for_each(|ability| constants.protect(ability));
        constants.protect(&mut self.templates);
        constants.protect(&mut self.replaced_templates);
    }

    fn item(&mut self, item: Item, local: &Templates, writer: &mut Writer) {
        match item {
            Item::Declaration(declaration) => self.declarations.push(declaration),
            Item::Define(definition) => self.definition(Verb::Define, definition),
            Item::Extend(definition) => self.definition(Verb::Extend, definition),
            Item::Replace(definition) => self.definition(Verb::Replace, definition),
            Item::Template(template) => self.templates.push(template),
            Item::ReplaceTemplate(template) => self.replaced_templates.push(template),
            Item::Renamed(renaming) => self.renamings.push(renaming),
            Item::Constant(constant) => self.constants.push(constant),
            Item::ReplaceConstant(constant) => self.replaced_constants.push(constant),
            Item::UseSheet(at) => self.write_rows(&at, local, writer),
            Item::Use(at) => self.write_out(at, local, writer),
        }
    }

    fn definition(&mut self, verb: Verb, definition: AnyDefinition) {
        match definition {
            AnyDefinition::Effect(effect) => self.effects.push(verb, effect),
            AnyDefinition::Ability(ability) => self.abilities.push(verb, ability),
            AnyDefinition::Archetype(archetype) => self.archetypes.push(verb, archetype),
            AnyDefinition::Table(table) => self.tables.push(verb, table),
        }
    }

    fn write_out(&mut self, mut at: TemplateUse, local: &Templates, writer: &mut Writer) {
        let Some(template) = local.get(&at.name) else {
            writer.lost_definitions = true;
            return self.strangers.extend((self.strangers.len() < 100).then_some(at));
        };
        // No value template is known yet, but the arguments must stay within bounds as they are passed down.
        Inliner::new(&Templates::default(), writer).arguments(&mut at.args);
        at.args.walk(&mut TopLevel);
        let Some(body) = writer.open(template, &at) else {
            writer.lost_definitions = true;
            return;
        };
        if let TemplateBody::Definitions(items) = body {
            items.into_iter().for_each(|item| self.item(item, local, writer));
        }
        writer.close();
    }

    fn write_rows(&mut self, at: &SheetUse, local: &Templates, writer: &mut Writer) {
        let template = local.get(&at.name);
        if template.is_none() {
            return self.write_out(
                TemplateUse { span: at.span, name: at.name.clone(), args: Vec::new() },
                local,
                writer,
            );
        }
        match template.filter(|template| !template.broken).and_then(|template| sheets::uses(at, template, writer)) {
            Some(rows) => rows.into_iter().for_each(|row| self.write_out(row, local, writer)),
            None => writer.lost_definitions = true,
        }
    }

    fn refuse_strangers(&mut self, local: &Templates, writer: &mut Writer) {
        for TemplateUse { name, .. } in self.strangers.drain(..) {
            if writer.diagnostics.is_full() {
                return;
            }
            if let Some(typed) = self.templates.iter().find(|template| template.name.text == name.text) {
                writer.report(refuse_kind(&name, typed, Kind::Definitions));
            } else if self.local_names.contains(&name.text) {
                let error = UNKNOWN_TEMPLATE.at(name.span, format!("there is no template named {name} in this file"));
                writer.report(
                    error.with_help("a template of definitions is known only in its own file: move this 'use' there"),
                );
            } else {
                local.find(&name, Kind::Definitions, writer);
            }
        }
    }
}
