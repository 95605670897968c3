//! Compiling a play's file, with the catalogs that its `patch` steps name.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Compilation, ForPlays, Options, compile_reading};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::expand::expand_play;
use crate::model::{ConstantValue, Model, PlayFile, PlayStepKind};
use crate::resolve::{self, Names, Played};
use crate::source::{FileId, Reader, Sources, Unreadable};
use crate::syntax::{parse_play, tree};

/// A play file, with its catalog.
#[derive(Clone, Debug)]
pub struct CompiledPlay {
    /// Its sources and diagnostics include the play file's and the patches', after the catalog's own. Its references
    /// include the play file's.
    pub catalog: Compilation,
    /// The catalogs that its `patch` steps name, each once.
    pub patches: Vec<Arc<Model>>,
    /// The bytes of each recording that its `replay` steps name.
    pub recordings: Vec<Arc<[u8]>>,
    /// The play file.
    pub file: FileId,
    /// Lacks the steps that were refused.
    pub plays: PlayFile,
}

impl CompiledPlay {
    /// Makes these the bytes of what each of its `replay` steps names, for a play that was not read from a file.
    pub fn give_recording(&mut self, bytes: Arc<[u8]>) {
        self.recordings = vec![bytes];
        for step in self.plays.plays.iter_mut().flat_map(|play| &mut play.steps) {
            if let PlayStepKind::Replay { recording, .. } = &mut step.kind {
                *recording = Some(0);
            }
        }
    }

    /// The file's constants and then its catalog's, each with its amount unless it is a name.
    pub fn constants(&self) -> impl Iterator<Item = (&str, Option<ConstantValue>)> + Clone {
        let own = self.plays.constants.iter().map(|(name, amount)| (name.as_str(), *amount));
        own.chain(self.catalog.model.constants.iter().map(|it| {
            (&*it.head.name, it.value.map(|value| ConstantValue { value, kind: it.kind, is_percent: it.is_percent }))
        }))
    }
}

/// A catalog that a play's steps may be resolved against.
struct Stage {
    model: Arc<Model>,
    for_plays: Arc<ForPlays>,
    is_refused: bool,
}

impl Stage {
    fn of(catalog: &Compilation) -> Self {
        Self { model: catalog.model.clone(), for_plays: catalog.for_plays.clone(), is_refused: catalog.is_refused() }
    }

    fn played(&self) -> Played<'_> {
        let names = self.for_plays.names.get_or_init(|| Names::of(&self.model));
        Played { model: &self.model, names, lost: self.is_refused.then_some(&self.for_plays.lost) }
    }
}

/// Compiles a play from a text, as [`compile_play_tree`] does, against `catalog` whatever its own `catalog` line says.
pub fn compile_play_text(mut catalog: Compilation, name: &str, text: &str) -> CompiledPlay {
    let file = catalog.sources.add(name, text);
    let mut diagnostics = Diagnostics::new();
    let tree = parse_play(&catalog.sources, file, &mut diagnostics);
    compile_play_tree(catalog, tree, diagnostics)
}

/// Compiles a play that was parsed from one of `catalog`'s sources. `diagnostics` holds what parsing it found.
///
/// It reads no file, so it leaves out the steps after a `patch`, and a run fails at that step.
pub fn compile_play_tree(catalog: Compilation, tree: tree::PlayFile, diagnostics: Diagnostics) -> CompiledPlay {
    let stages = vec![Stage::of(&catalog)];
    finish(catalog, stages, tree, diagnostics)
}

/// As [`compile_play_tree`], but reads the catalogs that its `patch` steps name, and the recordings of its `replay`s.
pub fn compile_patching_play(
    reader: &mut Reader,
    mut catalog: Compilation,
    mut tree: tree::PlayFile,
    diagnostics: Diagnostics,
) -> Result<CompiledPlay, Unreadable> {
    let (mut stages, mut known) = (vec![Stage::of(&catalog)], Vec::<Vec<PathBuf>>::new());
    for step in tree.setup.iter_mut().chain(tree.plays.iter_mut().flat_map(|play| &mut play.steps)) {
        let tree::PlayStepKind::Patch { paths, catalog: index } = &mut step.kind else { continue };
        let files = reader.named_files(paths, &catalog.sources)?;
        let earlier = known.iter().position(|known| *known == files);
        *index = Some(1 + earlier.unwrap_or(known.len()));
        if earlier.is_none() {
            stages.push(compile_patch(reader, &mut catalog, &files)?);
            known.push(files);
        }
    }
    let mut read = Vec::new();
    for steps in std::iter::once(&mut tree.setup).chain(tree.plays.iter_mut().map(|play| &mut play.steps)) {
        read_recordings(reader, steps, &catalog.sources, &mut read)?;
    }
    let recordings = read.into_iter().map(|(_, bytes)| bytes).collect();
    Ok(CompiledPlay { recordings, ..finish(catalog, stages, tree, diagnostics) })
}

fn read_recordings(
    reader: &mut Reader,
    steps: &mut [tree::PlayStep],
    sources: &Sources,
    read: &mut Vec<(String, Arc<[u8]>)>,
) -> Result<(), Unreadable> {
    for step in steps {
        match &mut step.kind {
            tree::PlayStepKind::Replay { path, recording, .. } => {
                *recording = read.iter().position(|(known, _)| *known == path.kind);
                if recording.is_none() {
                    *recording = Some(read.len());
                    read.push((path.kind.clone(), reader.named_recording(path, sources)?.into()));
                }
            }
            tree::PlayStepKind::Repeat { body, .. } | tree::PlayStepKind::RepeatUntil { body, .. } => {
                read_recordings(reader, body, sources, read)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Its files join `catalog`'s sources, so that one set of spans serves the whole play.
fn compile_patch(reader: &mut Reader, catalog: &mut Compilation, files: &[PathBuf]) -> Result<Stage, Unreadable> {
    let mut diagnostics = Diagnostics::new();
    let files = files.iter().map(|path| reader.file(path, &mut catalog.sources, &mut diagnostics));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let options = Options { settings: catalog.for_plays.settings.clone(), ..Options::default() };
    let patch = compile_reading(reader, std::mem::take(&mut catalog.sources), &files, diagnostics, &options);
    let stage = Stage::of(&patch);
    // A patch is often the first catalog's files and one more, and would repeat all their warnings.
    let told: BTreeSet<_> = catalog.diagnostics.iter().map(Diagnostic::to_string).collect();
    catalog.diagnostics.extend(patch.diagnostics.into_iter().filter(|found| !told.contains(&found.to_string())));
    catalog.sources = patch.sources;
    Ok(stage)
}

fn finish(
    mut catalog: Compilation,
    stages: Vec<Stage>,
    mut tree: tree::PlayFile,
    mut diagnostics: Diagnostics,
) -> CompiledPlay {
    let templates: Vec<_> = stages.iter().map(|stage| &stage.for_plays.templates).collect();
    expand_play(&mut tree, &templates, &mut catalog.sources, &mut diagnostics);
    let played: Vec<_> = stages.iter().map(Stage::played).collect();
    let wanted = catalog.wants_references.then_some(&mut catalog.references);
    let plays = resolve::plays(&tree, &played, &catalog.sources, &mut diagnostics, wanted);
    catalog.diagnostics.extend(diagnostics.finish(&catalog.sources));
    let patches = stages.into_iter().skip(1).map(|stage| stage.model).collect();
    CompiledPlay { catalog, patches, recordings: Vec::new(), file: tree.file, plays }
}
