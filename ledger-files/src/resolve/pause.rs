//! The steps that pause, and where they may stand.

use super::Resolver;
use super::expr::number;
use super::scope::Home;
use crate::analysis::after_pauses;
use crate::diagnostic::Mistake;
use crate::model::op::Type;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree;

pub(super) const CANT_PAUSE: Mistake = Mistake {
    id: "L0319",
    name: "cannot-pause",
    explanation: "'choose', 'wait' and 'settle' pause their body, and whatever ran it goes on at once. So they may stand \
        only where nothing is waiting for the result: in an effect's 'start', 'every', 'when' and 'after' rules, and in \
        the steps of an ability that neither flies nor channels. Elsewhere, 'apply' an effect whose 'start' pauses.",
    wrong: "stat Might\neffect Rally\n  lasts 2s\n  end\n    wait 1s\n    set holder.Might += 1\n",
    right: "stat Might\neffect Rally\n  lasts 2s\n  end\n    apply Echo to holder\n\
        effect Echo\n  lasts 2s\n  start\n    wait 1s\n    set holder.Might += 1\n",
};

pub(super) const EVENT_AFTER_PAUSE: Mistake = Mistake {
    id: "L0326",
    name: "event-after-a-pause",
    explanation: "When a paused rule goes on, the event that it heard is long over. Take what you need of it with 'let' \
        before the first pause. In a loop that pauses, every step comes after the pause of the turn before.",
    wrong: "pool Health max 100\ndamage Health\neffect Mending\n  after Damage of holder\n    wait 1s\n    \
        heal event.amount to holder\n",
    right: "pool Health max 100\ndamage Health\neffect Mending\n  after Damage of holder\n    let lost = event.amount\n    \
        wait 1s\n    heal lost to holder\n",
};

impl Resolver<'_> {
    pub(super) fn may_pause(&mut self, word: &str, span: Span) -> Option<()> {
        let context = self.scope.context;
        let (what, help) = match context.home {
            _ if context.pauses => return Some(()),
            _ if context.before.is_some() => ("a 'before' rule", "do the rest in an 'after' rule"),
            Home::Ability(_) => (
                "a flight, a channel, or an ability's 'start' or 'end'",
                "'activate' a second ability that pauses, or 'apply' an effect whose 'start' does",
            ),
            _ => ("an effect that is ending", "'apply' another effect whose 'start' pauses"),
        };
        self.refuse(CANT_PAUSE.at(span, format!("{what} can't pause, so it can't say '{word}'")).with_help(help))
    }

    pub(super) fn choose(&mut self, choose: &tree::Choose, span: Span) -> Option<StepKind> {
        self.may_pause("choose", span);
        let count = self.clause(&choose.count, Kind::Number).unwrap_or_else(|| number(ONE, span));
        let query = self.any_query_expr(&choose.query);
        let chooser = self.actor_clause(&choose.by).unwrap_or_else(|| self.holder(span));
        let kind = query.as_ref().map(|query| query.kind());
        let (name, steps) = self.nested(|this| (this.bind_if_known(&choose.name, kind), this.steps(&choose.body)));
        let up_to = choose.up_to.is_some();
        Some(StepKind::Choose(Box::new(Choose { count, up_to, query: *query?, chooser, name: name?, steps })))
    }

    /// Refuses each read of the event that could come after a pause.
    pub(super) fn check_pauses(&mut self, steps: &[Step]) {
        let mut reads = Vec::new();
        after_pauses(&self.model, steps, &mut |item| {
            item.walk(|item| {
                let Item::Expr(expr) = item else { return };
                let is_given_event = expr.operation().is_some_and(|read| read.op.row().takes.contains(&Type::Event));
                reads.extend((is_given_event || matches!(expr.node, Node::Event(_))).then_some(expr.span));
            });
        });
        for span in reads {
            let error = EVENT_AFTER_PAUSE
                .at(span, format!("{} could be read after a pause, when the event is over", self.quote(span)));
            self.report(
                error.with_help(
                    "take what you need with 'let' before the first pause, and outside any loop that pauses",
                ),
            );
        }
    }
}
