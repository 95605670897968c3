//! Generates the compiled catalogs of the twin test (one for each play's, and a few random ones) and of the net.

#[path = "tests/twins/cases.rs"]
mod cases;
#[path = "src/random/grammar.rs"]
mod grammar;
#[path = "tests/net/catalogs.rs"]
mod net_catalogs;
#[path = "src/random/write.rs"]
#[allow(dead_code, reason = "only its catalogs are wanted here")]
mod write;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use grammar::Grammar;
use ledger_files::internal::generate::{self, bare_rust};
use ledger_files::internal::{Compilation, LowerOptions, Options, Reader, compile_play, compile_text, lower};

/// How many random catalogs are compiled. Each costs a second or two of build time.
const RANDOM_CATALOGS: u64 = 6;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=LEDGER_CASES");
    let (mut modules, mut reader) = (Modules::default(), Reader::new());
    let (mut of_plays, mut random) = (String::new(), String::new());
    for play in cases::plays() {
        // So that a play added beside it is noticed. Cargo looks through all of a folder, so never a whole package's.
        if let Some(folder) = play.parent().filter(|folder| !folder.join("Cargo.toml").exists()) {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
        let Ok(plays) = compile_play(&mut reader, &play, &Options::default()) else { continue };
        if !plays.catalog.is_refused() {
            writeln!(of_plays, "({:?}, {}),", play.to_string_lossy(), modules.catalog(&plays.catalog))?;
        }
    }
    for file in reader.watched().filter(|path| path.is_file()) {
        println!("cargo::rerun-if-changed={}", file.display());
    }
    for seed in 0..RANDOM_CATALOGS {
        let catalog = compile_text("random.ledger", &write::Content::from_seed(seed).catalog);
        if !catalog.is_refused() {
            writeln!(random, "({seed}, {}),", modules.catalog(&catalog))?;
        }
    }
    let mut rust = format!("pub static OF_PLAYS: &[(&str, &dyn Rules)] = &[\n{of_plays}];\n");
    writeln!(rust, "pub static RANDOM: [(u64, &dyn Rules); {RANDOM_CATALOGS}] = [\n{random}];")?;
    for (code, number) in modules.0 {
        writeln!(rust, "mod catalog_{number} {{ {code} }}")?;
    }
    let out_dir = std::env::var("OUT_DIR")?;
    std::fs::write(Path::new(&out_dir).join("twins.rs"), rust)?;
    Ok(std::fs::write(Path::new(&out_dir).join("net.rs"), net()?)?)
}

/// The net's compiled catalogs, each with a test that plays it.
fn net() -> Result<String, std::fmt::Error> {
    let mut rust = String::new();
    for seed in net_catalogs::seeds().take(net_catalogs::COMPILED) {
        let code = generate::rust(&compile_text(net_catalogs::FILE, &net_catalogs::text(seed)));
        writeln!(rust, "mod catalog_{seed} {{ {code} }}")?;
        writeln!(rust, "#[test] fn seed_{seed}() {{ crate::check_compiled({seed}, catalog_{seed}::Catalog); }}")?;
    }
    Ok(rust)
}

/// The Rust of each catalog, with its module's number. Plays that share a catalog share its module.
#[derive(Default)]
struct Modules(BTreeMap<String, usize>);

impl Modules {
    /// An expression for the compiled catalog.
    fn catalog(&mut self, catalog: &Compilation) -> String {
        let code = bare_rust(&lower(&catalog.model, &catalog.sources, LowerOptions::default())).to_string();
        let next = self.0.len();
        format!("&catalog_{}::Catalog", self.0.entry(code).or_insert(next))
    }
}
