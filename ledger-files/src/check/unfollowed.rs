//! Refuses a read that is not followed where only a followed one will do: in an aura, a `when`, a `while` or a
//! pool's max.

use super::Catalog;
use super::wording::{after, offer};
use crate::analysis::{Cause, Unfollowed};
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::model::{EffectId, Item, Level, PoolId};

pub(super) const UNSAMPLED_AURA: Mistake = Mistake {
    id: "L0333",
    name: "unsampled-aura",
    explanation: "An aura is worked out again whenever something it follows moves: tags, sides, places, stats, \
        links, properties, stacks, vars, pools that don't drift, and counts by side, tags or pile. Nothing tells it \
        about a `where`, a ranking by value, a `sum`, a `fact`, a `distance`, a count by place, a drifting pool, a \
        cooldown or an effect's time, nor about a stat whose terms read one. End the line with `every TIME`, and the \
        aura is worked out as it comes on and at each beat.",
    wrong: "pool Health\n\neffect Frightened\n\neffect Dread\n  aura Frightened on all others where it.Health < 20\n",
    right: "pool Health\n\neffect Frightened\n\n\
        effect Dread\n  aura Frightened on all others where it.Health < 20 every 1s\n",
};

pub(super) const UNSAMPLED_WHEN: Mistake = Mistake {
    id: "L0334",
    name: "unsampled-when",
    explanation: "A `when` line is asked again whenever something it reads moves, so all that it reads must be \
        followed. A drifting pool, a `where`, a `sum`, a `fact`, a `distance`, a count by place, a cooldown and an \
        effect's time are not. End the line with `every TIME`, and it is asked at each beat.",
    wrong: "pool Charge drift 1\n\neffect Fuse\n  when holder.Charge >= 5\n    destroy holder\n",
    right: "pool Charge drift 1\n\neffect Fuse\n  when holder.Charge >= 5 every 1t\n    destroy holder\n",
};

pub(super) const UNFOLLOWED_MAX: Mistake = Mistake {
    id: "L0335",
    name: "unfollowed-max",
    explanation: "A pool is clamped as its max moves, so the max must be a followed stat: none of its terms may read \
        a drifting pool, a `where`, a `sum`, a `fact`, a `distance`, a count by place, a cooldown or an effect's \
        time. Let a beat copy that value into a var, and read the var in the term.",
    wrong: "stat MaxHealth default 100\npool Health max MaxHealth\n\neffect Growing\n  MaxHealth + self.age / 1s\n",
    right: "stat MaxHealth default 100\npool Health max MaxHealth\n\n\
        effect Growing\n  var grown\n  MaxHealth + self.grown\n  every 1s\n    set self.grown = self.age / 1s\n",
};

pub(super) const UNFOLLOWED_WHILE: Mistake = Mistake {
    id: "L0340",
    name: "unfollowed-while",
    explanation: "A `while` switches its effect's terms and auras on and off as its condition moves, so all that it reads \
        must be followed. A drifting pool, a `where`, a `sum`, a `fact`, a `distance`, a count by place, `index`, \
        `now`, a query for names, a cooldown and an effect's time are not. Let a `when … every` set a var, and ask \
        the var; or move the condition to the `when` of each term and rule, which may read anything.",
    wrong: "stat Might\npile Row\n\neffect Leading\n  while index(holder) = 1\n  Might + 1\n",
    right: "stat Might\npile Row\n\neffect Leading\n  var rank\n  while self.rank = 1\n  Might + 1\n  \
        when index(holder) = 1 every 1t\n    set self.rank = 1\n  when index(holder) != 1 every 1t\n    set self.rank = 0\n",
};

pub(super) fn check(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let Catalog { model, followed, .. } = catalog;
    for (_, effect) in model.ranked::<EffectId>() {
        let name = &effect.head.name;
        let mut is_gate_refused = false;
        for read in effect.whiles.iter().filter_map(|condition| followed.first_in(Item::Expr(&condition.expr))) {
            let written = catalog.sources.text(read.span);
            let message = format!(
                "{name}'s while reads {} ('{}'), which can change without telling it: a while must be followed",
                describe(catalog, read.cause),
                written.lines().next().unwrap_or(written)
            );
            let help =
                "let a 'when … every' set a var, and ask the var; or end each term and rule with this as its 'when'";
            diagnostics.push(trace(catalog, UNFOLLOWED_WHILE.at(read.span, message).with_help(help), read));
            is_gate_refused = true;
        }
        // An aura asks the `while` too, and would be refused for the same read.
        for aura in effect.auras.iter().filter(|aura| aura.every.is_none() && !is_gate_refused) {
            let Some(read) = followed.first_in_aura(&aura.query) else { continue };
            let message = format!(
                "{name}'s aura reads {}, which can change without telling it: an aura that reads more than it can \
                 follow is sampled, every D",
                describe(catalog, read.cause)
            );
            let refusal = UNSAMPLED_AURA.at(read.span, message).with_help("end the line with a time, like 'every 1s'");
            diagnostics.push(offer(trace(catalog, refusal, read), Some((after(aura.span), " every 1s"))));
        }
        for when in effect.whens.iter().filter(|when| when.every.is_none()) {
            let Some(read) = followed.first_in(Item::Expr(&when.condition.expr)) else { continue };
            let message = format!(
                "{name}'s when reads {}, which can change without telling it: a when that reads more than it can \
                 follow is sampled, every D",
                describe(catalog, read.cause)
            );
            let refusal = UNSAMPLED_WHEN.at(read.span, message).with_help("end the line with a time, like 'every 1t'");
            diagnostics.push(offer(trace(catalog, refusal, read), Some((after(when.span), " every 1t"))));
        }
    }
    for (_, pool) in model.ranked::<PoolId>() {
        let (Some(Level::Stat(max)), Some(span)) = (pool.max, pool.head.span) else { continue };
        if !followed.stat(max) {
            let message = format!("the max of {} must be followed, and {} is not", pool.head.name, model.name(max));
            let help = "let a beat copy that value into a var, and read the var in the term";
            let refusal = UNFOLLOWED_MAX.at(span, message).with_help(help);
            diagnostics.push(trace(catalog, refusal, Unfollowed { span, cause: Cause::Stat(max) }));
        }
    }
}

fn describe(catalog: &Catalog, cause: Cause) -> String {
    match cause {
        Cause::Kind(kind) => kind.to_owned(),
        Cause::Drifts(pool) => format!("the drifting pool {}", catalog.model.name(pool)),
        Cause::Stat(stat) => catalog.model.name(stat).to_owned(),
    }
}

/// Points at the first few terms through which a stat comes to be not followed.
fn trace(catalog: &Catalog, mut refusal: Diagnostic, mut read: Unfollowed) -> Diagnostic {
    for _ in 0..4 {
        let Cause::Stat(stat) = read.cause else { break };
        let Some(next) = catalog.followed.first_in_stat(stat) else { break };
        let label =
            format!("{} reads {}, which is not followed", catalog.model.name(stat), describe(catalog, next.cause));
        (refusal, read) = (refusal.also(next.span, label), next);
    }
    refusal
}
