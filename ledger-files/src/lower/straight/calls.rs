//! Whether a function calls only what the kernel's `Straight` has.

use ledger_runtime::internal::tables::EventId;

use crate::lower::code::{Constant, Expr, Function, Stmt};
use crate::lower::op::{Callee, Op};

/// How many calls a function may make. The kernel keeps steps to spare for rules of this length.
const LONGEST: usize = 100;

pub(super) fn is_straight(function: &Function) -> bool {
    let mut calls = Calls(0);
    function.guard.iter().all(|guard| calls.of_expr(guard)) && calls.of_steps(&function.steps) && calls.0 <= LONGEST
}

/// Counts a rule's calls, while saying whether `Straight` has them all.
struct Calls(usize);

impl Calls {
    fn of_steps(&mut self, steps: &[Stmt]) -> bool {
        steps.iter().all(|step| match step {
            Stmt::Let(_, expr) | Stmt::Do(expr) => self.of_expr(expr),
            Stmt::If(branches, otherwise) => {
                branches.iter().all(|(condition, steps)| self.of_expr(condition) && self.of_steps(steps))
                    && self.of_steps(otherwise)
            }
            Stmt::Repeat(..) | Stmt::EachFound { .. } | Stmt::EachDraw { .. } => false,
        })
    }

    fn of_all(&mut self, exprs: &[Expr]) -> bool {
        exprs.iter().all(|expr| self.of_expr(expr))
    }

    fn of_expr(&mut self, expr: &Expr) -> bool {
        match expr {
            Expr::Constant(Constant::Tag(tag)) => tag.mask != 0,
            Expr::Constant(_) | Expr::Local(_) | Expr::Holder | Expr::Context(_) => true,
            Expr::Call(op, arguments) => {
                self.0 += 1;
                let takes_tag = matches!(op, Op::Has | Op::EventHas | Op::Mark);
                (is_straight_op(*op) || (*op == Op::Change && is_gain_or_loss(arguments)))
                    && self.of_all(arguments)
                    && (!takes_tag || matches!(arguments.last(), Some(Expr::Constant(_))))
            }
            Expr::Build(_, parts) | Expr::And(parts) | Expr::Or(parts) => self.of_all(parts),
            Expr::Borrow(inner) | Expr::Not(inner) => self.of_expr(inner),
            Expr::If(_, parts) => self.of_all(&parts[..]),
            Expr::Block(steps, value) => self.of_steps(steps) && self.of_expr(value),
            _ => false,
        }
    }
}

fn is_gain_or_loss(arguments: &[Expr]) -> bool {
    matches!(arguments[1], Expr::Constant(Constant::Id(_, kind)) if [EventId::GAIN, EventId::LOSS].contains(&EventId(kind)))
}

fn is_straight_op(op: Op) -> bool {
    use Op::*;
    matches!(op.callee(), Callee::Maths | Callee::Float | Callee::Minus)
        || matches!(op, Step | Enter | Leave | EnterPlain | LeavePlain | Add | Subtract | Multiply | Divide)
        || matches!(op, Chance | Random | Prevent)
        || matches!(
            op,
            EventSubject
                | EventCredit
                | EventDealer
                | EventAmount
                | EventExcess
                | EventAbsorbed
                | EventGrantSource
                | EventPortion
        )
        || matches!(op, Source | Credit | Var | OwnStacks | Stored | Linked | Alive | Same | Matches | Has | EventHas)
        || matches!(op, Scale | AddAmount | Cap | SetAmount | Mark | Absorb | Deal | Heal)
}
