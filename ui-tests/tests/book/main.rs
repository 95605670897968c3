//! The book is true: its examples run, its links lead somewhere, and it gives every form.

mod copies;
mod examples;
mod links;
mod page;
mod recipes;
mod reference;
mod run;
mod unreal;

use std::path::{Path, PathBuf};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is in the repository").to_owned()
}

fn read(path: &Path) -> Result<String, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("can't read {}: {error}", path.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

/// Fails unless a page is this text already, or `INSTA_UPDATE=always` says to make it so.
fn rewrite(page: &page::Page, text: &str) -> Result<(), String> {
    if page.text == text {
        Ok(())
    } else if std::env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
        std::fs::write(page.path(), text).map_err(|error| error.to_string())
    } else {
        Err("its page is out of date; run this test with INSTA_UPDATE=always".to_owned())
    }
}

/// Fails with every problem at once, so that one run is enough to mend them all.
#[track_caller]
fn assert_none(problems: impl IntoIterator<Item = String>) {
    let problems: Vec<_> = problems.into_iter().collect();
    assert!(problems.is_empty(), "\n{}\n", problems.join("\n\n"));
}
