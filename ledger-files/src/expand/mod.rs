//! Files to one flat catalog: packages put in order, templates written out, `extend` and `replace` applied.

use crate::diagnostic::{Diagnostics, Mistake};
use crate::source::{Sources, Span};
use crate::syntax::tree::{Ability, Archetype, CatalogFile, Declaration, Effect, Name, Path, PlayFile, Table};

pub(crate) const MISTAKES: &[&Mistake] = &[];

/// A whole catalog with no template left in it. Each list is in definition order.
///
/// A name defined twice is in its list twice, and a line said twice is in its definition twice: refusing those is left
/// to the next pass. A replaced definition keeps the place of the one that it replaced.
#[derive(Clone, Debug, Default)]
pub struct Expanded {
    /// Everything at the top level that has no lines under it.
    pub declarations: Vec<Declaration>,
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
    /// A line that may have defined names was lost to an error, so an unknown name may be no mistake of its own.
    pub incomplete: bool,
    /// What plays need in order to call value templates.
    pub templates: Templates,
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

/// A catalog's typed templates, after every `replace template`.
#[derive(Clone, Debug, Default)]
pub struct Templates {}

/// Expands parsed files, given in load order but for their `package` lines. Template uses are recorded in `sources`.
pub fn expand(_files: Vec<CatalogFile>, _sources: &mut Sources, _diagnostics: &mut Diagnostics) -> Expanded {
    Expanded::default()
}

/// Writes out the value templates that a play calls. `sources` must hold the catalog's files too.
pub fn expand_play(
    _play: &mut PlayFile,
    _templates: &Templates,
    _sources: &mut Sources,
    _diagnostics: &mut Diagnostics,
) {
}
