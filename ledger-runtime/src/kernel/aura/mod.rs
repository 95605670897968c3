//! Auras: finding actors, and keeping an effect on them.

pub(super) mod cover;
pub(super) mod crossing;
pub(super) mod find;
