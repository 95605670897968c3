//! Files as people save them.

use std::fs;
use std::path::Path;

use ledger_files::internal::{Compilation, Options, Reader, Span, Visitor, Walk};
use ledger_files::internal::{Diagnostics, Mistake, compile_paths, compile_play, parse_catalog};

use crate::{compile_example, ids};

const CLEAN: &str = "# Größe – café\nstat Größe default 2\npool Health max 10\ndamage Health\n\n\
    effect Brûlé\n  Größe + 1\n  every 1s\n    deal holder.Größe to holder\n";

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn load(folder: &Path, path: &str) -> Compilation {
    compile_paths(&mut Reader::new().within(folder), &[path], &Options::default()).unwrap()
}

/// The tree of a file with these bytes, with no places in it.
fn meaning(bytes: &[u8]) -> String {
    struct Unplace;
    impl Visitor for Unplace {
        fn span(&mut self, span: &mut Span) {
            *span = Span::default();
        }
    }
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "rules.ledger", bytes);
    let compiled = load(folder.path(), "rules.ledger");
    assert!(ids(&compiled).iter().all(|&id| id == "L0917"), "{:?}", compiled.diagnostics);
    let file = compiled.sources.ids().next().unwrap();
    let mut items = parse_catalog(&compiled.sources, file, &mut Diagnostics::new()).items;
    items.walk(&mut Unplace);
    format!("{items:?}")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn however_a_file_is_saved_it_means_the_same() {
    let (marked, windows) = (format!("\u{feff}{CLEAN}"), CLEAN.replace('\n', "\r\n"));
    let windows_1252 = |c: char| if c == '–' { 0x96 } else { c as u8 };
    let (comment, code) = CLEAN.split_once('\n').unwrap();
    let variants: [(&str, Vec<u8>); 14] = [
        ("CRLF", windows.clone().into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("a byte order mark", marked.clone().into()),
        ("UTF-16 from Notepad", utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("UTF-16, big end first", utf16(&marked, u16::to_be_bytes)),
        ("UTF-16 with no mark", utf16(CLEAN, u16::to_le_bytes)),
        ("Windows-1252", CLEAN.chars().map(windows_1252).collect()),
        ("Windows-1252 in a comment", comment.chars().map(windows_1252).chain([b'\n']).chain(code.bytes()).collect()),
        ("tabs", CLEAN.replace("  ", "\t").into()),
        ("trailing spaces", CLEAN.replace('\n', " \t \n").into()),
        ("no last newline", CLEAN.trim_end().into()),
        ("non-breaking spaces", format!("{comment}\n{}", code.replace(' ', "\u{a0}")).into()),
        ("one non-breaking space in an indent", CLEAN.replace("\n  every", "\n \u{a0}every").into()),
        ("a name not composed", CLEAN.replace("holder.Größe", "holder.Gro\u{308}ße").into()),
    ];
    let clean = meaning(CLEAN.as_bytes());
    for (name, bytes) in variants {
        assert_eq!(meaning(&bytes), clean, "{name}");
    }
}

#[test]
fn only_a_name_that_depends_on_a_guessed_encoding_is_warned_of() {
    let loaded = |bytes: &[u8]| {
        let folder = tempfile::tempdir().unwrap();
        write(folder.path(), "rules.ledger", bytes);
        load(folder.path(), "rules.ledger")
    };
    // Two names in Windows-1251, under a comment in it.
    let cyrillic = loaded(b"# \xd1\xe8\xeb\xe0\nstat \xd1\xe8\xeb\xe0\nstat \xd3\xec\nradius \xd3\xec\n");
    let [warning] = &cyrillic.diagnostics[..] else { panic!("{:?}", cyrillic.diagnostics) };
    assert_eq!((warning.id(), warning.is_error(), warning.line()), ("L0917", false, Some(2)));
    assert!(warning.message().contains("Ñèëà, like one other name"), "{warning}");

    // Shift-JIS, in a comment and in a name.
    assert_eq!(ids(&loaded(b"stat Might # \x97\xcd\nstat Gr\xc3\xb6\xc3\x9fe\n")), [""; 0]);
    let refused = loaded(b"stat \x97\xcd\n");
    assert!(refused.diagnostics[0].to_string().contains("the file is not UTF-8"), "{:?}", refused.diagnostics);

    assert_eq!(ids(&loaded(b"allow L0917\nstat Gr\xf6\xdfe\n")), [""; 0]);
    assert_eq!(ids(&loaded(CLEAN.as_bytes())), [""; 0]);
    assert_eq!(ids(&loaded(&utf16(CLEAN, u16::to_le_bytes))), [""; 0]);
    let explained = Mistake::find("L0917").unwrap();
    assert_eq!(ids(&loaded(&explained.saved(explained.wrong))), ["L0917"]);
    assert_eq!(ids(&loaded(explained.right.as_bytes())), [""; 0]);
}

#[test]
fn names_may_be_in_any_script() {
    let compiled = compile_example("", "stat 力\nstat Сила\nstat शक्ति\neffect قوة\n  力 + holder.Сила * holder.शक्ति\n");
    assert_eq!(ids(&compiled), [""; 0]);
}

#[test]
fn lines_are_counted_alike_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let compiled = compile_example("", &["stat É", "", "effect E", "  É + holder.Nope"].join(end));
        let error = &compiled.diagnostics[0];
        assert_eq!((error.line(), error.column()), (Some(4), Some(14)));
    }
}

#[test]
fn what_is_ambiguous_names_its_cause_and_its_cure() {
    for (lines, cause, cure) in [
        ("  lasts 1s\n\tstacks", "tabs are mixed with spaces", "spaces only"),
        ("  Might + 1,5", "comma", "1.5"),
        ("  Might + max(holder.Wit, 0,5)", "comma", "0.5"),
        ("  Lasts 1s", "lower case", "'lasts'"),
        ("  Might + Holder.Wit", "lower case", "'holder'"),
        ("  Might + MAX(1, 2)", "lower case", "'max'"),
        ("  Might × 2", "multiplication sign", "'x'"),
        ("  Might + 3 × 2", "multiplication sign", "'*'"),
        ("  Might − 2", "typographic minus", "'-'"),
        ("  tags “E”", "typographic quote", "remove the quotes"),
        ("  Might + 1 when holder.Wit == 2", "another language", "'='"),
        ("  Might + 1 when true && true", "another language", "'and'"),
        ("  start:\n    set holder.Wit = 1", "another language", "remove the colon"),
        ("<<<<<<< HEAD\n  lasts 1s\n=======\n  lasts 2s\n>>>>>>> theirs", "merge conflict", "delete the others"),
    ] {
        let compiled = compile_example("stat Might\nstat Wit\n", &format!("effect E\n{lines}\n"));
        let [error] = &compiled.diagnostics[..] else { panic!("{lines}: {:?}", compiled.diagnostics) };
        assert!(error.message().contains(cause) && error.help().unwrap().contains(cure), "{error}");
    }
}

fn names(compiled: &Compilation) -> Vec<String> {
    compiled.sources.ids().map(|file| compiled.sources.file(file).name().replace('\\', "/")).collect()
}

#[test]
fn a_folder_gives_its_catalogs_in_the_order_of_their_bytes_and_no_clutter() {
    let folder = tempfile::tempdir().unwrap();
    for (index, name) in ["a/b.ledger", "a.ledger", "a-b.ledger", "Z.LEDGER", "é ü.ledger"].into_iter().enumerate() {
        write(folder.path(), &format!("rules/{name}"), format!("stat S{index}\n"));
    }
    write(folder.path(), "rules/empty.ledger", "");
    for clutter in
        ["a.ledger~", "a.ledger.bak", ".a.ledger.swp", ".#a.ledger", "#a.ledger#", ".git/a.ledger", "._a.ledger"]
    {
        write(folder.path(), &format!("rules/{clutter}"), "stat S0\n");
    }
    #[cfg(unix)]
    for (link, target) in [("a/round", ".."), ("itself", "itself"), ("itself.ledger", "itself.ledger"), ("out", "..")] {
        std::os::unix::fs::symlink(target, folder.path().join("rules").join(link)).unwrap();
    }
    let compiled = load(folder.path(), "rules");
    assert_eq!(ids(&compiled), [""; 0]);
    let expected = ["Z.LEDGER", "a-b.ledger", "a.ledger", "a/b.ledger", "empty.ledger", "é ü.ledger"];
    assert_eq!(names(&compiled), expected.map(|name| format!("rules/{name}")));
}

#[test]
fn a_play_finds_a_catalog_by_a_path_with_spaces_accents_or_backslashes() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "mes règles/le héros.ledger", "archetype Hero\n");
    for path in ["../mes règles/le héros.ledger", "..\\mes règles\\le héros.ledger", "\"../mes règles\""] {
        write(folder.path(), "plays/a.play", format!("catalog {path}\nplay \"p\"\n  make h Hero\n"));
        let compiled =
            compile_play(&mut Reader::new().within(folder.path()), Path::new("plays/a.play"), &Options::default());
        assert_eq!(ids(&compiled.unwrap().catalog), [""; 0], "{path}");
    }
}

#[test]
fn having_no_catalog_is_one_error() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "empty/notes.txt", "");
    write(folder.path(), "blank.ledger", "# Soon.\n");
    for (line, said) in
        [("", "which catalog"), ("catalog empty", "no .ledger file"), ("catalog blank.ledger", "declares nothing")]
    {
        write(folder.path(), "a.play", format!("{line}\nplay \"p\"\n  make h Hero\n"));
        let compiled = compile_play(&mut Reader::new().within(folder.path()), Path::new("a.play"), &Options::default());
        let compiled = compiled.unwrap().catalog;
        assert_eq!(ids(&compiled), ["L0317"]);
        assert!(compiled.diagnostics[0].message().contains(said), "{:?}", compiled.diagnostics);
    }
}

#[test]
fn a_missing_catalog_names_the_line_that_asks_for_it() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.play", "\ncatalog gone.ledger\n");
    let missing = compile_play(&mut Reader::new().within(folder.path()), Path::new("a.play"), &Options::default());
    let said = missing.unwrap_err().to_string();
    assert_eq!(said, "can't read gone.ledger, named at a.play:2:9: there is no such file or folder");
}

#[test]
fn a_file_past_16_mib_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("huge.ledger")).unwrap().set_len((16 << 20) + 1).unwrap();
    assert_eq!(ids(&load(folder.path(), "huge.ledger")), ["L0110"]);
}
