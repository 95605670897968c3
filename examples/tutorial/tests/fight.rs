//! The game prints what the tutorial says it does.

use std::process::Command;

#[test]
fn the_fight_goes_as_the_tutorial_shows() {
    let output = Command::new(env!("CARGO_BIN_EXE_tutorial")).output().expect("the game runs");
    assert!(output.status.success());
    assert!(String::from_utf8_lossy(&output.stdout).lines().eq(include_str!("fight.txt").lines()), "{output:?}");
}
