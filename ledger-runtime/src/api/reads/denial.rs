//! Asking whether an order to act would be taken, and why not.

use core::fmt;

use super::line::Line;
use crate::{
    Refused,
    api::{
        access::Reads,
        catalog::Catalog,
        orders::{Orders, ability::Aim},
        world::World,
    },
    catalog::{
        names::Row,
        tables::{AbilityId, EffectId, PoolId, Tables, TagId},
    },
    kernel::{Refusal, Targets},
    value::handle::Actor,
};

/// Asks the kernel that is compiled for the world's own catalog, unless a reload has replaced that.
macro_rules! ask {
    ($world:ident, $reloaded:expr, $question:ident($($argument:expr),*)) => {
        match $reloaded {
            None => Orders::$question(&mut $world.fitted::<C::Fit>(), $($argument),*),
            Some(as_orders) => as_orders(&mut $world.kernel()).$question($($argument),*),
        }
    };
}

/// # Asking before acting
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// The answer that [`act`](Self::act) would give, with the cause of a refusal. It changes nothing.
    #[doc = example!(
        "world.apply(anna, Effect::Silenced)?;"
        "let why = world.can(anna, Ability::Fireball, boris).unwrap_err();"
        "assert_eq!(why, Refused::Blocked);"
        "assert_eq!(why.to_string(), \"blocked by Silenced\");"
    )]
    pub fn can(
        &self,
        who: impl Into<Actor>,
        ability: impl Into<AbilityId>,
        at: impl Into<Aim>,
    ) -> Result<(), Denial<'_>> {
        let (world, who, ability, aim) = (self.reading(), who.into(), ability.into(), at.into());
        let answer = ask!(world, self.access.reloaded_orders(), can(who, ability, aim));
        answer.map_err(|refusal| Denial { refusal, tables: world.tables() })
    }

    /// The actors that [`can`](Self::can) now allows as the ability's target, in the order made.
    ///
    /// Of several grants of the ability, it asks about the one that an order would use.
    pub fn targets(&self, who: impl Into<Actor>, ability: impl Into<AbilityId>) -> impl Iterator<Item = Actor> + Clone {
        self.targets_of(who.into(), ability.into(), None)
    }

    /// The same, for the grant that one item gives: those that `can` allows with `Aim::at(target).through(item)`.
    pub fn targets_through(
        &self,
        who: impl Into<Actor>,
        ability: impl Into<AbilityId>,
        item: impl Into<Actor>,
    ) -> impl Iterator<Item = Actor> + Clone {
        self.targets_of(who.into(), ability.into(), Some(item.into()))
    }

    pub(super) fn targets_of(
        &self,
        who: Actor,
        ability: AbilityId,
        through: Option<Actor>,
    ) -> impl Iterator<Item = Actor> + Clone {
        let (world, reloaded, mut targets) = (self.reading(), self.access.reloaded_orders(), Targets::new());
        core::iter::from_fn(move || {
            targets.next(|targets| ask!(world, reloaded, find_targets(who, ability, through, targets)))
        })
    }
}

/// Why an order to act would be refused. It compares with a [`Refused`], and converts into one.
///
/// It displays for a player, as `not enough Mana` or `blocked by Stunned`.
#[derive(Clone, Copy)]
pub struct Denial<'w> {
    refusal: Refusal,
    tables: &'w Tables,
}

impl<'w> Denial<'w> {
    /// The refusal.
    #[inline]
    pub fn reason(&self) -> Refused {
        self.refusal.reason
    }

    /// For `CantPay`, the pool that is short.
    pub fn pool(&self) -> Option<PoolId> {
        Some(self.refusal.pool).filter(|pool| pool.is_defined(self.tables))
    }

    /// For `Blocked`, the effect that blocks it. There is none if the caster has fallen.
    pub fn effect(&self) -> Option<EffectId> {
        Some(self.refusal.effect).filter(|effect| effect.is_defined(self.tables))
    }

    /// For `Unmet`, the tag that the `requires` line gives as its reason, after `else`.
    pub fn because(&self) -> Option<TagId> {
        Some(self.refusal.because).filter(|tag| tag.is_defined(self.tables))
    }

    /// The line that refuses it: the `blocks`, `cooldown`, `cost` or `requires`.
    pub fn line(&self) -> Option<Line<'w>> {
        Line::at(self.refusal.site, self.tables)
    }

    fn named<I: Row>(&self, id: Option<I>) -> Option<(I, &'w str)> {
        id.and_then(|id| Some((id, id.name(self.tables)?)))
    }
}

impl From<Denial<'_>> for Refused {
    fn from(denial: Denial<'_>) -> Self {
        denial.reason()
    }
}

impl PartialEq for Denial<'_> {
    fn eq(&self, other: &Self) -> bool {
        let parts = |it: &Self| (it.reason(), it.named(it.pool()), it.named(it.effect()), it.line());
        parts(self) == parts(other)
    }
}

impl Eq for Denial<'_> {}

impl PartialEq<Refused> for Denial<'_> {
    fn eq(&self, reason: &Refused) -> bool {
        self.reason() == *reason
    }
}

impl fmt::Debug for Denial<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Denial");
        fields.field("reason", &self.reason()).field("pool", &self.named(self.pool()));
        fields.field("effect", &self.named(self.effect())).field("line", &self.line()).finish()
    }
}

impl fmt::Display for Denial<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.reason(), self.named(self.pool()), self.named(self.effect())) {
            (Refused::CantPay, Some((_, pool)), _) => write!(formatter, "not enough {pool}"),
            (Refused::Blocked, _, Some((_, effect))) => write!(formatter, "blocked by {effect}"),
            (reason, ..) => match self.named(self.because()) {
                Some((_, tag)) => write!(formatter, "{reason}: {tag}"),
                None => reason.fmt(formatter),
            },
        }
    }
}

impl core::error::Error for Denial<'_> {}

/// As its `reason`, `pool`, `effect` and `because`.
impl serde::Serialize for Denial<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut fields = serializer.serialize_struct("Denial", 4)?;
        fields.serialize_field("reason", &self.reason())?;
        fields.serialize_field("pool", &self.pool())?;
        fields.serialize_field("effect", &self.effect())?;
        fields.serialize_field("because", &self.because())?;
        fields.end()
    }
}
