//! A play's file, each of whose steps is resolved against the catalog that the last `patch` before it named.

use std::borrow::Cow;

use super::scope::{Context, Home, Scope};
use super::{Names, Reference, Resolver, Symbol};
use crate::diagnostic::Diagnostics;
use crate::model::{Model, Play, PlayFile, PlayStep};
use crate::source::Sources;
use crate::syntax::{Lost, tree};

/// One of the catalogs that a play's file names.
pub(crate) struct Played<'a> {
    pub model: &'a Model,
    pub names: &'a Names,
    /// What it lacks, if it is refused.
    pub lost: Option<&'a Lost>,
}

/// Resolves a play's file. Its `catalog` line names the first of `catalogs`, and its `patch` steps the others.
pub(crate) fn plays(
    file: &tree::PlayFile,
    catalogs: &[Played<'_>],
    sources: &Sources,
    diagnostics: &mut Diagnostics,
    references: Option<&mut Vec<Reference>>,
) -> PlayFile {
    let mut resolver = Resolver::new(Cow::Borrowed(catalogs[0].model), sources, diagnostics, references);
    resolver.switch_to(&catalogs[0]);
    let constants = file.constants.iter().map(|it| (it.name.to_string(), resolver.play_constant(it))).collect();
    let mut scope = Scope::default();
    scope.context = Context::of(Home::Play);
    let ((setup, after_setup), scope) =
        resolver.in_scope(scope, |this| this.patched_steps(&file.setup, catalogs, Some(0)));
    let play = |play: &tree::Play| {
        let ((own, _), scope) =
            resolver.in_scope(scope.clone(), |this| this.patched_steps(&play.steps, catalogs, after_setup));
        let steps = setup.iter().cloned().chain(own).collect();
        Play { span: play.span, title: play.title.clone(), locals: scope.locals, steps, setup_steps: setup.len() }
    };
    PlayFile { plays: file.plays.iter().map(play).collect(), constants }
}

impl<'a> Resolver<'a> {
    fn switch_to(&mut self, catalog: &Played<'a>) {
        self.model = Cow::Borrowed(catalog.model);
        self.names = catalog.names.clone();
        self.lost = catalog.lost.cloned().unwrap_or_default();
        self.lacks_lines = catalog.lost.is_some();
    }

    /// Gives the steps, and which catalog they end under: `None` after a `patch` whose catalog was not read.
    fn patched_steps(
        &mut self,
        steps: &[tree::PlayStep],
        catalogs: &[Played<'a>],
        mut current: Option<usize>,
    ) -> (Vec<PlayStep>, Option<usize>) {
        let mut resolved = Vec::new();
        for run in steps.split_inclusive(|step| matches!(step.kind, tree::PlayStepKind::Patch { .. })) {
            let Some(index) = current else { break };
            if !std::ptr::eq(&*self.model, catalogs[index].model) {
                self.switch_to(&catalogs[index]);
            }
            let noted = self.references.as_ref().map_or(0, |references| references.len());
            resolved.extend(self.play_steps(run));
            // A reference is an id of the first catalog's, which a patch's ids would be mistaken for.
            if let Some(references) = self.references.as_mut().filter(|_| index > 0) {
                references.extract_if(noted.., |noted| !matches!(noted.symbol, Symbol::Local(_))).for_each(drop);
            }
            if let Some(tree::PlayStepKind::Patch { catalog, .. }) = run.last().map(|step| &step.kind) {
                current = *catalog;
            }
        }
        (resolved, current)
    }
}
