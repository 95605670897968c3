//! Arithmetic on constants, done with the runtime's own functions so that folding changes no bit.

use ledger_runtime::internal::millionths;

use crate::model::{Binary, Expr, Kind, Node, Unary};
use crate::source::Span;

/// `node` itself, or its value if it has one. A result that would raise a fault is left to raise it in the game.
pub(super) fn folded(kind: Kind, span: Span, node: Node) -> Expr {
    let value = value(&node).filter(|&value| millionths::in_range(value));
    Expr { kind, span, node: value.map_or(node, Node::Number) }
}

pub(super) fn unary(operator: Unary, operand: Expr, span: Span) -> Expr {
    folded(operand.kind, span, Node::Unary(operator, Box::new(operand)))
}

pub(super) fn binary(operator: Binary, left: Expr, right: Expr, kind: Kind, span: Span) -> Expr {
    folded(kind, span, Node::Binary(operator, Box::new(left), Box::new(right)))
}

fn value(node: &Node) -> Option<f64> {
    Some(match node {
        Node::Unary(operator, operand) => {
            let operand = operand.constant()?;
            match operator {
                Unary::Negate => 0.0 - operand,
                Unary::Percent => millionths::percent(operand),
                Unary::Abs => operand.abs(),
                Unary::Floor => millionths::floor(operand),
                Unary::Ceil => millionths::ceil(operand),
                Unary::Round => millionths::round_whole(operand),
                Unary::Sqrt => millionths::sqrt(operand),
            }
        }
        Node::Binary(operator, left, right) => {
            let (left, right) = (left.constant()?, right.constant()?);
            match operator {
                Binary::Add => left + right,
                Binary::Subtract => left - right,
                Binary::Multiply => millionths::multiply(left, right),
                Binary::Divide => millionths::divide(left, right),
                Binary::Min => millionths::min(left, right),
                Binary::Max => millionths::max(left, right),
                Binary::Pow => millionths::pow(left, right),
            }
        }
        Node::Clamp(value, low, high) => millionths::clamp(value.constant()?, low.constant()?, high.constant()?),
        _ => return None,
    })
}

/// Whether a condition on constants is true.
pub(super) fn truth(condition: &Expr) -> Option<bool> {
    Some(match &condition.node {
        Node::Bool(truth) => *truth,
        Node::Not(operand) => !truth(operand)?,
        Node::And(left, right) => truth(left)? && truth(right)?,
        Node::Or(left, right) => truth(left)? || truth(right)?,
        Node::Same(left, right) => match (&left.node, &right.node) {
            (Node::Tag(left), Node::Tag(right)) => left == right,
            (Node::Archetype(left), Node::Archetype(right)) => left == right,
            _ => return None,
        },
        Node::Compare(comparison, left, right) => comparison.holds(left.constant()?, right.constant()?),
        _ => return None,
    })
}
