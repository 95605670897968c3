//! Warns of an effect tied to its source's activation in a way that misses an interruption.

use super::Catalog;
use super::wording::{last_word, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Event, Node, Whom};
use crate::source::Span;

pub(super) const STOPPED_BY_SOURCE: Mistake = Mistake {
    id: "L0912",
    name: "stopped-by-source",
    explanation: "`Stopped` is credited to whoever stopped the activation, and its subject is the caster. So `ends on \
        Stopped by source` leaves the effect on when someone else interrupts the caster. `of source` hears the \
        caster's activation end, however it goes.",
    wrong: "effect Tethered\n  ends on Stopped by source\n",
    right: "effect Tethered\n  ends on Stopped of source\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    for effect in &model.effects {
        for filter in effect.ends_on.iter().filter(|filter| filter.event == Event::Stopped) {
            // One that also says whose activation it is has told the two apart.
            let (Whom::Anyone, Whom::Actor(by)) = (&filter.of, &filter.by) else { continue };
            if !matches!(by.expr.node, Node::Source) {
                continue;
            }
            let message = format!(
                "{} ends on Stopped by source, which hears only its caster's own stop: it stays on when another \
                 actor stops the caster",
                effect.head.name
            );
            let warning = STOPPED_BY_SOURCE.at(filter.span, message).with_help("write 'ends on Stopped of source'");
            let before = Span { end: by.expr.span.start, ..filter.span };
            let word = last_word(sources, before, "by").filter(|_| last_word(sources, before, "of").is_none());
            diagnostics.push(offer(warning, word.filter(|_| filter.span.contains(by.expr.span)).zip(Some("of"))));
        }
    }
}
