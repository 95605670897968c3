use crate::folder::{Folder, Ran};

fn refused() -> Folder {
    Folder::with(&[("bad.ledger", "archetype Brute\n  base Might 2\n")])
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let folder = refused();
    let is_coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        Ran::of(folder.command("check bad.ledger").envs(variables)).exits(1).out.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_changes_no_exit_code_and_draws_no_complaint() {
    let folder = refused();
    for (words, code) in
        [("forms", 0), ("completions bash", 0), ("--help", 0), ("check bad.ledger", 1), ("check --json bad.ledger", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Ran::of(folder.command(words).stdout(writer)).exits(code).err, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_not_passed_over() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Ran::of(refused().command("forms").stdout(full)).exits(2).complains("can't write the output");
}
