//! Places, and the queries that find actors.

pub(super) mod candidates;
pub(super) mod lent;
pub(super) mod list;
pub(super) mod place;
pub(super) mod query;
pub(super) mod request;
pub(super) mod search;
pub(super) mod sieve;
pub(super) mod total;
