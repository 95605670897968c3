//! Compiles the workloads' catalogs.

#[path = "src/crowd.rs"]
mod crowd;

use std::path::Path;
use std::{env, error, fs};

use ledger_files::Build;

fn main() -> Result<(), Box<dyn error::Error>> {
    for name in ["combat", "beats", "battle"] {
        Build::new(name).add(format!("content/{name}.ledger")).compile();
    }
    if env::var_os("CARGO_FEATURE_FULL").is_some() {
        Build::new("hoard").add("content/hoard.ledger").compile();

        let (file, text) = (Path::new(&env::var("OUT_DIR")?).join("wide.ledger"), crowd::catalog(crowd::WIDE));
        // Cargo watches the file, and would run this again for ever if each run touched it.
        if fs::read_to_string(&file).ok().as_ref() != Some(&text) {
            fs::write(&file, text)?;
            fs::File::options().write(true).open(&file)?.set_modified(fs::metadata("build.rs")?.modified()?)?;
        }
        Build::new("wide").add(file).compile();
    }
    Ok(())
}
