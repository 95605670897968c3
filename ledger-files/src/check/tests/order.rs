//! Which pairs of `before` rules need an order.

use super::{PRELUDE, found, ids};

/// Two effects, each with one rule given as `FILTER: STEP, STEP`.
fn effects(rules: &[&str]) -> String {
    let effect = |(at, rule): (usize, &&str)| {
        let (filter, steps) = rule.split_once(": ").unwrap();
        format!("effect E{at};  before {filter};    {};", steps.replace(", ", ";    "))
    };
    rules.iter().enumerate().map(effect).collect()
}

fn is_refused(rules: &[&str]) -> bool {
    let ids = ids(&effects(rules));
    assert!(ids.iter().all(|id| *id == "L0330" || id.starts_with("L09")), "{rules:?}: {ids:?}");
    ids.contains(&"L0330")
}

const NEED_AN_ORDER: &[[&str; 2]] = &[
    ["Damage of holder: scale 2", "Damage by holder: add 1"],
    ["Damage order 1: scale 2", "Damage: add 1"],
    ["Damage order 1: scale 2", "Damage order 1: add 1"],
    ["Damage at Early: cap 2", "Change at Early: add 1"],
    ["Change Health: scale 2", "Heal: add 1"],
    ["Gain: scale 2", "Gain Mana: add 1"],
    ["Cost: scale 2", "Cost Mana: add 1"],
    ["Damage: scale 2", "Damage: scale 1 / event.amount"],
    ["Damage: scale 2", "Damage when event.amount.Fire > 1: set holder.Wit += 1"],
    ["Damage: scale 2, add 1", "Damage: scale 2"],
    ["Damage: set event.amount = 1", "Damage: set event.amount = 2"],
    ["Damage having Fire: add 1", "Damage: add 1"],
    ["Damage having Fire: cap 1", "Damage: cap 1"],
    ["Damage having Fire: add 1", "Damage having Fire: scale 2"],
    ["Damage having Fire: absorb from Mana", "Damage having Cold: scale 2"],
    ["Damage having Fire: convert 1 Fire to Cold", "Damage having Cold: scale 2"],
    ["Damage having Fire: add 1 Cold", "Damage having Cold: scale 2"],
    ["Damage: add 1 Fire", "Damage: add 1"],
    ["Damage: prevent", "Damage: absorb from Mana"],
    ["Damage: absorb from Heat", "Damage: absorb from Mana"],
    ["Damage: mark Crit", "Damage having Crit: scale 2"],
    ["Damage: mark Crit", "Damage unless Crit: set holder.Wit += 1"],
    ["Damage: mark Crit, scale 2", "Damage: scale if(has(event,Crit),2,1)"],
    ["Damage having any Crit Pure: scale 2", "Damage unless Crit: add 1"],
    ["Damage order oldest: add 1", "Damage: scale 2"],
    ["Damage: mark holder.archetype", "Damage unless Crit: set holder.Wit += 1"],
    ["Damage: mark Crit", "Damage when has(event,holder.archetype): set holder.Wit += 1"],
    ["Ping: add 1", "Ping: scale 2"],
    ["Ping: mark Crit", "Ping unless Crit: prevent"],
    ["Ping: set event.target = holder", "Ping: set event.target = source"],
    ["Commit: set event.target = holder", "Commit when event.target = holder: prevent"],
    ["Commit: set event.target = holder", "Commit by event.target: set holder.Wit += 1"],
];

const NEED_NONE: &[[&str; 2]] = &[
    ["Damage order 1: scale 2", "Damage order 2: add 1"],
    ["Damage at Early: scale 2", "Damage at Late: add 1"],
    ["Damage at Early: scale 2", "Damage: add 1"],
    ["Damage: scale 2", "Heal: add 1"],
    ["Change Mana: scale 2", "Damage: add 1"],
    ["Gain Mana: scale 2", "Change Heat: add 1"],
    ["Change: scale 2", "Cost: add 1"],
    ["Damage having Crit: scale 2", "Damage unless Pure Crit: add 1"],
    ["Damage having any Crit Pure: scale 2", "Damage unless Crit Pure: add 1"],
    ["Damage having Fire: set event.amount = event.amount / 2", "Damage having Cold: add 1"],
    ["Damage having Fire: scale 2", "Damage: scale 2, set holder.Wit += 1"],
    ["Damage having Fire: add 1", "Damage having Fire: add 2"],
    ["Damage: cap 1", "Damage: cap 2"],
    ["Damage: prevent", "Damage: convert 1 Fire to Cold, cap 1"],
    ["Damage: prevent", "Damage: prevent"],
    ["Damage: set holder.Wit += 1", "Damage: absorb from Mana"],
    ["Damage: set holder.Wit = event.amount", "Damage: set holder.Might = event.amount"],
    ["Damage: mark Crit, scale 2", "Damage having Pure: scale 2"],
    ["Apply: scale 2", "Apply: prevent"],
    ["Damage order oldest: absorb from Mana", "Damage order oldest: absorb from Heat"],
    ["Damage order oldest: add 1", "Damage order 0: scale 2"],
    ["Damage: mark holder.archetype", "Damage: scale 2"],
    ["Ping: add 1", "Damage: scale 2"],
    ["Ping: add 1", "Ping: set event.target = holder"],
    ["Ping: set event.target = holder", "Commit: set event.target = holder"],
    ["Commit: set event.target = holder", "Commit: prevent"],
    ["Commit when event.target = holder: prevent", "Commit: set holder.team = event.target"],
];

#[test]
fn a_pair_is_refused_only_if_its_order_can_matter() {
    for (pairs, expected) in [(NEED_AN_ORDER, true), (NEED_NONE, false)] {
        for &[first, second] in pairs {
            assert_eq!(is_refused(&[first, second]), expected, "{first} | {second}");
            assert_eq!(is_refused(&[second, first]), expected, "{second} | {first}");
        }
    }
}

#[test]
fn one_effect_s_rules_run_in_line_order() {
    let own = "effect A;  before Damage;    scale 2;  before Damage;    add 1";
    assert_eq!(ids(own), [""; 0]);
    assert_eq!(ids(&format!("effect B;  before Damage;    scale 3;{own}")), ["L0330"]);
}

/// The index leaves rules out and files them by what the others say, so a crowd must agree with its pairs.
#[test]
fn in_a_crowd_a_rule_is_refused_when_it_would_be_beside_an_earlier_one() {
    let mut rules: Vec<_> = NEED_AN_ORDER.iter().chain(NEED_NONE).flatten().copied().collect();
    rules.sort();
    rules.dedup();
    for seed in 1..=60 {
        let crowd: Vec<_> = (1..=6).map(|at| rules[(seed * at * at * 7 + seed * 3 + at) % rules.len()]).collect();
        let text = format!("{PRELUDE}{}", effects(&crowd).replace(';', "\n"));
        let said = found(&text);
        for (at, rule) in crowd.iter().enumerate() {
            let blamed = format!(" and E{at} both hear");
            let by_pairs = crowd[..at].iter().any(|earlier| is_refused(&[earlier, rule]));
            let times = said.iter().filter(|found| found.message().contains(&blamed)).count();
            assert_eq!(times, usize::from(by_pairs), "E{at} of\n{text}");
        }
    }
}

#[test]
fn rules_of_two_packages_are_only_warned_of() {
    let (scales, adds) = ("effect A;  before Damage;    scale 2;", "effect B;  before Damage;    add 1;");
    let template = "template effect T();  before Damage;    add 1;";
    let (file, package) = ("# In other.ledger:;", "# In other.ledger:;package Mod;");
    for (expected, lines) in [
        (&["L0916"][..], format!("{scales}{package}{adds}")),
        (&["L0330"], format!("{scales}{file}{adds}")),
        (&["L0330"], format!("{package}{scales}{package}{adds}")),
        (&["L0916"], format!("{scales}{template}{package}effect B from T()")),
        (&["L0330"], format!("{scales}effect B from T();{package}{template}")),
        (&["L0916"], format!("{scales}effect B;{package}extend {adds}")),
        (&[], format!("{scales}{package}extend effect A;  before Damage;    add 1")),
        // Another package's rule in between hides no refusal.
        (&["L0916", "L0330"], format!("{scales}{package}{adds}effect C;  before Damage;    cap 1")),
    ] {
        let mut ids = ids(&lines);
        ids.sort_by(|a, b| b.cmp(a));
        ids.dedup();
        assert_eq!(ids, expected, "{lines}");
    }
}
