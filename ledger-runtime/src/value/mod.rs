//! Values: numbers, times, points, ids, handles and the random generator.

pub(crate) mod handle;
pub(crate) mod id;
pub mod millionths;
pub(crate) mod number;
pub(crate) mod point;
pub(crate) mod quantity;
pub(crate) mod random;
pub(crate) mod spot;
pub(crate) mod time;
