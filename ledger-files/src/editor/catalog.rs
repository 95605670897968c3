//! A catalog, compiled with as little work as the texts' changes allow.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use crate::internal::tree::CatalogFile;
use crate::internal::{
    Compilation, Diagnostics, FileId, Options, Reader, SourceFile, Sources, compile_parsed, parse_catalog,
};

pub struct CompiledCatalog {
    pub compilation: Compilation,
    /// Each file's tree, and what parsing it found. Parsing is half the work of compiling.
    trees: Vec<Rc<(CatalogFile, Diagnostics)>>,
    lacks_a_sheet: bool,
}

impl CompiledCatalog {
    /// `diagnostics` holds what reading the sources found.
    pub fn new(
        reader: &mut Reader,
        sources: Sources,
        diagnostics: Diagnostics,
        earlier: Option<&Rc<Self>>,
    ) -> Rc<Self> {
        let (files, mut trees): (Vec<_>, _) = (sources.ids().collect(), Vec::new());
        let is_same = |earlier: &&Rc<Self>| {
            earlier.trees.len() == files.len() && files.iter().all(|&file| earlier.tree(&sources, file).is_some())
        };
        if let Some(same) = earlier.filter(is_same).filter(|earlier| earlier.has_same_sheets(reader)) {
            return same.clone();
        }
        let parse = |sources: &Sources, file, diagnostics: &mut Diagnostics| {
            let parsed = earlier.and_then(|earlier| earlier.tree(sources, file)).cloned().unwrap_or_else(|| {
                let mut found = Diagnostics::new();
                Rc::new((parse_catalog(sources, file, &mut found), found))
            });
            trees.push(parsed.clone());
            diagnostics.append(parsed.1.clone());
            parsed.0.clone()
        };
        let options = Options { references: true, ..Options::default() };
        let compilation = compile_parsed(Some(reader), sources, &files, diagnostics, &options, parse);
        Rc::new(Self { compilation, trees, lacks_a_sheet: reader.sheets().any(|sheet| !sheet.is_file()) })
    }

    /// Its spreadsheets, which come after its files among the sources.
    pub fn sheets(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        let sources = &self.compilation.sources;
        sources.ids().filter(|&file| sources.is_sheet(file)).map(|file| sources.file(file))
    }

    fn has_same_sheets(&self, reader: &mut Reader) -> bool {
        let is_same = |old: &Arc<SourceFile>| reader.read(Path::new(old.name())).is_ok_and(|new| new == *old);
        !self.lacks_a_sheet && self.sheets().all(is_same)
    }

    /// The tree that it has for a file of `sources`. Spans hold a file's id, so that must be the same as well as the text.
    fn tree(&self, sources: &Sources, file: FileId) -> Option<&Rc<(CatalogFile, Diagnostics)>> {
        self.trees.get(file.index()).filter(|_| self.compilation.sources.file(file) == sources.file(file))
    }
}
