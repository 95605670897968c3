//! Names as values: tags, archetypes, abilities and effects.

use super::path::STARTS;
use super::{Resolver, Symbol};
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, Name, Path};

pub(super) fn outright(kind: NameKind, id: u32, span: Span) -> Expr {
    Expr { kind: Kind::Name(kind), span, node: Node::Name(kind, id) }
}

/// A call that is never folded.
pub(super) fn called(op: Op, arguments: impl Into<Vec<Argument>>, kind: Kind, span: Span) -> Expr {
    Expr { kind, span, node: Node::Call(op, arguments.into()) }
}

impl Resolver<'_> {
    /// What a step or a function names: a definition of this kind, or else a bound name or a path that holds one.
    pub(super) fn name_value(&mut self, path: &Path, kind: NameKind) -> Option<Expr> {
        let first = &path.segments[0];
        let is_value = match path.single() {
            Some(name) if self.is_named(kind, name.as_str()) => false,
            Some(name) => name.as_str() == "none" || self.starts_a_path(name),
            None => {
                kind != NameKind::Tag || self.starts_a_path(first) || self.is_named(NameKind::Archetype, first.as_str())
            }
        };
        if is_value { self.typed_path(path, Kind::Name(kind)) } else { self.definition(path, kind) }
    }

    /// The tag or the definition that a path spells.
    pub(super) fn definition(&mut self, path: &Path, kind: NameKind) -> Option<Expr> {
        let id = if kind == NameKind::Tag {
            self.tag(path)?.0
        } else {
            self.lookup_in(Space::of(kind), &Name::new(path.to_string(), path.span))?
        };
        Some(outright(kind, id, path.span))
    }

    pub(super) fn lookup_in(&mut self, space: Space, name: &Name) -> Option<u32> {
        let Some(id) = self.names.get_in(space, name.as_str()) else {
            return self.unknown(space, name.as_str(), name.span);
        };
        self.note_use(name.span, Symbol::Definition(space, id));
        Some(id)
    }

    pub(super) fn is_named(&self, kind: NameKind, name: &str) -> bool {
        self.names.get_in(Space::of(kind), name).is_some()
    }

    fn starts_a_path(&self, name: &Name) -> bool {
        STARTS.contains(&name.as_str()) || self.scope.get(&name.local_key()).is_some()
    }

    /// Whether it is a name that `let`, `as` or a query has given.
    pub(super) fn is_bound(&self, expr: &tree::Expr) -> bool {
        expr.as_path().and_then(Path::single).is_some_and(|name| self.scope.get(&name.local_key()).is_some())
    }

    /// The tag that an archetype, an ability or an effect also is.
    pub(super) fn as_tag(&self, name: Expr) -> Expr {
        let span = name.span;
        let Node::Name(kind, id) = name.node else {
            return called(Op::OwnTag, [Argument::Value(name)], Kind::TAG, span);
        };
        let tag = match kind {
            NameKind::Archetype => self.model[ArchetypeId(id)].tag,
            NameKind::Ability => self.model[AbilityId(id)].tag,
            NameKind::Effect => self.model[EffectId(id)].tag,
            NameKind::Tag => TagId(id),
        };
        outright(NameKind::Tag, tag.0, span)
    }

    /// Whether an actor, or a definition, has a tag.
    pub(super) fn has_tag(&self, owner: Expr, tag: Expr, span: Span) -> Expr {
        let op = if owner.kind == Kind::Actor { Op::Has } else { Op::NameHas };
        called(op, [owner, tag].map(Argument::Value), Kind::Condition, span)
    }
}
