//! What stands directly inside each step, expression and query.

use super::Item;
use crate::model::{
    Adjust, Aim, Argument, Expr, Node, Placement, Position, ResolvedQuery, Shape, Slot, Step, StepKind, Take, Who,
};

impl<'m> Item<'m> {
    /// Calls `visit` with each item directly inside this one. Defaults that were filled in are among them, but for a
    /// query's `of` and centre when nothing in the query uses them.
    pub fn children(self, visit: &mut dyn FnMut(Item<'m>)) {
        let mut children = Children(visit);
        match self {
            Item::Step(step) => children.of_step(step),
            Item::Expr(expr) => children.of_expr(expr),
            Item::Query(query) => children.of_query(query),
            Item::Filter(_) => {}
        }
    }
}

struct Children<'m, 'v>(&'v mut dyn FnMut(Item<'m>));

impl<'m> Children<'m, '_> {
    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'m Expr>) {
        exprs.into_iter().for_each(|expr| (self.0)(Item::Expr(expr)));
    }

    fn steps(&mut self, steps: &'m [Step]) {
        steps.iter().for_each(|step| (self.0)(Item::Step(step)));
    }

    fn who(&mut self, who: &'m Who) {
        match who {
            Who::Actor(actor) => self.exprs([actor]),
            Who::Query { query, .. } => (self.0)(Item::Query(query)),
        }
    }

    fn position(&mut self, position: &'m Position) {
        match position {
            Position::Bottom(pile) | Position::Top(pile) | Position::Anywhere(pile, _) => self.exprs([&pile.keeper]),
            Position::Beside { other, .. } => self.exprs([other]),
        }
    }

    fn of_expr(&mut self, expr: &'m Expr) {
        match &expr.node {
            Node::Number(_)
            | Node::Bool(_)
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
            | Node::Paid(_) => {}
            Node::Stat(only, _)
            | Node::Base(only, _)
            | Node::Pool(only, _)
            | Node::Link(only, _)
            | Node::Property(only, _)
            | Node::Keeper(only)
            | Node::PlaceOf(only)
            | Node::Not(only) => self.exprs([&**only]),
            Node::Call(_, arguments) => self.exprs(arguments.iter().filter_map(Argument::value)),
            Node::Pick(which, choices) => self.exprs([&**which].into_iter().chain(choices)),
            Node::Compare(_, first, second)
            | Node::Same(first, second)
            | Node::And(first, second)
            | Node::Or(first, second) => self.exprs([&**first, second]),
            Node::If(first, second, third) => self.exprs([&**first, second, third]),
            Node::First(query) | Node::Count(query) => (self.0)(Item::Query(query)),
            Node::Sum(query, each) => {
                (self.0)(Item::Query(query));
                self.exprs([&**each]);
            }
        }
    }

    fn of_query(&mut self, query: &'m ResolvedQuery) {
        if let Take::UpTo(count) | Take::Random(count, _) | Take::Top(count) = &query.take {
            self.exprs([count]);
        }
        self.exprs((query.of_written || query.side != crate::model::Side::Actors).then_some(&query.of));
        self.exprs(query.pile.iter().map(|pile| &pile.keeper));
        self.exprs(&query.within);
        self.exprs(query.measures().then_some(&query.centre));
        if let Some(Shape::Cone { degrees: size, toward } | Shape::Line { width: size, toward }) = &query.shape {
            self.exprs([size, toward]);
        }
        self.exprs(query.except.iter().chain(&query.condition));
        self.exprs(query.rank_key());
        self.exprs(query.chain.iter().flat_map(|chain| [&chain.reach, &chain.from]));
    }

    fn of_step(&mut self, step: &'m Step) {
        match &step.kind {
            StepKind::Change(change) => {
                self.who(&change.who);
                for amount in &change.amounts {
                    self.exprs([&amount.value].into_iter().chain(&amount.held_tags));
                }
                self.exprs(change.by.iter().chain(change.once.iter().map(|once| &once.period)));
            }
            StepKind::Apply(apply) => {
                self.exprs([&apply.effect]);
                self.who(&apply.who);
                self.exprs([&apply.from, &apply.duration, &apply.stacks].into_iter().flatten());
                self.exprs(apply.with.iter().map(|with| &with.value));
                self.exprs(apply.once.iter().map(|once| &once.period));
            }
            StepKind::Remove(remove) => {
                self.exprs([&remove.tag]);
                self.who(&remove.who);
                self.exprs([&remove.limit, &remove.stacks, &remove.given_by].into_iter().flatten());
            }
            StepKind::RemoveSelf | StepKind::Settle => {}
            StepKind::Revive { who, amount: expr } | StepKind::Place { who, at: expr } => {
                self.who(who);
                self.exprs([expr]);
            }
            StepKind::Raise(raise) => {
                self.exprs([&raise.of].into_iter().chain(&raise.by).chain(&raise.at).chain([&raise.amount]))
            }
            StepKind::Create(create) => {
                self.exprs([&create.what]);
                match &create.placement {
                    Placement::Nowhere => {}
                    Placement::At(point) => self.exprs([point]),
                    Placement::In(position) => self.position(position),
                }
                self.exprs(create.credit.iter().chain(create.with.iter().map(|with| &with.value)));
            }
            StepKind::Destroy(who) | StepKind::Stop(who) => self.who(who),
            StepKind::Turn(turn) => {
                self.who(&turn.who);
                self.exprs([&turn.into].into_iter().chain(turn.with.iter().map(|with| &with.value)));
            }
            StepKind::Move { who, to } => {
                self.who(who);
                self.position(to);
            }
            StepKind::Shuffle(pile, _) => self.exprs([&pile.keeper]),
            StepKind::Set { slot, value, .. } => {
                match slot {
                    Slot::Field(actor, _) | Slot::Pool(actor, _) => self.exprs([actor]),
                    Slot::Member { actor, position, .. } => self.exprs([actor, position]),
                    Slot::Global(_) | Slot::Var(_) => {}
                }
                self.exprs([value]);
            }
            StepKind::Reset { ability, who, by } => {
                self.exprs([ability]);
                self.who(who);
                self.exprs(by);
            }
            StepKind::Request(request) => {
                self.who(&request.who);
                self.exprs([&request.amount, &request.requester]);
            }
            StepKind::Activate(activate) => {
                self.exprs([&activate.ability]);
                match &activate.at {
                    Aim::None => {}
                    Aim::Actor(who) => self.who(who),
                    Aim::Point(point) => self.exprs([point]),
                }
                self.exprs([&activate.by].into_iter().chain(&activate.through));
            }
            StepKind::Let(_, value) | StepKind::Wait(value) => self.exprs([value]),
            StepKind::If { branches, otherwise } => {
                for branch in branches {
                    self.exprs([&branch.condition]);
                    self.steps(&branch.steps);
                }
                self.steps(otherwise);
            }
            StepKind::Repeat(count, steps) | StepKind::ForDraws { count, steps, .. } => {
                self.exprs([count]);
                self.steps(steps);
            }
            StepKind::RepeatUntil { condition, count, steps } => {
                self.exprs([count, condition]);
                self.steps(steps);
            }
            StepKind::Delay(delay) => {
                self.who(&delay.who);
                self.exprs([&delay.by]);
            }
            StepKind::Once(once) => {
                self.exprs(once.period.iter().chain(&once.actor));
                self.steps(&once.steps);
            }
            StepKind::Choose(choose) => {
                self.exprs([&choose.count]);
                (self.0)(Item::Query(&choose.query));
                self.exprs([&choose.chooser]);
                self.steps(&choose.steps);
            }
            StepKind::ForEach { query, steps, .. } => {
                (self.0)(Item::Query(query));
                self.steps(steps);
            }
            StepKind::Adjust(adjust) => match adjust {
                Adjust::Scale(value)
                | Adjust::Add(value, _)
                | Adjust::Cap(value)
                | Adjust::SetAmount(value)
                | Adjust::SetTarget(value)
                | Adjust::Mark(value)
                | Adjust::Convert { share: value, .. } => self.exprs([value]),
                Adjust::Absorb { limit, .. } => self.exprs(limit),
                Adjust::Prevent => {}
            },
        }
    }
}
