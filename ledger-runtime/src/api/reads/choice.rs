//! Reading the choices that wait for an answer.

use core::fmt;

use super::line::Line;
use crate::{
    api::{
        access::{Reading, Reads},
        catalog::Catalog,
        value::Value,
        world::World,
    },
    catalog::tables::{AbilityId, ValueKind},
    kernel::{Cause, OpenChoice},
    state::rows::PausedRow,
    value::handle::Actor,
};

/// # Choices
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// An actor's oldest open choice, which is the one that [`answer`](Self::answer) answers.
    pub fn choice(&self, chooser: impl Into<Actor>) -> Option<Choice<'_>> {
        let world = self.reading();
        world.kernel().choice(chooser.into()).ok().map(|open| Choice { world, open })
    }

    /// Every open choice in the world, oldest first. One actor may have several.
    pub fn choices(&self) -> impl Iterator<Item = Choice<'_>> + Clone {
        let world = self.reading();
        let paused = world.rows(world.tables().shape.pauses, |state| state.paused_in_order());
        paused
            .filter(move |&row| world.state().paused(row).until == PausedRow::CHOICE)
            .map(move |row| Choice { world, open: world.kernel().choice_in(row) })
    }
}

/// What a `choose` step asks of an actor. The rest of its body waits until the game calls [`World::answer`].
///
/// ```
/// mod rules {
///     ledger_macros::ledger!(r"
///         pile Hand
///         pile Discard
///         ability Sift
///           choose up to 2 from all actors in holder.Hand as card
///             move card to holder.Discard
///         archetype Card
///         archetype Hero
///           grants Sift
///     ");
/// }
/// use ledger_runtime::{Cause, Refused, Value};
/// use rules::{Ability, Pile, actors::*};
///
/// # fn main() -> Result<(), Refused> {
/// let mut world = rules::World::new(7);
/// let anna = world.make(Hero::default())?;
/// let card = world.make_in(Card::default(), anna, Pile::Hand)?;
/// world.act(anna, Ability::Sift, ())?;
///
/// let choice = world.choice(anna).expect("Sift has paused");
/// assert_eq!(choice.cause(), Cause::Ability(Ability::Sift.into()));
/// assert_eq!((choice.fewest(), choice.most()), (0, 1));
/// assert!(choice.options().eq([Value::from(card)]));
///
/// world.answer(anna, [card])?;
/// assert_eq!(world.query().in_pile(anna, Pile::Discard).count(), 1);
/// assert_eq!(world.answer(anna, [card]), Err(Refused::NoChoice));
/// # Ok(()) }
/// ```
#[derive(Clone, Copy)]
pub struct Choice<'w> {
    world: Reading<'w>,
    open: OpenChoice,
}

impl<'w> Choice<'w> {
    fn row(&self) -> PausedRow {
        *self.world.state().paused(self.open.row)
    }

    /// What can be picked, in the order that the step's query found them: all actors, or all names of one kind.
    pub fn options(&self) -> impl Iterator<Item = Value> + Clone + use<'w> {
        let (world, OpenChoice { row, kind, .. }) = (self.world, self.open);
        world.rows(true, |state| state.options_of(row)).map(move |mark| match (kind, world.state().mark(mark).actor) {
            (ValueKind::Name(kind), Actor(id)) => Value::name(kind, id as u32),
            (_, actor) => Value::Actor(actor),
        })
    }

    /// The fewest picks that an answer may have: 0 if the step says `up to`, and otherwise the same as the most.
    pub fn fewest(&self) -> usize {
        self.open.fewest as usize
    }

    /// The most picks that an answer may have. It is never more than there are options.
    pub fn most(&self) -> usize {
        self.open.most as usize
    }

    /// The actor that must answer.
    pub fn chooser(&self) -> Actor {
        self.world.state().actor(self.row().chooser).handle
    }

    /// The caster of the ability that asks, or the holder of the effect. It is the chooser unless the step says `by`.
    pub fn holder(&self) -> Actor {
        self.world.state().actor(self.row().holder).handle
    }

    /// The ability or the effect that asks.
    pub fn cause(&self) -> Cause {
        let tables = self.world.tables();
        let body = &tables.pausing[tables.pauses[self.row().pause as usize].body as usize];
        if body.ability == AbilityId::NONE { Cause::Effect(body.effect) } else { Cause::Ability(body.ability) }
    }

    /// The `choose` step.
    pub fn line(&self) -> Option<Line<'w>> {
        Line::at(self.world.kernel().whereabouts(self.open.row).0, self.world.tables())
    }
}

impl fmt::Debug for Choice<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Choice");
        fields.field("chooser", &self.chooser()).field("cause", &self.cause());
        fields.field("picks", &(self.fewest()..=self.most())).finish_non_exhaustive()
    }
}
