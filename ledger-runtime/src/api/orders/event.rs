//! The order that raises an event.

use super::{Done, change::MOST_TAGS, checked};
use crate::{
    Refused,
    api::{access::Acts, catalog::Catalog, few::Few, world::World},
    catalog::tables::*,
    kernel::{Fit, Frame, Kernel},
    value::{handle::Actor, number::Number},
};

/// A declared event with the clauses of `raise`. A bare event converts into one.
///
/// `Raise::new(Event::TurnStarted).of(anna)`
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[must_use = "give it to `World::raise`"]
pub struct Raise {
    #[doc(hidden)]
    pub event: EventId,
    #[doc(hidden)]
    pub of: Option<Actor>,
    #[doc(hidden)]
    pub by: Option<Actor>,
    #[doc(hidden)]
    pub tags: Few<TagId, MOST_TAGS>,
    #[doc(hidden)]
    pub amount: Number,
}

impl Raise {
    /// The event, with no subject and no credit.
    pub fn new(event: impl Into<EventId>) -> Self {
        Self { event: event.into(), of: None, by: None, tags: Few::new(), amount: Number::ZERO }
    }

    /// Its subject.
    pub fn of(mut self, subject: impl Into<Actor>) -> Self {
        self.of = Some(subject.into());
        self
    }

    /// Who it is credited to.
    pub fn by(mut self, actor: impl Into<Actor>) -> Self {
        self.by = Some(actor.into());
        self
    }

    /// Adds a tag. With more than 8, the order is refused `NoRoom`.
    pub fn tagged(mut self, tag: impl Into<TagId>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Its `event.amount`.
    pub fn amount(mut self, amount: impl Into<Number>) -> Self {
        self.amount = amount.into();
        self
    }
}

impl<E: Into<EventId>> From<E> for Raise {
    fn from(event: E) -> Self {
        Self::new(event)
    }
}

/// # Events
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Raises an event that the catalog declares: `world.raise(Event::RoundStarted)`, or with a [`Raise`].
    ///
    /// A built-in event is refused `Undefined`.
    pub fn raise(&mut self, event: impl Into<Raise>) -> Result<(), Refused> {
        give!(self.raise(event.into()))
    }
}

pub(super) fn raise(kernel: &mut Kernel<'_, impl Fit>, raise: Raise) -> Done {
    let (tables, tags) = (kernel.tables(), raise.tags.all().ok_or(Refused::NoRoom)?);
    if (checked(tables, raise.event)?.0 as usize) < EventId::BUILT_IN.len()
        || [tables.settings.transform, tables.settings.place].contains(&Some(raise.event))
    {
        return Err(Refused::Undefined);
    }
    tags.iter().try_for_each(|&tag| checked(tables, tag).map(drop))?;
    let frame = Frame::game(raise.by.unwrap_or(Actor::NONE));
    kernel.raise(&frame, raise.event, raise.of, raise.by, &TagList::EMPTY, tags, raise.amount.raw());
    kernel.finish()
}
