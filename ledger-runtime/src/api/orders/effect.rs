//! Orders that apply and remove effects.

use super::{Done, checked, game};
use crate::{
    Refused,
    api::{access::Acts, catalog::Catalog, few::Few, value::Value, world::World},
    catalog::{rules::Rules, tables::*},
    kernel::{Applying, Kernel, Removing, Setting, With},
    value::{handle::Actor, millionths, number::Number, time::Ticks},
};

/// An effect with the clauses of `apply`. A bare effect converts into one.
///
/// `Apply::new(Effect::Burning).by(anna).lasting(90).with(Var::BurningDose, 2.5)`
#[derive(Clone, Debug)]
#[must_use = "give it to `World::apply`"]
pub struct Apply {
    effect: EffectId,
    by: Option<Actor>,
    time: Option<Ticks>,
    stacks: Option<i32>,
    vars: Few<(VarId, Assignment), 8>,
}

#[derive(Clone, Copy, Debug)]
enum Assignment {
    Set(Value),
    Add(Number),
}

impl Apply {
    /// The effect as it is written, with its holder as its source and credit.
    #[inline]
    pub fn new(effect: impl Into<EffectId>) -> Self {
        Self { effect: effect.into(), by: None, time: None, stacks: None, vars: Few::new() }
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
        self.time = Some(time.into());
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

impl Apply {
    #[inline]
    fn raw_time(&self) -> Option<f64> {
        self.time.map(|time| millionths::from_count(time.get()))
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
#[derive(Clone, Debug)]
#[must_use = "give it to `World::remove`"]
pub struct Remove {
    tag: TagId,
    up_to: Option<u32>,
    stacks: Option<u32>,
    given_by: Option<Actor>,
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
        let (to, effect) = (to.into(), effect.into());
        if self.access.is_reloaded() {
            return self.under_reloaded(|kernel| apply_any(kernel, to, &effect));
        }
        let is_done = self.access.under_own(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel, catalog| apply_plainly(kernel, catalog.tables(), to, &effect),
        );
        if is_done { Ok(()) } else { self.apply_in_full(to, &effect) }
    }

    #[inline(never)]
    fn apply_in_full(&mut self, to: Actor, effect: &Apply) -> Done {
        self.access.under_own(|kernel, catalog| apply(kernel, catalog, to, effect))
    }

    /// Takes off every instance with a name or a tag: `world.remove(anna, Tag::Curse)`, or some, with a [`Remove`].
    #[inline]
    pub fn remove(&mut self, from: impl Into<Actor>, what: impl Into<Remove>) -> Result<(), Refused> {
        let (from, what) = (from.into(), what.into());
        if self.access.is_reloaded() {
            return self.under_reloaded(move |kernel| remove_any(kernel, from, &what));
        }
        let is_done = self.access.under_own(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel, catalog| remove_plainly(kernel, catalog.tables(), from, &what),
        );
        if is_done { Ok(()) } else { self.remove_in_full(from, what) }
    }

    #[inline(never)]
    fn remove_in_full(&mut self, from: Actor, what: Remove) -> Done {
        self.access.under_own(|kernel, catalog| remove(kernel, catalog, from, &what))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn apply_plainly(kernel: &mut Kernel<'_>, tables: &Tables, to: Actor, apply: &Apply) -> bool {
    apply.stacks.is_none()
        && matches!(apply.vars.all(), Some([]))
        && kernel.apply_plainly(tables, to, apply.effect, apply.by, apply.raw_time()).is_some()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn remove_plainly(kernel: &mut Kernel<'_>, tables: &Tables, from: Actor, what: &Remove) -> bool {
    matches!(what, Remove { up_to: None, stacks: None, given_by: None, .. })
        && kernel.remove_plainly(tables, from, what.tag).is_some()
}

#[inline]
fn apply<R: Rules>(kernel: &mut Kernel<'_>, rules: &R, to: Actor, apply: &Apply) -> Done {
    let effect = checked(rules.tables(), apply.effect)?;
    let with = match apply.vars.all().ok_or(Refused::NoRoom)? {
        [] => With::NONE,
        vars => with_vars(kernel, effect, vars)?,
    };
    let time = apply.raw_time();
    let stacks = apply.stacks.map(|stacks| Number::from(stacks).raw());
    kernel.apply(rules, &game(), to, effect, &Applying { from: apply.by, time, stacks, with });
    kernel.finish()
}

#[inline(never)]
fn apply_any(kernel: &mut Kernel<'_>, to: Actor, effect: &Apply) -> Done {
    if apply_plainly(kernel, kernel.tables(), to, effect) { Ok(()) } else { apply(kernel, &kernel.rules(), to, effect) }
}

fn with_vars(kernel: &mut Kernel<'_>, effect: EffectId, vars: &[(VarId, Assignment)]) -> Done<With> {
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
fn remove<R: Rules>(kernel: &mut Kernel<'_>, rules: &R, from: Actor, what: &Remove) -> Done {
    let count = |count: u32| Number::from(count).raw();
    let how = Removing { up_to: what.up_to.map(count), stacks: what.stacks.map(count), given_by: what.given_by };
    kernel.remove(rules, &game(), from, checked(rules.tables(), what.tag)?, &how);
    kernel.finish()
}

#[inline(never)]
fn remove_any(kernel: &mut Kernel<'_>, from: Actor, what: &Remove) -> Done {
    if remove_plainly(kernel, kernel.tables(), from, what) {
        Ok(())
    } else {
        remove(kernel, &kernel.rules(), from, what)
    }
}
