//! The build step, and the Rust that it shares with the macro.

use std::path::{Path, PathBuf};
use std::{fs, io};

use proc_macro2::TokenStream;
use quote::quote;

use crate::compile::{Compilation, Options, compile_paths};
use crate::generate::{self, pretty};
use crate::lower::{LowerOptions, lower};
use crate::source::Reader;

/// Past this many bytes of content, laying the Rust out for reading would slow the build noticeably.
const MOST_PRETTY: usize = 32 * 1024;

/// Compiles a catalog in a build script, for `ledger_runtime::include_catalog!` to include.
///
/// In the `main` of `build.rs`:
///
/// ```no_run
/// ledger_files::Build::new("raid").add("content/raid").compile();
/// ```
///
/// The game is built again whenever a file or a spreadsheet is edited, or a file is added to a folder or taken from one.
#[derive(Clone, Debug)]
#[must_use = "nothing is built until `compile` is called"]
pub struct Build {
    name: String,
    paths: Vec<PathBuf>,
}

impl Build {
    /// A catalog with no files yet, which `include_catalog!` will know by this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), paths: Vec::new() }
    }

    /// Adds a file, or every `.ledger` file under a folder. A relative path starts at the package's `Cargo.toml`.
    #[allow(clippy::should_implement_trait, reason = "it adds a path, and is no arithmetic")]
    pub fn add(mut self, path: impl AsRef<Path>) -> Self {
        self.paths.push(path.as_ref().to_owned());
        self
    }

    /// Writes the catalog's Rust into `OUT_DIR`.
    ///
    /// Warnings are Cargo's. Refusals are compile errors where the catalog is included, so that they reach editors and
    /// Cargo's JSON, as a build script's own errors would not.
    pub fn compile(self) {
        let out_dir = std::env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("only a build script has an OUT_DIR"));
        match out_dir.and_then(|out_dir| self.compile_into(Path::new(&out_dir))) {
            Ok(instructions) => print!("{instructions}"),
            Err(error) => println!("cargo::error=can't build the catalog {:?}: {error}", self.name),
        }
    }

    /// Writes `ledger/NAME.rs` under a folder, and gives the lines that Cargo is to be told.
    #[doc(hidden)]
    pub fn compile_into(&self, out_dir: &Path) -> io::Result<String> {
        if self.name.is_empty() || self.name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c)) {
            return Err(io::Error::other("its name must be fit for a file's, like \"raid\""));
        }
        if self.paths.is_empty() {
            return Err(io::Error::other("it has no content: call .add(\"content\") before .compile()"));
        }
        let mut cargo = String::new();
        // Cargo looks through the whole of a folder that it is told to watch.
        self.paths
            .iter()
            .for_each(|path| tell(&mut cargo, "rerun-if-changed", &path.to_string_lossy().replace('\\', "/")));
        let mut reader = Reader::new();
        let (refusals, rust) = match compile_paths(&mut reader, &self.paths, &Options::default()) {
            Ok(compilation) => {
                let (errors, warnings): (Vec<_>, Vec<_>) = compilation.diagnostics.iter().partition(|d| d.is_error());
                warnings.iter().for_each(|warning| tell(&mut cargo, "warning", &warning.to_string()));
                let files = compilation.sources.ids().map(|file| compilation.sources.file(file));
                let is_small = files.map(|file| file.text().len()).sum::<usize>() <= MOST_PRETTY;
                let rust = rust(&compilation);
                (
                    errors.iter().map(ToString::to_string).collect(),
                    if is_small { pretty(rust) } else { rust.to_string() },
                )
            }
            Err(unreadable) => (vec![unreadable.to_string()], String::new()),
        };
        reader
            .sheets()
            .for_each(|sheet| tell(&mut cargo, "rerun-if-changed", &sheet.to_string_lossy().replace('\\', "/")));
        if !refusals.is_empty() {
            // In case nothing includes it.
            tell(&mut cargo, "warning", &format!("the catalog {:?} is refused", self.name));
        }
        let refusals: TokenStream = refusals.iter().map(|words| quote!(::core::compile_error!(#words);)).collect();
        let text =
            format!("// Generated from a Ledger catalog. Edit the catalog, not this.\n{}{rust}", pretty(refusals));
        let folder = out_dir.join("ledger");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("{}.rs", self.name)), text)?;
        Ok(cargo)
    }
}

/// All the Rust for a catalog; only its names, if it is refused.
pub fn rust(compilation: &Compilation) -> TokenStream {
    let Compilation { model, sources, .. } = compilation;
    let lowered = (!compilation.is_refused()).then(|| lower(model, sources, LowerOptions::default()));
    generate::catalog(model, sources, lowered.as_ref())
}

/// An instruction is one line, so text of several takes as many.
fn tell(cargo: &mut String, instruction: &str, text: &str) {
    cargo.extend(text.lines().map(|line| format!("cargo::{instruction}={line}\n")));
}
