//! Why an order is refused.

use core::fmt;

use crate::catalog::tables::{EffectId, PoolId, Site, TagId};

/// Why an order was refused. A refused order changes nothing.
///
/// An order to act gets the first that applies, in the order listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Refused {
    /// The actor has gone, or the flight has ended.
    Gone,
    /// The actor has no grant of the ability.
    NotGranted,
    /// The actor has fallen, or one of its effects blocks the ability.
    Blocked,
    /// A windup or a channel is running.
    Busy,
    /// A cooldown has no charge ready.
    OnCooldown,
    /// A cost is more than its payer has.
    CantPay,
    /// The target is missing, has gone, or fails a filter.
    BadTarget,
    /// The target is not within reach.
    OutOfReach,
    /// A `requires` line is false.
    Unmet,
    /// The world, or a pile, has no room for it.
    NoRoom,
    /// The flight has met that actor before.
    AlreadyMet,
    /// The space can't stand the actor there.
    NoPlace,
    /// The order names something that the running rules don't define, or gives it a value of the wrong kind.
    Undefined,
    /// The actor has a choice open. An order to act gets this straight after `Busy`.
    Choosing,
    /// The actor has no choice open to answer.
    NoChoice,
    /// An answer has too many picks or too few, repeats one, or has one that is no option.
    BadChoice,
}

impl fmt::Display for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Gone => "it has gone",
            Self::NotGranted => "the ability is not granted",
            Self::Blocked => "the ability is blocked",
            Self::Busy => "a windup or a channel is running",
            Self::OnCooldown => "the ability is on cooldown",
            Self::CantPay => "the cost can't be paid",
            Self::BadTarget => "that is not a valid target",
            Self::OutOfReach => "the target is out of reach",
            Self::Unmet => "a requirement is not met",
            Self::NoRoom => "there is no room",
            Self::AlreadyMet => "the flight has already met that actor",
            Self::NoPlace => "nothing can stand there",
            Self::Undefined => "the rules don't define that",
            Self::Choosing => "a choice is waiting for its answer",
            Self::NoChoice => "there is no choice to answer",
            Self::BadChoice => "that is not a valid answer",
        })
    }
}

impl core::error::Error for Refused {}

/// A refused activation, with what is known of the cause. What isn't known is `NONE`.
#[derive(Clone, Copy, Debug)]
pub struct Refusal {
    /// What the order is refused with.
    pub reason: Refused,
    /// The pool that can't pay.
    pub pool: PoolId,
    /// The effect that blocks it.
    pub effect: EffectId,
    /// The tag after the `else` of the `requires` that is not met.
    pub because: TagId,
    /// The line that refuses it.
    pub site: Site,
}

impl Refused {
    pub(crate) fn at(self, site: Site) -> Refusal {
        Refusal { reason: self, pool: PoolId::NONE, effect: EffectId::NONE, because: TagId::NONE, site }
    }
}

impl From<Refused> for Refusal {
    fn from(reason: Refused) -> Self {
        reason.at(Site::NONE)
    }
}
