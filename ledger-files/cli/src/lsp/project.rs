//! One catalog and its plays, compiled together.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use ledger_files::Diagnostic;
use ledger_files::internal::{
    Compilation, Diagnostics, Dialect, FileId, Mistake, Options, Reader, SourceFile, Sources, Span, compile,
    compile_play_tree, parse_play,
};

use super::index::Index;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Files {
    /// In load order; or why the plays have none.
    pub catalog: Result<Vec<PathBuf>, String>,
    pub plays: Vec<PathBuf>,
}

pub struct Project {
    pub files: Files,
    /// Its sources, references and diagnostics include the plays'.
    pub compilation: Compilation,
    /// By file, those that could be read.
    read: Vec<(PathBuf, Dialect)>,
    /// The `catalog` line of a play whose catalog can't be had, and why.
    pub lost_catalog: Option<(Span, String)>,
    index: OnceCell<Index>,
}

impl Project {
    pub fn compile(files: Files, mut reader: Reader) -> Self {
        let (mut sources, mut diagnostics, mut read) = (Sources::new(), Diagnostics::new(), Vec::new());
        for path in files.catalog.iter().flatten() {
            if reader.file(path, &mut sources, &mut diagnostics).is_ok() {
                read.push((path.clone(), Dialect::Catalog));
            }
        }
        let ids: Vec<_> = sources.ids().collect();
        let mut compilation = compile(sources, &ids, diagnostics, &Options { references: true, ..Options::default() });
        let (mut of_plays, mut lost_catalog) = (Vec::new(), None);
        for path in &files.plays {
            let mut diagnostics = Diagnostics::new();
            let Ok(file) = reader.file(path, &mut compilation.sources, &mut diagnostics) else { continue };
            read.push((path.clone(), Dialect::Play));
            let tree = parse_play(&compilation.sources, file, &mut diagnostics);
            if let Err(why) = &files.catalog {
                lost_catalog =
                    Some((tree.catalog.first().map_or(Span::new(file, 0..0), |path| path.span), why.clone()));
                of_plays.extend(diagnostics.finish(&compilation.sources));
                continue;
            }
            // One play's errors must not make the catalog look refused to the next.
            let of_catalog = compilation.diagnostics.len();
            compilation = compile_play_tree(compilation, tree, diagnostics).catalog;
            of_plays.extend(compilation.diagnostics.drain(of_catalog..));
        }
        compilation.diagnostics.extend(of_plays);
        Self { files, compilation, read, lost_catalog, index: OnceCell::new() }
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self))
    }

    pub fn sources(&self) -> &Sources {
        &self.compilation.sources
    }

    pub fn file(&self, file: FileId) -> &SourceFile {
        self.sources().file(file)
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.read[file.index()].0
    }

    pub fn dialect(&self, file: FileId) -> Dialect {
        self.read[file.index()].1
    }

    pub fn file_at(&self, path: &Path) -> Option<FileId> {
        self.sources().ids().find(|&file| self.path(file) == path)
    }

    /// How many files its catalog has.
    pub fn catalog_size(&self) -> usize {
        self.files.catalog.as_ref().map_or(0, Vec::len)
    }

    /// Those whose main place is in the file.
    pub fn diagnostics_in(&self, file: FileId) -> impl Iterator<Item = (&Diagnostic, Span)> {
        let placed = self.compilation.diagnostics.iter().filter_map(|found| Some((found, found.span()?)));
        placed.filter(move |(_, span)| span.file == file)
    }

    pub fn errors_in(&self, path: &Path) -> usize {
        self.file_at(path).map_or(0, |file| self.diagnostics_in(file).filter(|(found, _)| found.is_error()).count())
    }

    /// How many things two of its files both define, which hints that they are not meant to be one catalog.
    pub fn clashes(&self) -> usize {
        let repeats = ["defined-twice", "said-twice"].map(|name| Mistake::find(name).map(|mistake| mistake.id));
        let clashes = |found: &&Diagnostic| {
            repeats.contains(&Some(found.id()))
                && found.places().windows(2).any(|two| two[0].span.file != two[1].span.file)
        };
        self.compilation.diagnostics.iter().filter(clashes).count()
    }
}
