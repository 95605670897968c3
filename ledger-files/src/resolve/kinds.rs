//! Fitting an expression to the kind that its place needs.

use super::Resolver;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::model::{EventRead, Expr, Kind, NameKind, Node, Space};
use crate::syntax::tree;

pub(super) const WRONG_KIND: Mistake = Mistake {
    id: "L0204",
    name: "wrong-kind",
    explanation: "Every value is a number, a time, a condition, an actor, a point or a name, and each place \
        takes one of those. An actor may stand for the point where it is, and any name for the tag that it also is. But a number \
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
        Kind::TAG => "a tag",
        Kind::ARCHETYPE => "an archetype",
        Kind::ABILITY => "an ability",
        Kind::EFFECT => "an effect",
        Kind::Flight => "a flight",
    }
}

pub(super) fn name_kind(kind: tree::NameKind) -> NameKind {
    match kind {
        tree::NameKind::Archetype => NameKind::Archetype,
        tree::NameKind::Ability => NameKind::Ability,
        tree::NameKind::Effect => NameKind::Effect,
        tree::NameKind::Tag => NameKind::Tag,
    }
}

/// What a property or a var is declared to hold.
pub(super) fn kind_of(holds: tree::ValueKind) -> Kind {
    match holds {
        tree::ValueKind::Number => Kind::Number,
        tree::ValueKind::Point => Kind::Point,
        tree::ValueKind::Actor => Kind::Actor,
        tree::ValueKind::Name(kind) => Kind::Name(name_kind(kind)),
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
            (Kind::Actor, _, Kind::Point) | (_, Node::None, Kind::Name(_)) | (Kind::Name(_), _, Kind::TAG)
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
            if let (Node::Name(is, id), Kind::Name(wanted)) = (&expr.node, kind) {
                let name = self.model.head_at(Space::of(*is), *id).name.clone();
                return self.unknown(Space::of(wanted), &name, expr.span);
            }
            return self.refuse(self.misfit(&expr, kind));
        }
        Some(match expr.node {
            _ if expr.kind == kind => expr,
            Node::None => Expr { kind, ..expr },
            _ if kind == Kind::Name(NameKind::Tag) => self.as_tag(expr),
            _ => place_of(expr),
        })
    }

    /// Expressions of one kind, whichever of theirs suits all.
    pub(super) fn alike(&mut self, exprs: &[&tree::Expr], mut hint: Option<Kind>) -> Option<Vec<Expr>> {
        // A bare name may be of several kinds, so the others go first and say which.
        let is_bare = |expr: &tree::Expr| expr.as_path().is_some_and(|path| path.single().is_some());
        let mut order: Vec<usize> = (0..exprs.len()).collect();
        order.sort_by_key(|&at| is_bare(exprs[at]) && !self.is_bound(exprs[at]));
        let mut resolved = vec![None; exprs.len()];
        for at in order {
            resolved[at] = self.expr(exprs[at], hint);
            hint = resolved[at].as_ref().filter(|expr| !matches!(expr.node, Node::None)).map(|expr| expr.kind).or(hint);
        }
        let resolved: Vec<Expr> = resolved.into_iter().collect::<Option<_>>()?;
        let suits_all = |kind: &Kind| resolved.iter().all(|expr| fits(expr, *kind));
        let kinds = || resolved.iter().map(|expr| expr.kind);
        let kind = (kinds().chain([Kind::TAG]).find(suits_all))
            .or_else(|| kinds().find(|&kind| kind == Kind::Time && resolved[0].kind == Kind::Number))
            .unwrap_or(resolved[0].kind);
        resolved.into_iter().map(|expr| self.fit(expr, kind)).collect()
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
            (Kind::Name(_), Kind::Condition) => format!("ask who has it, as in has(holder, {sample})"),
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
