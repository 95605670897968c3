//! Asking whether an order to act would be taken, and why not.

use core::fmt;

use super::line::Line;
use crate::{
    Refused,
    api::{
        access::{Reading, Reads},
        catalog::Catalog,
        orders::ability::Aim,
        world::World,
    },
    catalog::tables::{AbilityId, EffectId, PoolId},
    value::handle::Actor,
};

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
        self.reading().can(who.into(), ability.into(), at.into())
    }

    /// The actors that [`can`](Self::can) now allows as the ability's target, in the order made. It asks about each.
    pub fn targets(&self, who: impl Into<Actor>, ability: impl Into<AbilityId>) -> impl Iterator<Item = Actor> + Clone {
        let (world, who, ability) = (self.reading(), who.into(), ability.into());
        world.views().map(|view| view.actor()).filter(move |&target| world.can(who, ability, target.into()).is_ok())
    }
}

impl<'w> Reading<'w> {
    fn can(self, who: Actor, ability: AbilityId, aim: Aim) -> Result<(), Denial<'w>> {
        let how = aim.activating(self.tables(), who, ability);
        let how = how.map_err(|reason| Denial { reason, pool: None, effect: None, line: None })?;
        self.kernel().can(&how).map_err(|refusal| Denial {
            reason: refusal.reason,
            pool: self.defined(refusal.pool).map(|pool| (pool, self.name(pool))),
            effect: self.defined(refusal.effect).map(|effect| (effect, self.name(effect))),
            line: Line::at(refusal.site, self.tables()),
        })
    }
}

/// Why an order to act would be refused. It compares with a [`Refused`], and converts into one.
///
/// It displays for a player, as `not enough Mana` or `blocked by Stunned`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Denial<'w> {
    reason: Refused,
    pool: Option<(PoolId, &'w str)>,
    effect: Option<(EffectId, &'w str)>,
    line: Option<Line<'w>>,
}

impl<'w> Denial<'w> {
    /// The refusal.
    pub fn reason(&self) -> Refused {
        self.reason
    }

    /// For `CantPay`, the pool that is short.
    pub fn pool(&self) -> Option<PoolId> {
        self.pool.map(|(pool, _)| pool)
    }

    /// For `Blocked`, the effect that blocks it. There is none if the caster has fallen.
    pub fn effect(&self) -> Option<EffectId> {
        self.effect.map(|(effect, _)| effect)
    }

    /// The line that refuses it: the `blocks`, `cooldown`, `cost` or `requires`.
    pub fn line(&self) -> Option<Line<'w>> {
        self.line
    }
}

impl From<Denial<'_>> for Refused {
    fn from(denial: Denial<'_>) -> Self {
        denial.reason
    }
}

impl PartialEq<Refused> for Denial<'_> {
    fn eq(&self, reason: &Refused) -> bool {
        self.reason == *reason
    }
}

impl fmt::Display for Denial<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.reason, self.pool, self.effect) {
            (Refused::CantPay, Some((_, pool)), _) => write!(formatter, "not enough {pool}"),
            (Refused::Blocked, _, Some((_, effect))) => write!(formatter, "blocked by {effect}"),
            (reason, ..) => reason.fmt(formatter),
        }
    }
}

impl core::error::Error for Denial<'_> {}
