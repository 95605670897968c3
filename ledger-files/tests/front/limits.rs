//! Past each limit there is one short refusal; at it, no pass runs out of stack.

use crate::{compile_example, ids};

const PRELUDE: &str = "stat Might\nstat Wit\nlink friend\n";

#[track_caller]
fn assert_too_big(text: &str, said: &str) {
    let compiled = compile_example(PRELUDE, text);
    assert_eq!(ids(&compiled), ["L0110"], "{:?}", compiled.diagnostics);
    let shown = compiled.diagnostics[0].to_string();
    assert!(shown.contains(said) && shown.len() < 5000, "{shown}");
}

#[track_caller]
fn assert_accepted(text: &str) {
    let compiled = compile_example(PRELUDE, text);
    assert!(compiled.diagnostics.is_empty(), "{:?}", compiled.diagnostics);
}

fn term(value: &str) -> String {
    format!("effect E\n  Might + {value}\n")
}

fn wrapped(open: &str, close: &str, depth: usize) -> String {
    format!("{}holder.Wit{}", open.repeat(depth), close.repeat(depth))
}

fn nested_ifs(depth: usize, value: &str) -> String {
    let ifs: String = (1..depth).map(|level| format!("{}if true\n", " ".repeat(level))).collect();
    format!("ability A\n{ifs}{}set holder.Might = {value}\n", " ".repeat(depth))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn the_deepest_of_everything_at_once_is_accepted() {
    let sum = format!("holder.Wit{}", " + holder.Wit".repeat(130));
    assert_accepted(&nested_ifs(64, &wrapped("abs(", ")", 64).replace("holder.Wit", &sum)));
    assert_accepted(&nested_ifs(64, &wrapped("sum(actors, ", ")", 63)));
    assert_accepted(&term(&format!("holder{}.Wit", ".friend".repeat(62))));
}

#[test]
fn deeper_nesting_is_refused() {
    assert_too_big(&nested_ifs(65, "1"), "64 deep");
    assert_too_big(&nested_ifs(1000, "1"), "64 deep");
    for depth in [65, 50_000] {
        for (open, close) in [("(", ")"), ("abs(", ")"), ("- ", ""), ("count(actors where ", " > 1)")] {
            assert_too_big(&term(&wrapped(open, close, depth)), "64 deep");
        }
        assert_too_big(&term(&format!("holder{}.Wit", ".friend".repeat(depth))), "64 names");
    }
}

#[test]
fn a_very_long_expression_is_refused() {
    assert_too_big(&term(&wrapped("", " + 1", 50_000)), "200 operations");
    assert_too_big(&term(&wrapped("", "%", 50_000)), "200 operations");
    assert_too_big(&term(&format!("max(1{})", ", 1".repeat(50_000))), "10,000 parts");
}

#[test]
fn an_error_on_a_very_long_line_shows_a_little_of_it() {
    let compiled = compile_example(PRELUDE, &format!("tags {} $ # {}\n", "A ".repeat(50_000), "b".repeat(100_000)));
    let shown = compiled.diagnostics.iter().find(|error| error.id() == "L0101").unwrap().to_string();
    assert!(shown.contains("rules.ledger:1:100007") && shown.len() < 1000, "{shown}");
}

#[test]
fn templates_that_multiply_are_refused() {
    let values = lines(40, |n| format!("template value V{n}(a) = V{0}(a) + V{0}(a)", n + 1));
    assert_too_big(&format!("{values}template value V40(a) = a\n{}", term("V0(1)")), "10,000 parts");
    let arguments = lines(40, |n| format!("template steps S{n}(a)\n  do S{}(a + a)", n + 1));
    assert_too_big(&format!("{arguments}template steps S40(a)\n  let b = a\nability A\n  do S0(1)\n"), "10,000 parts");
    let names = lines(40, |n| format!("template T{n}(N)\n  use T{}({{N}}{{N}})", n + 1));
    assert_too_big(&format!("{names}template T40(N)\n  tags N\nuse T0(A)\n"), "200 letters");
    let uses = lines(40, |n| format!("template T{n}()\n  use T{0}()\n  use T{0}()", n + 1));
    assert_too_big(&format!("{uses}template T40()\nuse T0()\n"), "the catalog passes");
}

#[test]
fn templates_nest_64_deep() {
    let chain = |depth: usize| {
        let templates = lines(depth - 1, |n| format!("template effect T{n}(a) from T{}(a)", n + 1));
        format!("{templates}template effect T{}(a)\n  Might + a\neffect E from T0(1)\n", depth - 1)
    };
    assert_accepted(&chain(64));
    assert_too_big(&chain(65), "64 deep");
}

#[test]
fn a_kind_has_65_535_definitions() {
    let stages = |count| format!("stages {}\n", lines(count, |n| format!("S{n}")).replace('\n', " "));
    assert_accepted(&stages(65_535));
    assert_too_big(&stages(65_536), "65,535");
}

#[test]
fn noise_gives_a_hundred_errors_and_no_more() {
    let compiled = compile_example("", &"$ ( ?\n".repeat(10_000));
    assert_eq!((compiled.diagnostics.len(), ids(&compiled)[100]), (101, "L0110"));
}

#[test]
fn a_name_has_200_letters() {
    assert_accepted(&format!("stat {}\n", "É".repeat(200)));
    assert_too_big(&format!("stat {}\n", "É".repeat(201)), "200 letters");
}

#[test]
fn nothing_is_entered_past_the_last_definition() {
    let tags = lines(300, |n| format!("T{n}")).replace('\n', " ");
    let compiled = compile_example("", &format!("tags {tags}\n{}", lines(300, |n| format!("stat S{n} by {tags}"))));
    assert_eq!((ids(&compiled), compiled.model.stats.len()), (vec!["L0110"], 65_536));
}

#[test]
fn a_comment_on_many_names_is_not_copied_without_end() {
    let names = lines(1000, |n| format!("T{n}")).replace('\n', " ");
    let compiled = compile_example("", &format!("# {}\ntags {names}\n", "x".repeat(1 << 18)));
    let copied: usize = compiled.model.tags.iter().map(|tag| tag.head.doc.len()).sum();
    assert_eq!((ids(&compiled).len(), copied), (0, 32 << 20));
}

#[test]
fn a_setup_that_many_plays_copy_is_refused() {
    let catalog = compile_example("", PRELUDE);
    let plays = format!("setup\n{}{}", "  tick\n".repeat(2000), "play \"p\"\n".repeat(2000));
    assert_eq!(ids(&ledger_files::internal::compile_play_text(catalog, "p", &plays).catalog), ["L0110"]);
}

#[test]
fn a_room_too_large_to_hold_is_refused() {
    assert_accepted("room actors 500000\n");
    assert_too_big("room actors 16000000\n", "4 GiB");
    assert_too_big("room effects 4000000000\n", "4 GiB");
}

#[test]
fn a_million_lines_are_counted_over_all_files() {
    let half = "x\n".repeat(500_001);
    let compiled = crate::compile_texts(&[("a.ledger", &half), ("b.ledger", &half)]);
    assert_eq!((ids(&compiled), compiled.diagnostics[0].file()), (vec!["L0110"], Some("b.ledger")));
}
