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

#[test]
fn a_read_only_file_does_not_stop_the_others() {
    let folder = Folder::with(&["a.ledger", "b.ledger", "c.ledger"].map(|name| (name, "stat   Might\n")));
    let mut permissions = std::fs::metadata(folder.path("b.ledger")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("b.ledger"), permissions).unwrap();
    let ran = folder.run("format .").exits(2).says("3 files, 2 changed");
    ran.complains("b.ledger: it is read-only").complains("1 file could not be formatted");
    let texts = ["a.ledger", "b.ledger", "c.ledger"].map(|name| folder.read(name));
    assert_eq!(texts, ["stat Might\n", "stat   Might\n", "stat Might\n"]);
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_file_whose_encoding_is_a_guess_is_left_alone() {
    let half_a_pair = [utf16("\u{feff}stat   Might # "), vec![0x00, 0xd8], utf16("\n")].concat();
    for (bytes, why) in [
        (b"stat   Might\n# \x97\xcd\x82\xcc\x92\x6c\n".to_vec(), "line 2 is not UTF-8"), // Shift-JIS
        (b"stat   \xd1\xe8\xeb\xe0\n".to_vec(), "line 1 is not UTF-8"),                  // Windows-1251
        (b"\xef\xbb\xbfstat   Might # caf\xe9\n".to_vec(), "line 1 is not UTF-8"),
        (utf16("stat   Might\n"), "no byte order mark"),
        (half_a_pair, "some of it is not"),
    ] {
        let folder = Folder::with(&[("rules.ledger", &untidy(RULES))]);
        folder.write("old.ledger", &bytes);
        folder.run("format --check old.ledger").exits(1).says("left old.ledger alone").says(why);
        folder.run("format .").exits(1).says(why).says("1 changed, 1 left alone because of a guessed encoding");
        assert_eq!(std::fs::read(folder.path("old.ledger")).unwrap(), bytes);
        folder.run("check old.ledger").exits(0);
    }
}

#[test]
fn a_guess_that_is_tidy_fails_nothing_and_a_mark_is_no_guess() {
    let folder = Folder::with(&[]);
    folder.write("tidy.ledger", b"stat Might # caf\xe9\n");
    folder.write("marked.ledger", utf16("\u{feff}stat   Größe\n"));
    folder.run("format .").exits(0).says("tidy.ledger alone");
    assert_eq!(folder.read("marked.ledger"), "stat Größe\n");
}
