//! Files to one flat catalog: packages put in order, templates written out, `extend` and `replace` applied.

mod constants;
mod gather;
mod hideable;
mod hygiene;
mod inline;
mod merge;
mod packages;
mod play_constants;
mod sheets;
mod substitute;
mod templates;
mod texts;
mod unread;

pub(crate) use constants::CONSTANT_TWICE;
pub use templates::Templates;

use crate::diagnostic::{Diagnostics, Mistake};
use crate::source::{Sources, Span};
use crate::syntax::Lost;
use crate::syntax::limits::{MOST_LINES, TOO_BIG};
use crate::syntax::tree::{
    Ability, Archetype, CatalogFile, Constant, Declaration, Definition, Effect, Name, Path, PlayFile, PlayStep,
    PlayStepKind, Renaming, Table,
};
use crate::syntax::walk::{Visitor, Walk};
use inline::Inliner;
use templates::Writer;

pub(crate) const MISTAKES: &[&Mistake] = &[
    &templates::UNKNOWN_TEMPLATE,
    &substitute::BAD_ARGUMENT,
    &templates::TEMPLATE_CYCLE,
    &templates::TEMPLATE_TWICE,
    &merge::NOTHING_TO_CHANGE,
    &packages::PACKAGE_ORDER,
    &constants::CONSTANT_CYCLE,
    &constants::CONSTANT_TWICE,
    &sheets::BAD_SHEET,
    &sheets::BAD_CELL,
];

/// A whole catalog with no template left in it. Each list is in definition order.
///
/// A name defined twice is in its list twice, and a line said twice is in its definition twice: refusing those is left
/// to the next pass. A replaced definition keeps the place of the one that it replaced.
#[derive(Clone, Debug, Default)]
pub struct Expanded {
    /// Everything at the top level that has no lines under it.
    pub declarations: Vec<Declaration>,
    /// Each constant once, as last replaced, and after those that it uses. A refused one's value is an `Error`.
    pub constants: Vec<Constant>,
    /// Each `renamed` line.
    pub renamings: Vec<Renaming>,
    /// The effects.
    pub effects: Vec<Effect>,
    /// The abilities.
    pub abilities: Vec<Ability>,
    /// The archetypes; one `from` another still has only its own lines.
    pub archetypes: Vec<Archetype>,
    /// The tables.
    pub tables: Vec<Table>,
    /// Each `tags` line that left out tags of its template, which the definition has not got back since.
    pub dropped_tags: Vec<DroppedTags>,
    /// What errors have kept out of these lists, so that an unknown name may be no mistake of its own.
    pub lost: Lost,
    /// What plays need in order to call value templates.
    pub templates: Templates,
}

impl Expanded {
    /// A catalog that is too big isn't worth the memory that understanding it would take.
    fn keep_only_names(&mut self) {
        fn empty<L>(definitions: &mut [Definition<L>]) {
            definitions.iter_mut().for_each(|definition| (definition.lines, definition.broken) = (Vec::new(), true));
        }
        empty(&mut self.effects);
        empty(&mut self.abilities);
        empty(&mut self.archetypes);
        empty(&mut self.tables);
    }

    /// What plays still need once it has been resolved.
    pub(crate) fn into_remains(self) -> (Templates, Lost) {
        (self.templates, self.lost)
    }

    /// Whether it declares and defines nothing.
    pub fn is_empty(&self) -> bool {
        self.declarations.len()
            + self.constants.len()
            + self.effects.len()
            + self.abilities.len()
            + self.archetypes.len()
            + self.tables.len()
            == 0
    }
}

/// A `tags` line under `from TEMPLATE` that replaced the template's.
#[derive(Clone, Debug)]
pub struct DroppedTags {
    /// The effect, ability or archetype.
    pub definition: Name,
    /// Which of those it is: `"effect"`, `"ability"` or `"archetype"`.
    pub kind: &'static str,
    /// The template.
    pub template: Name,
    /// The `tags` line. Writing `also ` before it is the cure.
    pub line: Span,
    /// The template's tags that it lacks.
    pub tags: Vec<Path>,
}

/// Expands parsed files, given in load order but for their `package` lines. Template uses are recorded in `sources`.
pub fn expand(files: Vec<CatalogFile>, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Expanded {
    expand_setting(files, Vec::new(), sources, diagnostics)
}

/// As [`expand`], with the last word on those of `settings` that the files define.
pub(crate) fn expand_setting(
    files: Vec<CatalogFile>,
    mut settings: Vec<Constant>,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Expanded {
    let files = packages::in_order(files, diagnostics);
    let mut writer = Writer::new(sources, diagnostics);
    let mut gathered = gather::gather(files, &mut writer);
    settings.retain(|setting| gathered.constants.iter().any(|constant| constant.name.text == setting.name.text));
    gathered.replaced_constants.extend(settings);
    writer.constants = hygiene::Constants::new(&gathered.constants);
    gathered.protect(&mut writer.constants);
    let templates = Templates::new(gathered.templates, gathered.replaced_templates, gathered.local_names, &mut writer);
    let mut inliner = Inliner::new(&templates, &mut writer);
    let mut dropped_tags = Vec::new();
    gathered.declarations.walk(&mut inliner);
    let mut expanded = Expanded {
        declarations: gathered.declarations,
        constants: constants::finish(gathered.constants, gathered.replaced_constants, &mut inliner),
        renamings: gathered.renamings,
        effects: gathered.effects.finish(&mut inliner, &mut dropped_tags),
        abilities: gathered.abilities.finish(&mut inliner, &mut dropped_tags),
        archetypes: gathered.archetypes.finish(&mut inliner, &mut dropped_tags),
        tables: gathered.tables.finish(&mut inliner, &mut dropped_tags),
        dropped_tags,
        lost: std::mem::take(&mut writer.lost),
        templates,
    };
    texts::paste_names(&mut expanded, writer.sources);
    hideable::decide(&mut expanded, &mut writer);
    if writer.lost_definitions {
        expanded.lost.add_anything();
    }
    if writer.spent {
        expanded.keep_only_names();
    }
    expanded
}

/// Writes out a play's constants, and the value templates that it calls. `templates` has those of each of the file's catalogs, whose files
/// `sources` must hold too.
pub fn expand_play(
    play: &mut PlayFile,
    templates: &[&Templates],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) {
    let mut writer = Writer::new(sources, diagnostics);
    play_constants::write_out(play, &mut Inliner::new(templates[0], &mut writer));
    let mut expand_steps = |steps: &mut [PlayStep], mut current: usize| {
        for step in steps {
            step.walk(&mut Inliner::new(templates[current], &mut writer));
            if let PlayStepKind::Patch { catalog: Some(patched), .. } = step.kind {
                current = patched;
            }
        }
        current
    };
    let after_setup = expand_steps(&mut play.setup, 0);
    for play in &mut play.plays {
        expand_steps(&mut play.steps, after_setup);
    }

    // Each play gets a copy of the setup.
    let mut size = Size(0);
    play.setup.walk(&mut size);
    if let Some(last) = play.plays.get(MOST_LINES / size.0.max(1)) {
        let error =
            TOO_BIG.at(last.span, "with its 'setup' written out in each play, this file passes a million words here");
        diagnostics.push(error.with_help("split it into several files"));
        play.plays.clear();
    }
}

/// Counts the parts of a tree.
struct Size(usize);

impl Visitor for Size {
    fn span(&mut self, _: &mut Span) {
        self.0 += 1;
    }
}
