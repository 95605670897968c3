//! Warns of an effect that pushes or pulls its own holder on that holder's behalf.

use super::Catalog;
use super::wording::{after, offer};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{CommandId, Expr, Item, Node, Owner, StepKind, Who};

pub(super) const PUSHES_ITSELF: Mistake = Mistake {
    id: "L0911",
    name: "pushes-itself",
    explanation: "An effect's requests come from its holder. \
        `Push` moves an actor away from the requester and `Pull` towards it, so an effect that asks either of its own \
        holder moves nothing. Write `as source` to make the request on behalf of whoever gave the effect.",
    wrong: "effect Shoved\n  lasts 1s\n  start\n    request Push holder by 2\n",
    right: "effect Shoved\n  lasts 1s\n  start\n    request Push holder by 2 as source\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    model.walk(|site, item| {
        let (Owner::Effect(effect), Item::Step(step)) = (site.owner, item) else { return };
        let StepKind::Request(request) = &step.kind else { return };
        let moved = match request.command {
            CommandId::PUSH => "pushed away from itself",
            CommandId::PULL => "pulled neither towards nor away from itself",
            _ => return,
        };
        if request.requester_written || !matches!(request.who, Who::Actor(Expr { node: Node::Holder, .. })) {
            return;
        }
        let message =
            format!("a request in {} is its holder's, so the holder is {moved}, and nothing moves", model.name(effect));
        let help = format!("to move it from where the giver stands, write '{} as source'", sources.text(step.span));
        let warning = PUSHES_ITSELF.at(step.span, message).with_help(help);
        diagnostics.push(offer(warning, Some((after(step.span), " as source"))));
    });
}
