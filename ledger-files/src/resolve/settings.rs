//! What a catalog says once, of the whole world: its rate, its room, and which names have a special part.

use super::{Resolver, Said};
use crate::diagnostic::Mistake;
use crate::model::{ConstantId, PoolId, Room, Space};
use crate::source::Span;
use crate::syntax::tree::{self, Declaration, DeclarationKind};

pub(super) const UNDECLARED: Mistake = Mistake {
    id: "L0315",
    name: "needs-a-declaration",
    explanation: "This line depends on a declaration that the catalog lacks. 'deal', 'heal' and 'revive' work on the \
        pool that 'damage' names, 'seen' and 'spots' need 'sight', 'going to' needs 'pace', and 'full' needs a pool with a \
        max. Add the declaration that the message names.",
    wrong: "pool Health max 100\nability Mend\n  heal 10 to holder\n",
    right: "pool Health max 100\ndamage Health\nability Mend\n  heal 10 to holder\n",
};

const DEFAULT_RATE: u32 = 60;
const FASTEST_RATE: u32 = 1_000_000;
const DEFAULT_ACTORS: u32 = 1024;
/// A handle has 24 bits for its slot.
const MOST_ACTORS: u32 = 16_777_215;

impl Resolver<'_> {
    pub(super) fn settings(&mut self, declarations: &[Declaration], constants: &[(ConstantId, &tree::Constant)]) {
        let mut said = Said::default();
        // The rate comes first, since a time in any other constant depends on it. It may itself be a named one.
        self.model.to_mut().rate = DEFAULT_RATE;
        self.silently(|this| this.named_constants(constants));
        for declaration in declarations {
            if let DeclarationKind::Rate(rate) = &declaration.kind
                && self.once(&mut said, "rate", declaration.span)
                && let Some(rate) = self.whole_constant(rate, "the rate", 1..=FASTEST_RATE)
            {
                self.model.to_mut().rate = rate;
            }
        }
        self.named_constants(constants);
        self.model.to_mut().room = self.room(declarations, &mut said);
        for Declaration { span, kind, .. } in declarations {
            match kind {
                DeclarationKind::Damage(pool) if self.once(&mut said, "damage", *span) => {
                    self.model.to_mut().damage = self.lookup(pool);
                    self.names.damage_refused = self.model.damage.is_none();
                }
                DeclarationKind::Allegiance(link) if self.once(&mut said, "allegiance", *span) => {
                    self.model.to_mut().allegiance = self.lookup(link);
                }
                DeclarationKind::Radius(stat) if self.once(&mut said, "radius", *span) => {
                    self.model.to_mut().radius = self.stat(stat);
                }
                DeclarationKind::Sight(stat) if self.once(&mut said, "sight", *span) => {
                    self.model.to_mut().sight = self.stat(stat);
                    self.names.sight_refused = self.model.sight.is_none();
                }
                DeclarationKind::Pace(stat) if self.once(&mut said, "pace", *span) => {
                    self.model.to_mut().pace = self.stat(stat);
                }
                DeclarationKind::TimeExact => self.model.to_mut().exact = true,
                DeclarationKind::DeathsTogether => self.model.to_mut().deaths_together = true,
                DeclarationKind::SummonsCredited => self.model.to_mut().summons_credited = true,
                DeclarationKind::TiesDrawn => self.model.to_mut().ties_drawn = true,
                _ => {}
            }
        }
    }

    fn room(&mut self, declarations: &[Declaration], said: &mut Said) -> Room {
        let mut totals = [None; 6];
        let mut span = None;
        for declaration in declarations {
            let DeclarationKind::Room(room) = &declaration.kind else { continue };
            span = span.or(Some(declaration.span));
            let clauses = [
                ("actors", &room.actors, 1..=MOST_ACTORS),
                ("effects", &room.effects, 0..=4_000_000_000),
                ("flights", &room.flights, 0..=4_000_000_000),
                ("grants", &room.grants, 0..=4_000_000_000),
                ("marks", &room.marks, 0..=4_000_000_000),
                ("pauses", &room.pauses, 0..=4_000_000_000),
            ];
            for (total, (word, written, range)) in totals.iter_mut().zip(clauses) {
                if let Some(written) = written
                    && self.once(said, format!("room {word}"), written.span)
                {
                    *total = self.whole_constant(written, &format!("the room for {word}"), range);
                }
            }
        }
        let [actors, effects, flights, grants, marks, pauses] = totals;
        let actors = actors.unwrap_or(DEFAULT_ACTORS);
        Room {
            actors,
            effects: effects.unwrap_or(8 * actors),
            flights: flights.unwrap_or(actors.div_ceil(4)),
            grants: grants.unwrap_or(4 * actors),
            marks: marks.unwrap_or(8 * actors),
            pauses: pauses.unwrap_or(actors.div_ceil(4)),
            span,
        }
    }

    /// The pool that `verb` works on. Its lack is reported once, since one line mends every use.
    pub(super) fn damage_pool(&mut self, verb: &str, span: Span) -> Option<PoolId> {
        if self.model.damage.is_some() {
            return self.model.damage;
        }
        if std::mem::replace(&mut self.names.damage_refused, true) {
            return self.give_up();
        }
        self.refuse_missing(|this| {
            let help = match this.candidates(Space::Pool).next() {
                Some(pool) => format!("name the pool at the top level of the catalog, as in 'damage {pool}'"),
                None => "declare a pool in the catalog and name it: 'pool Health max 100', then 'damage Health'".into(),
            };
            UNDECLARED
                .at(span, format!("'{verb}' works on the damage pool, but the catalog names none"))
                .with_help(help)
        })
    }

    /// Checks that the catalog says how fast actors walk.
    pub(super) fn need_pace(&mut self, span: Span) -> Option<()> {
        if self.model.pace.is_some() {
            return Some(());
        }
        self.refuse_missing(|_| {
            let error =
                UNDECLARED.at(span, "'going to' needs to know how fast actors walk, but the catalog doesn't say");
            error.with_help("name a stat at the top level of the catalog, as in 'pace MoveSpeed'")
        })
    }

    /// Checks that the catalog says how far actors see.
    pub(super) fn need_sight(&mut self, span: Span) -> Option<()> {
        if self.model.sight.is_some() {
            return Some(());
        }
        if std::mem::replace(&mut self.names.sight_refused, true) {
            return self.give_up();
        }
        self.refuse_missing(|_| {
            let error = UNDECLARED.at(span, "this needs to know how far actors see, but the catalog doesn't say");
            error.with_help("name a stat at the top level of the catalog, as in 'sight Vision'")
        })
    }
}
