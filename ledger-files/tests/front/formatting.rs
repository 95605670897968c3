//! The formatter's layout. That it never changes meaning is fuzzed in `ui-tests`.

use ledger_files::Diagnostic;
use ledger_files::internal::{Dialect, Mistake, Sources, format};

use crate::wording::{ACCEPTED, PRELUDE, cases};
use crate::{compile_example, ids};

fn try_format(text: &str, dialect: Dialect) -> Result<String, Vec<Diagnostic>> {
    let mut sources = Sources::new();
    let file = sources.add("file", text);
    format(&sources, file, dialect)
}

#[track_caller]
fn assert_formats(dialect: Dialect, untidy: &str, tidy: &str) {
    assert_eq!(try_format(untidy, dialect).unwrap(), tidy);
    assert_eq!(try_format(tidy, dialect).unwrap(), tidy);
}

#[test]
fn levels_are_two_spaces_and_words_have_one_between_them() {
    assert_formats(
        Dialect::Catalog,
        "\n\neffect   E\n\tMight+( - 1*max (2 , holder . Wit) ) %  \n\n\n\tevery 1s\n\t\t\tdeal 1-2 to holder",
        "effect E\n  Might + (-1 * max(2, holder.Wit))%\n\n  every 1s\n    deal 1 - 2 to holder\n",
    );
}

#[test]
fn every_comment_stays_with_its_line() {
    assert_formats(
        Dialect::Catalog,
        "#top\neffect E   // why  so\n# above\n    lasts max(1s,  # first\n# between\n 2s)\n    # last of E\n# of F\neffect F\n# end",
        "#top\neffect E // why  so\n  # above\n  lasts max(1s, # first\n    # between\n    2s)\n  # last of E\n# of F\neffect F\n# end\n",
    );
}

#[test]
fn a_template_of_definitions_is_taken() {
    assert_formats(
        Dialect::Catalog,
        "template Kit (N,n)\n    effect {N}Boost{n}\n        {N}Power+n\nuse Kit( Fire,2 )\n",
        "template Kit(N, n)\n  effect {N}Boost{n}\n    {N}Power + n\nuse Kit(Fire, 2)\n",
    );
}

#[test]
fn a_plays_steps_are_indented_and_its_raw_text_is_left_alone() {
    assert_formats(
        Dialect::Play,
        "catalog   my  rules#1.ledger\nplay \"a  # b\"\nmake h Hero at(1,-2)\nexpect h.Might=3 from content: 1+2  // so\n",
        "catalog my  rules#1.ledger\nplay \"a  # b\"\n  make h Hero at (1, -2)\n  expect h.Might = 3 from content: 1+2  // so\n",
    );
}

#[test]
fn windows_line_ends_are_kept() {
    assert_formats(Dialect::Catalog, "effect E\r\n\tlasts 1s\n", "effect E\r\n  lasts 1s\r\n");
}

#[test]
fn only_syntax_errors_stop_it() {
    assert_eq!(try_format("stat A max 1 min 0\n", Dialect::Catalog).unwrap_err()[0].id(), "L0106");
    assert_formats(Dialect::Catalog, "effect E\n Unknown + 1", "effect E\n  Unknown + 1\n");
}

#[test]
fn what_is_accepted_still_is_once_formatted() {
    for case in cases(ACCEPTED) {
        let (catalog, play) = Mistake::split(case);
        let tidy =
            try_format(catalog, Dialect::Catalog).unwrap() + &try_format(play.unwrap_or(""), Dialect::Play).unwrap();
        assert_eq!(ids(&compile_example(PRELUDE, &tidy)), [""; 0], "{tidy}");
    }
}
