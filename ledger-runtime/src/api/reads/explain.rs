//! The terms that make a stat.

use core::fmt;

use super::{actor::ActorView, effect::EffectView, line::Line};
use crate::{
    api::{
        access::{Reading, Reads},
        catalog::Catalog,
        world::World,
    },
    catalog::tables::{self, StatId, TermRow},
    kernel::TermStanding,
    value::{handle::Actor, number::Number, quantity::Quantity},
};

/// # Explaining a stat
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// How an actor's stat comes to its value, for a tooltip. It is `None` once the actor has gone.
    #[doc = example!(
        "world.apply(anna, Effect::Rage)?;"
        "let power = world.explain(anna, Stat::Power).ok_or(\"she has gone\")?;"
        "assert_eq!(power.to_string(), \"Power 15: base 10, +50% Rage\");"
    )]
    pub fn explain(&self, actor: impl Into<Actor>, stat: impl Into<StatId>) -> Option<Explanation<'_>> {
        Some(Explanation { holder: self.view(actor)?, stat: stat.into() })
    }
}

/// A stat's base and its terms. It displays as `Power 18: base 10, +2 Sword, +50% Rage`, with the terms that hold.
///
/// The value is (base + adds) × (1 + percents) × factors, or the override; then it is bounded, and rounded if `whole`.
#[derive(Clone, Copy)]
pub struct Explanation<'w> {
    holder: ActorView<'w>,
    stat: StatId,
}

impl<'w> Explanation<'w> {
    /// The stat's value.
    pub fn value(&self) -> Number {
        self.holder.stat(self.stat)
    }

    /// The stat before any term.
    pub fn base(&self) -> Number {
        self.holder.base(self.stat)
    }

    /// Every term on the stat, oldest instance first, with those that don't now [hold](Term::holds).
    pub fn terms(&self) -> impl Iterator<Item = Term<'w>> + Clone + use<'w> {
        let Self { holder: ActorView { world, .. }, stat } = *self;
        self.holder.effects().flat_map(move |effect| {
            let terms = effect.lines().terms;
            terms.rows().zip(&world.tables()[terms]).filter(move |(_, row)| row.stat == stat).map(move |(term, row)| {
                Term::of(world, effect.instance, row, world.kernel().term_standing(effect.instance, term), false)
            })
        })
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}: base {}", self.holder.world.name(self.stat), self.value(), self.base())?;
        self.terms().filter(Term::holds).try_for_each(|term| write!(formatter, ", {term}"))
    }
}

impl fmt::Debug for Explanation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// How a term bears on its stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TermKind {
    /// `Power + 2`.
    Add,
    /// `Power + 50%`, whose amount is 0.5.
    Percent,
    /// `Power x 2`.
    Factor,
    /// `Power = 2`.
    Override,
}

/// One term of one instance. It displays as `+2 Sword`, `-30% Chilled`, `x2 Giant` or `=0 Rooted`.
#[derive(Clone, Copy)]
pub struct Term<'w> {
    effect: EffectView<'w>,
    row: &'w TermRow,
    amount: Quantity,
    holds: bool,
}

impl<'w> Term<'w> {
    pub(crate) fn of(
        world: Reading<'w>,
        instance: u32,
        row: &'w TermRow,
        (amount, standing): (f64, TermStanding),
        on_time: bool,
    ) -> Self {
        let is_time = on_time && matches!(row.kind, tables::TermKind::Add | tables::TermKind::Override);
        let amount = Quantity::new(amount, is_time, world.tables().settings.rate);
        Self { effect: EffectView { world, instance }, row, amount, holds: standing == TermStanding::Holds }
    }

    /// How it bears on the stat.
    pub fn kind(&self) -> TermKind {
        match self.row.kind {
            tables::TermKind::Add => TermKind::Add,
            tables::TermKind::Percent => TermKind::Percent,
            tables::TermKind::Factor => TermKind::Factor,
            tables::TermKind::Override => TermKind::Override,
        }
    }

    /// What its expression now gives.
    pub fn amount(&self) -> Number {
        self.amount.value()
    }

    /// Whether it counts. It doesn't if its `when` is false, or if a stronger term of its category or an override wins.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The instance that has it.
    pub fn effect(&self) -> EffectView<'w> {
        self.effect
    }

    /// Where it is written.
    pub fn line(&self) -> Option<Line<'w>> {
        Line::at(self.row.site, self.effect.world.tables())
    }
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (amount, name) = (self.amount, self.effect.name());
        match self.kind() {
            TermKind::Add => write!(formatter, "{amount:+} {name}"),
            TermKind::Percent => {
                write!(formatter, "{:+}% {name}", Number::from_millionths(self.amount().millionths() * 100))
            }
            TermKind::Factor => write!(formatter, "x{amount} {name}"),
            TermKind::Override => write!(formatter, "={amount} {name}"),
        }
    }
}

impl fmt::Debug for Term<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{self}{}", if self.holds { "" } else { " (doesn't hold)" })
    }
}
