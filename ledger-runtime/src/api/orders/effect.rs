//! Orders that apply and remove effects.

use super::{Done, checked, game};
use crate::{
    Refused,
    api::{access::Acts, catalog::Catalog, few::Few, value::Value, world::World},
    catalog::tables::*,
    kernel::{Applying, Fit, Kernel, Removing, Setting, With},
    value::{handle::Actor, millionths, number::Number, time::Ticks},
};

/// An effect with the clauses of `apply`. A bare effect converts into one.
///
/// `Apply::new(Effect::Burning).by(anna).lasting(90).with(Var::BurningDose, 2.5)`
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[must_use = "give it to `World::apply`"]
pub struct Apply {
    #[doc(hidden)]
    pub effect: EffectId,
    #[doc(hidden)]
    pub by: Option<Actor>,
    #[doc(hidden)]
    pub time: Option<Ticks>,
    #[doc(hidden)]
    pub events: Option<u32>,
    #[doc(hidden)]
    pub stacks: Option<i32>,
    #[doc(hidden)]
    pub vars: Few<(VarId, Assignment), 8>,
}

/// What an `Apply` does to a var.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Assignment {
    /// `=`.
    Set(Value),
    /// `+=`.
    Add(Number),
}

impl Apply {
    /// The effect as it is written, with its holder as its source and credit.
    #[inline]
    pub fn new(effect: impl Into<EffectId>) -> Self {
        Self { effect: effect.into(), by: None, time: None, events: None, stacks: None, vars: Few::new() }
    }

    /// `from`: its source and its credit.
    #[inline]
    pub fn by(mut self, actor: impl Into<Actor>) -> Self {
        self.by = Some(actor.into());
        self
    }

    /// `for`: how many ticks it lasts, whatever its `lasts` says.
    #[inline]
    pub fn lasting(mut self, time: impl Into<Ticks>) -> Self {
        (self.time, self.events) = (Some(time.into()), None);
        self
    }

    /// How many events it lasts, for an effect whose `lasts` line counts them, as `lasts 2 TurnEnded` does.
    ///
    /// It is at least 1. Any other effect is refused `Undefined`, since nothing says which events to count.
    #[inline]
    pub fn lasting_events(mut self, count: u32) -> Self {
        (self.time, self.events) = (None, Some(count));
        self
    }

    /// `stacks`: how many it adds.
    #[inline]
    pub fn stacks(mut self, stacks: i32) -> Self {
        self.stacks = Some(stacks);
        self
    }

    /// `with VAR = VALUE`. With more than 8 vars, the order is refused `NoRoom`.
    #[inline]
    pub fn with(mut self, var: impl Into<VarId>, value: impl Into<Value>) -> Self {
        self.vars.push((var.into(), Assignment::Set(value.into())));
        self
    }

    /// `with VAR += AMOUNT`.
    #[inline]
    pub fn adding(mut self, var: impl Into<VarId>, amount: impl Into<Number>) -> Self {
        self.vars.push((var.into(), Assignment::Add(amount.into())));
        self
    }
}

impl<E: Into<EffectId>> From<E> for Apply {
    #[inline]
    fn from(effect: E) -> Self {
        Self::new(effect)
    }
}

/// A tag with the clauses of `remove`. A bare tag or effect converts into one.
///
/// `Remove::new(Tag::Curse).up_to(1)`
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[must_use = "give it to `World::remove`"]
pub struct Remove {
    #[doc(hidden)]
    pub tag: TagId,
    #[doc(hidden)]
    pub up_to: Option<u32>,
    #[doc(hidden)]
    pub stacks: Option<u32>,
    #[doc(hidden)]
    pub given_by: Option<Actor>,
}

impl Remove {
    /// Every instance with this name or tag.
    #[inline]
    pub fn new(tag: impl Into<TagId>) -> Self {
        Self { tag: tag.into(), up_to: None, stacks: None, given_by: None }
    }

    /// `up to`: only this many instances, the oldest.
    #[inline]
    pub fn up_to(mut self, instances: u32) -> Self {
        self.up_to = Some(instances);
        self
    }

    /// `stacks of`: only this many stacks of each.
    #[inline]
    pub fn stacks(mut self, stacks: u32) -> Self {
        self.stacks = Some(stacks);
        self
    }

    /// `given by`: only those with this source.
    #[inline]
    pub fn given_by(mut self, source: impl Into<Actor>) -> Self {
        self.given_by = Some(source.into());
        self
    }
}

impl<T: Into<TagId>> From<T> for Remove {
    #[inline]
    fn from(tag: T) -> Self {
        Self::new(tag)
    }
}

/// # Effects
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Applies an effect, bare or with an [`Apply`].
    #[doc = example!(
        "world.apply(anna, Effect::Rage)?;"
        "world.apply(boris, Apply::new(Effect::Burning).by(anna).stacks(3))?;"
        "assert_eq!(world.get(boris).map(|hero| hero.stacks(Effect::Burning)), Some(3));"
    )]
    #[inline]
    pub fn apply(&mut self, to: impl Into<Actor>, effect: impl Into<Apply>) -> Result<(), Refused> {
        give!(self.apply(to.into(), effect.into()))
    }

    /// Takes off every instance with a name or a tag: `world.remove(anna, Tag::Curse)`, or some, with a [`Remove`].
    #[inline]
    pub fn remove(&mut self, from: impl Into<Actor>, what: impl Into<Remove>) -> Result<(), Refused> {
        give!(self.remove(from.into(), what.into()))
    }
}

#[inline]
pub(super) fn apply(kernel: &mut Kernel<'_, impl Fit>, to: Actor, apply: Apply) -> Done {
    let effect = checked(kernel.tables(), apply.effect)?;
    if apply.events.is_some() && !matches!(kernel.tables()[effect].lasts, Lasts::Events { .. }) {
        return Err(Refused::Undefined);
    }
    let with = match apply.vars.all().ok_or(Refused::NoRoom)? {
        [] => With::NONE,
        vars => with_vars(kernel, effect, vars)?,
    };
    let time = apply.time.map(|time| millionths::from_count(time.get()));
    let stacks = apply.stacks.map(|stacks| Number::from(stacks).raw());
    let events = apply.events.map_or(0, |count| count.clamp(1, millionths::count(millionths::MAX) as u32));
    kernel.apply_counting(&game(), to, effect, &Applying { from: apply.by, time, stacks, with }, events);
    kernel.finish()
}

fn with_vars(kernel: &mut Kernel<'_, impl Fit>, effect: EffectId, vars: &[(VarId, Assignment)]) -> Done<With> {
    let tables = kernel.tables();
    let setting = |&(var, assignment): &(VarId, Assignment)| {
        let row = &tables[checked(tables, var)?];
        match (row.kind, assignment) {
            _ if row.effect != effect => Err(Refused::Undefined),
            (ValueKind::Number, Assignment::Add(amount)) => Ok(Setting::Add(row.slot, amount.raw())),
            (kind, Assignment::Set(value)) => value.setting(tables, kind, row.slot),
            _ => Err(Refused::Undefined),
        }
    };
    vars.iter().try_for_each(|var| setting(var).map(drop))?;
    let with = kernel.begin_with();
    vars.iter().flat_map(setting).for_each(|setting| kernel.with(setting));
    Ok(with)
}

#[inline]
pub(super) fn remove(kernel: &mut Kernel<'_, impl Fit>, from: Actor, what: Remove) -> Done {
    let count = |count: u32| Number::from(count).raw();
    let how = Removing { up_to: what.up_to.map(count), stacks: what.stacks.map(count), given_by: what.given_by };
    kernel.remove(&game(), from, checked(kernel.tables(), what.tag)?, &how);
    kernel.finish()
}
