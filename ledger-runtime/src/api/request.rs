//! Draining what content has requested of the game.

use super::{
    access::{Acts, Reads},
    catalog::Catalog,
    world::World,
};
use crate::Request;

/// # Requests
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Takes the oldest request that waits. The world is not borrowed meanwhile, so the game can answer with orders:
    /// `while let Some(request) = world.next_request() { … }`.
    pub fn next_request(&mut self) -> Option<Request> {
        self.kernel().take_request()
    }

    /// Takes the requests that wait, oldest first. Those that it doesn't get to go on waiting.
    pub fn drain_requests(&mut self) -> impl Iterator<Item = Request> {
        core::iter::from_fn(|| self.next_request())
    }
}

impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// How many requests were never drained, and made way for later ones. The world keeps 256, and one for each actor
    /// that it has room for.
    pub fn requests_dropped(&self) -> u64 {
        self.reading().state().header().requests.dropped
    }
}
