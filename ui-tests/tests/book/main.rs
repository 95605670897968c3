//! The book is true: its examples run, its links lead somewhere, and it gives every form.

mod examples;
mod links;
mod page;
mod recipes;
mod reference;
mod run;

use std::path::{Path, PathBuf};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is in the repository").to_owned()
}

fn read(path: &Path) -> Result<String, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("can't read {}: {error}", path.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

/// Fails with every problem at once, so that one run is enough to mend them all.
#[track_caller]
fn assert_none(problems: impl IntoIterator<Item = String>) {
    let problems: Vec<_> = problems.into_iter().collect();
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n\n"));
}
