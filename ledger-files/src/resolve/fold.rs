//! Arithmetic on constants, done with the runtime's own functions so that folding changes no bit.

use ledger_runtime::internal::millionths;

use crate::model::op::Op;
use crate::model::{Argument, Expr, Kind, Node};
use crate::source::Span;

/// A call, or its value if it has one. A result that would raise a fault is left to raise it in the game.
pub(super) fn call(op: Op, arguments: Vec<Argument>, kind: Kind, span: Span) -> Expr {
    let constants = || arguments.iter().map(|argument| argument.value()?.constant()).collect::<Option<Vec<_>>>();
    let value = op.folder().and_then(|fold| Some(fold(&constants()?))).filter(|&value| millionths::in_range(value));
    Expr { kind, span, node: value.map_or(Node::Call(op, arguments), Node::Number) }
}

pub(super) fn unary(op: Op, operand: Expr, span: Span) -> Expr {
    let kind = operand.kind;
    call(op, vec![Argument::Value(operand)], kind, span)
}

pub(super) fn binary(op: Op, left: Expr, right: Expr, kind: Kind, span: Span) -> Expr {
    call(op, vec![Argument::Value(left), Argument::Value(right)], kind, span)
}

/// Whether a condition on constants is true. Any other is left for the game to work out.
pub(super) fn truth(condition: &Expr) -> Option<bool> {
    match &condition.node {
        Node::Bool(truth) => Some(*truth),
        Node::Not(operand) => Some(!truth(operand)?),
        Node::And(left, right) => Some(truth(left)? && truth(right)?),
        Node::Or(left, right) => Some(truth(left)? || truth(right)?),
        Node::Same(left, right) => Some(left.name_id()? == right.name_id()?),
        Node::Compare(comparison, left, right) => Some(comparison.holds(left.constant()?, right.constant()?)),
        Node::Number(_)
        | Node::Name(..)
        | Node::None
        | Node::Local(_)
        | Node::Kept(_)
        | Node::AbilityNumber(_)
        | Node::Beat
        | Node::Holder
        | Node::Source
        | Node::Target
        | Node::Global(_)
        | Node::Var(_)
        | Node::Event(_)
        | Node::Paid(_)
        | Node::Stat(..)
        | Node::Base(..)
        | Node::Pool(..)
        | Node::Link(..)
        | Node::Property(..)
        | Node::Keeper(_)
        | Node::PlaceOf(_)
        | Node::Call(..)
        | Node::First(_)
        | Node::Count(_)
        | Node::Sum(..)
        | Node::If(..)
        | Node::Pick(..) => None,
    }
}
