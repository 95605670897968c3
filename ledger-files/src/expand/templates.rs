//! Finding a template, and writing one use of it out within the catalog's limits.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::hygiene::Constants;
use super::substitute::{self, BAD_ARGUMENT};
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake, closest};
use crate::source::{Sources, Span};
use crate::syntax::limits::{DEEPEST, passed};
use crate::syntax::tree::{AnyDefinition, Name, Template, TemplateBody, TemplateUse};
use crate::syntax::{Form, Lost, TOO_BIG};

pub(super) const UNKNOWN_TEMPLATE: Mistake = Mistake {
    id: "L0401",
    name: "unknown-template",
    explanation: "No template of the kind needed here has this name. `from` takes a template of an effect, an ability \
        or an archetype, as the definition is; `do` takes one of steps; `use` takes one of definitions, from the same \
        file. A template of definitions is written out as its file is read, so `replace template` can't reach it: \
        `extend` or `replace` what it wrote, by name.",
    wrong: "stat Might\ntemplate effect Buff(N)\n  Might + N\neffect Strong from Bufff(5)\n",
    right: "stat Might\ntemplate effect Buff(N)\n  Might + N\neffect Strong from Buff(5)\n",
};

pub(super) const TEMPLATE_CYCLE: Mistake = Mistake {
    id: "L0403",
    name: "template-cycle",
    explanation: "A template is written out in place before anything runs, so one that uses itself, directly or through \
        others, would never end, even under an `if`. Use `repeat` or `for each` to do something several times.",
    wrong: "stat Faith\ntemplate steps Chant(n)\n  set holder.Faith += 1\n  do Chant(n - 1)\nability Pray\n  do Chant(3)\n",
    right: "stat Faith\ntemplate steps Chant(n)\n  repeat n\n    set holder.Faith += 1\nability Pray\n  do Chant(3)\n",
};

pub(super) const TEMPLATE_TWICE: Mistake = Mistake {
    id: "L0404",
    name: "template-twice",
    explanation: "Templates of every kind share one set of names, and a value template can't have the name of a built-in \
        function. Rename one, or write `replace template` to put one in another's place.",
    wrong: "template value Half(n) = n / 2\ntemplate value Half(n) = n * 0.5\nstat Might default Half(10)\n",
    right: "template value Half(n) = n / 2\nreplace template value Half(n) = n * 0.5\nstat Might default Half(10)\n",
};

/// Extra words that a use counts as, towards the catalog's limit, so that empty templates can't multiply for ever.
const WORDS_A_USE: usize = 8;

/// What a template holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Effect,
    Ability,
    Archetype,
    Table,
    Steps,
    Value,
    Definitions,
}

impl Kind {
    pub fn of(template: &Template) -> Kind {
        match &template.body {
            TemplateBody::Typed(AnyDefinition::Effect(_)) => Kind::Effect,
            TemplateBody::Typed(AnyDefinition::Ability(_)) => Kind::Ability,
            TemplateBody::Typed(AnyDefinition::Archetype(_)) => Kind::Archetype,
            TemplateBody::Typed(AnyDefinition::Table(_)) => Kind::Table,
            TemplateBody::Steps(_) => Kind::Steps,
            TemplateBody::Value(_) => Kind::Value,
            TemplateBody::Definitions(_) => Kind::Definitions,
        }
    }

    /// As in "a template of an effect".
    fn holds(self) -> &'static str {
        match self {
            Kind::Effect => "an effect",
            Kind::Ability => "an ability",
            Kind::Archetype => "an archetype",
            Kind::Table => "a table",
            Kind::Steps => "steps",
            Kind::Value => "a value",
            Kind::Definitions => "definitions",
        }
    }

    fn definition(self, name: &Name) -> String {
        let word = match self {
            Kind::Definitions => return format!("define it in this file, with 'template {name}(…)'"),
            Kind::Archetype => {
                return format!("write 'from {name}' for an archetype, or define 'template archetype {name}(…)'");
            }
            Kind::Effect => "effect",
            Kind::Ability => "ability",
            Kind::Steps => "steps",
            Kind::Table | Kind::Value => "value",
        };
        format!("define it with 'template {word} {name}(…)'")
    }

    fn usage(self, name: &Name) -> String {
        match self {
            Kind::Steps => format!("write 'do {name}(…)' among steps"),
            Kind::Value => format!("write '{name}(…)' in an expression"),
            Kind::Definitions => format!("write 'use {name}(…)' in the file that defines it"),
            _ => format!("write 'from {name}(…)' after the name of {}", self.holds()),
        }
    }
}

/// A catalog's typed templates, after every `replace template`.
#[derive(Clone, Debug, Default)]
pub struct Templates {
    by_name: BTreeMap<Arc<str>, Template>,
    /// The names of the templates of definitions, kept only to explain why `from`, `do` or `replace` can't use one.
    local_names: BTreeSet<Arc<str>>,
}

impl Templates {
    pub(super) fn new(
        templates: Vec<Template>,
        replacements: Vec<Template>,
        local_names: BTreeSet<Arc<str>>,
        writer: &mut Writer,
    ) -> Self {
        let mut all = Self { by_name: BTreeMap::new(), local_names };
        templates.into_iter().for_each(|template| all.add(template, writer));
        for replacement in replacements {
            let name = &replacement.name;
            if replacement.broken && !all.by_name.contains_key(&name.text) {
                continue;
            }
            if replacement.broken || all.find(name, Kind::of(&replacement), writer).is_some() {
                all.by_name.insert(name.text.clone(), replacement);
            }
        }
        all
    }

    pub(super) fn add(&mut self, template: Template, writer: &mut Writer) {
        let name = template.name.clone();
        if Kind::of(&template) == Kind::Value && Form::is_fixed_function(name.as_str()) {
            let error = TEMPLATE_TWICE.at(name.span, format!("'{name}' is a built-in function"));
            return writer.report(error.with_help("give the template another name"));
        }
        match self.by_name.entry(name.text.clone()) {
            Entry::Vacant(entry) => drop(entry.insert(template)),
            Entry::Occupied(first) => {
                let error = TEMPLATE_TWICE.at(name.span, format!("the template {name} is defined twice"));
                let error = error.also(first.get().name.span, "it is first defined here");
                writer.report(
                    error.with_help("rename one, or write 'replace template' to put this in the other's place"),
                );
            }
        }
    }

    /// The typed templates, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = &Template> {
        self.by_name.values()
    }

    pub(super) fn get(&self, name: &Name) -> Option<&Template> {
        self.by_name.get(&name.text)
    }

    /// The template of this name and kind, or an error.
    pub(super) fn find(&self, name: &Name, kind: Kind, writer: &mut Writer) -> Option<&Template> {
        let found = self.get(name);
        match found {
            Some(template) if Kind::of(template) == kind || template.broken => return found,
            Some(template) => writer.report(refuse_kind(name, template, kind)),
            None if writer.spent || writer.lost.may_define(name.as_str()) || writer.diagnostics.is_full() => {}
            None => {
                let mut error = UNKNOWN_TEMPLATE
                    .at(name.span, format!("there is no template named {name}"))
                    .with_help(kind.definition(name));
                if self.local_names.contains(&name.text) {
                    error = error.with_help(format!(
                        "{name} is a template of definitions, which is written out as its own file is read, by 'use' \
                         in that file; to change what it wrote, 'extend' or 'replace' each definition by its name"
                    ));
                }
                let fitting = self.iter().filter(|template| Kind::of(template) == kind);
                let meant = closest(name.as_str(), fitting.map(|template| template.name.as_str()));
                writer.report(error.suggest(name.span, meant));
            }
        }
        None
    }
}

pub(super) fn refuse_kind(name: &Name, template: &Template, wanted: Kind) -> Diagnostic {
    let kind = Kind::of(template);
    let message = format!("{name} is a template of {}, and this needs one of {}", kind.holds(), wanted.holds());
    UNKNOWN_TEMPLATE.at(name.span, message).also(template.name.span, "it is defined here").with_help(kind.usage(name))
}

/// Writes templates out, and counts the lines and words of the result against the catalog's limits.
pub(super) struct Writer<'a> {
    pub sources: &'a mut Sources,
    pub diagnostics: &'a mut Diagnostics,
    /// The lines lost to syntax errors.
    pub lost: Lost,
    /// A `use` was refused, and any definition may have gone with it.
    pub lost_definitions: bool,
    /// Empty until every file has been gathered.
    pub constants: Constants,
    /// The templates being written out, outermost first.
    open: Vec<Arc<str>>,
    lines: usize,
    words: usize,
    /// A limit has been passed, so nothing more is written out.
    pub spent: bool,
}

impl<'a> Writer<'a> {
    pub fn new(sources: &'a mut Sources, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            sources,
            diagnostics,
            lost: Lost::default(),
            lost_definitions: false,
            constants: Constants::default(),
            open: Vec::new(),
            lines: 0,
            words: 0,
            spent: false,
        }
    }

    pub fn report(&mut self, error: Diagnostic) {
        self.diagnostics.push(error);
    }

    /// Counts more of the catalog, and says whether it is still within its limits.
    pub fn spend(&mut self, lines: usize, words: usize, at: Span) -> bool {
        (self.lines, self.words) = (self.lines + lines, self.words + words);
        if !self.spent
            && let Some(limit) = passed(self.lines, self.words)
        {
            let outermost = self.sources.uses(at).last().map_or(at, |hop| hop.span());
            let message = format!("with its templates written out, the catalog passes {limit} here");
            self.report(
                TOO_BIG.at(outermost, message).with_help("look for templates that each use the next several times"),
            );
            (self.spent, self.lost_definitions) = (true, true);
        }
        !self.spent
    }

    /// A template's body with the arguments put in, if nothing is wrong. Follow a `Some` with [`Self::close`], once
    /// the templates that it uses have been written out in turn.
    pub fn open(&mut self, template: &Template, at: &TemplateUse) -> Option<TemplateBody> {
        if template.broken || self.diagnostics.is_full() || !self.may_open(template, at) {
            return None;
        }
        let is_value = Kind::of(template) == Kind::Value;
        if !self.spend(template.lines.max(usize::from(!is_value)), WORDS_A_USE, at.span) {
            return None;
        }
        let body = substitute::apply(template, at, self)?;
        self.open.push(template.name.text.clone());
        Some(body)
    }

    pub fn close(&mut self) {
        self.open.pop();
    }

    fn may_open(&mut self, template: &Template, at: &TemplateUse) -> bool {
        let name = &template.name;
        let error = if let Some(first) = self.open.iter().position(|open| *open == name.text) {
            let others: String = self.open[first + 1..].iter().map(|other| format!("{other}, which uses ")).collect();
            let message = match others.is_empty() {
                true => format!("the template {name} uses itself"),
                false => format!("the template {name} uses itself: it uses {others}{name}"),
            };
            TEMPLATE_CYCLE.at(at.span, message).with_help("a template is written out in place, so this would never end")
        } else if self.open.len() == DEEPEST {
            TOO_BIG.at(at.span.written(), "templates are nested more than 64 deep here")
        } else if !(template.required().len()..=template.params.len()).contains(&at.args.len()) {
            let (wanted, given) = (template.params.len(), at.args.len());
            let least = if template.defaults.is_empty() {
                String::new()
            } else {
                format!("from {} to ", template.required().len())
            };
            let params: Vec<_> = template.params.iter().map(Name::as_str).collect();
            let message = format!(
                "{name} takes {least}{wanted} argument{}, and is given {given}",
                if wanted == 1 && least.is_empty() { "" } else { "s" }
            );
            let error = BAD_ARGUMENT.at(at.span, message).also(name.span, "it is defined here");
            error.with_help(format!("write {name}({})", params.join(", ")))
        } else {
            return true;
        };
        self.report(error);
        false
    }
}
