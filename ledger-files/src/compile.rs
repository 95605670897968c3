//! The compiler's passes, in order. The macro, the build step, the loader and the command all come through here.

mod catalogs;
mod plays;
mod room;
mod settings;

use std::path::Path;
use std::sync::{Arc, OnceLock};

pub use catalogs::{Catalogs, Variation};
pub use plays::{CompiledPlay, compile_patching_play, compile_play_text, compile_play_tree};
pub use settings::{Constants, Setting};

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::expand::{Templates, expand_setting};
use crate::model::Model;
use crate::resolve::{self, EMPTY_CATALOG, Names, Pinned, Reference};
use crate::source::{FileId, Reader, Sources, Span, Unreadable};
use crate::syntax::{Dialect, Lost, parse_catalog, parse_catalogs, tree};

/// What a door wants beyond the usual.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Ids to keep, for a reload.
    pub pinned: Pinned,
    /// Whether to fill [`Compilation::references`], for the editor. The model then lacks the digests that saves need,
    /// which take a fifth of the time, so it must not be lowered.
    pub references: bool,
    /// Other values for its constants. Those that it doesn't define are passed over.
    pub settings: Vec<Setting>,
}

/// A catalog, as far as it could be understood. A clone shares the model, so each play may have its own.
#[derive(Clone, Debug)]
pub struct Compilation {
    /// Holds every declared name even if the catalog is refused, but may then not be lowered.
    pub model: Arc<Model>,
    /// The texts that spans refer to.
    pub sources: Sources,
    /// Errors and warnings, in order of place.
    pub diagnostics: Vec<Diagnostic>,
    /// Each definition and use of a name, if they were asked for.
    pub references: Vec<Reference>,
    for_plays: Arc<ForPlays>,
    wants_references: bool,
}

/// What compiling a play needs of its catalog, beside the model.
#[derive(Debug)]
struct ForPlays {
    templates: Templates,
    lost: Lost,
    settings: Vec<Setting>,
    names: OnceLock<Names>,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn is_refused(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// Compiles the catalog that is these files, given in load order. `diagnostics` holds whatever reading them found.
///
/// It reads no file, so it refuses a catalog that names a spreadsheet.
pub fn compile(sources: Sources, files: &[FileId], diagnostics: Diagnostics, options: &Options) -> Compilation {
    compile_parsed(None, sources, files, diagnostics, options, parse_catalog)
}

/// As [`compile`], but reads the spreadsheets that the files name.
pub fn compile_reading(
    reader: &mut Reader,
    sources: Sources,
    files: &[FileId],
    diagnostics: Diagnostics,
    options: &Options,
) -> Compilation {
    compile_parsed(Some(reader), sources, files, diagnostics, options, parse_catalog)
}

/// As [`compile_reading`], with `parse` in place of the parser, so that an editor may keep the trees of unchanged files.
pub fn compile_parsed(
    reader: Option<&mut Reader>,
    mut sources: Sources,
    files: &[FileId],
    mut diagnostics: Diagnostics,
    options: &Options,
    parse: impl FnMut(&Sources, FileId, &mut Diagnostics) -> tree::CatalogFile,
) -> Compilation {
    let trees = parse_catalogs(&sources, files, &mut diagnostics, parse);
    if let Some(reader) = reader {
        trees.iter().for_each(|tree| reader.read_sheets(&tree.items, &mut sources));
    }
    let settings = settings::parse(&options.settings, &mut sources, &mut diagnostics);
    let mut expanded = expand_setting(trees, settings, &mut sources, &mut diagnostics);
    if expanded.is_empty() {
        refuse_empty(files, &mut diagnostics);
        expanded.lost.add_anything();
    }
    let mut references = Vec::new();
    let wanted = options.references.then_some(&mut references);
    let mut model = resolve::catalog(&expanded, &options.pinned, &sources, &mut diagnostics, wanted);
    if !options.references {
        model.wording = crate::lower::digest::wording(&mut expanded);
    }
    // The tree is as big as the model, and the checks need room of their own.
    let (templates, lost) = expanded.into_remains();
    check(&model, &sources, &mut diagnostics);
    Compilation {
        model: Arc::new(model),
        diagnostics: diagnostics.finish(&sources),
        sources,
        references,
        for_plays: Arc::new(ForPlays { templates, lost, settings: options.settings.clone(), names: OnceLock::new() }),
        wants_references: options.references,
    }
}

fn refuse_empty(files: &[FileId], diagnostics: &mut Diagnostics) {
    if diagnostics.has_errors() {
        return;
    }
    diagnostics.push(match files.last() {
        Some(&file) => (EMPTY_CATALOG.at(Span::new(file, 0..0), "the catalog is empty: it declares nothing"))
            .with_help("write a first line, such as 'stat MaxHealth' or 'archetype Hero'"),
        None => (EMPTY_CATALOG.nowhere("the catalog is empty: its folders hold no .ledger file"))
            .with_help("check the path, and that your files' names end in .ledger"),
    });
}

/// A refused line is missing from the model. That can't make a cycle or a clash of rules, so those are still reported;
/// but most warnings tell of something that no line does, and would be false alarms.
fn check(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    if !diagnostics.has_errors() {
        crate::check::run(model, sources, diagnostics);
        if !diagnostics.has_errors() {
            room::check(model, sources, diagnostics);
        }
        return;
    }
    let mut found = Diagnostics::new();
    crate::check::run(model, sources, &mut found);
    found.finish(sources).into_iter().filter(Diagnostic::is_error).for_each(|error| diagnostics.push(error));
}

/// Reads and compiles the catalog that is these files and folders.
pub fn compile_paths(
    reader: &mut Reader,
    paths: &[impl AsRef<Path>],
    options: &Options,
) -> Result<Compilation, Unreadable> {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    let files = reader.catalog(paths, &mut sources, &mut diagnostics)?;
    Ok(compile_reading(reader, sources, &files, diagnostics, options))
}

/// Reads and compiles a play file, with the catalog that it names.
pub fn compile_play(reader: &mut Reader, path: &Path, options: &Options) -> Result<CompiledPlay, Unreadable> {
    Catalogs::new(options.clone()).play(reader, path)
}

/// Compiles a catalog from texts, each with its name, in load order. Those not named `.ledger` are its spreadsheets.
pub fn compile_texts(texts: &[(&str, &str)]) -> Compilation {
    let (mut reader, mut sources, mut files) = (Reader::new(), Sources::new(), Vec::new());
    for &(name, text) in texts {
        match Dialect::of(Path::new(name)) {
            Some(Dialect::Catalog) => files.push(sources.add(name, text)),
            _ => reader = reader.with_overlay(name, text),
        }
    }
    compile_reading(&mut reader, sources, &files, Diagnostics::new(), &Options::default())
}

/// Compiles a catalog that is one text. Messages will call it `name`.
pub fn compile_text(name: &str, text: &str) -> Compilation {
    let mut sources = Sources::new();
    let file = sources.add(name, text);
    compile(sources, &[file], Diagnostics::new(), &Options::default())
}
