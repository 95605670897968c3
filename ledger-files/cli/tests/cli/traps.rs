//! The book's traps against the real output, and their witnesses.
//!
//! Comments at the top of a witness say what must happen: `# refused: WORDS` and `# warns: WORDS` of `ledger check`, and
//! `# fails: WORDS` of `ledger play`. With none, it checks without a warning and its plays pass.

use std::path::Path;

use ledger_files::internal::Reader;

use crate::folder::{Folder, Ran};
use crate::repository::{path, read};

const PAGE: &str = "book/src/traps.md";
const WITNESSES: &str = "ui-tests/witnesses";

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_page_quotes_what_the_compiler_says() {
    let (page, mut quoted) = (read(PAGE), 0);
    let pieces: Vec<_> = page.split("```").collect();
    for (block, after) in pieces.iter().skip(1).step_by(2).zip(pieces.iter().skip(2).step_by(2)) {
        let Some((fence @ ("ledger,refused" | "ledger,warns"), catalog)) = block.split_once('\n') else { continue };
        let quote: Vec<_> = after.trim_start().lines().map_while(|line| line.strip_prefix("> ")).collect();
        assert!(!quote.is_empty(), "no message is quoted after:\n{catalog}");
        let ran = Folder::with(&[("a.ledger", catalog)]).run("check a.ledger");
        ran.exits(i32::from(fence == "ledger,refused")).says(&quote.join(" "));
        quoted += 1;
    }
    assert!(quoted > 10);
}

#[test]
fn the_witnesses_that_the_page_names_exist() {
    let page = read(PAGE);
    let names: Vec<_> = page.split('`').filter(|code| code.ends_with(".play") && !code.contains(' ')).collect();
    assert!(names.len() >= 30);
    for name in names {
        assert!(path(WITNESSES).join(name).exists(), "{name}");
    }
}

#[test]
fn every_witness_does_as_it_says() {
    let witnesses = Reader::new().find(&[path(WITNESSES)], "play").unwrap();
    assert!(witnesses.len() >= 30);
    let wrong: Vec<_> = witnesses.iter().filter_map(|witness| judge(witness).err()).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

fn judge(witness: &Path) -> Result<(), String> {
    let text = std::fs::read_to_string(witness).unwrap();
    let wanted = |mark: &str| text.lines().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<_>>();
    let (refused, warns, fails) = (wanted("# refused: "), wanted("# warns: "), wanted("# fails: "));
    let expect = |command: &str, succeeds: bool, words: &[&str]| {
        let ran = Ran::of(Folder::with(&[]).command(command).arg(witness));
        let said = on_one_line(&ran.out);
        match ran.code == Some(i32::from(!succeeds)) && words.iter().all(|words| said.contains(words.trim())) {
            true => Ok(()),
            false => Err(format!("{command} {}: wanted {words:?}, got\n{}{}", witness.display(), ran.out, ran.err)),
        }
    };
    match (&refused[..], &warns[..]) {
        ([], []) => expect("check --deny-warnings", true, &[])?,
        ([], _) => expect("check", true, &warns)?,
        _ => return expect("check", false, &refused),
    }
    expect("play", fails.is_empty(), &fails)
}
