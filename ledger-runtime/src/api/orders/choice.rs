//! Answering a choice.

use super::Done;
use crate::{
    api::{access::Acts, catalog::Catalog, value::Value, world::World},
    catalog::tables::{NameKind, ValueKind},
    kernel::{Fit, Kernel, Refused},
    value::handle::Actor,
};

/// # Answering choices
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Answers an actor's oldest open [`Choice`](crate::Choice) with some of its options, and lets the body go on.
    ///
    /// The picks are handles, names or [`Value`]s, and the step takes them in this order. To pick nothing, pass
    /// `None::<Value>`. It is refused `Gone`, `NoChoice`, or `BadChoice` for too many picks or too few, a repeat, or one
    /// that is no option.
    pub fn answer(
        &mut self,
        chooser: impl Into<Actor>,
        picks: impl IntoIterator<Item = impl Into<Value>>,
    ) -> Result<(), Refused> {
        let mut picks = picks.into_iter().map(Into::into);
        let chooser = chooser.into();
        give!(self.answer(chooser, &mut picks))
    }
}

pub(super) fn answer(
    kernel: &mut Kernel<'_, impl Fit>,
    chooser: Actor,
    picks: &mut dyn Iterator<Item = Value>,
) -> Done {
    let kind = kernel.choice(chooser)?.kind;
    let word = |pick: Value| match (kind, pick) {
        (ValueKind::Actor, Value::Actor(actor)) => actor.0,
        (ValueKind::Name(NameKind::Archetype), Value::Archetype(id)) => id.0.into(),
        (ValueKind::Name(NameKind::Ability), Value::Ability(id)) => id.0.into(),
        (ValueKind::Name(NameKind::Effect), Value::Effect(id)) => id.0.into(),
        (ValueKind::Name(NameKind::Tag), Value::Tag(id)) => id.0.into(),
        // No option has this word.
        _ => u64::MAX,
    };
    kernel.answer(chooser, &mut picks.map(word))?;
    kernel.finish()
}
