//! Reading what an actor is in the middle of: a windup, a channel or a standing order.

use super::actor::ActorView;
use crate::{
    state::rows::{self, StandingRow},
    value::{handle::Actor, id::AbilityId, point::Point, time::Ticks},
};

/// # What it is doing
impl ActorView<'_> {
    /// Its running windup or channel.
    pub fn activation(&self) -> Option<Activation> {
        let (state, any) = (self.world.state(), self.world.tables().shape.abilities > 0);
        let row = any.then(|| state.doing(self.slot).activation).filter(|row| row.phase != rows::Activation::IDLE)?;
        Some(Activation {
            ability: AbilityId(row.ability),
            channel: row.phase == rows::Activation::CHANNEL,
            target: self.world.live(row.target),
            point: row.spot.point().filter(|_| row.target == Actor::NONE),
            elapsed: self.world.state().ticks_since(row.began),
            left: (row.ends != rows::Activation::ENDLESS).then(|| self.world.until(row.ends).get()),
        })
    }

    /// Its standing order.
    pub fn standing_order(&self) -> Option<StandingOrder> {
        let row = self.world.tables().shape.paced.then(|| *self.world.state().standing(self.slot))?;
        match row.kind {
            StandingRow::ACTING => Some(StandingOrder::Acting(AbilityId(row.ability), self.world.live(row.target)?)),
            StandingRow::GOING => row.goal.point().map(StandingOrder::Going),
            _ => None,
        }
    }
}

/// A windup or a channel as it stands: all that a cast bar shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activation {
    ability: AbilityId,
    channel: bool,
    target: Option<Actor>,
    point: Option<Point>,
    elapsed: u64,
    left: Option<u64>,
}

impl Activation {
    /// Its ability.
    pub fn ability(&self) -> AbilityId {
        self.ability
    }

    /// Whether it is a channel, and not a windup. An ability with both is timed afresh as its channel begins.
    pub fn is_channel(&self) -> bool {
        self.channel
    }

    /// The actor that it is aimed at, unless that one has gone.
    pub fn target(&self) -> Option<Actor> {
        self.target
    }

    /// The point that it is aimed at.
    pub fn point(&self) -> Option<Point> {
        self.point
    }

    /// The time since it began.
    pub fn elapsed(&self) -> Ticks {
        Ticks::new(self.elapsed)
    }

    /// Whether it is a channel that runs until it is stopped.
    pub fn is_endless(&self) -> bool {
        self.left.is_none()
    }

    /// The time until it is over. It is zero if it [is endless](Self::is_endless).
    pub fn left(&self) -> Ticks {
        Ticks::new(self.left.unwrap_or(0))
    }

    /// How far it has got, from 0 up to 1. An endless one stays at 0.
    pub fn progress(&self) -> f32 {
        self.left.map_or(0.0, |left| self.elapsed as f32 / (self.elapsed + left).max(1) as f32)
    }
}

/// What an actor has been told to keep doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StandingOrder {
    /// Using this ability at this actor.
    Acting(AbilityId, Actor),
    /// Walking to this point.
    Going(Point),
}
