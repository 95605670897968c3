use crate::folder::{Folder, PLAY, RULES, noise};

fn untidy(text: &str) -> String {
    text.replace("  ", "\t").replace(' ', "   ").replace("from   content:   100   -   10", "from content: 100 - 10")
}

#[test]
fn a_folder_is_formatted_once() {
    let play = PLAY.replace("  ", "\t");
    let folder = Folder::with(&[("a/rules.ledger", &untidy(RULES)), ("a/hit.play", &play), ("a/notes.txt", "a   b")]);
    folder.run("format a").exits(0).says("2 files, 2 changed");
    assert_eq!(["a/rules.ledger", "a/hit.play", "a/notes.txt"].map(|name| folder.read(name)), [RULES, PLAY, "a   b"]);
    folder.run("format a").exits(0).says("2 files, 0 changed");
    assert_eq!(std::fs::read_dir(folder.path("a")).unwrap().count(), 3);
}

#[test]
fn check_only_tells() {
    let folder = Folder::with(&[("rules.ledger", &untidy(RULES)), ("hit.play", PLAY)]);
    folder.run("format --check hit.play").exits(0).says("1 file, 0 would change");
    folder.run("format --check rules.ledger hit.play").exits(1).says("would format rules.ledger");
    assert_eq!(folder.read("rules.ledger"), untidy(RULES));
}

#[test]
fn a_file_with_errors_is_left_alone_and_the_rest_are_formatted() {
    let folder = Folder::with(&[("bad.ledger", "stat   Speed   (\n"), ("rules.ledger", &untidy(RULES))]);
    folder.write("noise.ledger", noise(5000));
    folder.run("format .").exits(1).says("bad.ledger:1:").says("1 changed, 2 left alone");
    assert_eq!([folder.read("bad.ledger"), folder.read("rules.ledger")], ["stat   Speed   (\n", RULES]);
    assert_eq!(std::fs::read(folder.path("noise.ledger")).unwrap(), noise(5000));
}

#[test]
fn nothing_to_format_is_bad_usage() {
    let folder = Folder::with(&[("notes/readme.txt", "")]);
    folder.run("format notes").exits(2).complains("no .ledger or .play file in notes");
    folder.run("format lost.ledger").exits(2).complains("can't read lost.ledger");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with(&[("rules.ledger", &untidy(RULES)), ("locked.ledger", &untidy(RULES))]);
    set_permissions(folder.path("rules.ledger"), Permissions::from_mode(0o664)).unwrap();
    symlink("rules.ledger", folder.path("link.ledger")).unwrap();
    folder.run("format link.ledger").exits(0);
    assert!(folder.path("link.ledger").is_symlink());
    assert_eq!(folder.read("rules.ledger"), RULES);
    assert_eq!(metadata(folder.path("rules.ledger")).unwrap().permissions().mode() & 0o777, 0o664);

    set_permissions(folder.path("locked.ledger"), Permissions::from_mode(0o444)).unwrap();
    folder.run("format locked.ledger").exits(2).complains("can't write locked.ledger: it is read-only");
    assert_eq!(folder.read("locked.ledger"), untidy(RULES));
}
