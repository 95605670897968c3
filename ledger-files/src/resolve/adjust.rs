//! The steps of `before` rules, and which rule may say which.

use super::kinds::WRONG_KIND;
use super::{Resolver, fold};
use crate::diagnostic::Mistake;
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, AssignOp, Path, StepKind as Written};

pub(super) const ONLY_BEFORE: Mistake = Mistake {
    id: "L0302",
    name: "only-in-a-before-rule",
    explanation: "'scale', 'add', 'cap', 'prevent', 'mark', 'absorb', 'convert' and 'set event.amount' alter a change on \
        its way in, so only a 'before' rule can say them. By the time an 'after' rule runs, the change has landed.",
    wrong: "pool Health max 100\ndamage Health\neffect Tough\n  after Damage of holder\n    scale 0.5\n",
    right: "pool Health max 100\ndamage Health\neffect Tough\n  before Damage of holder\n    scale 0.5\n",
};

pub(super) const NOT_IN_THIS_RULE: Mistake = Mistake {
    id: "L0304",
    name: "not-in-this-rule",
    explanation: "A 'before Cost' rule also runs when the game only asks whether a cost can be paid, so it may just \
        'scale', 'add', 'cap' and 'set event.amount', under 'if' and 'let'. A 'before Apply' rule has no amount: it may \
        'prevent' the effect or 'scale' its time. A 'before Commit' rule may 'prevent' or 'set event.target', which \
        only it and a rule on a declared event may. Only Damage has portions to 'convert' or to add a type to.",
    wrong: "pool Mana max 10\neffect Inspired\n  before Cost of holder\n    prevent\n",
    right: "pool Mana max 10\neffect Inspired\n  before Cost of holder\n    scale 0\n",
};

/// The step's word, if only a `before` rule may say it.
pub(super) fn adjustment(step: &Written) -> Option<&'static str> {
    Some(match step {
        Written::Scale(_) => "scale",
        Written::Add { .. } => "add",
        Written::Cap(_) => "cap",
        Written::Prevent => "prevent",
        Written::Mark(_) => "mark",
        Written::Absorb { .. } => "absorb",
        Written::Convert { .. } => "convert",
        Written::Set(set) if sets_event(set, "amount") => "set event.amount",
        Written::Set(set) if sets_event(set, "target") => "set event.target",
        _ => return None,
    })
}

fn sets_event(set: &tree::Assignment, read: &str) -> bool {
    set.member.is_none()
        && matches!(&set.target.segments[..], [event, last] if event.as_str() == "event" && last.as_str() == read)
}

impl Resolver<'_> {
    /// Checks that the body at hand may hold this step.
    pub(super) fn may_say(&mut self, step: &tree::Step) -> Option<()> {
        let (word, before) = (adjustment(&step.kind), self.scope.context.before);
        let has_type = matches!(step.kind, Written::Convert { .. } | Written::Add { portion: Some(_), .. });
        let only_decides = matches!(step.kind, Written::If { .. } | Written::Let { .. } | Written::Broken { .. });
        let (message, help) = match (before, word) {
            (None, Some(word)) => {
                let help = match self.scope.context.hears {
                    true => "by now the event has happened: make this a 'before' rule",
                    false => "put it in an effect, under a rule such as 'before Damage of holder'",
                };
                let error = ONLY_BEFORE.at(step.span, format!("only a 'before' rule can say '{word}'"));
                return self.refuse(error.with_help(help));
            }
            (Some(Event::Apply), Some(word)) if !matches!(word, "prevent" | "scale") => (
                format!("a 'before Apply' rule can't say '{word}'"),
                "it may 'prevent' the effect, or 'scale' its time",
            ),
            (Some(Event::Commit), Some(word)) if !matches!(word, "prevent" | "set event.target") => (
                format!("a 'before Commit' rule can't say '{word}'"),
                "it may 'prevent' the activation, or 'set event.target'",
            ),
            (Some(Event::Declared(_)), Some("absorb")) => (
                "only a change to a pool can be absorbed".to_owned(),
                "lessen the event's amount with 'add', 'scale' or 'cap'",
            ),
            (Some(event), Some("set event.target")) if event.is_change() => (
                format!("{} has no target to set: only Commit and declared events have", self.model.event_name(event)),
                "turn the ability aside in a 'before Commit' rule, or 'prevent' this and 'deal' to another",
            ),
            (Some(event), _) if has_type && !matches!(event, Event::Damage | Event::Change) => {
                let event = self.model.event_name(event);
                (
                    format!("{event} has no types: only Damage has portions"),
                    "work on the whole amount, with 'add' or 'scale'",
                )
            }
            (Some(Event::Cost), Some("scale" | "add" | "cap" | "set event.amount")) => return Some(()),
            (Some(Event::Cost), _) if !only_decides => {
                let word = word.or_else(|| self.sources.text(step.span).split_whitespace().next()).unwrap_or_default();
                let help = match word {
                    "prevent" => "write 'scale 0' to make it free, or 'blocks Activate' to stop the ability",
                    _ => {
                        "it may only 'scale', 'add', 'cap' and 'set event.amount'; do the rest in an 'after Cost' rule"
                    }
                };
                (format!("a 'before Cost' rule can't say '{word}'"), help)
            }
            _ => return Some(()),
        };
        self.refuse(NOT_IN_THIS_RULE.at(step.span, message).with_help(help))
    }

    /// `set event.amount` or `set event.target`.
    pub(super) fn set_event(&mut self, set: &tree::Assignment, span: Span) -> Option<Adjust> {
        if sets_event(set, "target") {
            let target = self.actor_or_point(&set.value)?;
            return self.may_assign(set, target.kind).map(|()| Adjust::SetTarget(target));
        }
        let value = self.number(&set.value)?;
        let amount = Expr { kind: Kind::Number, span: set.target.span, node: Node::Event(EventRead::Amount) };
        Some(Adjust::SetAmount(match set.op {
            AssignOp::Set => value,
            AssignOp::Add => fold::binary(Op::Add, amount, value, Kind::Number, span),
            AssignOp::Subtract => fold::binary(Op::Subtract, amount, value, Kind::Number, span),
        }))
    }

    pub(super) fn reservoir(&mut self, path: &Path) -> Option<Reservoir> {
        if let Some(pool) = path.single() {
            return self.lookup(pool).map(Reservoir::Pool);
        }
        let read = self.path(path, None)?;
        match read.node {
            Node::Var(var) if read.kind == Kind::Number => Some(Reservoir::Var(var)),
            Node::Pool(actor, pool) if matches!(actor.node, Node::Holder) => Some(Reservoir::Pool(pool)),
            _ => {
                let error = WRONG_KIND.at(path.span, format!("'absorb' can't take from {path}"));
                self.refuse(error.with_help("name one of the holder's pools, or a number var as 'self.NAME'"))
            }
        }
    }
}
