//! Effects: coming on, ending, and what their terms and `when` lines follow.

pub(super) mod apply;
pub(super) mod ending;
pub(super) mod instance;
pub(super) mod stat;
pub(super) mod watch;
pub(super) mod when;
