//! The code of the steps that make, remake and move actors.

use super::code::{Expr, Stmt, Type};
use super::op::{Form, Op};
use super::writer::*;
use crate::model::{self, Create, Item, Kind, Node, Placement, Position, Turn, Who};

impl Writer<'_, '_> {
    pub(super) fn create(&mut self, create: &Create) -> Expr {
        let mut first = Vec::new();
        let what = self.held("what", &create.what, &mut first);
        let birthplace = match &create.placement {
            Placement::Nowhere => build(Form::BornNowhere, []),
            Placement::At(point) => build(Form::BornAt, [self.held("place", point, &mut first)]),
            Placement::In(Position::Bottom(pile) | Position::Top(pile)) => self.born_in(pile, &mut first),
            Placement::In(Position::Anywhere(pile, stream)) => {
                let keeper = self.held("keeper", &pile.keeper, &mut first);
                build(Form::BornAnywhere, [keeper, id!(PileId, pile.pile), id!(StreamId, stream)])
            }
            Placement::In(Position::Beside { other, after }) => {
                build(Form::BornBeside, [self.held("other", other, &mut first), truth(*after)])
            }
        };
        let patron = option(create.credit.as_ref().map(|patron| self.held("patron", patron, &mut first)));
        let with = self.initials(&create.with, &mut first);
        after(first, call(create.op(), [FRAME, what, birthplace, patron, with]))
    }

    pub(super) fn born_in(&mut self, pile: &model::PileOf, first: &mut Vec<Stmt>) -> Expr {
        build(Form::BornIn, [self.held("keeper", &pile.keeper, first), id!(PileId, pile.pile)])
    }

    pub(super) fn turn(&mut self, turn: &Turn) -> Vec<Stmt> {
        self.for_each(&turn.who, |this, who| {
            let mut steps = Vec::new();
            let (who, into) =
                (this.hold("who", Type::Actor, who, &mut steps), this.held("into", &turn.into, &mut steps));
            let with = this.initials(&turn.with, &mut steps);
            steps.push(Stmt::Do(call(Op::Turn, [FRAME, who, into, with])));
            steps
        })
    }

    pub(super) fn move_to(&mut self, who: &Who, to: &Position) -> Vec<Stmt> {
        let (pile, last) = match to {
            Position::Bottom(pile) => (pile, truth(false)),
            Position::Top(pile) => (pile, truth(true)),
            Position::Anywhere(pile, stream) => (pile, id!(StreamId, stream)),
            Position::Beside { other, after } => return self.move_beside(who, other, *after),
        };
        self.each(who, |this, item| call(to.op(), [FRAME, item, this.expr(&pile.keeper), id!(PileId, pile.pile), last]))
    }

    /// Several that go beside one actor keep their order, so each is told where the last went.
    fn move_beside(&mut self, who: &Who, other: &model::Expr, after: bool) -> Vec<Stmt> {
        let is_it = |item| matches!((item, who), (Item::Expr(model::Expr { node: Node::Local(read), .. }), Who::Query { it, .. }) if read == it);
        let moving = |item, other, last| call(Op::MoveBeside, [FRAME, item, other, truth(after), last]);
        if matches!(who, Who::Actor(_)) || Item::Expr(other).any(is_it) {
            return self.each(who, |this, item| moving(item, this.expr(other), NOBODY));
        }
        let mut code = Vec::new();
        let other = self.held("other", other, &mut code);
        let last = self.variable("last", Type::of(Kind::Actor), NOBODY, &mut code);
        code.extend(self.for_each(who, |_, item| vec![Stmt::Set(last, moving(item, other, Expr::Local(last)))]));
        code
    }
}
