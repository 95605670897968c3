//! Reading one actor.

use super::catalog::Wraps;
use crate::value::handle::Actor;

/// A live actor of any archetype.
#[derive(Clone, Copy, Debug)]
pub struct ActorView<'w>(&'w Actor);

impl<'w> Wraps<'w> for ActorView<'w> {
    #[inline]
    fn wrap(view: Self) -> Self {
        view
    }
}
