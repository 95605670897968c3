use crate::folder::{Folder, PLAY, RULES, noise};

const MISSPELT: &str = "archetype Brute\n  base MaxHelth 200\n";

#[test]
fn files_and_folders_are_one_catalog() {
    let folder = Folder::with(&[
        ("rules.ledger", RULES),
        ("more/brute.ledger", "archetype Brute from Creep"),
        ("more/empty.ledger", ""),
    ]);
    folder.run("check rules.ledger more").exits(0).says("3 files checked, no errors or warnings");
    folder.run("check more").exits(1).says("Creep");
}

#[test]
fn an_error_has_its_id_its_place_as_given_and_its_cure() {
    let folder = Folder::with(&[("rules.ledger", RULES), ("brute.ledger", MISSPELT)]);
    let ran = folder.run("check rules.ledger ./brute.ledger").exits(1);
    ran.says("error[L0201]").says("./brute.ledger:2:8").says("did you mean 'MaxHealth'").says("1 error\n");
}

#[test]
fn json_has_every_field_and_nothing_else_is_printed() {
    let folder = Folder::with(&[("rules.ledger", RULES), ("order.ledger", "stat Speed max 10 default 5\n")]);
    assert_eq!(folder.run("check --json rules.ledger").exits(0).json(), serde_json::json!({ "diagnostics": [] }));
    let json = folder.run("check --json rules.ledger order.ledger").exits(1).json();
    let [found] = &json["diagnostics"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!([&found["id"], &found["severity"], &found["file"]], ["L0106", "error", "order.ledger"]);
    assert_eq!([&found["line"], &found["column"]], [1, 19]);
    assert!(found["message"].as_str().unwrap().contains("it goes before 'max'"));
    assert!(found["form"].as_str().unwrap().starts_with("stat NAME"));
    assert!(found.get("help").is_some());
}

#[test]
fn a_warning_passes_unless_warnings_are_denied() {
    let folder = Folder::with(&[("rules.ledger", RULES), ("hit.play", &PLAY.replace(" from content: 100 - 10", ""))]);
    folder.run("check hit.play").exits(0).says("warning[L0915]");
    folder.run("check --deny-warnings hit.play").exits(1).says("warning[L0915]");
    folder.run("check --deny-warnings --json hit.play").exits(1).says("L0915");
}

#[test]
fn a_catalog_that_plays_share_is_reported_once() {
    let folder = Folder::with(&[("rules.ledger", &format!("{RULES}{MISSPELT}")), ("a.play", PLAY), ("b.play", PLAY)]);
    let ran = folder.run("check rules.ledger a.play ./b.play").exits(1).says("3 files checked, 1 error\n");
    assert_eq!(ran.out.matches("error[").count(), 1);
}

#[test]
fn a_missing_file_is_named_with_the_line_that_asked_for_it() {
    let folder = Folder::with(&[("hit.play", PLAY)]);
    folder.run("check lost.ledger").exits(2).complains("can't read lost.ledger: there is no such file");
    folder.run("check hit.play").exits(2).complains("rules.ledger, named at hit.play:1:9");
}

#[test]
fn a_catalog_with_nothing_in_it_is_refused() {
    let folder = Folder::with(&[("empty.ledger", "# to do\n"), ("notes/readme.txt", "")]);
    folder.run("check empty.ledger").exits(1).says("the catalog is empty");
    folder.run("check notes").exits(1).says("the catalog is empty");
}

#[test]
fn noise_is_refused_and_never_reaches_the_terminal_raw() {
    let folder = Folder::with(&[]);
    for name in ["noise.ledger", "noise.play"] {
        folder.write(name, noise(50_000));
        let ran = folder.run(&format!("check {name}")).exits(1).says(&format!("{name}:1:"));
        assert!(!ran.out.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')));
        assert!(folder.run(&format!("check --json {name}")).exits(1).json()["diagnostics"].is_array());
    }
}

#[test]
fn plays_in_a_folder_are_checked_only_when_asked_for_and_that_is_said() {
    let wrong = PLAY.replace("c Creep", "c Crepe").replace("rules.ledger", "../rules.ledger");
    let folder = Folder::with(&[("a/rules.ledger", RULES), ("a/good.play", PLAY), ("a/plays/bad.play", &wrong)]);
    folder.run("check a").exits(0).says("passed over 2 .play files; add --plays").says("1 file checked");
    folder.run("check a a/good.play").exits(0).says("passed over 1 .play file;");
    folder.run("check a --json").exits(0).complains("passed over 2").json();
    assert!(!folder.run("check a/rules.ledger").exits(0).out.contains("passed over"));

    for words in ["a", "a a/plays/bad.play", "a/plays a/good.play"] {
        let ran =
            folder.run(&format!("check --plays {words}")).exits(1).says("Crepe").says("3 files checked, 1 error\n");
        assert!(!ran.out.contains("passed over"));
    }
}

#[test]
fn warnings_that_are_not_shown_are_counted() {
    let effects = |count: u32, allow: &str| -> String {
        let effect = |n| format!("{allow}effect E{n}x{count}\n  start\n    request Push holder\n");
        (0..count).map(effect).collect()
    };
    // The allowed ones fill the room, but are not counted.
    let rules = effects(19_998, "allow L0911\n") + &effects(7, "") + &effects(4, "allow L0911\n");
    let folder = Folder::with(&[("a.ledger", &rules)]);
    let ran = folder.run("check a.ledger").exits(0).says("5 more L0911 warnings are not shown");
    assert_eq!(ran.says("1 file checked, 7 warnings").out.matches("warning[L0911]").count(), 3);
}
