//! Warns of a guard that tries to tell a grant from none by a stat which reads above 0 either way.

use super::Catalog;
use super::wording::offer;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Comparison, EventRead, Expr, Item, Node, ONE};

pub(super) const GUARD_THROUGH_NO_GRANT: Mistake = Mistake {
    id: "L0910",
    name: "guard-through-no-grant",
    explanation: "A change that no ability made, such as a poison's beat, has no `event.grant`, and a stat read \
        through no actor gives its default. A stat whose default is above 0 is therefore above 0 with or without a \
        grant, and comparing it with 0 can't tell them apart. Compare `event.grant.source` with `none`, or guard by a \
        stat that has no default.",
    wrong: "pool Health\ndamage Health\nstat Area default 1\n\n\
        effect Focused\n  before Damage by holder when event.grant.source.Area > 0\n    scale 2\n",
    right: "pool Health\ndamage Health\nstat Area default 1\n\n\
        effect Focused\n  before Damage by holder when event.grant.source != none\n    scale 2\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    model.walk(|site, item| {
        let Item::Expr(guard @ Expr { node: Node::Compare(comparison, left, right), .. }) = item else { return };
        let (read, is_left) = match (left.constant(), right.constant()) {
            (_, Some(0.0)) => (left, true),
            (Some(0.0), _) => (right, false),
            _ => return,
        };
        let (Node::Stat(actor, stat) | Node::Base(actor, stat)) = &read.node else { return };
        let stat = &model[*stat];
        if stat.default <= 0.0 || !goes_through_grant(actor) {
            return;
        }
        let message = format!(
            "{} compares {} with 0, but that stat reads its default through no grant, and its default is {}",
            model.owner_name(site.owner),
            stat.head.name,
            stat.default / ONE
        );
        let meant = match (comparison, is_left) {
            (Comparison::NotEqual, _) | (Comparison::Greater, true) | (Comparison::Less, false) => Some("!="),
            (Comparison::Equal, _) | (Comparison::LessOrEqual, true) | (Comparison::GreaterOrEqual, false) => Some("="),
            _ => None,
        };
        let test = format!("event.grant.source {} none", meant.unwrap_or("!="));
        let help = format!("to tell a grant from none, write '{test}', or guard by a stat that has no default");
        let is_direct = matches!(actor.node, Node::Event(_)) && !sources.text(guard.span).contains(['(', ')']);
        let fix = (meant.is_some() && is_direct).then_some((guard.span, test));
        diagnostics.push(offer(GUARD_THROUGH_NO_GRANT.at(guard.span, message).with_help(help), fix));
    });
}

fn goes_through_grant(actor: &Expr) -> bool {
    match &actor.node {
        Node::Event(read) => *read == EventRead::GrantSource,
        Node::Link(inner, _) | Node::Keeper(inner) => goes_through_grant(inner),
        _ => false,
    }
}
