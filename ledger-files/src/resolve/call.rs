//! Functions.

use super::expr::condition;
use super::lookup::UNKNOWN_NAME;
use super::scope::Home;
use super::{Resolver, fold};
use crate::diagnostic::{Mistake, closest};
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, Call, ExprKind, Name, Path};
use crate::syntax::{Form, refuse_capitals};

pub(super) const WRONG_ARGUMENTS: Mistake = Mistake {
    id: "L0208",
    name: "wrong-arguments",
    explanation: "A function was given too many values, too few, or a calculation where it needs a name. The message \
        shows how the function is written.",
    wrong: "stat Might\nstat Wit\neffect Clever\n  Might + clamp(holder.Wit, 10)\n",
    right: "stat Might\nstat Wit\neffect Clever\n  Might + clamp(holder.Wit, 0, 10)\n",
};

/// The functions that read nothing but their arguments, `if` aside.
const ARITHMETIC: [&str; 9] = ["min", "max", "clamp", "abs", "floor", "ceil", "round", "sqrt", "pow"];

/// The fewest and the most arguments that a function's spelling allows.
fn arity(spelling: &str) -> (usize, usize) {
    let written = spelling.matches(',').count() + 1;
    match spelling.contains('…') {
        true => (written - 1, usize::MAX),
        false => (written - spelling.matches("[,").count(), written),
    }
}

/// A call whose function is known and has the right number of arguments.
struct Known<'t> {
    call: &'t Call,
    spelling: &'static str,
    span: Span,
}

impl Resolver<'_> {
    pub(super) fn call(&mut self, call: &Call, hint: Option<Kind>, span: Span) -> Option<Expr> {
        let name = &call.name;
        let Some(&Form { spelling, .. }) = Form::function(name.as_str()) else {
            if Form::function(&name.as_str().to_ascii_lowercase()).is_some() {
                return self.refuse_unknown(name.span, |_| refuse_capitals(name.as_str(), name.span));
            }
            let error = UNKNOWN_NAME.at(name.span, format!("no function or value template is named {name}"));
            let error = error.with_help(format!("define it with 'template value {name}(…) = …'"));
            let meant = closest(name.as_str(), Form::function_names());
            return self.refuse_unknown(name.span, |_| error.suggest(name.span, meant));
        };
        let (fewest, most) = arity(spelling);
        let known = Known { call, spelling, span };
        let given = call.args.len();
        if given < fewest || given > most {
            let (bound, limit) = if given < fewest { ("at least ", fewest) } else { ("at most ", most) };
            let (bound, plural) = (if fewest == most { "" } else { bound }, if limit == 1 { "" } else { "s" });
            return self.misused(&known, span, &format!("takes {bound}{limit} value{plural}, but is given {given}"));
        }
        if let Some(from) = call.from.as_ref().filter(|_| !spelling.contains("from")) {
            return self.misused(&known, from.span, "takes no 'from'");
        }
        match name.as_str() {
            "if" => self.choice(&call.args, hint, span),
            name if ARITHMETIC.contains(&name) => self.arithmetic(name, &call.args, span),
            _ if self.scope.context.home == Home::Constant => self.refuse(self.not_constant(span)),
            "chance" | "random" | "roll" => self.draw(&known),
            _ => self.read(&known),
        }
    }

    fn misused<T>(&mut self, known: &Known, span: Span, problem: &str) -> Option<T> {
        let error = WRONG_ARGUMENTS.at(span, format!("'{}' {problem}", known.call.name));
        self.refuse(error.with_help(format!("write {}", known.spelling)))
    }

    fn choice(&mut self, args: &[tree::Expr], hint: Option<Kind>, span: Span) -> Option<Expr> {
        let test = self.typed(&args[0], Kind::Condition);
        let [then, otherwise] = self.alike(&args[1], &args[2], hint)?;
        let (test, kind) = (test?, then.kind);
        Some(match fold::truth(&test) {
            Some(truth) => Expr { span, ..if truth { then } else { otherwise } },
            None => Expr { kind, span, node: Node::If(Box::new(test), Box::new(then), Box::new(otherwise)) },
        })
    }

    fn arithmetic(&mut self, name: &str, args: &[tree::Expr], span: Span) -> Option<Expr> {
        Some(match name {
            "min" => extreme(Binary::Min, self.quantities(args)?, span)?,
            "max" => extreme(Binary::Max, self.quantities(args)?, span)?,
            "clamp" => {
                let [value, low, high] = <[Expr; 3]>::try_from(self.quantities(args)?).ok()?.map(Box::new);
                fold::folded(value.kind, span, Node::Clamp(value, low, high))
            }
            "pow" => {
                let (base, exponent) = (self.number(&args[0]), self.number(&args[1]));
                fold::binary(Binary::Pow, base?, exponent?, Kind::Number, span)
            }
            "sqrt" => fold::unary(Unary::Sqrt, self.number(&args[0])?, span),
            "abs" => fold::unary(Unary::Abs, self.quantity(&args[0])?, span),
            "floor" => fold::unary(Unary::Floor, self.quantity(&args[0])?, span),
            "ceil" => fold::unary(Unary::Ceil, self.quantity(&args[0])?, span),
            _ => fold::unary(Unary::Round, self.quantity(&args[0])?, span),
        })
    }

    fn draw(&mut self, known: &Known) -> Option<Expr> {
        let (name, args, span) = (known.call.name.as_str(), &known.call.args, known.span);
        self.may_draw(span)?;
        let last = if name == "chance" { 1 } else { 2 };
        let stream = match args.get(last) {
            Some(_) => self.name_at(known, last).and_then(|stream| self.stream(Some(stream))),
            None => self.stream(None),
        };
        match name {
            "chance" => Some(condition(Node::Chance(Box::new(self.number(&args[0])?), stream?), span)),
            "random" => {
                let [low, high] = <[Expr; 2]>::try_from(self.quantities(&args[..2])?).ok()?.map(Box::new);
                Some(Expr { kind: low.kind, span, node: Node::Random(low, high, stream?) })
            }
            _ => {
                let [count, sides] = [0, 1].map(|index| self.argument(known, index, Kind::Number));
                Some(Expr { kind: Kind::Number, span, node: Node::Roll(count?, sides?, stream?) })
            }
        }
    }

    /// A function that reads the world.
    fn read(&mut self, known: &Known) -> Option<Expr> {
        let args = &known.call.args;
        let (kind, node) = match known.call.name.as_str() {
            "has" => {
                let tag = self.path_at(known, 1).and_then(|tag| self.tag(tag));
                match args[0].as_path().filter(|path| path.is("event")) {
                    Some(event) => {
                        self.need_event(&event.segments[0])?;
                        (Kind::Condition, Node::Event(EventRead::Has(tag?)))
                    }
                    None => (Kind::Condition, Node::Has(self.argument(known, 0, Kind::Actor)?, tag?)),
                }
            }
            "alive" => (Kind::Condition, Node::Alive(self.argument(known, 0, Kind::Actor)?)),
            "busy" => {
                let actor = self.argument(known, 0, Kind::Actor);
                let tag =
                    if args.len() > 1 { Some(self.path_at(known, 1).and_then(|tag| self.tag(tag))?) } else { None };
                (Kind::Condition, Node::Busy(actor?, tag))
            }
            "base" => match self.expr(&args[0], Some(Kind::Number))?.node {
                Node::Stat(actor, stat) => (Kind::Number, Node::Base(actor, stat)),
                _ => return self.misused(known, args[0].span, "needs an actor's stat, such as holder.Armor"),
            },
            "stacks" | "left" | "value" => self.held(known)?,
            "cooldown" => {
                let (actor, ability) = (self.argument(known, 0, Kind::Actor), self.named(known, 1));
                (Kind::Time, Node::Cooldown(actor?, ability?))
            }
            "paid" => (Kind::Number, Node::Paid(self.paid(known)?)),
            "count" => (Kind::Number, Node::Count(self.query_at(known)?)),
            "sum" => {
                let query = self.query_at(known);
                let it = query.as_ref().map_or_else(|| self.scope.add("it", known.span, Kind::Actor), |query| query.it);
                let each = self.with_it(it, |this| this.quantity(&args[1]))?;
                (each.kind, Node::Sum(query?, Box::new(each)))
            }
            "distance" => {
                let [first, second] = [0, 1].map(|index| self.argument(known, index, Kind::Point));
                (Kind::Number, Node::Distance(first?, second?))
            }
            "seen" => {
                let [first, second] = [0, 1].map(|index| self.argument(known, index, Kind::Actor));
                self.need_sight(known.span)?;
                (Kind::Condition, Node::Seen(first?, second?))
            }
            _ => {
                let fact = self.named(known, 0);
                let [first, second] = [1, 2].map(|index| self.argument(known, index, Kind::Actor));
                (Kind::Number, Node::Fact(fact?, first?, second?))
            }
        };
        Some(Expr { kind, span: known.span, node })
    }

    /// `stacks`, `left` or `value`.
    fn held(&mut self, known: &Known) -> Option<(Kind, Node)> {
        let actor = self.argument(known, 0, Kind::Actor);
        let from = known.call.from.as_ref().map(|from| self.actor(from).map(Box::new));
        let (kind, read, effect) = match known.call.name.as_str() {
            "stacks" => (Kind::Number, HeldRead::Stacks, self.named(known, 1)?),
            "left" => (Kind::Time, HeldRead::Left, self.named(known, 1)?),
            _ => {
                let path = self.path_at(known, 1)?;
                let [effect, var] = &path.segments[..] else {
                    return self.misused(known, path.span, "needs an effect and one of its vars, joined by a dot");
                };
                let effect: EffectId = self.lookup(effect)?;
                let var = self.var(effect, var)?;
                if self.model[effect].vars[var.index()].kind != Kind::Number {
                    return self.misused(known, path.span, &format!("adds numbers up, but {path} holds a point"));
                }
                (Kind::Number, HeldRead::Value(var), effect)
            }
        };
        let from = from.map_or(Some(None), |from| from.map(Some))?;
        Some((kind, Node::Held { read, actor: actor?, effect, from }))
    }

    fn paid(&mut self, known: &Known) -> Option<PoolId> {
        let name = &known.call.name;
        let (Home::Ability(ability), true) = (self.scope.context.home, self.scope.context.in_steps) else {
            return self.not_here(name, "nothing has been paid here", "only an ability's steps can read 'paid'");
        };
        let pool: PoolId = self.named(known, 0)?;
        if self.model[ability].costs.iter().any(|cost| cost.pool == pool) {
            return Some(pool);
        }
        if self.names.costs_lost {
            return self.give_up();
        }
        let (ability, pool) = (self.model.name(ability), self.model.name(pool));
        let (message, help) = (format!("{ability} has no cost in {pool}"), format!("give it a line 'cost … {pool}'"));
        self.not_here(name, &message, &help)
    }

    fn argument(&mut self, known: &Known, index: usize, kind: Kind) -> Option<Box<Expr>> {
        self.typed(&known.call.args[index], kind).map(Box::new)
    }

    fn path_at<'t>(&mut self, known: &Known<'t>, index: usize) -> Option<&'t Path> {
        let argument = &known.call.args[index];
        match &argument.kind {
            ExprKind::Path(path) => Some(path),
            ExprKind::Error => self.give_up(),
            _ => self.misused(known, argument.span, "needs a name here"),
        }
    }

    fn name_at<'t>(&mut self, known: &Known<'t>, index: usize) -> Option<&'t Name> {
        let path = self.path_at(known, index)?;
        path.single().or_else(|| self.misused(known, path.span, "needs a plain name here"))
    }

    fn named<I: Id>(&mut self, known: &Known, index: usize) -> Option<I> {
        let name = self.name_at(known, index)?;
        self.lookup(name)
    }

    fn query_at(&mut self, known: &Known) -> Option<Box<Query>> {
        let argument = &known.call.args[0];
        match &argument.kind {
            ExprKind::Query(query) => self.query(query),
            ExprKind::Error => self.give_up(),
            _ => self.misused(known, argument.span, "needs a query, such as 'enemies within 5'"),
        }
    }
}

/// `min` or `max` of many, as a balanced tree so that a long list isn't a deep one.
fn extreme(operator: Binary, mut operands: Vec<Expr>, span: Span) -> Option<Expr> {
    if operands.len() < 2 {
        return operands.pop();
    }
    let later = operands.split_off(operands.len().div_ceil(2));
    let (left, right) = (extreme(operator, operands, span)?, extreme(operator, later, span)?);
    let kind = left.kind;
    Some(fold::binary(operator, left, right, kind, span))
}
