//! No output is written over an input.

use std::fs::{self, File};

use crate::folder::{Folder, PLAY, RULES, Ran};

/// A catalog and a play whose names don't say what they are, and a shard.
fn folder() -> Folder {
    let play = PLAY.replace("rules.ledger", "rules.txt");
    let folder = Folder::with(&[("rules.txt", RULES), ("hit.txt", &play), ("hit.play", &play), ("sub/keep", "")]);
    folder.write("s.json", folder.run("batch hit.txt --runs 2 --json").exits(0).out);
    folder
}

#[test]
fn a_page_is_not_written_over_an_input_by_any_of_its_names() {
    for (words, input) in
        [("--merge s.json", "s.json"), ("hit.txt --runs 2", "hit.txt"), ("hit.txt --runs 2", "rules.txt")]
    {
        let folder = folder();
        let before = folder.read(input);
        fs::hard_link(folder.path(input), folder.path("hard.html")).unwrap();
        let mut pages = vec![input.into(), format!("sub/../{input}").into(), folder.path(input), "hard.html".into()];
        #[cfg(unix)]
        for (link, target, page) in [("soft.html", input, "soft.html".into()), ("here", ".", format!("here/{input}"))] {
            std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
            pages.push(page.into());
        }
        for page in pages {
            let ran = Ran::of(folder.command(&format!("batch {words} --html")).arg(&page));
            assert_eq!(ran.exits(2).complains(&format!("--html would write over {input}")).out, "");
            assert_eq!(folder.read(input), before, "{page:?}");
        }
    }
}

#[test]
fn a_page_is_not_written_over_standard_input() {
    let folder = folder();
    let merge = |page: &str| {
        let shard = File::open(folder.path("s.json")).unwrap();
        Ran::of(folder.command(&format!("batch --merge - --html {page}")).stdin(shard))
    };
    merge("s.json").exits(2).complains("would write over the file on standard input");
    merge("sub/keep").exits(0);
    assert!(folder.read("sub/keep").contains("<html"));
}

#[test]
fn no_command_prints_into_an_input() {
    let folder = folder();
    for (words, input) in [
        ("check rules.txt", "rules.txt"),
        ("check hit.play", "rules.txt"),
        ("play hit.play", "rules.txt"),
        ("play .", "hit.play"),
        ("expand rules.txt", "rules.txt"),
        ("pipeline rules.txt Health", "rules.txt"),
        ("format hit.play", "hit.play"),
        ("batch hit.play --runs 2", "hit.play"),
        ("batch --merge s.json --json", "s.json"),
    ] {
        let before = folder.read(input);
        let appending = |name: &str| {
            Ran::of(folder.command(words).stdout(File::options().append(true).open(folder.path(name)).unwrap()))
        };
        appending(input).exits(2).complains("the output would write over");
        assert_eq!(folder.read(input), before, "{words}");
        appending("sub/keep").exits(0);
    }
}
