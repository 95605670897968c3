//! Auras: finding actors, and keeping an effect on them.

pub(super) mod cover;
pub(super) mod find;
pub(super) mod marks;
pub(super) mod stir;
