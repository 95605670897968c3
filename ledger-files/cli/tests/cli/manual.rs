//! The sessions that the book shows are what the command prints. `INSTA_UPDATE=always` writes them again.

use crate::folder::Folder;

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A session that starts with `…` shows only the end of the output.
fn sessions_are_true(name: &str, more_files: impl Fn(&str, &Folder)) {
    let path = format!("{}/../../book/src/{name}", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let folder = Folder::with(&[("duel.ledger", blocks(&page, "ledger")[0]), ("duel.play", blocks(&page, "play")[0])]);
    more_files(&page, &folder);
    let (sessions, mut blessed) = (blocks(&page, "console"), page.clone());
    assert!(!sessions.is_empty());
    for session in sessions {
        let (words, shown) = session.strip_prefix("$ ledger ").unwrap().split_once('\n').unwrap();
        let printed = folder.run(words).out;
        let is_true = shown.strip_prefix("…\n").map_or(printed == shown, |end| printed.ends_with(end));
        if !is_true && std::env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
            blessed = blessed.replace(&format!("{session}```"), &format!("$ ledger {words}\n{printed}```"));
            std::fs::write(&path, &blessed).unwrap();
            continue;
        }
        assert!(is_true && !shown.is_empty(), "`ledger {words}` in {name} now prints:\n{printed}");
    }
}

#[test]
fn commands() {
    sessions_are_true("commands.md", |_, _| {});
}

#[test]
fn balance() {
    sessions_are_true("balance.md", |page, folder| {
        folder.write("old.ledger", blocks(page, "ledger")[0].replace("lasts 3s", "lasts 4s"));
    });
}

#[test]
fn bots() {
    sessions_are_true("bots.md", |page, folder| {
        folder.write("mod.ledger", blocks(page, "ledger,fragment")[0]);
        folder.write("start.play", blocks(page, "play,fragment")[0]);
    });
}
