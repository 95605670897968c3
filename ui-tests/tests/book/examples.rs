//! Every fenced example does what its fence says.
//!
//! | Fence | Must |
//! |---|---|
//! | `ledger` | check clean |
//! | `ledger,refused`, `ledger,warns` | be refused or warned of, in the words of any quotation under it |
//! | `ledger,fragment` | parse, somewhere in a catalog or a play |
//! | `play` | pass, on the catalog above it; a `text` fence that ends "all passing" is its pass line |
//! | `ledger,more`, `play,more` | do the same, added to the end of the one above |
//! | `rust` | be a copy of a file, which is tested where it lives, as other copies are |

use ledger_files::internal::{Diagnostics, Sources, compile_play_text, compile_text, parse_catalog, parse_play};

use crate::page::{Fence, PAGES, Page, page};
use crate::run::{pass_line, told};
use crate::{assert_none, read, repository};

#[test]
fn every_example_does_what_its_fence_says() {
    assert_none(PAGES.iter().flat_map(|page| Reading::of(page).problems));
}

#[test]
fn the_tutorial_ends_with_the_files_of_its_game() {
    let reading = Reading::of(page("tutorial.md").expect("the book has a tutorial"));
    let content = repository().join("examples/tutorial/content");
    assert_eq!(read(&content.join("rules.ledger")), Ok(reading.catalog));
    assert_eq!(read(&content.join("rules.play")), Ok(reading.plays));
}

#[test]
fn an_untrue_example_is_noticed() {
    let catalog = "```ledger\narchetype Rat\n```\n";
    let passing = format!("{catalog}```play\nplay \"a rat\"\n  make rat Rat\n  expect rat alive\n```\n");
    let count = |text: &str| Reading::of(&Page::new("new.md", text)).problems.len();
    assert_eq!(count(&format!("{passing}```text\n1 play, 2 steps, all passing\n```")), 0);
    for untrue in [
        "```ledger\narchetype Rat from Mouse\n```",
        "```ledger,refused\narchetype Rat\n```",
        "```ledger,refused\narchetype Rat from Mouse\n```\n> other words",
        "```ledger,warns\narchetype Rat from Mouse\n```",
        "```ledger,fragment\nflies backwards\n```",
        "```ledger,untested\narchetype Rat\n```",
        "```rust\nfn main() {}\n```",
        &passing.replace("alive", "gone"),
        &format!("{passing}```text\n1 play, 3 steps, all passing\n```"),
    ] {
        assert_eq!(count(untrue), 1, "{untrue}");
    }
}

/// What one who follows a page from the top has in hand.
#[derive(Default)]
struct Reading {
    catalog: String,
    plays: String,
    pass_line: Option<String>,
    problems: Vec<String>,
}

impl Reading {
    fn of(page: &Page) -> Self {
        let mut reading = Self::default();
        for fence in &page.fences {
            if let Err(problem) = reading.follow(page, fence) {
                reading.problems.push(format!("{}:{}: {problem}", page.name, fence.line));
            }
        }
        reading
    }

    fn follow(&mut self, page: &Page, fence: &Fence) -> Result<(), String> {
        let (language, manner) = fence.kind.split_once(',').unwrap_or((&fence.kind, ""));
        if fence.is_copy {
            if fence.kind == "ledger" {
                self.catalog = fence.text.clone();
            }
            return Ok(());
        }
        let after =
            |above: &str| if manner == "more" { format!("{above}\n{}", fence.text) } else { fence.text.clone() };
        match (language, manner) {
            // The index is made from examples with a test of their own, some of which are meant not to parse.
            ("ledger", "fragment") if page.name == "diagnostics.md" => Ok(()),
            ("ledger" | "play", "fragment") => parse_somewhere(&fence.text),
            ("ledger", "" | "more" | "refused" | "warns") => {
                self.catalog = after(&self.catalog);
                check(&self.catalog, manner, fence.quotation.as_deref())
            }
            ("play", "" | "more") => {
                self.plays = after(&self.plays);
                self.play()
            }
            ("text", "") if fence.text.ends_with("all passing\n") => match &self.pass_line {
                Some(line) if line != fence.text.trim_end() => Err(format!("the plays above end \"{line}\"")),
                _ => Ok(()),
            },
            ("ledger" | "play" | "", _) => Err(format!("no test knows the fence '{}'", fence.kind)),
            ("rust", _) => Err("Rust must be a copy of a tested file".to_owned()),
            _ => Ok(()),
        }
    }

    fn play(&mut self) -> Result<(), String> {
        let mut catalog = compile_text("example.ledger", &self.catalog);
        // A play may show what a catalog does in spite of its warning.
        catalog.diagnostics.retain(|diagnostic| diagnostic.is_error());
        self.pass_line = Some(pass_line(compile_play_text(catalog, "example.play", &self.plays))?);
        Ok(())
    }
}

fn check(catalog: &str, manner: &str, quotation: Option<&str>) -> Result<(), String> {
    let compiled = compile_text("example.ledger", catalog);
    let told = told(&compiled);
    let as_fenced = match manner {
        "refused" => compiled.is_refused(),
        "warns" => !compiled.is_refused() && !told.is_empty(),
        _ => return if told.is_empty() { Ok(()) } else { Err(told) },
    };
    match quotation {
        _ if !as_fenced => Err(format!("its fence says '{manner}', but the compiler says:\n{told}")),
        Some(words) if !told.contains(words) => Err(format!("the compiler doesn't say \"{words}\", but:\n{told}")),
        _ => Ok(()),
    }
}

fn parse_somewhere(fragment: &str) -> Result<(), String> {
    let under = |head: &str| fragment.lines().fold(format!("{head}\n"), |text, line| text + "    " + line + "\n");
    let parses = |text: String, is_play: bool| {
        let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
        let file = sources.add("fragment", text);
        if is_play {
            parse_play(&sources, file, &mut diagnostics);
        } else {
            parse_catalog(&sources, file, &mut diagnostics);
        }
        !diagnostics.has_errors()
    };
    let in_catalog = [fragment.to_owned(), under("archetype A"), under("effect A"), under("ability A")];
    let in_play = [fragment.to_owned(), under("play \"A\"")];
    if in_catalog.into_iter().any(|text| parses(text, false)) || in_play.into_iter().any(|text| parses(text, true)) {
        return Ok(());
    }
    Err("this fragment can't be written anywhere".to_owned())
}
