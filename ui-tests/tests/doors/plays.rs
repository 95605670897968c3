//! `ledger_files::play::test` passes only when the compiled catalog passes its plays.

use std::fs;
use std::panic::catch_unwind;

mod rules {
    ledger_macros::ledger!(
        r"
stat Might default 4
archetype Hero
"
    );
}

const COMPILED: &str = "stat Might default 4\narchetype Hero\n";

/// What the test panics with, if the files hold this catalog and a play that expects this Might.
fn complaint(catalog: &str, might: Option<u32>) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rules.ledger"), catalog).unwrap();
    if let Some(might) = might {
        let steps = format!("make hero Hero\nexpect hero.Might = {might} from content: its default");
        fs::write(folder.path().join("hero.play"), format!("catalog rules.ledger\nplay \"might\"\n{steps}")).unwrap();
    }
    let panic = catch_unwind(|| ledger_files::play::test::<rules::Catalog>(folder.path())).err()?;
    Some(*panic.downcast().unwrap())
}

#[test]
fn it_passes_when_the_plays_do() {
    assert_eq!(complaint(COMPILED, Some(4)), None);
}

#[test]
fn it_fails_for_each_reason_in_its_own_words() {
    let retuned = COMPILED.replace('4', "5");
    for (catalog, might, words) in [
        (COMPILED, Some(5), "hero.play:4: \"might\" fails"),
        (COMPILED, None, "there is no play in"),
        ("stat Might default 4\narchetype Hero from Nobody\n", Some(4), "error[L0201]"),
        (&format!("{COMPILED}stat Luck\n"), Some(4), "it has no stat Luck"),
        (&retuned, Some(5), "It passes on the files it names but not on the compiled catalog"),
        (&retuned, Some(4), "It passes on the compiled catalog but not on the files it names"),
    ] {
        let complaint = complaint(catalog, might).unwrap_or_default();
        assert!(complaint.contains(words), "{words:?} is not in {complaint:?}");
    }
}
