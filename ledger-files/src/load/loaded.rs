//! Catalogs that a game compiles while it runs: for hot reload, and for mods.

use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ledger_runtime::internal::tables::{Code, Hook, Tables, TagList};
use ledger_runtime::internal::{
    Compiled, Dealt, Event, Frame, Hearer, Hit, Kernel, Layout, Portion, Query, Rules, Straight, Supplies,
};
use ledger_runtime::{Actor, Catalog};

use super::Interpreter;
use crate::compile::{Options, compile};
use crate::diagnostic::{Diagnostic, Diagnostics};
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
        let compiled = <C::Names as Compiled>::TABLES;
        let (rules, warnings) = self.load_over(compiled)?;
        Ok(Loaded { shared: Arc::new(Shared { rules, warnings }), names: PhantomData })
    }

    fn load_over(&self, compiled: &Tables) -> Result<(Interpreter, Vec<Diagnostic>), CatalogError> {
        let (mut reader, mut sources, mut diagnostics) = (Reader::new(), Sources::new(), Diagnostics::new());
        let (mut files, mut paths, mut read) = (Vec::new(), Vec::new(), 0);
        for part in &self.parts {
            match part {
                Part::Text { name, text } => files.push(sources.add(name, text.trim_start_matches('\u{feff}'))),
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
        let catalog = compile(sources, &files, diagnostics, &options);
        if catalog.is_refused() {
            return Err(CatalogError(Cause::Refused(catalog.diagnostics)));
        }
        let lowered = lower_over(compiled, &catalog.model, &catalog.sources, self.options);
        Ok((Interpreter::new(&lowered), catalog.diagnostics))
    }
}

/// A catalog that a [`Loader`] has compiled, in which the generated names of `C` are good.
///
/// Give it to `World::reload`, or make a world with it. It behaves exactly as it would if it were compiled, only more
/// slowly. A clone shares it.
///
/// Each name of `C` keeps its id. An order that names something the content no longer defines is refused `Undefined`.
/// New names are found with `World::id`; their ids hold only for this catalog, so look them up again after a reload.
pub struct Loaded<C> {
    shared: Arc<Shared>,
    names: PhantomData<fn() -> C>,
}

struct Shared {
    rules: Interpreter,
    warnings: Vec<Diagnostic>,
}

impl<C> Loaded<C> {
    /// What `ledger check` would warn of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.shared.warnings
    }
}

impl<C> Clone for Loaded<C> {
    fn clone(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), names: PhantomData }
    }
}

impl<C> fmt::Debug for Loaded<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Loaded").finish_non_exhaustive()
    }
}

impl<C: Catalog> Supplies for Loaded<C> {
    type Names = C::Names;
}

impl<C> Rules for Loaded<C> {
    #[inline]
    fn tables(&self) -> &Tables {
        self.shared.rules.tables()
    }

    #[inline]
    fn hear(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool {
        self.shared.rules.hear(kernel, code, frame, event)
    }

    #[inline]
    fn hear_straight(&self, straight: &mut Straight<'_>, hook: Hook, hit: &mut Hit) {
        self.shared.rules.hear_straight(straight, hook, hit);
    }

    #[inline]
    fn beat_straight(&self, straight: &mut Straight<'_>, code: Code, hearer: &Hearer) {
        self.shared.rules.beat_straight(straight, code, hearer);
    }

    #[inline]
    fn deal(&self, kernel: &mut Kernel<'_>, frame: &Frame<'_>, to: Actor, portion: Portion, tags: &TagList) {
        self.shared.rules.deal(kernel, frame, to, portion, tags);
    }

    #[inline]
    fn deal_straight(&self, block: &mut [u64], layout: &Layout, dealt: &Dealt<'_>) -> bool {
        self.shared.rules.deal_straight(block, layout, dealt)
    }

    #[inline]
    fn run(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) {
        self.shared.rules.run(kernel, code, frame);
    }

    #[inline]
    fn value(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> u64 {
        self.shared.rules.value(kernel, code, frame)
    }

    #[inline]
    fn query(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> Query {
        self.shared.rules.query(kernel, code, frame)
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
