//! Small workloads that each time one mechanism.

pub mod battle;
pub mod beats;
#[cfg(feature = "loaded")]
pub mod cards;
pub mod combat;
pub mod odds;
