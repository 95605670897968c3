//! Abilities: their checks, cooldowns, activations and flights.

pub(super) mod activation;
pub(super) mod admit;
pub(super) mod auto;
mod channel;
pub(super) mod cooldown;
mod cost;
mod counted;
pub(super) mod flight;
pub(super) mod flying;
mod grant;
mod idle;
pub(super) mod number;
pub(super) mod refusal;
pub(super) mod standing;
mod stop;
pub(super) mod targets;
