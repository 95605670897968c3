//! Abilities: their checks, cooldowns, activations and flights.

pub(super) mod activation;
pub(super) mod admit;
pub(super) mod auto;
pub(super) mod cooldown;
pub(super) mod flight;
pub(super) mod flying;
pub(super) mod refusal;
pub(super) mod standing;
