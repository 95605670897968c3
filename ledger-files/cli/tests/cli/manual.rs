//! The sessions that the book shows are what the command prints.

use crate::folder::Folder;

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A session that starts with `…` shows only the end of the output.
fn sessions_are_true(name: &str) {
    let page = std::fs::read_to_string(format!("{}/../../book/src/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let page = page.replace("\r\n", "\n");
    let folder = Folder::with(&[("duel.ledger", blocks(&page, "ledger")[0]), ("duel.play", blocks(&page, "play")[0])]);
    let sessions = blocks(&page, "console");
    assert!(!sessions.is_empty());
    for session in sessions {
        let (words, shown) = session.strip_prefix("$ ledger ").unwrap().split_once('\n').unwrap();
        let printed = folder.run(words).out;
        let is_true = shown.strip_prefix("…\n").map_or(printed == shown, |end| printed.ends_with(end));
        assert!(is_true && !shown.is_empty(), "`ledger {words}` in {name} now prints:\n{printed}");
    }
}

#[test]
fn commands() {
    sessions_are_true("commands.md");
}

#[test]
fn balance() {
    sessions_are_true("balance.md");
}
