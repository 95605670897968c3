//! The passes, tested through the whole compiler.

mod order;
mod size;
mod warnings;

use super::MISTAKES;
use crate::compile::compile_texts;
use crate::diagnostic::{Diagnostic, Mistake};

/// Declarations for the catalogs that tests make up.
const PRELUDE: &str = "pool Health\npool Mana\npool Heat drift 1\ndamage Health\nlink team\nallegiance team\n\
    stat Might\nstat Wit\ntypes Fire Cold\ntags Crit Pure\nstages Early Late\nevent Ping\npile Kit gives\n";

fn found(text: &str) -> Vec<Diagnostic> {
    compile_texts(&Mistake::files(text)).diagnostics
}

/// The ids that these lines give after the prelude. A `;` ends a line.
fn ids(lines: &str) -> Vec<&'static str> {
    found(&format!("{PRELUDE}{}\n", lines.replace(';', "\n"))).iter().map(|found| found.mistake().id).collect()
}

#[track_caller]
fn assert_ids(cases: &[(&[&str], &str)]) {
    for (expected, lines) in cases {
        let said = found(&format!("{PRELUDE}{}\n", lines.replace(';', "\n")));
        assert_eq!(ids(lines), *expected, "{lines}\n{said:#?}");
    }
}

#[test]
fn each_mistake_is_worded_as_the_snapshot() {
    let mut words = String::new();
    for mistake in MISTAKES {
        let said = found(mistake.wrong);
        assert_eq!(said.iter().map(Diagnostic::id).collect::<Vec<_>>(), [mistake.id], "{said:#?}");
        assert!(found(mistake.right).is_empty(), "{:#?}", found(mistake.right));
        words += &format!("{}: {}\n", mistake.id, said[0].message());
        for place in said[0].places() {
            words += format!("  at `{}` {}", &place.file.text()[place.span.range()], place.label).trim_end();
            words += "\n";
        }
        words += &format!("  help: {}\n\n", said[0].help().unwrap());
    }
    insta::assert_snapshot!("wording", words);
}

#[test]
fn each_fix_cures_its_mistake() {
    let mut fixed = Vec::new();
    for mistake in MISTAKES {
        let Some(fix) = found(mistake.wrong)[0].fix().cloned() else { continue };
        let mut text = mistake.wrong.to_owned();
        text.replace_range(fix.span.range(), &fix.replacement);
        assert!(found(&text).is_empty(), "{text}\n{:#?}", found(&text));
        fixed.push(mistake.id);
    }
    let expected = "L0333 L0334 L0901 L0902 L0903 L0904 L0905 L0906 L0908 L0909 L0910 L0911 L0912 L0913 L0914 L0918 L0920 L0921 L0922 L0923 L0924";
    assert_eq!(fixed.join(" "), expected);
}

#[test]
fn a_cycle_is_one_that_terms_read_through() {
    assert_ids(&[
        (&["L0331"], "effect A;  Might + source.Might"),
        (&["L0331"], "effect A;  Might + 1 when holder.Wit > 0;effect B;  Wit + sum(allies, it.Might)"),
        (&["L0331"], "radius Might;effect A;  Might + count(allies within 3)"),
        (&["L0331"], "radius Might;effect A;  Might + distance(holder, source)"),
        (&["L0331"], "sight Might;effect A;  Might + 1 when seen(holder, source)"),
        (&[], "effect A;  Might + count(allies within 3)"),
        (&[], "effect A;  Might + base(holder.Might)"),
        (&[], "pool Rage max Might;effect A;  Might + holder.Rage"),
        (&["L0332"], "effect A;  aura B on all others;effect B;  aura C on all others;effect C;  aura A on all others"),
        (&[], "effect A;  aura B on all others;  aura C on all others;effect B;  aura C on all others;effect C"),
    ]);
}

#[test]
fn only_followed_reads_need_no_beat() {
    let followed = [
        "holder.Might > 0",
        "source.keeper.Health > base(holder.Wit)",
        "alive(source) and busy(holder) and has(holder, Crit)",
        "stacks(holder, A) + value(holder, A.n) + self.n + self.stacks > 0",
        "count(enemies having Crit) + count(actors in holder.Kit) > 0",
        "kept(holder, Kit) and not choosing(holder) and holder.archetype = source.archetype",
        "has(top of holder.Kit, Crit) or alive(one ally)",
    ];
    let unfollowed = [
        "holder.Heat > 0",
        "holder.Warmth > 0",
        "holder.Glow > 0",
        "self.left > 1s",
        "left(holder, A) > 1s",
        "cooldown(holder, Dash) > 1s",
        "distance(holder, source) > 1",
        "count(enemies within 3) > 0",
        "count(enemies where it.Might > 0) > 0",
        "sum(enemies, it.Might) > 0",
        "alive(one enemy lowest it.Might)",
        "alive(one enemy nearest)",
        "index(holder) = 1",
        "now() > 1s",
        "count(effects of holder) > 1",
    ];
    let catalog = |line: String| {
        format!(
            "stat Glow;stat Warmth;ability Dash;effect B;  Glow + holder.Warmth;  Warmth + holder.Heat;\
             effect A;  var n;  {line}"
        )
    };
    for (reads, is_followed) in [(&followed[..], true), (&unfollowed[..], false)] {
        for read in reads {
            let lines = [
                ("L0333", format!("aura B on all others within if({read}, 1, 2)"), ""),
                ("L0334", format!("when {read}"), ";    remove self"),
            ];
            for (id, line, body) in lines {
                let expected = &[id][usize::from(is_followed)..];
                assert_ids(&[
                    (expected, &catalog(format!("{line}{body}"))),
                    (&[], &catalog(format!("{line} every 1s{body}"))),
                ]);
            }
            let gated = catalog(format!("while {read};  aura B on all others"));
            assert_ids(&[(&["L0340"][usize::from(is_followed)..], &gated)]);
            let max = catalog(format!("Cap + 1 when {read};stat Cap;pool Rage max Cap"));
            assert_ids(&[(&["L0335"][usize::from(is_followed)..], &max)]);
        }
    }
}

#[test]
fn an_aura_follows_places_but_not_values_of_those_it_finds() {
    assert_ids(&[
        (&[], "effect B;effect A;  aura B on up to 2 allies within holder.Might of source except source nearest"),
        (&["L0333"], "effect B;effect A;  aura B on one ally lowest it.Health"),
        (&["L0333"], "radius Wit;effect B;  Wit + holder.Heat;effect A;  aura B on all allies within 3"),
        (&[], "radius Wit;effect B;  Wit + holder.Heat;effect A;  aura B on all allies"),
    ]);
}

#[test]
fn a_category_is_of_one_kind_and_one_measure() {
    assert_ids(&[
        (&["L0336"], "effect A;  Might + 1 strongest Boons;  Might + 1% strongest Boons"),
        (&["L0336"], "effect A;  Might + 1 strongest Boons;effect B;  Wit x 2 strongest Boons"),
        (&["L0336"], "effect A;  Might + 1 strongest Boons;effect B;  Might + 2 largest Boons"),
        (&[], "effect A;  Might + 1 strongest Boons;  Might - 2 strongest Boons;  Might x 2 largest Sizes"),
    ]);
}

#[test]
fn a_cycle_s_help_reads_the_base_of_what_the_term_reads() {
    for (lines, help) in [
        ("effect A\n  Might + holder.team.Might", "read base(holder.team.Might), or a var"),
        ("effect A\n  Might + holder.Wit\n  Wit + 2 * (source.Might)", "read base(source.Might), or a var"),
        ("radius Might\neffect A\n  Might + holder.Wit\n  Wit + distance(holder, source)", "read base(holder.Wit), or"),
        ("radius Might\neffect A\n  Might + count(allies within 3)", "read a var"),
    ] {
        let said = found(&format!("{PRELUDE}{lines}\n"));
        assert!(said[0].help().unwrap().starts_with(help), "{said:#?}");
    }
}
