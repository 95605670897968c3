//! The code of a play's expressions and orders, for a catalog that is already lowered.

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::Tables;

use super::code::{Constant, Expr, Function, Method};
use super::op::{Form, Op};
use super::writer::*;
use crate::model::{self, ArchetypeId, Initial, Kind, Model, PileOf, ResolvedQuery, Spot, Step};

/// Gives the expression as a word.
pub(crate) fn value(model: &Model, tables: &Tables, expr: &model::Expr) -> Function {
    Writer::new(model, tables, None).write(|writer, function| function.value = Some(word(expr.kind, writer.expr(expr))))
}

/// Gives the first actor that the query finds.
pub(crate) fn first(model: &Model, tables: &Tables, query: &ResolvedQuery) -> Function {
    Writer::new(model, tables, None).write(|writer, function| {
        function.value = Some(word(Kind::Actor, writer.find(Method::First, query, None)));
    })
}

/// Runs a step as the game's order.
pub(crate) fn order(model: &Model, tables: &Tables, step: &Step) -> Function {
    Writer::new(model, tables, None).write(|writer, function| function.steps = writer.action(&step.kind))
}

/// Makes an actor, and gives it.
pub(crate) fn make(
    model: &Model,
    tables: &Tables,
    archetype: ArchetypeId,
    at: Option<Spot>,
    pile: Option<&PileOf>,
    with: &[Initial],
) -> Function {
    Writer::new(model, tables, None).write(|writer, function| {
        let birthplace = match (at, pile) {
            (Some(Spot { x, y }), _) => {
                build(Form::BornAt, [Expr::Constant(Constant::Spot([x, y, 0.0].map(millionths::round)))])
            }
            (None, Some(pile)) => writer.born_in(pile, &mut function.steps),
            (None, None) => build(Form::BornNowhere, []),
        };
        let with = writer.initials(with, &mut function.steps);
        let made = call(Op::Create, [FRAME, id!(ArchetypeId, archetype), birthplace, option(None), with]);
        function.value = Some(word(Kind::Actor, made));
    })
}
