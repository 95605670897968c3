//! What a path reads after a dot, of an actor or of an archetype.

use super::kinds::{WRONG_KIND, a_kind};
use super::lookup::{UNKNOWN_NAME, WRONG_SORT};
use super::name_value::called;
use super::names::MEMBERS;
use super::path::Started;
use super::scope::Home;
use super::{Resolver, Symbol, a};
use crate::diagnostic::Diagnostic;
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, Name, Path};

impl Resolver<'_> {
    /// One read of `actor`.
    pub(super) fn member<'p>(&mut self, actor: Expr, segments: &'p [Name]) -> Started<'p> {
        let (name, mut rest) = segments.split_first()?;
        if actor.kind == Kind::ARCHETYPE {
            return self.declared(actor, segments);
        }
        if actor.kind != Kind::Actor {
            let message = format!("{} is {}, so it has no {name}", self.quote(actor.span), a_kind(actor.kind));
            return self.refuse(
                WRONG_KIND.at(name.span, message).with_help("only an actor or an archetype can stand before a dot"),
            );
        }
        let (start, actor) = (actor.span, Box::new(actor));
        let (kind, node) = match self.names.member(name.as_str()) {
            None if name.as_str() == "keeper" => (Kind::Actor, Node::Keeper(actor)),
            None if name.as_str() == "archetype" => {
                (Kind::ARCHETYPE, Node::Call(Op::ArchetypeOf, vec![Argument::Value(*actor)]))
            }
            Some((Space::Stat, _)) => {
                let stat;
                (stat, rest) = self.leading_stat(segments)?;
                (Kind::Number, Node::Stat(actor, stat))
            }
            Some((Space::Pool, _)) => (Kind::Number, Node::Pool(actor, self.lookup(name)?)),
            Some((Space::Link, _)) => (Kind::Actor, Node::Link(actor, self.lookup(name)?)),
            Some((Space::Property, _)) => {
                let property: PropertyId = self.lookup(name)?;
                (self.model[property].kind, Node::Property(actor, property))
            }
            Some((space, index)) => {
                self.note_use(name.span, Symbol::Definition(space, index));
                let span = start.to(name.span);
                let error =
                    WRONG_SORT.at(span, format!("{name} is {}, which is no value of an actor", a(space.word())));
                return self.refuse(match space {
                    Space::Global => error.suggest(span, Some(&format!("world.{name}"))),
                    _ => error
                        .with_help(format!("write 'top of {0}' or 'count(actors in {0})'", self.sources.text(span))),
                });
            }
            None => return self.refuse_unknown(name.span, |this| this.unknown_member(name)),
        };
        let last = &segments[segments.len() - rest.len() - 1];
        Some((Expr { kind, span: start.to(last.span), node }, rest))
    }

    /// `WHO.FAMILY.(EXPR)`, written out as a pick among the family's members and then its default.
    pub(super) fn family_member(&mut self, path: &Path, tag: &tree::Expr, span: Span) -> Option<Expr> {
        let (name, owner) = path.segments.split_last()?;
        let (members, tag) = (self.family(&name.clone().into()), self.typed(tag, Kind::TAG));
        let (Some(first), Some(last)) = (owner.first(), owner.last()) else {
            return members.and_then(|_| self.refuse(self.needs_an_actor(name, Space::Stat)));
        };
        let owner = match self.segments(owner, first.span.to(last.span), Some(Kind::Actor))? {
            archetype @ Expr { kind: Kind::ARCHETYPE, .. } => archetype,
            actor => self.fit(actor, Kind::Actor)?,
        };
        let (tags, stats): (Vec<_>, Vec<_>) = members?.into_iter().unzip();
        let read = |&stat: &StatId| match owner.kind {
            Kind::Actor => Node::Stat(Box::new(owner.clone()), stat),
            _ => Node::Call(Op::DeclaredStat, vec![Argument::Value(owner.clone()), Argument::of(stat)]),
        };
        let choices = stats.iter().map(read).chain([Node::Number(self.model[*stats.first()?].default)]);
        let choices = choices.map(|node| Expr { kind: Kind::Number, span, node }).collect();
        let position = called(Op::Position, [Argument::Value(tag?), Argument::Tags(tags)], Kind::Number, span);
        Some(Expr { kind: Kind::Number, span, node: Node::Pick(Box::new(position), choices) })
    }

    /// One read of what an archetype declares.
    fn declared<'p>(&mut self, archetype: Expr, segments: &'p [Name]) -> Started<'p> {
        if self.scope.context.home == Home::Constant {
            return self.refuse(self.not_constant(archetype.span.to(segments.last()?.span)));
        }
        let (name, mut rest) = segments.split_first()?;
        let (op, member, kind) = match self.names.member(name.as_str()) {
            Some((Space::Stat, _)) => {
                let stat;
                (stat, rest) = self.leading_stat(segments)?;
                (Op::DeclaredStat, Argument::of(stat), Kind::Number)
            }
            Some((Space::Property, _)) => {
                let property: PropertyId = self.lookup(name)?;
                (Op::DeclaredProperty, Argument::of(property), self.model[property].kind)
            }
            None if !matches!(name.as_str(), "keeper" | "archetype") => {
                return self.refuse_unknown(name.span, |this| this.unknown_member(name));
            }
            _ => {
                let message = format!("{} is an archetype, so it has no {name}", self.quote(archetype.span));
                let help = "only its stats and properties can be read; for the rest, read an actor";
                return self.refuse(WRONG_KIND.at(name.span, message).with_help(help));
            }
        };
        let span = archetype.span.to(segments[segments.len() - rest.len() - 1].span);
        // No archetype sets a point.
        if kind == Kind::Point {
            return Some((Expr { kind, span, node: Node::None }, rest));
        }
        Some((called(op, [Argument::Value(archetype), member], kind, span), rest))
    }

    pub(super) fn unknown_member(&self, name: &Name) -> Diagnostic {
        let known = MEMBERS.into_iter().flat_map(|space| self.candidates(space));
        let known = known
            .map(|member| member.split_once('.').map_or(member, |(family, _)| family))
            .chain(["keeper", "archetype"]);
        let error = UNKNOWN_NAME.at(name.span, format!("no stat, pool, link or property is named {name}"));
        let help = match self.names.get::<TagId>(name.as_str()) {
            Some(_) => format!("{name} is a tag: ask for it with has(WHO, {name})"),
            None => format!("declare it, as in 'stat {name}'"),
        };
        error.with_help(help).suggest(name.span, self.closest(name.as_str(), known))
    }
}
