//! Compiles the workloads' catalogs.

#[path = "src/crowd.rs"]
#[allow(dead_code, reason = "the cards are loaded, not compiled")]
mod crowd;

use std::path::Path;
use std::{env, error, fs};

use ledger_files::Build;

type Outcome = Result<(), Box<dyn error::Error>>;

fn main() -> Outcome {
    ["armies", "auras", "battle", "beats", "brawl", "combat", "horde", "menu", "odds", "search", "swing"]
        .into_iter()
        .for_each(compile_file);
    if cfg!(feature = "growth") {
        ["hoard", "shapes"].into_iter().for_each(compile_file);
    }
    if cfg!(feature = "loaded") {
        compile_file("cards");
    }
    if cfg!(feature = "wide") {
        compile_text("wide", &crowd::catalog(crowd::WIDE))?;
        compile_text("wide_first", &format!("{}\n{}", crowd::unheld_effects(crowd::WIDE), crowd::COMBAT))?;
    }
    Ok(())
}

fn compile_file(name: &str) {
    Build::new(name).add(format!("content/{name}.ledger")).compile();
}

fn compile_text(name: &str, text: &str) -> Outcome {
    let file = Path::new(&env::var("OUT_DIR")?).join(format!("{name}.ledger"));
    // Cargo watches the file, and would run this again for ever if each run touched it.
    if fs::read_to_string(&file).ok().as_deref() != Some(text) {
        fs::write(&file, text)?;
        fs::File::options().write(true).open(&file)?.set_modified(fs::metadata("build.rs")?.modified()?)?;
    }
    Build::new(name).add(file).compile();
    Ok(())
}
