//! An ability's numbers for an actor, and the terms that make them.

use core::fmt;

use crate::{
    api::{
        access::{Reading, Reads},
        catalog::Catalog,
        reads::explain::Term,
        world::World,
    },
    catalog::tables::{AbilityId, NumberRow},
    kernel::{TermWalk, Tunings},
    value::{handle::Actor, quantity::Quantity},
};

/// # An ability's numbers
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// One of an ability's numbers as it now is for an actor, who need not be granted the ability.
    ///
    /// `name` is that of a `number` line, or `cooldown`, `windup` or `range`. It is `None` if the ability has no such
    /// number or line, or the actor has gone.
    pub fn number(&self, actor: impl Into<Actor>, ability: impl Into<AbilityId>, name: &str) -> Option<Quantity> {
        Some(self.explain_number(actor, ability, name)?.value())
    }

    /// How that [`number`](Self::number) comes to its value, for a tooltip.
    pub fn explain_number(
        &self,
        actor: impl Into<Actor>,
        ability: impl Into<AbilityId>,
        name: &str,
    ) -> Option<NumberExplanation<'_>> {
        let world = self.reading();
        let (tables, actor, ability) = (world.tables(), world.live(actor.into())?, world.defined(ability.into())?);
        let row = tables[ability].numbers.rows().find(|&row| tables.name(tables.numbers[row as usize].name) == name)?;
        Some(NumberExplanation { world, actor, ability, row })
    }
}

/// An ability's number, before its terms and after. It displays as `cooldown 4s: base 10s, -2s Drilled, x0.5 Halved`.
#[derive(Clone, Copy)]
pub struct NumberExplanation<'w> {
    world: Reading<'w>,
    actor: Actor,
    ability: AbilityId,
    row: u32,
}

impl<'w> NumberExplanation<'w> {
    fn line(&self) -> &'w NumberRow {
        &self.world.tables().numbers[self.row as usize]
    }

    fn quantity(&self, raw: f64) -> Quantity {
        Quantity::new(raw, self.line().is_time, self.world.tables().settings.rate)
    }

    /// Its value.
    pub fn value(&self) -> Quantity {
        self.quantity(self.world.kernel().number_for(self.actor, self.source(), self.row))
    }

    /// What the ability's own line gives.
    pub fn base(&self) -> Quantity {
        self.quantity(self.world.kernel().number_base(self.actor, self.source(), self.row))
    }

    /// The source of the grant that an order would use, or else the actor.
    fn source(&self) -> Actor {
        self.world.kernel().source_of_use(self.actor, self.ability)
    }

    /// Every term on it, oldest instance first, with those that don't now [hold](Term::holds).
    ///
    /// On a time, the amount of an add or an override is in seconds.
    pub fn terms(&self) -> impl Iterator<Item = Term<'w>> + Clone + use<'w> {
        let (world, &NumberRow { key, is_time, .. }) = (self.world, self.line());
        let all = Tunings::on(&world.state(), self.actor.slot(), self.ability, key);
        let mut walk = all.clone();
        core::iter::from_fn(move || {
            let (held, row) = walk.next(&world.state(), world.tables())?;
            Some(Term::of(world, held.0, row, world.kernel().standing_among(&all, held), is_time))
        })
    }
}

impl fmt::Display for NumberExplanation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}: base {}", self.world.tables().name(self.line().name), self.value(), self.base())?;
        self.terms().filter(Term::holds).try_for_each(|term| write!(formatter, ", {term}"))
    }
}

impl fmt::Debug for NumberExplanation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
