//! The slips that authors make. Each file of `cases` holds several, with `---` between them.

use std::fmt::Write;

use ledger_files::internal::{Compilation, Mistake};

use crate::{compile_example, ids};

pub const PRELUDE: &str = include_str!("cases/prelude.txt");
pub const ACCEPTED: &str = include_str!("cases/accepted.txt");
const CLAUSE_ORDER: &str = include_str!("cases/clause_order.txt");

pub fn cases(file: &str) -> impl Iterator<Item = &str> {
    file.split("\n---\n").map(str::trim_end)
}

/// Each case, above what is said of it.
fn transcript(file: &str) -> String {
    let mut out = String::new();
    for case in cases(file) {
        let compiled = compile_example(PRELUDE, case);
        assert!(compiled.is_refused(), "accepted:\n{case}");
        writeln!(out, "{case}").unwrap();
        for diagnostic in &compiled.diagnostics {
            let places: Vec<_> = diagnostic.places().iter().map(ToString::to_string).collect();
            writeln!(out, "=> {} {}: {}", diagnostic.id(), places.join(" "), diagnostic.message()).unwrap();
            if let Some(help) = diagnostic.help() {
                writeln!(out, "   help: {help}").unwrap();
            }
        }
        out += "\n";
    }
    out
}

#[test]
fn slips_are_explained() {
    for (name, file) in [
        ("clause_order", CLAUSE_ORDER),
        ("syntax", include_str!("cases/syntax.txt")),
        ("recovery", include_str!("cases/recovery.txt")),
        ("names_and_kinds", include_str!("cases/names_and_kinds.txt")),
        ("meaning", include_str!("cases/meaning.txt")),
        ("templates", include_str!("cases/templates.txt")),
        ("plays", include_str!("cases/plays.txt")),
    ] {
        insta::assert_snapshot!(name, transcript(file), name);
    }
}

#[test]
fn odd_but_valid_content_is_accepted() {
    for case in cases(ACCEPTED) {
        let compiled = compile_example(PRELUDE, case);
        assert!(compiled.diagnostics.is_empty(), "{case}\n{:?}", compiled.diagnostics);
    }
}

/// The case with every fix that its diagnostics offer.
fn mended(case: &str, compiled: &Compilation) -> String {
    let mut text = case.to_owned();
    for fix in compiled.diagnostics.iter().rev().filter_map(|diagnostic| diagnostic.fix()) {
        let in_play = compiled.sources.file(fix.span.file).name() == "rules.play";
        let shift = if in_play { Mistake::split(case).0.len() } else { 0 };
        text.replace_range(fix.span.range().start + shift..fix.span.range().end + shift, &fix.replacement);
    }
    text
}

#[test]
fn a_clause_out_of_order_gives_its_form_and_a_fix_that_cures_it() {
    for case in cases(CLAUSE_ORDER) {
        let compiled = compile_example(PRELUDE, case);
        assert!(compiled.diagnostics.iter().all(|error| error.id() == "L0106" && error.form().is_some()), "{case}");
        let cured = compile_example(PRELUDE, &mended(case, &compiled));
        assert!(!cured.is_refused(), "{case}\n{:?}", cured.diagnostics);
    }
}

#[test]
fn the_fixes_for_typos_and_foreign_symbols_cure_them() {
    let case = "Stat Luck\nefect Lucky\n  Luck × 2\n  Mihgt − 1,5\nability Pray\n  cooldown 3sec\n  \
        if holder.Luck == 1 && !alive(holder):\n    deal 2d6 to Holder\n";
    let mut text = case.to_owned();
    // A line gives one error at a time.
    for _ in 0..6 {
        text = mended(&text, &compile_example(PRELUDE, &text));
    }
    assert_eq!(ids(&compile_example(PRELUDE, &text)), [""; 0], "{text}");
    assert!(text.contains("Luck x 2") && text.contains("Might - 1.5") && text.contains("= 1 and not alive"), "{text}");
}
