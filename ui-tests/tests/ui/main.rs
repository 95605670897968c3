//! What a mistake looks like to whoever made it.
//!
//! `refused/` and `warned/` hold a case for each mistake that a catalog can make, `snapshots/` one for each that only
//! a play can, `doors/` the misuses of the macro, and `game/` the mistakes of a game's own Rust.
//!
//! `TRYBUILD=overwrite INSTA_UPDATE=always cargo test -p ui-tests --test ui` writes a case for each new mistake, from
//! its wrong example, and brings all that is expected up to date.

mod cases;

use std::fs;

use ledger_files::internal::{Mistake, compile_play_text, compile_text};

#[test]
fn rustc_shows_each_mistake_as_expected() {
    let overwrites = std::env::var_os("TRYBUILD").is_some_and(|mode| mode == "overwrite");
    for mistake in Mistake::all().into_iter().filter(|mistake| cases::is_of_catalog(mistake)) {
        let path = cases::path(mistake);
        if overwrites && !path.exists() {
            fs::write(&path, cases::write(mistake)).unwrap();
        }
    }
    // With only failing cases, trybuild checks them all in one run of Cargo. It runs as it is dropped.
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");

    let shows_its_id = |mistake: &&Mistake| {
        let expected = fs::read_to_string(cases::path(mistake).with_extension("stderr")).unwrap_or_default();
        expected.contains(&format!("{}[{}]", mistake.severity(), mistake.id))
    };
    let untested = Mistake::all().into_iter().filter(|mistake| cases::is_of_catalog(mistake) && !shows_its_id(mistake));
    let untested: Vec<_> = untested.map(|mistake| (mistake.id, cases::path(mistake))).collect();
    assert!(untested.is_empty(), "these mistakes have no case that shows them: {untested:#?}");
}

#[test]
fn each_mistake_of_a_play_reads_as_expected() {
    for mistake in Mistake::all() {
        let (catalog, Some(play)) = Mistake::split(mistake.wrong) else { continue };
        let found = compile_play_text(compile_text("rules.ledger", catalog), "rules.play", play).catalog.diagnostics;
        assert!(found.iter().any(|found| found.id() == mistake.id), "{} gave {found:?}", mistake.id);
        let words: Vec<_> = found.iter().map(ToString::to_string).collect();
        insta::assert_snapshot!(mistake.name, words.join("\n\n"), play);
    }
}
