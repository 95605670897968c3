//! Expressions.

use super::{Parser, UNEXPECTED};
use crate::diagnostic::Mistake;
use crate::source::Span;
use crate::syntax::lex::Kind;
use crate::syntax::limits::{DEEPEST, LARGEST_EXPRESSION, TALLEST, TOO_BIG};
use crate::syntax::tree::{AssignOp, Assignment, BinaryOp, Call, Expr, ExprKind, Name, TemplateUse, UnaryOp};
use crate::syntax::{Dialect, Form};

pub const CHAINED_COMPARISON: Mistake = Mistake {
    id: "L0112",
    name: "chained-comparison",
    explanation: "A comparison has two sides. To keep a value between two others, make two comparisons and join them \
        with `and`.",
    wrong: "stat Faith\nability Pray\n  requires 0 < holder.Faith < 10\n  set holder.Faith += 1\n",
    right: "stat Faith\nability Pray\n  requires 0 < holder.Faith and holder.Faith < 10\n  set holder.Faith += 1\n",
};

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Negate,
}

/// An operator, its level, and the level of its right side.
fn binary(word: &str) -> Option<(BinaryOp, Level, Level)> {
    let compare = |op| (op, Level::Compare, Level::Sum);
    Some(match word {
        "or" => (BinaryOp::Or, Level::Or, Level::And),
        "and" => (BinaryOp::And, Level::And, Level::Not),
        "=" => compare(BinaryOp::Equal),
        "!=" => compare(BinaryOp::NotEqual),
        "<" => compare(BinaryOp::Less),
        "<=" => compare(BinaryOp::LessOrEqual),
        ">" => compare(BinaryOp::Greater),
        ">=" => compare(BinaryOp::GreaterOrEqual),
        "+" => (BinaryOp::Add, Level::Sum, Level::Product),
        "-" => (BinaryOp::Subtract, Level::Sum, Level::Product),
        "*" => (BinaryOp::Multiply, Level::Product, Level::Negate),
        "/" => (BinaryOp::Divide, Level::Product, Level::Negate),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Expr {
        self.operation(Level::Or)
    }

    /// A number inside a query, which leaves any comparison to the expression that the query is in.
    pub(super) fn arithmetic(&mut self) -> Expr {
        self.operation(Level::Sum)
    }

    fn operation(&mut self, loosest: Level) -> Expr {
        let (first, others) = (self.cursor.at, std::mem::take(&mut self.cursor.height));
        let mut left = self.operand(loosest);
        let mut compared = false;
        while let Some((op, level, right)) = binary(self.peek()).filter(|(_, level, _)| *level >= loosest) {
            if level == Level::Compare && std::mem::replace(&mut compared, true) {
                let error = CHAINED_COMPARISON.at(self.here(), "comparisons don't chain");
                self.report(error.with_help("write two, like 'A < B and B < C'"));
            }
            self.bump();
            let right = self.operation(right);
            left = self.taller(left.span, ExprKind::Binary(op, Box::new(left), Box::new(right)));
        }
        self.cursor.height = self.cursor.height.max(others);
        // Dots, commas and parentheses aren't parts, hence the margin.
        if self.cursor.at - first > 4 * LARGEST_EXPRESSION && !self.cursor.reported {
            self.fail(TOO_BIG.at(left.span, "this expression has more than 10,000 parts"));
        }
        left
    }

    /// Makes the parent of the expressions just read, and refuses a tree too tall for later passes to recurse over.
    pub(super) fn taller(&mut self, start: Span, kind: ExprKind) -> Expr {
        self.cursor.height += 1;
        if self.cursor.height > TALLEST {
            let error = TOO_BIG.at(start, "this expression chains more than 200 operations");
            self.fail(error.with_help("name parts of it with 'let', or group them in parentheses"));
            return Expr { span: start, kind: ExprKind::Error };
        }
        Expr { span: self.since(start), kind }
    }

    /// Reads an expression one level deeper, and refuses nesting that would overflow the parser's stack.
    pub(super) fn nested(&mut self, read: impl FnOnce(&mut Self) -> Expr) -> Expr {
        if self.cursor.nesting == DEEPEST {
            let span = self.here();
            self.fail(TOO_BIG.at(span, "this expression is nested more than 64 deep"));
            return Expr { span, kind: ExprKind::Error };
        }
        self.cursor.nesting += 1;
        let expr = read(self);
        self.cursor.nesting -= 1;
        expr
    }

    fn operand(&mut self, loosest: Level) -> Expr {
        let (op, level) = match self.peek() {
            "not" if loosest <= Level::Not => (UnaryOp::Not, Level::Not),
            "-" => (UnaryOp::Negate, Level::Negate),
            _ => {
                let mut value = self.value(true);
                while self.eat("%") {
                    value = self.taller(value.span, ExprKind::Unary(UnaryOp::Percent, Box::new(value)));
                }
                return value;
            }
        };
        if op == UnaryOp::Negate {
            self.negations.push(self.cursor.at);
        }
        let start = self.bump();
        let inner = self.nested(|p| p.operation(level));
        self.taller(start, ExprKind::Unary(op, Box::new(inner)))
    }

    /// `COUNT`: a number, a path, a call or `(EXPR)`.
    pub(super) fn count(&mut self) -> Expr {
        let others = std::mem::take(&mut self.cursor.height);
        let count = self.atom(false);
        self.cursor.height = self.cursor.height.max(others);
        if matches!(self.peek(), "+" | "-" | "*" | "/") {
            let error = UNEXPECTED.at(self.here(), format!("unexpected '{}' after a count", self.peek()));
            self.fail(error.with_help("put the count's arithmetic in parentheses"));
        }
        count
    }

    /// A place: a path, a call or `(EXPR)`.
    pub(super) fn spot(&mut self) -> Expr {
        if !self.at_word() && self.peek() != "(" {
            self.unexpected(Some("an actor or a point"));
        }
        let others = std::mem::take(&mut self.cursor.height);
        let spot = self.atom(false);
        self.cursor.height = self.cursor.height.max(others);
        spot
    }

    /// `WHO`: a path or a query.
    pub(super) fn who(&mut self) -> Expr {
        self.refuse_bare_noun();
        if !self.at_word() && self.peek() != "(" && self.ahead(1) != "random" {
            self.unexpected(Some("an actor or a query"));
        }
        let others = std::mem::take(&mut self.cursor.height);
        let who = self.value(false);
        self.cursor.height = self.cursor.height.max(others);
        who
    }

    /// An atom or a query.
    fn value(&mut self, spaced_call: bool) -> Expr {
        if matches!(self.peek(), "one" | "all" | "up" | "top") {
            return self.query(None);
        }
        let atom = self.atom(spaced_call);
        if self.peek() == "random" && self.is_noun(self.ahead(1)) { self.query(Some(atom)) } else { atom }
    }

    /// A number, a path, a call or `(EXPR)`. Without `spaced_call`, `n (m)` is two counts side by side and not a call.
    fn atom(&mut self, spaced_call: bool) -> Expr {
        let (span, word) = (self.here(), self.peek());
        let number =
            || word.trim_end_matches(['t', 's', 'm']).replace(',', ".").parse().ok().filter(|n: &f64| n.is_finite());
        let kind = match self.kind_ahead(0) {
            Some(Kind::Number) => number().map_or(ExprKind::Error, ExprKind::Number),
            Some(Kind::Time(unit)) => number().map_or(ExprKind::Error, |amount| ExprKind::Time(amount, unit)),
            Some(Kind::Word) if matches!(word, "true" | "false") => ExprKind::Bool(word == "true"),
            Some(Kind::Word) if !matches!(word, "and" | "or" | "not") => {
                if self.ahead(1) == "(" && (spaced_call || self.lexed.span(self.cursor.at + 1).start == span.end) {
                    return self.nested(Self::call);
                }
                let path = self.path();
                if let Some(tag) = self.member() {
                    return self.taller(path.span, ExprKind::Member(path, Box::new(tag)));
                }
                return Expr { span: path.span, kind: ExprKind::Path(path) };
            }
            _ if word == "(" => return self.nested(Self::parenthesised),
            _ => {
                self.unexpected(Some("a value"));
                ExprKind::Error
            }
        };
        self.bump();
        Expr { span, kind }
    }

    /// `[.(EXPR)]`, after the path to a family of stats.
    fn member(&mut self) -> Option<Expr> {
        self.at_member().then(|| {
            self.bump();
            self.nested(Self::parenthesised)
        })
    }

    fn parenthesised(&mut self) -> Expr {
        let (open, offers) = (self.bump(), self.cursor.offers.len());
        let mut inner = self.expr();
        if self.dialect == Dialect::Catalog && self.peek() == "," && !self.refuse_decimal_comma(self.cursor.at) {
            let error = UNEXPECTED.at(self.here(), "expected ')', not ','");
            self.fail(error.with_help("in a catalog, a point is written point(X, Y)"));
        }
        if self.eat(",") {
            let y = self.expr();
            inner = self.taller(open, ExprKind::Point(Box::new(inner), Box::new(y)));
        }
        self.close(offers);
        Expr { span: self.since(open), kind: inner.kind }
    }

    /// Takes the `)`, and forgets the clauses that were offered inside, so that no help says to move a later word there.
    fn close(&mut self, offers: usize) {
        self.expect(")");
        self.cursor.offers.truncate(offers);
    }

    fn call(&mut self) -> Expr {
        if let Some(form) = Form::function(self.peek()) {
            self.used.push((self.cursor.at, form));
        }
        let name = self.name();
        // The statement's keywords mean nothing between these parentheses.
        let inner = Form::function(name.as_str()).or(self.cursor.forms.last().copied());
        let outer = std::mem::replace(&mut self.cursor.forms, inner.into_iter().collect());
        let offers = self.cursor.offers.len();
        let args = self.arguments(&name, Self::expr);
        let from = self.eat("from").then(|| self.path());
        self.close(offers);
        self.cursor.forms = outer;
        self.taller(name.span, ExprKind::Call(Box::new(Call { name, args, from })))
    }

    fn arguments(&mut self, function: &Name, read: fn(&mut Self) -> Expr) -> Vec<Expr> {
        self.calls.push(self.cursor.at);
        self.expect("(");
        if self.peek() == ")" {
            return Vec::new();
        }
        let (first, function) = (self.cursor.at, function.as_str());
        let bare_query = matches!(function, "count" | "sum") && self.at_bare_query();
        let mut args = vec![if bare_query { self.query(None) } else { read(self) }];
        if matches!(function, "chance" | "abs" | "floor" | "ceil" | "round" | "sqrt") {
            self.refuse_decimal_comma(self.cursor.at);
        }
        let mut commas = Vec::new();
        while self.cursor.at - first <= 4 * LARGEST_EXPRESSION && self.eat(",") {
            commas.push(self.cursor.at - 1);
            args.push(read(self));
        }
        if matches!(function, "min" | "max") {
            self.refuse_decimal_argument(&commas);
        }
        if self.peek() == "," {
            self.fail(TOO_BIG.at(self.lexed.span(first), "this expression has more than 10,000 parts"));
        }
        args
    }

    /// Any number of arguments fit `min` and `max`, so `max(x, 0,5)` would silently be misread. It is told from
    /// `max(x,0,5)` by the space after its other commas.
    fn refuse_decimal_argument(&mut self, commas: &[usize]) {
        let is_spaced =
            |&at: &usize| at + 1 < self.cursor.end && self.lexed.span(at).end < self.lexed.span(at + 1).start;
        if commas.iter().any(is_spaced) {
            commas.iter().any(|&comma| self.refuse_decimal_comma(comma));
        }
    }

    /// `NAME(ARG, …)`, where a template with no parameters needs no parentheses.
    pub(super) fn template_use(&mut self) -> TemplateUse {
        let name = self.name();
        let mut args = Vec::new();
        if self.peek() == "(" {
            let offers = self.cursor.offers.len();
            self.cursor.nesting += 1;
            args = self.arguments(&name, Self::argument);
            self.cursor.nesting -= 1;
            self.close(offers);
        }
        TemplateUse { span: self.since(name.span), name, args }
    }

    /// What follows `set`.
    pub(super) fn assignment(&mut self) -> Assignment {
        Assignment { target: self.path(), member: self.member(), op: self.one_of(&ASSIGN), value: self.expr() }
    }

    /// `[with NAME = VALUE, …]`
    pub(super) fn with(&mut self, ops: &[(&'static str, AssignOp)]) -> Vec<Assignment> {
        let mut assignments = Vec::new();
        let mut more = self.flag("with").is_some();
        while more {
            assignments.push(Assignment {
                target: self.path(),
                member: None,
                op: self.one_of(ops),
                value: self.expr(),
            });
            more = self.comma();
        }
        assignments
    }
}

/// `=`, `+=` and `-=`. A form takes the first one, two or three.
pub(super) const ASSIGN: [(&str, AssignOp); 3] =
    [("=", AssignOp::Set), ("+=", AssignOp::Add), ("-=", AssignOp::Subtract)];
