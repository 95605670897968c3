//! Tallies. Each is two stats that only its events move: its count, and what that came to before.

use super::Resolver;
use super::scope::{Context, Home};
use super::step::CANT_SET;
use crate::diagnostic::Mistake;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree;

pub(super) const WHOSE_TALLY: Mistake = Mistake {
    id: "L0327",
    name: "tally-of-no-one",
    explanation: "Every actor has a tally of its own, so its first filter must say which actor an event counts for: \
        'of holder' for the one it happens to, or 'by holder' for the one it is credited to. To count every such event \
        in the world, give one actor an effect with an 'after' rule that adds to a stat.",
    wrong: "event Played\ntally Plays counts Played\n",
    right: "event Played\ntally Plays counts Played by holder\n",
};

impl Resolver<'_> {
    /// Enters its two stats.
    pub(super) fn declare_tally(
        &mut self,
        tally: &tree::Tally,
        doc: &Option<std::sync::Arc<str>>,
    ) -> Option<[StatId; 2]> {
        let name = &tally.name;
        let stat: StatId = self.define(name, doc)?;
        let doc = format!("What {name} had come to at its last `until` event.");
        let previous: StatId = self.enter(&previous_of(name.as_str()), Some(name.span), &doc);
        [stat, previous].into_iter().for_each(|id| self.model.to_mut()[id].tallied = true);
        Some([stat, previous])
    }

    pub(super) fn tally(&mut self, [stat, previous]: [StatId; 2], tally: &tree::Tally) {
        let resolved = self.whole(|this| {
            let context = Context::of(Home::Tally).reading("a tally's filter");
            let filter = this.filter(context, &tally.filter);
            let until = tally.until.as_ref().and_then(|until| this.filter(context, until));
            let filter = filter?;
            if !matches!((&filter.of, &filter.by), (Whom::Holder, _) | (_, Whom::Holder)) {
                let error =
                    WHOSE_TALLY.at(filter.span, format!("nothing says whose {} this event counts for", tally.name));
                return this.refuse(error.with_help("write 'of holder' or 'by holder' after the event's name"));
            }
            Some(Tally { stat, previous, sums: tally.sums, filter, until })
        });
        self.model.to_mut().tallies.extend(resolved);
    }

    /// The stat that `previous` reads, if this is a tally.
    pub(super) fn previous(&self, tally: StatId) -> Option<StatId> {
        self.names.get(&previous_of(self.model.name(tally))).filter(|_| self.model[tally].tallied)
    }

    /// A stat that a line may set or alter.
    pub(super) fn untallied(&mut self, stat: StatId, span: Span) -> Option<StatId> {
        if !self.model[stat].tallied {
            return Some(stat);
        }
        let message = format!("{} is a tally, so it can't be set: only its events move it", self.model.name(stat));
        self.refuse(CANT_SET.at(span, message).with_help("give it an 'until' to start it again, or use a stat"))
    }
}

fn previous_of(tally: &str) -> String {
    format!("{tally}.previous")
}
