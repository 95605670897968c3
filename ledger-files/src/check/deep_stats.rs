//! Refuses too long a chain of stats that are not followed. Reading one works out the next, on the game's stack.

use super::Catalog;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Id, StatId};

/// The most that the nesting of each read may add up to along one chain.
const DEEPEST: u32 = 64;

pub(super) const STATS_TOO_DEEP: Mistake = Mistake {
    id: "L0337",
    name: "stats-too-deep",
    explanation: "A stat that is not followed is worked out each time it is read, and so is every such stat that it \
        reads. Along one chain of them the reads may nest 64 deep in all, counting how far down in its term each read \
        stands. Shorten the chain, or make it followed: let a beat copy the value that isn't followed into a var.",
    wrong: "pool Heat drift 1\nstat A\nstat B\nstat C\nstat D\n\n\
        template value Root(X) = sqrt(sqrt(sqrt(sqrt(sqrt(X)))))\n\
        template value Dulled(X) = Root(Root(Root(Root(Root(X)))))\n\n\
        effect Warm\n  A + holder.Heat\n  B + Dulled(holder.A)\n  C + Dulled(holder.B)\n  D + Dulled(holder.C)\n",
    right: "pool Heat drift 1\nstat A\nstat B\nstat C\nstat D\n\n\
        template value Root(X) = sqrt(sqrt(sqrt(sqrt(sqrt(X)))))\n\
        template value Dulled(X) = Root(Root(Root(Root(Root(X)))))\n\n\
        effect Warm\n  var heat\n  every 1s\n    set self.heat = holder.Heat\n  \
        A + self.heat\n  B + Dulled(holder.A)\n  C + Dulled(holder.B)\n  D + Dulled(holder.C)\n",
};

pub(super) fn check(Catalog { model, followed, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    // How deep reading each stat goes. One in a cycle or already refused has no depth, and nor has any that reads it.
    let mut depths: Vec<Option<u32>> = vec![None; model.stats.len()];
    for &stat in followed.components.iter().flatten() {
        let live = followed.reads.edges(stat).iter().filter(|(read, _)| !followed.stat(StatId::from_index(*read)));
        let through: Option<Vec<_>> = live.map(|(read, at)| Some((depths[*read]? + at.nesting, *read, at))).collect();
        let Some(through) = through else { continue };
        match through.into_iter().max_by_key(|(depth, ..)| *depth) {
            Some((depth, read, at)) if depth > DEEPEST => {
                let message = format!(
                    "{} reads {}, and so a chain of stats that are not followed, nested more than {DEEPEST} deep",
                    model.stats[stat].head.name, model.stats[read].head.name
                );
                let help = "shorten the chain, or start it from a var that a beat sets, so that its stats are followed";
                diagnostics.push(STATS_TOO_DEEP.at(at.span, message).with_help(help));
            }
            deepest => depths[stat] = Some(deepest.map_or(0, |(depth, ..)| depth)),
        }
    }
}
