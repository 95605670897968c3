//! `meta` lines, and the values in their texts.

use super::expr::number;
use super::scope::{Aimed, Context};
use super::{Resolver, Said, fold};
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree;

impl Resolver<'_> {
    /// A definition's `meta` lines. An effect's `lasts` is given too, if it is a time.
    pub(super) fn metas<'t>(
        &mut self,
        context: Context,
        lines: impl IntoIterator<Item = (Span, &'t tree::Meta)>,
        lasts: Option<&tree::Expr>,
    ) -> Vec<Meta> {
        let context = Context { shown: true, target: Aimed::Barred("a text"), ..context.reading("a text") };
        let (mut said, mut metas) = (Said::default(), Vec::new());
        for (span, tree::Meta { key, value }) in lines {
            self.shown_lifetime = lasts.cloned();
            metas.extend(self.whole(|this| {
                this.once(&mut said, format!("meta {key}"), span);
                let value = match value {
                    tree::MetaValue::Number(written) => MetaValue::Number(this.stored(written)?),
                    tree::MetaValue::Text(text) => MetaValue::Text(this.pieces(context, text)),
                };
                Some(Meta { span, key: key.to_string(), value })
            }));
        }
        metas
    }

    fn pieces(&mut self, context: Context, text: &tree::Text) -> Vec<Piece> {
        let (mut pieces, mut names) = (Vec::new(), Vec::new());
        for piece in &text.pieces {
            match (piece, pieces.last_mut()) {
                (tree::Piece::Words(more), Some(Piece::Words(words))) => words.push_str(more),
                (tree::Piece::Words(words), _) => pieces.push(Piece::Words(words.clone())),
                (tree::Piece::Value(value), _) => {
                    let name = argument_name(value, self.sources.text(value.span), &mut names);
                    let formula = self.formula_with(context, |this| this.quantity(value));
                    pieces.extend(formula.map(|formula| Piece::Value { name, formula }));
                }
            }
        }
        pieces
    }

    /// What `self.stacks`, `self.left`, `self.age` or a var reads in a text, where `self` is a new instance.
    pub(super) fn as_new(&mut self, effect: EffectId, read: Expr) -> Option<Expr> {
        let constant = |value| Expr { kind: read.kind, ..number(value, read.span) };
        if let Node::Var(var) = read.node {
            let initial = self.model[effect].vars[var.index()].initial;
            return Some(if read.kind == Kind::Number { constant(initial) } else { Expr { node: Node::None, ..read } });
        }
        if let Node::Call(Op::OwnStacks, _) = read.node {
            return Some(constant(ONE));
        }
        // It is taken while it is resolved, so a lifetime that reads `self.left` finds none.
        let Some(lasts) = self.shown_lifetime.take_if(|_| matches!(read.node, Node::Call(Op::OwnLeft, _))) else {
            return Some(constant(0.0));
        };
        let time = self.typed(&lasts, Kind::Time);
        self.shown_lifetime = Some(lasts);
        Some(fold::binary(Op::Max, fold::unary(Op::Round, time?, read.span), constant(ONE), Kind::Time, read.span))
    }
}

/// What a translation calls a value: `Power` for `{Power}` or `{holder.Power}`, and `value2` for a second that is no
/// path. `earlier` holds how the text's other values are written and named.
fn argument_name<'s>(value: &tree::Expr, written: &'s str, earlier: &mut Vec<(&'s str, String)>) -> String {
    if let Some((_, name)) = earlier.iter().find(|(other, _)| *other == written) {
        return name.clone();
    }
    let words = value.as_path().into_iter().flat_map(|path| &path.segments).map(tree::Name::as_str);
    let path = words.skip_while(|word| matches!(*word, "holder" | "source" | "self")).collect::<Vec<_>>().join("-");
    // Fluent's names are ASCII.
    let is_fit = path.is_ascii() && path.starts_with(|first: char| first.is_ascii_alphabetic());
    let mut names =
        is_fit.then_some(path).into_iter().chain((earlier.len() + 1..).map(|number| format!("value{number}")));
    let name = names.find(|name| earlier.iter().all(|(_, taken)| taken != name)).unwrap_or_default();
    earlier.push((written, name.clone()));
    name
}
