//! Values as an author would write them.

use std::borrow::Cow;

use ledger_runtime::internal::Spot;
use ledger_runtime::internal::tables::{Site, Tables};
use ledger_runtime::{Actor, ArchetypeId, Number};

use crate::model::{Kind, Local};

/// Text from content, with nothing in it that a terminal would obey.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| c.is_control() && c != '\t';
    if text.contains(obeyed) { text.replace(obeyed, "\u{fffd}").into() } else { text.into() }
}

/// `1 play`, `2 plays`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn time(ticks: f64, tables: &Tables) -> String {
    format!("{}t ({}s)", Number::from_raw(ticks), Number::from_raw(ticks / f64::from(tables.settings.rate)))
}

pub(super) fn place(spot: Spot) -> String {
    let [x, y, _] = spot.0.map(Number::from_raw);
    if spot.is_somewhere() { format!("({x}, {y})") } else { "no place".to_owned() }
}

/// A line of the catalog, as `file:line`. The game's own orders have none.
pub(super) fn site(site: Site, tables: &Tables) -> Option<String> {
    tables.sites.get(site.0 as usize).map(|row| format!("{}:{}", tables.name(row.file), row.line))
}

/// What a play's names stand for just now.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub(super) locals: &'a [Local],
    pub(super) held: &'a [u64],
    pub(super) tables: &'a Tables,
}

impl Names<'_> {
    /// The play's name for an actor, or else its archetype and when it was made.
    pub fn actor(&self, actor: Actor, archetype: ArchetypeId) -> String {
        if actor == Actor::NONE {
            return "no one".to_owned();
        }
        let mut names = self.locals.iter().zip(self.held);
        if let Some((local, _)) = names.find(|(local, held)| local.kind == Kind::Actor && **held == actor.0) {
            return local.name.clone();
        }
        let numbered = format!("{actor:?}");
        match self.tables.archetypes.get(archetype.0 as usize) {
            Some(row) => numbered.replacen("Actor", self.tables.name(row.name), 1),
            None => numbered,
        }
    }
}
