//! Places, and the queries that find actors.

pub(super) mod lent;
pub(super) mod place;
pub(super) mod query;
pub(super) mod request;
pub(super) mod search;
pub(super) mod sieve;
