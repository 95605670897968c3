//! Numbers as written, and the values that must be known before any world is made.

use std::ops::RangeInclusive;

use ledger_runtime::internal::millionths;

use super::Resolver;
use super::scope::Context;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::expand::CONSTANT_TWICE;
use crate::model::{Constant, ConstantId, ConstantValue, Expr, Kind, NamedConstant, Node, ONE};
use crate::source::Span;
use crate::syntax::tree::{self, TimeUnit};

pub(super) const BAD_CONSTANT: Mistake = Mistake {
    id: "L0316",
    name: "bad-constant",
    explanation: "Declarations, archetypes and tables are worked out before any world exists, so their numbers may use \
        arithmetic but can't read an actor or draw. Every number lies within ±4,000,000,000, and some must be whole or \
        not negative; the message gives the range. For a value that depends on an actor, use a term in an effect.",
    wrong: "rate 29.97\n",
    right: "rate 30\n",
};

/// A literal in millionths. Moving the point in its digits is exact, where multiplying would round a second time.
fn in_millionths(literal: f64) -> f64 {
    if literal.fract() == 0.0 { literal * ONE } else { format!("{literal}e6").parse().unwrap_or(literal * ONE) }
}

impl Resolver<'_> {
    pub(super) fn literal(&mut self, literal: f64, unit: Option<TimeUnit>, span: Span) -> Option<Expr> {
        let (size, rate) = (in_millionths(literal), f64::from(self.model.rate));
        let (kind, value) = match unit {
            None => (Kind::Number, size),
            Some(TimeUnit::Ticks) => (Kind::Time, size),
            Some(TimeUnit::Seconds) => (Kind::Time, size * rate),
            Some(TimeUnit::Milliseconds) => (Kind::Time, size * rate / 1000.0),
        };
        if millionths::in_range(value) {
            return Some(Expr { kind, span, node: Node::Number(value) });
        }
        let limit = if unit.is_some() { "time is 4,000,000,000 ticks" } else { "number is 4,000,000,000" };
        self.refuse(BAD_CONSTANT.at(span, format!("{} is too large: the largest {limit}", self.quote(span))))
    }

    pub(super) fn not_constant(&self, span: Span) -> Diagnostic {
        let message = format!("{} isn't known until the game runs, but a constant is needed here", self.quote(span));
        BAD_CONSTANT.at(span, message).with_help("write a number, or arithmetic on numbers")
    }

    /// Works out the top-level `let`s, which are given each after those that it uses.
    pub(super) fn named_constants(&mut self, constants: &[(ConstantId, &tree::Constant)]) {
        for &(id, tree::Constant { value, .. }) in constants {
            let (kind, number, is_percent) = self.constants_value(value);
            let constant = &mut self.model.to_mut()[id];
            (constant.kind, constant.value, constant.is_percent) = (kind, number, is_percent);
        }
    }

    fn constants_value(&mut self, value: &tree::Expr) -> (Kind, Option<f64>, bool) {
        let read = self.formula_with(Context::default(), |this| this.quantity(value)).map(|formula| formula.expr);
        let kind = read.as_ref().map_or(Kind::Number, |read| read.kind);
        let number = read.and_then(|read| read.constant().or_else(|| self.valueless(read.span)));
        (kind, number, self.is_percent(value))
    }

    /// Checks one of a play file's own `let`s, and gives its amount unless it is a name.
    pub(super) fn play_constant(
        &mut self,
        tree::Constant { name, value, .. }: &tree::Constant,
    ) -> Option<ConstantValue> {
        if self.names.get::<ConstantId>(name.as_str()).is_some() {
            let error = CONSTANT_TWICE.at(name.span, format!("the catalog has a constant named {name} too"));
            return self.refuse(error.with_help(format!("rename this one, or run with '--set {name}=…'")));
        }
        let word = value.as_path().and_then(tree::Path::single);
        if word.is_some_and(|word| self.names.get::<ConstantId>(word.as_str()).is_none()) {
            // Every definition's name is a tag too.
            self.formula_with(Context::default(), |this| this.typed(value, Kind::TAG));
            return None;
        }
        self.play_amounts.push((name.to_string(), value.span));
        let (kind, value, is_percent) = self.constants_value(value);
        Some(ConstantValue { value: value?, kind, is_percent })
    }

    /// The value of a top-level `let`, where it is used.
    pub(super) fn named_constant(&mut self, name: &tree::Name) -> Option<Expr> {
        let id: ConstantId = self.lookup(name)?;
        let NamedConstant { kind, value: Some(value), .. } = self.model[id] else { return self.give_up() };
        Some(Expr { kind, span: name.span, node: Node::Number(value) })
    }

    /// Whether it is `X%` or `-X%`, once constants are written out.
    pub(super) fn is_percent(&self, expr: &tree::Expr) -> bool {
        match &expr.kind {
            tree::ExprKind::Unary(tree::UnaryOp::Negate, inner) => self.is_percent(inner),
            tree::ExprKind::Path(path) if let Some(name) = path.single() => {
                self.names.get::<ConstantId>(name.as_str()).is_some_and(|id| self.model[id].is_percent)
            }
            _ => expr.is_percent(),
        }
    }

    fn valueless<T>(&mut self, span: Span) -> Option<T> {
        let problem = "it divides by zero, or leaves the range of ±4,000,000,000";
        self.refuse(BAD_CONSTANT.at(span, format!("{} has no value: {problem}", self.quote(span))))
    }

    /// A number or a name. A number is not rounded.
    pub(super) fn constant(&mut self, expr: &tree::Expr, kind: Kind) -> Option<Constant> {
        let value = self.formula(Context::default(), expr, kind)?.expr;
        match value.node {
            Node::Number(number) => Some(Constant::Number(number)),
            Node::Name(_, name) => Some(Constant::Name(name)),
            Node::None => {
                let error = BAD_CONSTANT.at(expr.span, "a property holds none until it is set");
                self.refuse(error.with_help("give it a value, or delete this line"))
            }
            _ => self.valueless(expr.span),
        }
    }

    pub(super) fn constant_number(&mut self, expr: &tree::Expr) -> Option<f64> {
        match self.constant(expr, Kind::Number)? {
            Constant::Number(number) => Some(number),
            Constant::Name(_) => None,
        }
    }

    /// A constant number, rounded as one that is stored is.
    pub(super) fn stored(&mut self, expr: &tree::Expr) -> Option<f64> {
        self.constant_number(expr).map(millionths::round)
    }

    pub(super) fn not_negative(&mut self, expr: &tree::Expr, what: &str) -> Option<f64> {
        let number = self.stored(expr)?;
        if number >= 0.0 {
            return Some(number);
        }
        self.refuse(BAD_CONSTANT.at(expr.span, format!("{what} can't be below 0, but this is {}", number / ONE)))
    }

    pub(super) fn whole_constant(&mut self, expr: &tree::Expr, what: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let number = self.stored(expr)? / ONE;
        if number.fract() == 0.0 && (f64::from(*range.start())..=f64::from(*range.end())).contains(&number) {
            return Some(number as u32);
        }
        let (least, most) = (range.start(), with_commas(*range.end()));
        let message = format!("{what} must be a whole number from {least} to {most}, but this is {number}");
        self.refuse(BAD_CONSTANT.at(expr.span, message).with_help("write a number in that range, with no decimals"))
    }
}

fn with_commas(number: u32) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", with_commas(number / 1000), number % 1000) }
}
