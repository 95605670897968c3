//! `ledger new`. That the game builds and passes is for `.ci/install`, since it takes a build of its own.

use crate::folder::Folder;

#[test]
fn the_new_game_has_sound_content() {
    let folder = Folder::with(&[]);
    folder.run("new games/arena").exits(0).says("needs them to be published");
    assert!(folder.read("games/arena/Cargo.toml").contains("name = \"arena\""));
    folder.run("check --deny-warnings games/arena/content games/arena/content/rules.play").exits(0);
    assert!(
        folder.read("games/arena/content/rules.ledger").contains("time exact\ndeaths together\nsummons credited\n")
    );
    folder.run("play games/arena/content").exits(0);
    folder.run("format --check games/arena/content").exits(0);
}

#[test]
fn the_flags_say_where_the_crates_come_from() {
    let folder = Folder::with(&[("ledger/ledger-runtime/Cargo.toml", ""), ("ledger/ledger-files/Cargo.toml", "")]);
    folder.run("new near --path ledger").exits(0);
    assert_eq!(folder.read("near/Cargo.toml").matches("{ path = ").count(), 3);
    folder.run("new far --git file:///a\"b").exits(0);
    assert_eq!(folder.read("far/Cargo.toml").matches(r#"{ git = "file:///a\"b""#).count(), 3);
}

#[test]
fn a_folder_is_never_overwritten() {
    let folder = Folder::with(&[("arena/Cargo.toml", "mine")]);
    folder.run("new arena").exits(2).complains("arena already exists");
    assert_eq!(folder.read("arena/Cargo.toml"), "mine");
}

#[test]
fn a_refusal_makes_nothing() {
    let folder = Folder::with(&[]);
    folder.run("new 3d").exits(2).complains("starts with a letter");
    folder.run("new build").exits(2).complains("Cargo needs that name");
    folder.run("new arena --path nowhere").exits(2).complains("nowhere is no checkout of Ledger");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}
