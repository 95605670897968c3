//! The [`ledger!`] macro, which compiles a catalog of Ledger game rules into Rust.

mod editor;
mod inline;
mod input;
mod report;
mod words;

use std::path::{Path, PathBuf};

use ledger_files::internal::generate;
use ledger_files::internal::{Compilation, Diagnostics, Options, Reader, Sources, compile_paths, compile_reading};
use proc_macro::{Span, TokenStream};
use quote::quote;

use crate::input::{Input, Literal};

/// Compiles a catalog into the module that it stands in.
///
/// It gives `Catalog`, `World`, an enum for each kind of name (`Ability`, `Effect`, `Tag`, …), and a maker and a view
/// for each archetype. The crate must also depend on `ledger-runtime`. A catalog that `ledger check` refuses fails the
/// build with the same words, and its warnings are the compiler's `deprecated` warnings.
///
/// # Files and folders
///
/// ```ignore
/// mod rules {
///     ledger_macros::ledger!("content/raid", "content/extra.ledger");
/// }
/// ```
///
/// Paths start beside the crate's `Cargo.toml` or, if the first isn't there, beside the calling file. Editing a file
/// or a spreadsheet that it names rebuilds the crate, but only a build script notices a file that is *added* to a folder.
///
/// # Lines
///
/// Rust reads them first, so a comment starts with `//`, or with `///` to document a definition. Errors underline the
/// word at fault.
///
/// ```
/// mod rules {
///     ledger_macros::ledger! {
///         pool Health max 100
///
///         /// Starts unhurt.
///         archetype Hero
///           full Health
///     }
/// }
///
/// fn main() -> Result<(), ledger_runtime::Refused> {
///     let mut world = rules::World::new(1);
///     let anna = world.make(rules::actors::Hero::default())?;
///     assert_eq!(world.get(anna).map(|hero| hero.health()), Some(100.into()));
///     Ok(())
/// }
/// ```
///
/// # A raw string
///
/// It takes all that a file does.
///
/// ```
/// ledger_macros::ledger!(r"
///     stat Might default 10   # the party's strength
/// ");
/// # fn main() {}
/// ```
#[proc_macro]
pub fn ledger(tokens: TokenStream) -> TokenStream {
    match Input::read(tokens) {
        Ok(Input::Lines(words)) if editor::hides_places(&words) => {
            let (file, text) = editor::saved_text(&words);
            generate::rust(&compile_text(&file.to_string_lossy(), &text)).into()
        }
        Ok(Input::Lines(words)) => {
            let lines = inline::Lines::rebuild(&words);
            let compilation = compile_text(lines.file(), lines.text());
            expand(&compilation, compilation.diagnostics.iter().map(|found| report::at_words(found, &lines)))
        }
        Ok(Input::Text(text)) => {
            // Blank lines put each of its lines at the number that it has in the Rust file.
            let padding = "\n".repeat(text.span.line().saturating_sub(1));
            let compilation = compile_text(&text.span.file(), &(padding + &text.value));
            expand(&compilation, compilation.diagnostics.iter().map(|found| report::at_literal(found, text.span)))
        }
        Ok(Input::Paths(paths)) => from_paths(&paths),
        Err(error) => error.into_compile_error().into(),
    }
}

/// Compiles lines that are written in the Rust file `name`, beside which are any spreadsheets that they name.
fn compile_text(name: &str, text: &str) -> Compilation {
    let mut sources = Sources::new();
    let file = sources.add(name, text);
    compile_reading(&mut Reader::new().beside_texts(), sources, &[file], Diagnostics::new(), &Options::default())
}

fn from_paths(literals: &[Literal]) -> TokenStream {
    let paths: Vec<_> = literals.iter().map(|literal| PathBuf::from(literal.value.replace('\\', "/"))).collect();
    let mut reader = Reader::new().within(root_of(&paths[0]));
    let blamed = |file: &Path| literals[paths.iter().position(|path| file.starts_with(path)).unwrap_or(0)].span;
    let compilation = match compile_paths(&mut reader, &paths, &Options::default()) {
        Ok(compilation) => compilation,
        Err(unreadable) => {
            let span = blamed(&unreadable.path);
            return report::error(&unreadable.to_string(), span, span).into();
        }
    };
    let reports = (compilation.diagnostics.iter())
        .map(|found| report::at_literal(found, blamed(Path::new(found.file().unwrap_or_default()))));
    expand(&compilation, reports)
}

/// The folder that a relative path is under: the crate's, or else the calling file's.
fn root_of(path: &Path) -> PathBuf {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).unwrap_or_default();
    let caller = Span::call_site().local_file().and_then(|file| Some(file.parent()?.to_owned()));
    match caller {
        Some(caller) if !package.join(path).exists() && caller.join(path).exists() => caller,
        _ => package,
    }
}

fn expand(compilation: &Compilation, reports: impl Iterator<Item = proc_macro2::TokenStream>) -> TokenStream {
    let code = generate::rust(compilation);
    // Including a file is how a macro tells Cargo to build again when the file changes.
    let files = compilation.sources.ids().filter_map(|file| {
        let path = std::path::absolute(compilation.sources.file(file).path()?).ok()?;
        path.into_os_string().into_string().ok()
    });
    quote! {
        #(#reports)*
        #(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)*
        #code
    }
    .into()
}
