//! One catalog and its plays, compiled together.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::Diagnostic;
use crate::internal::tree::PlayStepKind;
use crate::internal::{
    Compilation, Diagnostics, Dialect, FileId, Mistake, Reader, SourceFile, Sources, Span, compile_play_tree,
    parse_play,
};

use super::catalog::CompiledCatalog;
use super::index::Index;
use super::log::log_once;
use super::place::real;
use super::stretches::stretches;

/// A catalog's files in load order, or why a play has none.
pub type Catalog = Result<Rc<Vec<PathBuf>>, String>;

/// The texts that stand in for files, by where those really are.
pub type Unsaved = BTreeMap<PathBuf, Arc<SourceFile>>;

pub fn reader_of(texts: &Unsaved) -> Reader {
    texts.iter().fold(Reader::new(), |reader, (path, file)| reader.with_overlay(path, file.text()))
}

/// The files of one project.
#[derive(PartialEq, Eq)]
pub struct Members {
    pub catalog: Catalog,
    /// Each with those of its lines that are under this catalog, and not one that a `patch` names.
    pub plays: BTreeMap<PathBuf, Vec<Range<u32>>>,
}

impl Members {
    pub fn catalog(&self) -> &[PathBuf] {
        self.catalog.as_ref().map_or(&[], |files| files)
    }
}

pub struct Project {
    pub members: Rc<Members>,
    /// Its sources, references and diagnostics include the plays'.
    pub compilation: Compilation,
    /// The catalog alone, which an edit to a play leaves as it is.
    catalog: Rc<CompiledCatalog>,
    /// By file, those that could be read.
    read: Vec<(PathBuf, Dialect)>,
    ids: BTreeMap<OsString, FileId>,
    /// For each file, the indexes of the diagnostics whose main place is in it.
    diagnostics: Vec<Vec<usize>>,
    /// Where its plays name the catalog.
    pub named_at: Vec<Span>,
    index: OnceCell<Index>,
    indexes_of_files: Vec<OnceCell<Index>>,
}

impl Project {
    /// What `earlier` made of texts that are still the same is not made again.
    pub fn compile(members: Rc<Members>, texts: &Unsaved, earlier: Option<&Self>) -> Self {
        let (mut sources, mut diagnostics, mut read) = (Sources::new(), Diagnostics::new(), Vec::new());
        let (mut reader, mut saved) = (reader_of(texts), Reader::new());
        for path in members.catalog() {
            // Looking for unsaved text costs more than reading a small file, and most have none.
            let reader = if texts.contains_key(path) { &mut reader } else { &mut saved };
            match reader.file(path, &mut sources, &mut diagnostics) {
                Ok(_) => read.push((path.clone(), Dialect::Catalog)),
                Err(unreadable) => log_once(unreadable),
            }
        }
        let catalog = CompiledCatalog::new(&mut reader, sources, diagnostics, earlier.map(|earlier| &earlier.catalog));
        read.extend(catalog.sheets().map(|sheet| (real(Path::new(sheet.name())), Dialect::Catalog)));
        let mut compilation = catalog.compilation.clone();
        let (mut of_plays, mut named_at) = (Vec::new(), Vec::new());
        for (path, lines) in &members.plays {
            let mut diagnostics = Diagnostics::new();
            let file = reader.file(path, &mut compilation.sources, &mut diagnostics);
            let Ok(file) = file.inspect_err(|unreadable| log_once(unreadable)) else { continue };
            read.push((path.clone(), Dialect::Play));
            let mut tree = parse_play(&compilation.sources, file, &mut diagnostics);
            let own = stretches(&tree, &compilation.sources).into_iter().filter(|it| lines.contains(&it.lines));
            named_at.extend(own.map(|stretch| stretch.paths.first().map_or(Span::new(file, 0..0), |path| path.span)));
            if members.catalog.is_err() {
                of_plays.extend(diagnostics.finish(&compilation.sources));
                continue;
            }
            // Every step is resolved against this catalog, and what is found of another's lines is left out later.
            for step in tree.setup.iter_mut().chain(tree.plays.iter_mut().flat_map(|play| &mut play.steps)) {
                if let PlayStepKind::Patch { catalog, .. } = &mut step.kind {
                    *catalog = Some(0);
                }
            }
            // One play's errors must not make the catalog look refused to the next.
            let of_catalog = compilation.diagnostics.len();
            compilation = compile_play_tree(compilation, tree, diagnostics).catalog;
            of_plays.extend(compilation.diagnostics.drain(of_catalog..));
        }
        named_at.sort();
        named_at.dedup();
        compilation.diagnostics.extend(of_plays);
        let ids = read.iter().map(|(path, _)| path.into()).zip(compilation.sources.ids()).collect();
        let mut diagnostics = vec![Vec::new(); read.len()];
        for (index, found) in compilation.diagnostics.iter().enumerate() {
            found.span().into_iter().for_each(|span| diagnostics[span.file.index()].push(index));
        }
        let indexes_of_files = read.iter().map(|_| OnceCell::new()).collect();
        Self {
            members,
            compilation,
            catalog,
            read,
            ids,
            diagnostics,
            named_at,
            index: OnceCell::new(),
            indexes_of_files,
        }
    }

    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::of(self, None))
    }

    pub fn index_of(&self, file: FileId) -> &Index {
        self.indexes_of_files[file.index()].get_or_init(|| Index::of(self, Some(file)))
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
        self.ids.get(path.as_os_str()).copied()
    }

    /// Whether a place is under this catalog. In a play that patches, some are not.
    pub fn covers(&self, span: Span) -> bool {
        let holds = |lines: &Range<u32>| lines.contains(&self.sources().line(span));
        self.dialect(span.file) == Dialect::Catalog || self.members.plays[self.path(span.file)].iter().any(holds)
    }

    /// Of the catalogs that hold a file, it makes most sense in the one for which this is least.
    pub fn misfit(&self, path: &Path) -> (usize, usize) {
        (self.errors_in(path), self.members.catalog().len())
    }

    /// Those whose main place is in the file.
    pub fn diagnostics_in(&self, file: FileId) -> impl Iterator<Item = (&Diagnostic, Span)> {
        let found = self.diagnostics[file.index()].iter().map(|&index| &self.compilation.diagnostics[index]);
        found.filter_map(|found| Some((found, found.span()?))).filter(|(_, span)| self.covers(*span))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_catalog_is_compiled_again_only_when_its_own_text_changes() {
        let plays = ["a.play", "b.play"].map(|play| (play.into(), vec![Range { start: 0, end: u32::MAX }])).into();
        let members = Rc::new(Members { catalog: Ok(Rc::new(vec!["rules.ledger".into()])), plays });
        let compile = |rules: &str, archetype: &str, earlier| {
            let play = format!("catalog rules.ledger\nplay \"p\"\n  make it1 {archetype}\n");
            let texts = [("a.play", &*play), ("b.play", &play), ("rules.ledger", rules)];
            let texts = texts.map(|(path, text)| (path.into(), SourceFile::of_text("", text)));
            Project::compile(members.clone(), &texts.into(), earlier)
        };
        let model = |project: &Project| Arc::as_ptr(&project.compilation.model);
        let errors = |project: &Project| project.errors_in(Path::new("b.play"));
        let first = compile("archetype Imp\n", "Imp", None);
        let new_play = compile("archetype Imp\n", "Elf", Some(&first));
        let new_rules = compile("archetype Elf\n", "Elf", Some(&new_play));
        assert!(model(&new_play) == model(&first) && model(&new_rules) != model(&first));
        assert_eq!([&first, &new_play, &new_rules].map(errors), [0, 1, 0]);
    }
}
