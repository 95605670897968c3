//! Compiling a catalog once for all the plays that name it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::settings::{self, Setting};
use super::{Compilation, CompiledPlay, Options, compile, compile_patching_play, compile_paths, compile_reading};
use crate::diagnostic::Diagnostics;
use crate::resolve::EMPTY_CATALOG;
use crate::source::{CatalogKey, Reader, Sources, Span, Unreadable};
use crate::syntax::parse_play;

/// How much text the catalogs that are kept may have, in bytes. A model takes many times the room of its text.
const MOST_KEPT: usize = 8 << 20;

/// How a play is to differ from what its file says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Variation<'a> {
    /// Other values for its constants and its catalog's. Those that neither defines are passed over.
    pub settings: &'a [Setting],
    /// Files and folders in place of those on its `catalog` lines, unless there are none.
    pub catalog: &'a [PathBuf],
}

/// The catalogs that one run has compiled. It doesn't notice files that change, so a new run needs a new one.
///
/// Messages name a catalog's files as the first to ask for it did.
#[derive(Debug, Default)]
pub struct Catalogs {
    options: Options,
    kept: BTreeMap<(CatalogKey, Vec<Setting>), Compilation>,
    kept_bytes: usize,
}

impl Catalogs {
    /// None yet.
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The catalog that is these files and folders.
    pub fn catalog(&mut self, reader: &mut Reader, paths: &[impl AsRef<Path>]) -> Result<Compilation, Unreadable> {
        self.kept_or(reader.key(paths), Vec::new(), |options| compile_paths(reader, paths, options))
    }

    /// Reads and compiles a play file, with the catalog that it names.
    pub fn play(&mut self, reader: &mut Reader, path: &Path) -> Result<CompiledPlay, Unreadable> {
        self.varied_play(reader, path, Variation::default())
    }

    /// The same, with other constants or another catalog.
    pub fn varied_play(
        &mut self,
        reader: &mut Reader,
        path: &Path,
        variation: Variation<'_>,
    ) -> Result<CompiledPlay, Unreadable> {
        let (source, mut alone, unused) = (reader.read(path)?, Sources::new(), &mut Diagnostics::new());
        let file = alone.share(&source, unused);
        let heading = parse_play(&alone, file, unused);
        let is_own = |setting: &Setting| heading.constants.iter().any(|own| own.name.as_str() == setting.name);
        let (own, others): (Vec<_>, Vec<_>) = variation.settings.iter().cloned().partition(is_own);
        let mut catalog = if !variation.catalog.is_empty() {
            let paths = variation.catalog;
            self.kept_or(reader.key(paths), others, |options| compile_paths(reader, paths, options))?
        } else if heading.catalog.is_empty() {
            let mut diagnostics = Diagnostics::new();
            let error = EMPTY_CATALOG.at(Span::new(file, 0..0), "this file doesn't say which catalog it plays");
            diagnostics.push(error.with_help("start it with a line like 'catalog rules.ledger'"));
            compile(alone, &[], diagnostics, &self.options)
        } else {
            self.kept_or(reader.key_of(&heading, &alone), others, |options| {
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
        let mut tree = parse_play(&catalog.sources, file, &mut diagnostics);
        for setting in settings::parse(&own, &mut catalog.sources, &mut diagnostics) {
            let written = tree.constants.iter_mut().filter(|written| written.name.text == setting.name.text);
            written.for_each(|written| written.value = setting.value.clone());
        }
        compile_patching_play(reader, catalog, tree, diagnostics)
    }

    fn kept_or(
        &mut self,
        files: CatalogKey,
        settings: Vec<Setting>,
        compile: impl FnOnce(&Options) -> Result<Compilation, Unreadable>,
    ) -> Result<Compilation, Unreadable> {
        let key = (files, settings);
        if let Some(catalog) = self.kept.get(&key) {
            return Ok(catalog.clone());
        }
        if self.kept_bytes > MOST_KEPT {
            (self.kept, self.kept_bytes) = Default::default();
        }
        let catalog = compile(&Options { settings: key.1.clone(), ..self.options.clone() })?;
        self.kept_bytes += catalog.sources.ids().map(|file| catalog.sources.file(file).text().len()).sum::<usize>();
        self.kept.insert(key, catalog.clone());
        Ok(catalog)
    }
}
