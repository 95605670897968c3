//! Fitting an expression to the kind that its place needs.

use super::Resolver;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::model::{EventRead, Expr, Kind, Node};
use crate::syntax::tree;

pub(super) const WRONG_KIND: Mistake = Mistake {
    id: "L0204",
    name: "wrong-kind",
    explanation: "Every value is a number, a time, a condition, an actor, a point, a tag or an archetype, and each place \
        takes one of those. Only an actor changes kind by itself, to the point where it stands. In particular a number \
        is never a condition: compare it with something.",
    wrong: "stat Faith\nability Pray\n  requires holder.Faith\n",
    right: "stat Faith\nability Pray\n  requires holder.Faith > 0\n",
};

pub(super) const BARE_TIME: Mistake = Mistake {
    id: "L0205",
    name: "time-without-unit",
    explanation: "A time has a unit: 3s is three seconds, 250ms a quarter of one and 3t three ticks. A bare number could \
        mean any of them, so it is refused. To make a time of a stat, multiply it by one: holder.Duration * 1s.",
    wrong: "effect Stunned\n  lasts 3\n",
    right: "effect Stunned\n  lasts 3s\n",
};

pub(super) fn a_kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Number => "a number",
        Kind::Time => "a time",
        Kind::Condition => "a condition",
        Kind::Actor => "an actor",
        Kind::Point => "a point",
        Kind::Tag => "a tag",
        Kind::Archetype => "an archetype",
        Kind::Flight => "a flight",
    }
}

/// Where an actor stands.
pub(super) fn place_of(actor: Expr) -> Expr {
    let span = actor.span;
    let node = match actor.node {
        Node::None => Node::None,
        Node::Event(EventRead::Target) => Node::Event(EventRead::TargetPlace),
        _ => Node::PlaceOf(Box::new(actor)),
    };
    Expr { kind: Kind::Point, span, node }
}

/// Whether `expr` can stand where a `kind` is needed.
fn fits(expr: &Expr, kind: Kind) -> bool {
    expr.kind == kind
        || matches!(
            (expr.kind, &expr.node, kind),
            (Kind::Actor, _, Kind::Point)
                | (_, Node::None, Kind::Tag | Kind::Archetype)
                | (_, Node::Archetype(_), Kind::Tag)
        )
}

impl Resolver<'_> {
    /// An expression of one kind.
    pub(super) fn typed(&mut self, expr: &tree::Expr, kind: Kind) -> Option<Expr> {
        let expr = self.expr(expr, Some(kind))?;
        self.fit(expr, kind)
    }

    pub(super) fn number(&mut self, expr: &tree::Expr) -> Option<Expr> {
        self.typed(expr, Kind::Number)
    }

    /// An optional clause's expression.
    pub(super) fn clause(&mut self, expr: &Option<tree::Expr>, kind: Kind) -> Option<Expr> {
        self.typed(expr.as_ref()?, kind)
    }

    /// A number or a time.
    pub(super) fn quantity(&mut self, expr: &tree::Expr) -> Option<Expr> {
        let expr = self.expr(expr, Some(Kind::Number))?;
        if expr.kind == Kind::Time { Some(expr) } else { self.fit(expr, Kind::Number) }
    }

    /// Numbers, or times, but not some of each.
    pub(super) fn quantities<'t>(&mut self, exprs: impl IntoIterator<Item = &'t tree::Expr>) -> Option<Vec<Expr>> {
        let resolved: Vec<_> = exprs.into_iter().map(|expr| self.quantity(expr)).collect();
        let resolved: Vec<_> = resolved.into_iter().collect::<Option<_>>()?;
        let kind = if resolved.iter().any(|expr| expr.kind == Kind::Time) { Kind::Time } else { Kind::Number };
        resolved.into_iter().map(|expr| self.fit(expr, kind)).collect()
    }

    pub(super) fn fit(&mut self, expr: Expr, kind: Kind) -> Option<Expr> {
        if !fits(&expr, kind) {
            return self.refuse(self.misfit(&expr, kind));
        }
        Some(match expr.node {
            _ if expr.kind == kind => expr,
            Node::None => Expr { kind, ..expr },
            Node::Archetype(archetype) => Expr { kind, span: expr.span, node: Node::Tag(self.model[archetype].tag) },
            _ => place_of(expr),
        })
    }

    /// Two expressions of one kind, whichever of theirs suits both.
    pub(super) fn alike(&mut self, first: &tree::Expr, second: &tree::Expr, hint: Option<Kind>) -> Option<[Expr; 2]> {
        // A bare name may be a tag or an archetype, so the other side goes first and says which.
        let is_bare = |expr: &tree::Expr| expr.as_path().is_some_and(|path| path.single().is_some());
        let (first, second) = if is_bare(first) && !is_bare(second) {
            let second = self.expr(second, hint);
            (self.expr(first, second.as_ref().map(|expr| expr.kind).or(hint)), second)
        } else {
            let first = self.expr(first, hint);
            let hint = first.as_ref().map(|expr| expr.kind).or(hint);
            (first, self.expr(second, hint))
        };
        let (first, second) = (first?, second?);
        let first_gives_way = fits(&first, second.kind) || (first.kind, second.kind) == (Kind::Number, Kind::Time);
        let kind = if first_gives_way { second.kind } else { first.kind };
        Some([self.fit(first, kind)?, self.fit(second, kind)?])
    }

    fn misfit(&self, expr: &Expr, kind: Kind) -> Diagnostic {
        let (quoted, written) = (self.quote(expr.span), self.sources.text(expr.span));
        let is_word = quoted != "this" && !written.contains(' ');
        let sample = if is_word { written.to_owned() } else { "(…)".to_owned() };
        if (expr.kind, kind) == (Kind::Number, Kind::Time) {
            let message = format!("{quoted} is a bare number, but a time is needed here: say seconds or ticks");
            let error = BARE_TIME.at(expr.span, message);
            return match written.parse::<f64>() {
                Ok(_) if expr.constant().is_some() => {
                    error.with_help(format!("write {written}s for seconds, or {written}t for ticks"))
                }
                _ => error.with_help(format!("write {sample} * 1s for seconds, or {sample} * 1t for ticks")),
            };
        }
        let message = format!("{quoted} is {}, but {} is needed here", a_kind(expr.kind), a_kind(kind));
        let error = WRONG_KIND.at(expr.span, message);
        error.with_help(match (expr.kind, kind) {
            (Kind::Number, Kind::Condition) => format!("a number is never a condition: compare it, as in {sample} > 0"),
            (Kind::Time, Kind::Condition) => format!("compare it, as in {sample} > 0s"),
            (Kind::Actor, Kind::Condition) => format!("write {sample} != none to ask whether there is one"),
            (Kind::Tag | Kind::Archetype, Kind::Condition) => format!("ask who has it, as in has(holder, {sample})"),
            (Kind::Time, Kind::Number) => {
                format!("write {sample} / 1s for its seconds, or {sample} / 1t for its ticks")
            }
            (Kind::Condition, Kind::Number) => "write if(CONDITION, 1, 0) to make a number of it".to_owned(),
            (Kind::Actor | Kind::Point, Kind::Number) => {
                "read a stat or a pool of an actor, as in holder.Health; to keep \
                a place, declare a var or a property with 'point' after its name"
                    .to_owned()
            }
            (Kind::Point, Kind::Actor) => format!("find the actors there, as in 'all enemies within 2 of {sample}'"),
            (_, Kind::Actor) => "write a path such as 'holder', or a query such as 'one enemy'".to_owned(),
            (_, Kind::Time) => "write a time such as 2s or 3t".to_owned(),
            _ => format!("write {}", a_kind(kind)),
        })
    }
}
