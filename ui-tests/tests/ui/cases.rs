//! A mistake's compile test: where it is, and its first draft.

use std::path::PathBuf;

use ledger_files::Severity;
use ledger_files::internal::{Mistake, compile_text};

/// Whether a catalog inside a Rust file, which is always UTF-8, can make it.
pub fn is_of_catalog(mistake: &Mistake) -> bool {
    Mistake::split(mistake.wrong).1.is_none() && mistake.saved(mistake.wrong) == mistake.wrong.as_bytes()
}

pub fn path(mistake: &Mistake) -> PathBuf {
    let folder = if mistake.severity() == Severity::Warning { "warned" } else { "refused" };
    format!("tests/ui/{folder}/{}.rs", mistake.name).into()
}

pub fn write(mistake: &Mistake) -> String {
    // trybuild keeps only what fails.
    let heading = if mistake.severity() == Severity::Warning { "#![deny(deprecated)]\n\n" } else { "" };
    let lines: String = mistake.wrong.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect();
    let is_still_wrong = compile_text("", &lines).diagnostics.iter().any(|found| found.id() == mistake.id);
    let call = if can_be_inline(&lines) && is_still_wrong {
        format!("ledger_macros::ledger! {{\n{lines}}}")
    } else {
        format!("ledger_macros::ledger!(r#\"\n{}\"#);", mistake.wrong)
    };
    format!("{heading}{call}\n\nfn main() {{}}\n")
}

/// Whether Rust can lex it, and loses none of it in doing so.
fn can_be_inline(catalog: &str) -> bool {
    let is_ascii = catalog.chars().all(|c| c == '\n' || (matches!(c, ' '..='~') && !"#\"'".contains(c)));
    is_ascii && !catalog.contains("//") && catalog.parse::<proc_macro2::TokenStream>().is_ok()
}
