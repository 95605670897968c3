//! How the kernel reaches a catalog's code.
//!
//! The kernel is written once and compiled twice over: for [`Any`] catalog, whose tables it reads and whose code it calls
//! through [`Rules`], and [`Fitted`] to one generated catalog, whose tables are constants and whose code is inlined.

use core::marker::PhantomData;

use crate::{
    kernel::{Criteria, Offer, prelude::*},
    state::Shaped,
};

/// Declares the ways into a catalog's code, in each of the three traits that has them.
macro_rules! bodies {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(-> $gives:ty)?;)*) => {
        /// A catalog's tables and code, for a kernel that doesn't know which catalog it runs.
        pub trait Rules: Send + Sync {
            /// All that the catalog defines.
            fn tables(&self) -> &Tables;

            /// Offers an event to each shelved hearing of a hook, and says whether one has stopped it.
            fn offer(&self, kernel: &mut Kernel<'_>, hook: Hook, offer: &mut Offer, event: &mut Event<'_>) -> bool {
                let tables = self.tables();
                tables[tables.shelved_at[hook.0 as usize]].iter().any(|&row| {
                    kernel.offer_to_shelf(hook, row, offer, event, |kernel, code, frame, event| {
                        self.hear(kernel, code, frame, event)
                    })
                })
            }

            $($(#[$doc])* fn $name(&self, kernel: &mut Kernel<'_>, $($argument: $type),*) $(-> $gives)?;)*
        }

        /// The tables and the code of a generated catalog.
        pub trait Generated: Send + Sync + 'static {
            /// All that the catalog defines.
            const TABLES: &'static Tables;

            /// As [`Rules::offer`], with a call for each hearing in place of the loop.
            fn offer<R: Fit>(kernel: &mut Kernel<'_, R>, hook: Hook, offer: &mut Offer, event: &mut Event<'_>) -> bool;

            /// Hands `run` to [`Kernel::for_row`], as a constant if this effect is worth code of its own.
            fn for_effect<R: Fit, T>(kernel: &mut Kernel<'_, R>, row: u32, run: impl ForRow<R, T>) -> T;

            /// The same for an ability.
            fn for_ability<R: Fit, T>(kernel: &mut Kernel<'_, R>, row: u32, run: impl ForRow<R, T>) -> T;

            $($(#[$doc])* fn $name<R: Fit>(kernel: &mut Kernel<'_, R>, $($argument: $type),*) $(-> $gives)?;)*
        }

        /// What a kernel is compiled for: [`Any`] catalog, or a [`Fitted`] one.
        pub trait Fit: Tabled + Sized {
            /// The catalog, as a kernel for any catalog must call it to reach the code that was compiled for this one.
            fn rules(catalog: &dyn Rules) -> &dyn Rules;

            /// See [`Rules::offer`].
            fn offer(kernel: &mut Kernel<'_, Self>, hook: Hook, offer: &mut Offer, event: &mut Event<'_>) -> bool;

            /// Runs a closure on an effect's id. A fitted kernel compiles it again for each of the catalog's main
            /// effects, with the id as a constant, so that what the effect's row says folds away.
            fn for_effect<T>(kernel: &mut Kernel<'_, Self>, id: EffectId, run: impl ForRow<Self, T>) -> T;

            /// The same for an ability.
            fn for_ability<T>(kernel: &mut Kernel<'_, Self>, id: AbilityId, run: impl ForRow<Self, T>) -> T;

            $($(#[$doc])* fn $name(kernel: &mut Kernel<'_, Self>, $($argument: $type),*) $(-> $gives)?;)*
        }

        impl<C: Generated> Rules for C {
            #[inline]
            fn tables(&self) -> &Tables {
                C::TABLES
            }

            fn offer(&self, kernel: &mut Kernel<'_>, hook: Hook, offer: &mut Offer, event: &mut Event<'_>) -> bool {
                C::offer(kernel, hook, offer, event)
            }

            $(fn $name(&self, kernel: &mut Kernel<'_>, $($argument: $type),*) $(-> $gives)? {
                C::$name(kernel, $($argument),*)
            })*
        }

        impl Fit for Any {
            #[inline]
            fn rules(catalog: &dyn Rules) -> &dyn Rules {
                catalog
            }

            #[inline]
            fn offer(kernel: &mut Kernel<'_>, hook: Hook, offer: &mut Offer, event: &mut Event<'_>) -> bool {
                kernel.rules.code.offer(kernel, hook, offer, event)
            }

            #[inline]
            fn for_effect<T>(kernel: &mut Kernel<'_>, id: EffectId, run: impl ForRow<Self, T>) -> T {
                kernel.for_any_row(id.0, run)
            }

            #[inline]
            fn for_ability<T>(kernel: &mut Kernel<'_>, id: AbilityId, run: impl ForRow<Self, T>) -> T {
                kernel.for_any_row(id.0, run)
            }

            $(#[inline]
            fn $name(kernel: &mut Kernel<'_>, $($argument: $type),*) $(-> $gives)? {
                kernel.rules.code.$name(kernel, $($argument),*)
            })*
        }

        impl<C: Generated> Fit for Fitted<C> {
            #[inline]
            fn rules(_: &dyn Rules) -> &dyn Rules {
                &Self(PhantomData)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn offer(kernel: &mut Kernel<'_, Self>, hook: Hook, offer: &mut Offer, event: &mut Event<'_>) -> bool {
                C::offer(kernel, hook, offer, event)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn for_effect<T>(kernel: &mut Kernel<'_, Self>, id: EffectId, run: impl ForRow<Self, T>) -> T {
                C::for_effect(kernel, id.0, run)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn for_ability<T>(kernel: &mut Kernel<'_, Self>, id: AbilityId, run: impl ForRow<Self, T>) -> T {
                C::for_ability(kernel, id.0, run)
            }

            $(#[cfg_attr(not(debug_assertions), inline(always))]
            fn $name(kernel: &mut Kernel<'_, Self>, $($argument: $type),*) $(-> $gives)? {
                C::$name(kernel, $($argument),*)
            })*
        }

        /// Views and saves use a kernel for any catalog. By crossing over here, they link no second copy of the code.
        impl<C: Generated> Rules for Fitted<C> {
            #[inline]
            fn tables(&self) -> &Tables {
                C::TABLES
            }

            $(fn $name(&self, kernel: &mut Kernel<'_>, $($argument: $type),*) $(-> $gives)? {
                kernel.refitted(|kernel: &mut Kernel<'_, Self>| C::$name(kernel, $($argument),*))
            })*
        }
    };
}

// Each numbers its code from 0, apart from the others.
bodies! {
    /// Offers an event to a rule, a block or a filter, and says whether the filter passed.
    ///
    /// The code of row `n` of `Tables::hearings` is `n`. The filters of counted cooldowns follow.
    fn hear(code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool;

    /// Runs steps that hear no event.
    fn run(code: Code, frame: &Frame<'_>);

    /// Works out an expression: the bits of a number or a time, 0 or 1 for a condition, or an actor's handle.
    fn value(code: Code, frame: &Frame<'_>) -> u64;

    /// Works out the clauses of an ability's `target` or an aura's query.
    fn query(code: Code, frame: &Frame<'_>) -> Criteria;
}

/// Code that is given the number of a row of effects or abilities.
pub trait ForRow<R, T>: FnOnce(&mut Kernel<'_, R>, u32) -> T {}

impl<R, T, F: FnOnce(&mut Kernel<'_, R>, u32) -> T> ForRow<R, T> for F {}

impl<R: Fit> Kernel<'_, R> {
    /// The copy of `run` that is compiled for one row.
    #[inline(never)]
    pub fn for_row<const ROW: u32, T>(&mut self, run: impl ForRow<R, T>) -> T {
        run(self, ROW)
    }

    /// The copy that serves all the other rows.
    #[inline(never)]
    pub fn for_any_row<T>(&mut self, row: u32, run: impl ForRow<R, T>) -> T {
        run(self, row)
    }
}

/// The generated catalog `C`, as what a kernel is compiled for.
pub struct Fitted<C>(PhantomData<C>);

impl<C: Generated> Shaped for Fitted<C> {
    const SHAPE: Option<&'static Shape> = Some(&C::TABLES.shape);
}

impl<C: Generated> Tabled for Fitted<C> {
    const TABLES: Option<&'static Tables> = Some(C::TABLES);
}

/// What the kernel of a world of the generated catalog `C` is compiled for.
#[cfg(not(debug_assertions))]
pub type FitOf<C> = Fitted<C>;

/// Without optimization, fitting would only slow the build, so all catalogs share the kernel that this crate holds.
#[cfg(debug_assertions)]
pub type FitOf<C> = <Fitted<C> as Unfitted>::Fit;

/// Lets `FitOf` ignore its parameter.
#[cfg(debug_assertions)]
pub trait Unfitted {
    /// Always [`Any`].
    type Fit;
}

#[cfg(debug_assertions)]
impl<C> Unfitted for Fitted<C> {
    type Fit = Any;
}

/// Any catalog, with its tables to hand.
#[derive(Clone, Copy)]
pub struct AnyRules<'a> {
    pub(crate) code: &'a dyn Rules,
    pub(crate) tables: &'a Tables,
}

impl<'a> AnyRules<'a> {
    /// Looks up the tables, once.
    #[inline]
    pub fn from_dyn(rules: &'a dyn Rules) -> Self {
        Self { code: rules, tables: rules.tables() }
    }
}
