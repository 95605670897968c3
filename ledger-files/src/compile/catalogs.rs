//! Compiling a catalog once for all the plays that name it.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Compilation, CompiledPlay, Options, compile, compile_patching_play, compile_paths, compile_reading};
use crate::diagnostic::Diagnostics;
use crate::resolve::EMPTY_CATALOG;
use crate::source::{CatalogKey, Reader, Sources, Span, Unreadable};
use crate::syntax::parse_play;

/// How much text the catalogs that are kept may have, in bytes. A model takes many times the room of its text.
const MOST_KEPT: usize = 8 << 20;

/// The catalogs that one run has compiled. It doesn't notice files that change, so a new run needs a new one.
///
/// Messages name a catalog's files as the first to ask for it did.
#[derive(Debug, Default)]
pub struct Catalogs {
    options: Options,
    kept: BTreeMap<CatalogKey, Compilation>,
    kept_bytes: usize,
}

impl Catalogs {
    /// None yet.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The catalog that is these files and folders.
    pub fn catalog(&mut self, reader: &mut Reader, paths: &[impl AsRef<Path>]) -> Result<Compilation, Unreadable> {
        self.kept_or(reader.key(paths), |options| compile_paths(reader, paths, options))
    }

    /// Reads and compiles a play file, with the catalog that it names.
    pub fn play(&mut self, reader: &mut Reader, path: &Path) -> Result<CompiledPlay, Unreadable> {
        let (source, mut alone, unused) = (reader.read(path)?, Sources::new(), &mut Diagnostics::new());
        let file = alone.share(&source, unused);
        let heading = parse_play(&alone, file, unused);
        let mut catalog = if heading.catalog.is_empty() {
            let mut diagnostics = Diagnostics::new();
            let error = EMPTY_CATALOG.at(Span::new(file, 0..0), "this file doesn't say which catalog it plays");
            diagnostics.push(error.with_help("start it with a line like 'catalog rules.ledger'"));
            compile(alone, &[], diagnostics, &self.options)
        } else {
            self.kept_or(reader.key_of(&heading, &alone), |options| {
                let paths = reader.catalog_paths(&heading, &alone)?;
                let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
                let files = paths.iter().map(|path| reader.file(path, &mut sources, &mut diagnostics));
                let files = files.collect::<Result<Vec<_>, _>>()?;
                Ok(compile_reading(reader, sources, &files, diagnostics, options))
            })?
        };
        // A span holds its file's place among the sources, which is only now known.
        let mut diagnostics = Diagnostics::new();
        let file = catalog.sources.share(&source, &mut diagnostics);
        let tree = parse_play(&catalog.sources, file, &mut diagnostics);
        compile_patching_play(reader, catalog, tree, diagnostics)
    }

    fn kept_or(
        &mut self,
        key: CatalogKey,
        compile: impl FnOnce(&Options) -> Result<Compilation, Unreadable>,
    ) -> Result<Compilation, Unreadable> {
        if let Some(catalog) = self.kept.get(&key) {
            return Ok(catalog.clone());
        }
        if self.kept_bytes > MOST_KEPT {
            (self.kept, self.kept_bytes) = Default::default();
        }
        let catalog = compile(&self.options)?;
        self.kept_bytes += catalog.sources.ids().map(|file| catalog.sources.file(file).text().len()).sum::<usize>();
        self.kept.insert(key, catalog.clone());
        Ok(catalog)
    }
}
