//! What lowering proves so that the kernel can leave work out. The twins show only that none of it changes a result.

use ledger_files::internal::{LowerOptions, Lowered, compile_text, lower};
use ledger_runtime::internal::tables::{Reach, StatMode, Tables};

fn lowered(text: &str) -> Lowered {
    let catalog = compile_text("rules.ledger", text);
    assert!(!catalog.is_refused(), "{}", catalog.diagnostics[0]);
    lower(&catalog.model, &catalog.sources, LowerOptions::default())
}

fn has_bit(tables: &Tables, tag: &str) -> bool {
    tables.tags.iter().any(|row| tables.name(row.name) == tag && row.mask != 0)
}

#[test]
fn a_stat_is_leaf_cached_or_live() {
    let text = "stat A\nstat B\nstat C\npool Mana drift 1\neffect E\n  B + source.A\n  C + holder.Mana\n";
    let tables = lowered(text).tables;
    let modes: Vec<_> = tables.stats.iter().map(|stat| (stat.mode, stat.base == stat.value)).collect();
    assert_eq!(modes, [(StatMode::Base, true), (StatMode::Cached, false), (StatMode::Live, true)]);
    assert_eq!(tables[tables.stats[0].watches].iter().map(|watch| watch.reach).collect::<Vec<_>>(), [Reach::Source]);
    assert!(tables.pools[0].watches.is_empty(), "a live stat watches nothing");
}

#[test]
fn bits_go_to_the_tags_that_are_asked_for() {
    let declared: String = (0..100).map(|tag| format!("tags T{tag}\n")).collect();
    let asking = "stat A\neffect Quiet\neffect Known\neffect E\n  A + 1 when has(holder, T99) or has(holder, Known)\n";
    let tables = lowered(&format!("{declared}tags Last carried\n{asking}")).tables;
    let bits = ["T0", "T98", "T99", "Last", "Known", "Quiet"].map(|tag| has_bit(&tables, tag));
    assert_eq!(bits, [true, false, true, true, true, false]);
}

#[test]
fn a_rule_that_raises_nothing_is_a_leaf() {
    let is_leaf = |step: &str| {
        let pools = "pool Health\npool Shield\ndamage Health\nevent Died\n";
        let text =
            format!("{pools}effect E\n  falls at no Health raising Died\n  before Damage of holder\n    {step}\n");
        format!("{:?}", lowered(&text).program.hear).contains("EnterLeaf")
    };
    let steps = ["scale 2", "absorb from Shield", "absorb from Health", "heal 1 to holder"];
    assert_eq!(steps.map(is_leaf), [true, true, false, false]);
}

#[test]
fn an_auto_may_sleep_only_on_what_is_followed() {
    let awaits = |line: &str| {
        let head =
            "stat Power\npool Health\npool Mana drift 1\nlink team\nallegiance team\narchetype Bot\n  auto Zap\n";
        let awaits = lowered(&format!("{head}ability Zap\n  {line}\n")).tables.abilities[0].aim_awaits;
        awaits.map(|it| (it.ours.count_ones(), it.theirs.count_ones(), it.places))
    };
    assert_eq!(awaits("target one ally where it.Health < it.Power"), Some((2, 0, false)));
    assert_eq!(awaits("target one enemy within 3 where it.Health < holder.Power"), Some((1, 1, true)));
    assert_eq!(awaits("requires count(others where it.Health < 5) > 1"), Some((1, 1, false)));
    for unfollowed in ["holder.Mana > 1", "source.Power > 1", "now() > 1s", "cooldown(holder, Zap) > 1s"] {
        assert_eq!(awaits(&format!("requires {unfollowed}")), None, "{unfollowed}");
    }
}

#[test]
fn only_a_block_with_no_condition_lets_its_holder_sleep() {
    let bars = |lines: &str| lowered(&format!("stat Power\neffect Stun\n{lines}\n")).tables.effects[0].bars_acting;
    assert!(bars("  blocks Activate"));
    assert!(!bars("  blocks Activate when holder.Power > 1"));
    assert!(!bars("  while holder.Power > 1\n  blocks Activate"));
    assert!(!bars("  blocks Apply"));
}
