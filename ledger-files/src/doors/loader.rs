//! Compiling a catalog while the game runs: for hot reload, and for mods.

use std::fmt;
use std::path::{Path, PathBuf};

use ledger_runtime::Catalog;
use ledger_runtime::internal::Naming;
use ledger_runtime::internal::tables::Tables;

use crate::compile::{Options, compile_reading};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::load::{Interpreter, Loaded};
use crate::lower::{LowerOptions, lower_over};
use crate::resolve::Pinned;
use crate::source::{Reader, Sources, Unreadable};

/// The content of a catalog to be compiled while the game runs. It is read afresh at each [`load`](Self::load).
///
/// ```no_run
/// # fn reload<Catalog>(world: &mut ledger_runtime::World<Catalog>) -> Result<(), Box<dyn std::error::Error>>
/// # where Catalog: ledger_runtime::Catalog {
/// use ledger_files::Loader;
///
/// match Loader::new().add("content").add("mods").load::<Catalog>() {
///     Ok(rules) => world.reload(rules, |dropped| println!("{dropped}"))?,
///     // The world carries on under the old rules.
///     Err(refusal) => eprintln!("{refusal}"),
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is read until `load` is called"]
pub struct Loader {
    parts: Vec<Part>,
    options: LowerOptions,
}

#[derive(Clone, Debug)]
enum Part {
    Path(PathBuf),
    Text { name: String, text: String },
    Sheet { name: String, text: String },
}

impl Loader {
    /// A catalog with no content yet. What is added first comes first in load order.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or every `.ledger` file under a folder. A relative path starts at the current folder.
    #[allow(clippy::should_implement_trait, reason = "it adds a path, and is no arithmetic")]
    pub fn add(mut self, path: impl AsRef<Path>) -> Self {
        self.parts.push(Part::Path(path.as_ref().to_owned()));
        self
    }

    /// Adds the text of a file that is in memory, as from `include_str!` or an archive. Messages will call it `name`.
    pub fn add_text(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.parts.push(Part::Text { name: name.into(), text: text.into() });
        self
    }

    /// Adds a CSV or TSV file that is in memory, for `use … for each row of`. `name` is its path, starting where the
    /// catalog's own paths and names do: `mod/beasts.ledger` finds `"beasts.csv"` under the name `mod/beasts.csv`.
    ///
    /// A catalog's file on disk finds its sheets there without this. One from [`add_text`](Self::add_text) finds only these.
    pub fn add_sheet(mut self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.parts.push(Part::Sheet { name: name.into(), text: text.into() });
        self
    }

    /// Adds the content that the catalog `C` was compiled from, so that a game can load mods without shipping its files.
    ///
    /// That text, comments and all, is in the game's program only if it calls this.
    ///
    /// ```no_run
    /// # fn with_mods<Catalog: ledger_runtime::Catalog>() -> Result<(), ledger_files::CatalogError> {
    /// let rules = ledger_files::Loader::new().add_compiled::<Catalog>().add("mods").load::<Catalog>()?;
    /// # Ok(()) }
    /// ```
    pub fn add_compiled<C: Catalog>(self) -> Self {
        let add = |loader: Self, &(name, text, is_sheet)| match is_sheet {
            true => loader.add_sheet(name, text),
            false => loader.add_text(name, text),
        };
        C::Names::TEXTS.iter().fold(self, add)
    }

    /// For this project's tests.
    #[doc(hidden)]
    pub fn lowering(self, options: LowerOptions) -> Self {
        Self { options, ..self }
    }

    /// Reads and compiles the content, keeping the ids of all that the compiled catalog `C` names.
    ///
    /// # Errors
    ///
    /// If a file can't be read, or the catalog is refused.
    pub fn load<C: Catalog>(&self) -> Result<Loaded<C>, CatalogError> {
        let (rules, warnings) = self.load_over(C::Names::PINNED.unwrap_or(&Tables::default()))?;
        Ok(Loaded::new(rules, warnings))
    }

    fn load_over(&self, compiled: &Tables) -> Result<(Interpreter, Vec<Diagnostic>), CatalogError> {
        let (mut reader, mut sources, mut diagnostics) = (Reader::new(), Sources::new(), Diagnostics::new());
        let (mut files, mut paths, mut read) = (Vec::new(), Vec::new(), 0);
        for part in &self.parts {
            match part {
                Part::Text { name, text } => files.push(sources.add(name, text.trim_start_matches('\u{feff}'))),
                Part::Sheet { name, text } => reader = reader.with_overlay(name, text.trim_start_matches('\u{feff}')),
                Part::Path(path) => {
                    // Looked for together, so that a file which two paths name is read once.
                    paths.push(path);
                    let found = reader.find(&paths, "ledger")?;
                    for file in found.iter().skip(read) {
                        files.push(reader.file(file, &mut sources, &mut diagnostics)?);
                    }
                    read = found.len();
                }
            }
        }
        let options = Options { pinned: Pinned::of_tables(compiled), ..Options::default() };
        let catalog = compile_reading(&mut reader, sources, &files, diagnostics, &options);
        if catalog.is_refused() {
            return Err(CatalogError(Cause::Refused(catalog.diagnostics)));
        }
        let lowered = lower_over(compiled, &catalog.model, &catalog.sources, self.options);
        Ok((Interpreter::new(&lowered), catalog.diagnostics))
    }
}

/// Why a [`Loader`] gave no catalog. It displays as `ledger check` would print it.
#[derive(Debug)]
pub struct CatalogError(Cause);

#[derive(Debug)]
enum Cause {
    Unreadable(Unreadable),
    Refused(Vec<Diagnostic>),
}

impl CatalogError {
    /// The errors and warnings of a refused catalog, in order of place. There are none if a file couldn't be read.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match &self.0 {
            Cause::Unreadable(_) => &[],
            Cause::Refused(diagnostics) => diagnostics,
        }
    }
}

#[doc(hidden)]
impl From<Unreadable> for CatalogError {
    fn from(unreadable: Unreadable) -> Self {
        Self(Cause::Unreadable(unreadable))
    }
}

impl fmt::Display for CatalogError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Cause::Unreadable(unreadable) => unreadable.fmt(formatter),
            Cause::Refused(diagnostics) => {
                formatter.write_str(&diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))
            }
        }
    }
}

impl std::error::Error for CatalogError {}
