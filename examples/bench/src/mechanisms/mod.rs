//! Small workloads that each time one mechanism.

pub mod battle;
pub mod beats;
pub mod combat;
