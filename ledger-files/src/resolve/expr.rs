//! Literals and operators.

use super::kinds::{WRONG_KIND, a_kind};
use super::play::NOT_A_SPOT;
use super::scope::Home;
use super::{Resolver, fold};
use crate::model::op::Op;
use crate::model::{Argument, Comparison, Expr, Kind, Node};
use crate::source::Span;
use crate::syntax::tree::{self, BinaryOp, ExprKind, UnaryOp};

/// A number that was not written, such as a default.
pub(super) fn number(value: f64, span: Span) -> Expr {
    Expr { kind: Kind::Number, span, node: Node::Number(value) }
}

pub(super) fn condition(node: Node, span: Span) -> Expr {
    Expr { kind: Kind::Condition, span, node }
}

impl Resolver<'_> {
    /// An expression of any kind. The `hint` only says whether a bare name is a tag, an archetype, an ability or an effect.
    pub(super) fn expr(&mut self, expr: &tree::Expr, hint: Option<Kind>) -> Option<Expr> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number(literal) => self.literal(*literal, None, span),
            ExprKind::Time(literal, unit) => self.literal(*literal, Some(*unit), span),
            ExprKind::Bool(truth) => Some(condition(Node::Bool(*truth), span)),
            ExprKind::Path(path) => self.path(path, hint),
            ExprKind::Member(family, tag) => self.family_member(family, tag, span),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand, span),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, span),
            ExprKind::Call(call) => self.call(call, hint, span),
            ExprKind::Query(_) if self.scope.context.home == Home::Constant => self.refuse(self.not_constant(span)),
            ExprKind::Query(query) => self.first_of(query),
            ExprKind::Point(..) => {
                let error = NOT_A_SPOT.at(span, "a spot like (X, Y) can only follow a play's 'at' or 'going to'");
                self.refuse(error.with_help("make an actor there, and give its name"))
            }
            ExprKind::Error | ExprKind::Unread(_) => self.give_up(),
        }
    }

    fn unary(&mut self, operator: UnaryOp, operand: &tree::Expr, span: Span) -> Option<Expr> {
        Some(match operator {
            UnaryOp::Not => condition(Node::Not(Box::new(self.typed(operand, Kind::Condition)?)), span),
            UnaryOp::Negate => fold::unary(Op::Negate, self.quantity(operand)?, span),
            UnaryOp::Percent => fold::unary(Op::Percent, self.quantity(operand)?, span),
        })
    }

    fn binary(&mut self, operator: BinaryOp, left: &tree::Expr, right: &tree::Expr, span: Span) -> Option<Expr> {
        match operator {
            BinaryOp::Or => self.logic(Node::Or, left, right, span),
            BinaryOp::And => self.logic(Node::And, left, right, span),
            BinaryOp::Equal => self.equality(Comparison::Equal, left, right, span),
            BinaryOp::NotEqual => self.equality(Comparison::NotEqual, left, right, span),
            BinaryOp::Less => self.comparison(Comparison::Less, left, right, span),
            BinaryOp::LessOrEqual => self.comparison(Comparison::LessOrEqual, left, right, span),
            BinaryOp::Greater => self.comparison(Comparison::Greater, left, right, span),
            BinaryOp::GreaterOrEqual => self.comparison(Comparison::GreaterOrEqual, left, right, span),
            BinaryOp::Add => self.sum(Op::Add, left, right, span),
            BinaryOp::Subtract => self.sum(Op::Subtract, left, right, span),
            BinaryOp::Multiply => self.product(Op::Multiply, left, right, span),
            BinaryOp::Divide => self.product(Op::Divide, left, right, span),
        }
    }

    fn logic(
        &mut self,
        join: fn(Box<Expr>, Box<Expr>) -> Node,
        left: &tree::Expr,
        right: &tree::Expr,
        span: Span,
    ) -> Option<Expr> {
        let (left, right) = (self.typed(left, Kind::Condition), self.typed(right, Kind::Condition));
        Some(condition(join(Box::new(left?), Box::new(right?)), span))
    }

    fn equality(&mut self, comparison: Comparison, left: &tree::Expr, right: &tree::Expr, span: Span) -> Option<Expr> {
        let [left, right] = <[Expr; 2]>::try_from(self.alike(&[left, right], None)?).ok()?.map(Box::new);
        let as_asked =
            |same| if comparison == Comparison::Equal { same } else { condition(Node::Not(Box::new(same)), span) };
        let is_none = |side: &Expr| matches!(side.node, Node::None);
        match left.kind {
            Kind::Number | Kind::Time => Some(condition(Node::Compare(comparison, left, right), span)),
            Kind::Actor | Kind::Name(_) => Some(as_asked(condition(Node::Same(left, right), span))),
            Kind::Point if is_none(&left) || is_none(&right) => {
                let point = Argument::Value(if is_none(&left) { *right } else { *left });
                Some(as_asked(condition(Node::Call(Op::IsNowhere, vec![point]), span)))
            }
            kind => {
                let error = WRONG_KIND.at(span, format!("{} can't be compared with '=' or '!='", a_kind(kind)));
                self.refuse(error.with_help(match kind {
                    Kind::Condition => "write the condition by itself, or after 'not'",
                    Kind::Point => "compare it with none, or the distance between two, as in distance(A, B) = 0",
                    _ => "ask after it with 'expect NAME alive' or 'expect NAME gone'",
                }))
            }
        }
    }

    fn comparison(
        &mut self,
        comparison: Comparison,
        left: &tree::Expr,
        right: &tree::Expr,
        span: Span,
    ) -> Option<Expr> {
        let [left, right] = self.quantities([left, right])?.try_into().ok()?;
        Some(condition(Node::Compare(comparison, Box::new(left), Box::new(right)), span))
    }

    fn sum(&mut self, operator: Op, left: &tree::Expr, right: &tree::Expr, span: Span) -> Option<Expr> {
        let [left, right] = self.quantities([left, right])?.try_into().ok()?;
        let kind = left.kind;
        Some(fold::binary(operator, left, right, kind, span))
    }

    fn product(&mut self, operator: Op, left: &tree::Expr, right: &tree::Expr, span: Span) -> Option<Expr> {
        let (left, right) = (self.quantity(left), self.quantity(right));
        let (left, right) = (left?, right?);
        let kind = match (left.kind, operator, right.kind) {
            (kind, _, Kind::Number) => kind,
            (Kind::Number, Op::Multiply, _) => Kind::Time,
            (Kind::Time, Op::Divide, _) => Kind::Number,
            (left_kind, ..) => {
                let verb = if operator == Op::Multiply { "multiplied" } else { "divided" };
                let error = WRONG_KIND.at(span, format!("{} can't be {verb} by a time", a_kind(left_kind)));
                return self.refuse(error.with_help("make a number of the time first: (TIME / 1s) is its seconds"));
            }
        };
        Some(fold::binary(operator, left, right, kind, span))
    }
}
