//! `ledger play --html`. The page itself is tested in a browser, by `book/playground/test`.

use serde_json::Value;

use crate::folder::Folder;

const RULES: &str = "room actors 2000\npool Gold\neffect Rich\n  every 2t\n    gain 1 Gold to holder\narchetype Miser\n  start Gold 0\n";

fn playing(steps: &str) -> Folder {
    Folder::with(&[("rules.ledger", RULES), ("a.play", &format!("catalog rules.ledger\nplay \"p\"\n{steps}\n"))])
}

/// The first play of a page.
pub fn inspected(page: &str) -> Value {
    let (_, data) = page.split_once(r#"id="inspection">"#).unwrap();
    serde_json::from_str::<Value>(data.split_once("</script>").unwrap().0).unwrap()["plays"][0].take()
}

#[test]
fn a_wait_is_cut_at_its_eventful_ticks_and_a_repeat_at_its_turns() {
    let folder = playing("make a Miser\nrepeat 2\n  apply Rich to a\ntick 5\nexpect a gone");
    folder.run("play a.play --html a.html").exits(1);
    let play = inspected(&folder.read("a.html"));
    let place = |frame: &Value| (frame["line"].as_u64().unwrap(), frame["clock"].as_u64().unwrap());
    let frames: Vec<_> = play["frames"].as_array().unwrap().iter().map(place).collect();
    assert_eq!(frames, [(3, 0), (5, 0), (5, 0), (6, 2), (6, 4), (6, 5), (7, 5)]);
    assert!(play["failure"].as_str().unwrap().contains("expect a gone"));
}

#[test]
fn too_much_is_refused_with_advice_and_no_input_is_written_over() {
    let folder = playing("make a Miser\napply Rich to a\ntick 200010");
    folder.run("play a.play --html a.html").exits(2).complains("over 100000 steps").complains("shorter wait");
    assert!(!folder.path("a.html").exists());
    folder.run("play a.play --html rules.ledger").exits(2).complains("would write over");
}
