//! Conditions that can say why they are false.

use ledger_runtime::{Actor, Number};

use super::cue::{Code, Value};
use super::prepare::Preparing;
use super::run::Run;
use super::scene::Call;
use super::words;
use crate::analysis::Summary;
use crate::model::{Comparison, Expr, Item, Kind, Node};
use crate::source::Span;

/// A condition, taken apart as far as its comparisons. Each side is worked out once, since it may draw.
pub(super) struct Check {
    pub span: Span,
    test: Test,
    /// Whether its answer stands for as long as `Kernel::casting` does.
    pub reads_only_casting: bool,
}

enum Test {
    Compare(Comparison, Value, Value),
    Same(Value, Value),
    Not(Box<Test>),
    And(Box<Test>, Box<Test>),
    Or(Box<Test>, Box<Test>),
    Whole(Value),
}

/// The expressions that were worked out, each with its bits.
pub(super) type Readings<'c> = Vec<(&'c Value, u64)>;

impl Check {
    pub fn new(preparing: &Preparing<'_>, condition: &Expr) -> Self {
        let model = preparing.scope.model;
        let reads_only_casting = Summary::of(model, Item::Expr(condition)).reads_only_casting(model);
        Self { span: condition.span, test: Test::new(preparing, condition), reads_only_casting }
    }
}

impl Test {
    fn new(preparing: &Preparing<'_>, condition: &Expr) -> Self {
        let inner = |inner: &Expr| Box::new(Self::new(preparing, inner));
        match &condition.node {
            Node::Compare(how, left, right) => Self::Compare(*how, preparing.value(left), preparing.value(right)),
            Node::Same(left, right) => Self::Same(preparing.value(left), preparing.value(right)),
            Node::Not(test) => Self::Not(inner(test)),
            Node::And(left, right) => Self::And(inner(left), inner(right)),
            Node::Or(left, right) => Self::Or(inner(left), inner(right)),
            _ => Self::Whole(preparing.value(condition)),
        }
    }

    fn holds<'c>(&'c self, call: &mut Call<'_, '_>, readings: &mut impl FnMut((&'c Value, u64))) -> bool {
        let mut read = |value: &'c Value| {
            let bits = call.bits(value);
            readings((value, bits));
            bits
        };
        match self {
            Self::Compare(how, left, right) => how.holds(f64::from_bits(read(left)), f64::from_bits(read(right))),
            Self::Same(left, right) => {
                let (first, second) = (read(left), read(right));
                if left.kind == Kind::Actor { call.kernel.same(Actor(first), Actor(second)) } else { first == second }
            }
            Self::Whole(value) => read(value) != 0,
            Self::Not(test) => !test.holds(call, readings),
            Self::And(left, right) => left.holds(call, readings) && right.holds(call, readings),
            Self::Or(left, right) => left.holds(call, readings) || right.holds(call, readings),
        }
    }
}

impl Run<'_> {
    /// Asks a condition. If it is false, gives what was read.
    pub(super) fn ask<'c>(&mut self, check: &'c Check) -> Result<(), Readings<'c>> {
        let mut readings = Vec::new();
        let holds = self.scene.call(|call| check.test.holds(call, &mut |reading| readings.push(reading)));
        if holds { Ok(()) } else { Err(readings) }
    }

    /// Asks a condition that need not say why it is false.
    pub(super) fn holds(&mut self, check: &Check) -> bool {
        self.scene.call(|call| check.test.holds(call, &mut |_| {}))
    }

    /// `a.Health = 90, b.Health = 80`, leaving out literals, whose values are in the step already.
    pub(super) fn told(&self, readings: &Readings<'_>) -> String {
        let mut parts: Vec<String> = Vec::new();
        for &(value, bits) in readings {
            let (text, shown) = (self.script.text(value.span), self.shown(value.kind, bits));
            let is_literal = matches!(value.code, Code::Constant(_)) && !text.contains([' ', '(']);
            let part = format!("{text} {} {shown}", if value.kind == Kind::Condition { "is" } else { "=" });
            if !is_literal && text != shown && !parts.contains(&part) {
                parts.push(part);
            }
        }
        if parts.is_empty() { "false".to_owned() } else { parts.join(", ") }
    }

    fn shown(&self, kind: Kind, bits: u64) -> String {
        let tables = self.scene.tables();
        match kind {
            Kind::Time => words::time(f64::from_bits(bits), tables),
            Kind::Condition => (bits != 0).to_string(),
            Kind::Actor if self.scene.reading().alive(Actor(bits)) => self.scene.name(Actor(bits)),
            Kind::Actor => "none".to_owned(),
            Kind::Name(kind) => tables.name_of(kind, bits as u32).unwrap_or("none").to_owned(),
            Kind::Number | Kind::Point | Kind::Flight => Number::from_raw(f64::from_bits(bits)).to_string(),
        }
    }
}
