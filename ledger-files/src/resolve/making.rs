//! The steps that make, remake and move actors.

use super::lookup::OptionalEvent;
use super::step::CANT_SET;
use super::{Resolver, Said, a};
use crate::model::*;
use crate::syntax::tree::{self, Assignment, Created};

impl Resolver<'_> {
    pub(super) fn create(&mut self, create: &tree::Create) -> Option<StepKind> {
        let what = match &create.what {
            Created::Archetype(archetype) => self.typed_path(archetype, Kind::ARCHETYPE),
            Created::CopyOf(original) => self.actor(original),
        };
        let placement = match (&create.at, &create.position) {
            (Some(at), _) => self.typed(at, Kind::Point).map(Placement::At),
            (None, Some(position)) => self.position(position).map(Placement::In),
            (None, None) => Some(Placement::Nowhere),
        };
        let (credit, with) = (self.actor_clause(&create.credit), self.initials(&create.with));
        let name = create.name.as_ref().map(|name| self.bind(name, Kind::Actor));
        Some(StepKind::Create(Box::new(Create { what: what?, placement: placement?, credit, with, name })))
    }

    pub(super) fn turn(&mut self, who: &tree::Expr, into: &tree::Path, with: &[Assignment]) -> Option<StepKind> {
        self.optional_event(OptionalEvent::TRANSFORM);
        let (who, (into, with)) = self.acting_on(who, |this| {
            let (into, with) = (this.name_value(into, NameKind::Archetype), this.initials(with));
            Some((into?, with))
        })?;
        Some(StepKind::Turn(Box::new(Turn { who, into, with })))
    }

    pub(super) fn position(&mut self, position: &tree::Position) -> Option<Position> {
        Some(match position {
            tree::Position::Bottom(pile) => Position::Bottom(self.pile(pile)?),
            tree::Position::Top(pile) => Position::Top(self.pile(pile)?),
            tree::Position::Anywhere { pile, using } => {
                Position::Anywhere(self.pile(pile)?, self.stream(using.as_ref())?)
            }
            tree::Position::Before(other) => Position::Beside { other: self.actor(other)?, after: false },
            tree::Position::After(other) => Position::Beside { other: self.actor(other)?, after: true },
        })
    }

    /// The `with` of a `create` or a `make`.
    pub(super) fn initials(&mut self, with: &[Assignment]) -> Vec<Initial> {
        let mut said = Said::default();
        let initial = |with: &Assignment| {
            let Some((field, kind)) = self.field(&with.target) else {
                self.expr(&with.value, None);
                return None;
            };
            self.once(&mut said, format!("with {}", with.target), with.target.span);
            Some(Initial { field, value: self.assigned(with, kind)? })
        };
        with.iter().filter_map(initial).collect()
    }

    fn field(&mut self, path: &tree::Path) -> Option<(Field, Kind)> {
        let name = &path.segments[0];
        match self.names.member(name.as_str()) {
            Some((Space::Stat, _)) => {
                Some((Field::Base(self.stat(path).and_then(|stat| self.untallied(stat, path.span))?), Kind::Number))
            }
            Some((Space::Link, _)) if path.single().is_some() => Some((Field::Link(self.lookup(name)?), Kind::Actor)),
            Some((Space::Property, _)) if path.single().is_some() => {
                let property: PropertyId = self.lookup(name)?;
                Some((Field::Property(property), self.model[property].kind))
            }
            Some((space, _)) => {
                let what = if path.single().is_some() { a(space.word()) } else { "a path".to_owned() };
                let error = CANT_SET.at(path.span, format!("{path} is {what}, which 'with' can't set"));
                self.refuse(error.with_help(match space {
                    Space::Pool => format!("give the archetype 'start {name} N', or change the pool in the next step"),
                    _ => "'with' sets the new actor's own stats, links and properties".to_owned(),
                }))
            }
            None => self.refuse_unknown(name.span, |this| this.unknown_member(name)),
        }
    }
}
