//! TEMPORARY: the operations that the kernel does not have yet. An inherent method of the same name hides each.
#![allow(missing_docs, unused_variables, clippy::too_many_arguments, reason = "none of it stays")]

use crate::kernel::{Birthplace, End, Found, Portion, With, prelude::*};

pub struct Raising {
    pub of: Option<Actor>,
    pub by: Option<Actor>,
    pub at: End,
    pub amount: f64,
}

impl<R: Fit> Pending for Kernel<'_, R> {}

#[rustfmt::skip]
pub trait Pending {
    fn raise_noting(&mut self, f: &Frame<'_>, kind: EventId, how: &Raising, tags: &TagList, more: &[TagId], noted: bool) { todo!() }
    fn set_target(&mut self, e: &mut Event<'_>, to: End) { todo!() }
    fn change_by(&mut self, f: &Frame<'_>, by: Actor, kind: EventId, pool: PoolId, to: Actor, portions: &[Portion], tags: &TagList, more: &[TagId]) { todo!() }
    fn move_beside(&mut self, f: &Frame<'_>, item: Actor, other: Actor, after: bool, last: Actor) -> Actor { todo!() }
    fn move_anywhere(&mut self, f: &Frame<'_>, item: Actor, keeper: Actor, pile: PileId, stream: StreamId) { todo!() }
    fn pile_index(&self, who: Actor) -> f64 { todo!() }
    fn create_copy(&mut self, f: &Frame<'_>, original: Actor, at: Birthplace, patron: Option<Actor>, with: With) -> Actor { todo!() }
    fn turn_into(&mut self, f: &Frame<'_>, who: Actor, archetype: ArchetypeId, with: With) { todo!() }
    fn wait(&mut self, f: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found], time: f64) { todo!() }
    fn wait_to_settle(&mut self, f: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found]) { todo!() }
    fn choose(&mut self, f: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found], count: f64, up_to: bool, chooser: Actor) -> bool { todo!() }
    fn segment(&self) -> u32 { todo!() }
    fn live(&self, slot: u32) -> u64 { todo!() }
    fn turns_left(&mut self, depth: u32, given: f64) -> Found { todo!() }
    fn choosing(&self, who: Actor) -> bool { todo!() }
}
