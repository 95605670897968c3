//! The book's index of diagnostics, which is made from the explanations that `ledger explain` prints.

use ledger_files::internal::Mistake;

use crate::repository::{path, read};

const PAGE: &str = "book/src/diagnostics.md";

const OPENING: &str = "\
<!-- Made from each mistake's explanation: `INSTA_UPDATE=always cargo test -p ledger-tools diagnostics_page` -->

# Diagnostics

Every error and warning has an id that never changes. `ledger explain ID` prints the same text as this page. A warning
is silenced by `allow ID` on the line above, for that line and all under it; an error can't be.
";

const GROUPS: [(&str, &str); 6] = [
    ("L01", "Syntax"),
    ("L02", "Names and kinds"),
    ("L03", "Meaning"),
    ("L04", "Templates and packages"),
    ("L05", "Plays"),
    ("L09", "Warnings"),
];

fn page() -> String {
    let (mut contents, mut entries) = (String::from("\n| Kind | Ids |\n|---|---|\n"), String::new());
    for group in Mistake::all().chunk_by(|a, b| a.id[..3] == b.id[..3]) {
        let (_, title) = GROUPS.iter().find(|(prefix, _)| group[0].id.starts_with(prefix)).unwrap();
        let link = |it: &&Mistake| format!("[{}](#{} \"{}\")", it.id, it.id.to_lowercase(), it.name);
        contents += &format!("| {title} | {} |\n", group.iter().map(link).collect::<Vec<_>>().join(" "));
        entries += &format!("\n## {title}\n");
        entries.extend(group.iter().map(|mistake| entry(mistake)));
    }
    format!("{OPENING}{contents}{entries}")
}

fn entry(mistake: &Mistake) -> String {
    let title = format!("### {} {} {{#{}}}", mistake.id, mistake.name, mistake.id.to_lowercase());
    let escape = |(at, text): (usize, &str)| match at % 2 {
        0 => text.replace('<', "&lt;").replace('*', "\\*"),
        _ => text.to_owned(),
    };
    let explanation = mistake.explanation.split('`').enumerate().map(escape).collect::<Vec<_>>().join("`");
    let fence = |example: &str| format!("```ledger,fragment\n{}\n```", example.trim_end());
    format!("\n{title}\n\n{explanation}\n\nWrong:\n\n{}\n\nRight:\n\n{}\n", fence(mistake.wrong), fence(mistake.right))
}

#[test]
fn it_is_current() {
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path(PAGE), page()).unwrap();
    }
    assert!(read(PAGE) == page(), "{PAGE} is out of date; its first line says how to make it again");
}
