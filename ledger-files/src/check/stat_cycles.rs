//! Refuses a stat whose terms lead back to itself.

use super::Catalog;
use super::wording::{MOST_NAMES, ring};
use crate::diagnostic::{Diagnostics, Mistake};

pub(super) const STAT_CYCLE: Mistake = Mistake {
    id: "L0331",
    name: "stat-cycle",
    explanation: "Terms are live, so a stat whose terms read that same stat, directly or through others, has no \
        value. It makes no difference whose stat is read, since any two actors could be each other's source. Break \
        the cycle by reading `base(…)`, a pool, or a var that is set as the effect is applied.\n\n\
        With a `radius`, measuring a distance or a reach reads that stat, and `seen` reads the `sight` stat.",
    wrong: "stat Might\nstat Wit\n\neffect Clever\n  Might + holder.Wit\n\neffect Bold\n  Wit + holder.Might\n",
    right: "stat Might\nstat Wit\n\neffect Clever\n  Might + holder.Wit\n\neffect Bold\n  Wit + base(holder.Might)\n",
};

pub(super) fn check(Catalog { model, sources, followed, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let name = |stat: usize| model.stats[stat].head.name.as_str();
    for component in &followed.components {
        let Some(&first) = component.iter().min_by_key(|&&stat| model.stats[stat].head.rank) else { continue };
        let Some(cycle) = followed.reads.cycle(first, component) else { continue };
        let names: Vec<_> = cycle.iter().map(|&(stat, _)| name(stat)).collect();
        let label = |at: usize| {
            format!("{} makes {} read {}", model.name(cycle[at].1.effect), names[at], names[(at + 1) % names.len()])
        };
        let message = format!("the terms of {} lead back to it: {}", names[0], ring(&names, "reads"));
        let mut refusal = STAT_CYCLE.at(cycle[0].1.span, message).with_label(label(0));
        for (at, (_, read)) in cycle.iter().enumerate().take(MOST_NAMES).skip(1) {
            refusal = refusal.also(read.span, label(at));
        }
        // A distance, a reach or `seen` reads a stat without naming it, so no `base` can go round it.
        let mut reads = cycle.iter().rev().map(|(_, read)| sources.text(read.span).trim_matches(['(', ')', ' ']));
        let help = match reads.find(|read| !read.contains(['(', ' '])) {
            Some(path) => format!("read base({path}), or a var that is set as the effect is applied"),
            None => "read a var that is set as the effect is applied".to_owned(),
        };
        diagnostics.push(refusal.with_help(help));
    }
}
