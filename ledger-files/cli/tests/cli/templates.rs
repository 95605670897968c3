//! The locals of a template of steps never capture an argument's names.

use crate::folder::Folder;

const PRELUDE: &str = "\
pool Ore max 9999
event Struck
stat Rank default 1
archetype Imp
  base Rank 7
archetype Ogre
  base Rank 9
table Imps
  1 Imp
template value Doubled() = 2 * n
template steps Twice(size)
  let n = 2
  gain n * size Ore
archetype Miner
  start Ore 0
  grants Dig
archetype Rock
  base Rank 3
";

/// An ability with these `steps`, which may use a template `T(a)` with that `body`, gains this much. `;` ends a line.
#[track_caller]
fn gains(body: &str, steps: &str, ore: u32) {
    let lines = |text: &str| format!("  {}\n", text.replace("; ", "\n  "));
    let rules = format!("{PRELUDE}template steps T(a)\n{}ability Dig\n{}", lines(body), lines(steps));
    let play = format!(
        "catalog a.ledger\nplay \"p\"\n  make m Miner\n  make r Rock\n  act m Dig\n  expect m.Ore = {ore} from content: it\n"
    );
    Folder::with(&[("a.ledger", &rules), ("a.play", &play)]).run("play a.play").exits(0);
}

#[test]
fn no_kind_of_local_captures() {
    gains("let n = 2; gain n * a Ore", "let n = 5; do T(n); gain n Ore", 2 * 5 + 5);
    gains("for each all others as n;   gain n.Rank * a Ore", "let n = 5; do T(n)", 3 * 5);
    gains("for each all others as o, n;   gain n + a Ore", "let n = 5; do T(n)", 1 + 5);
    gains("create Imp as n; gain n.Rank * a.Rank Ore", "let n = one other; do T(n); gain n.Rank Ore", 7 * 3 + 3);
    gains(
        "for each 1 draws from Imps as n;   create n as x;   create a as y;   gain x.Rank * y.Rank Ore",
        "let n = Ogre; do T(n)",
        7 * 9,
    );
    gains("raise Struck amount 2 as n; gain n.amount * a Ore", "let n = 5; do T(n); gain n Ore", 2 * 5 + 5);
    gains("choose 0 from all others as n;   gain n.Rank * a Ore; gain a Ore", "let n = 5; do T(n)", 5);
    gains("let Ogre = Imp; create Ogre as x; create a as y; gain x.Rank * y.Rank Ore", "do T(Ogre)", 7 * 9);
}

#[test]
fn a_name_is_the_caller_s_until_the_template_binds_it_and_after_that_block() {
    gains("let n = n + 1; gain n * a Ore", "let n = 5; do T(n)", 6 * 5);
    gains("if true;   let n = 2;   gain n Ore; gain n + a Ore", "let n = 5; do T(n)", 2 + 5 + 5);
    gains("let n = 2; repeat 1;   let n = n + 1; gain n * a Ore", "let n = 5; do T(n)", 2 * 5);
}

#[test]
fn a_name_that_no_argument_uses_stays_visible() {
    gains("let n = 2", "let n = 5; do T(0); gain n Ore", 2);
    gains("let Rank = 2", "do T(holder.Rank); gain Rank Ore", 2);
}

#[test]
fn a_name_that_the_caller_gives_to_be_bound_is_the_caller_s() {
    gains("let n = 2; let a = n * 10; gain n Ore", "do T(n); gain n Ore", 2 + 20);
    gains("let {a} = 4", "do T(n); gain n Ore", 4);
}

#[test]
fn templates_inside_templates_capture_nothing() {
    gains("let n = 3; do Twice(a + n); gain n Ore", "let n = 10; do T(n); gain n Ore", 2 * 13 + 3 + 10);
    // What the inner one binds is bound in the outer one, and no further.
    gains("do Twice(0); gain n * a Ore", "let n = 5; do T(n); gain n Ore", 2 * 5 + 5);
}

#[test]
fn a_formula_reads_the_names_of_the_place_that_calls_it() {
    gains("let n = 3; gain a Ore", "let n = 5; do T(Doubled())", 10);
    gains("let n = 3; gain Doubled() + a Ore", "let n = 5; do T(n)", 6 + 5);
}

#[test]
fn it_is_still_the_query_s() {
    gains("gain sum(all others, a) Ore", "do T(it.Rank)", 3);
}

#[test]
fn what_start_keeps_is_the_caller_s() {
    gains("let n = 2; gain n * a Ore", "start;   let n = 5;   do T(n); gain n Ore; do T(n)", 10 + 5 + 10);
}

#[test]
fn a_constant_in_an_argument_is_never_captured() {
    let rules = "let n = 5\npool Ore\n\
        template steps Gain(size)\n  let n = 3\n  gain n * size Ore\n\
        template ability Typed(size)\n  let n = 2\n  do Gain(n + size)\n\
        ability From from Typed(n)\n\
        template Kit(size)\n  ability Used\n    let n = 2\n    gain n * size Ore\nuse Kit(n)\n\
        archetype Miner\n  start Ore 0\n  grants From Used\n";
    let play = "catalog a.ledger\nplay \"p\"\n  make m Miner\n  act m From\n  expect event Gain amount 3 * (2 + 5)\n  \
        act m Used\n  expect event Gain amount 2 * 5\n";
    Folder::with(&[("a.ledger", rules), ("a.play", play)]).run("play a.play").exits(0);
}
