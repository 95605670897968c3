use crate::folder::Folder;

#[test]
fn bad_usage_exits_2_and_says_why_on_standard_error() {
    let folder = Folder::with(&[]);
    for (words, why) in [
        ("", "Usage"),
        ("chekc", "'check'"),
        ("check", "<PATH>"),
        ("check --jsno a", "--json"),
        ("completions dos", "bash"),
    ] {
        assert_eq!(folder.run(words).exits(2).complains(why).out, "");
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let folder = Folder::with(&[]);
    let help = folder.run("--help").exits(0).says("Exit codes").out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = listed.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"check"), "{help}");
    for command in commands {
        folder.run(&format!("{command} --help")).exits(0).says("Example").says(&format!("\n  ledger {command}"));
    }
}

#[test]
fn the_version_is_the_packages() {
    Folder::with(&[]).run("--version").exits(0).says(concat!("ledger ", env!("CARGO_PKG_VERSION")));
}
