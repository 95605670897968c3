//! The orders that a game can give, by topic, each beside its builder.
//!
//! A method only converts its arguments, and gives the order. The function under it checks ids and calls the kernel.

/// Gives one of the [`Orders`] to a world, under whichever rules it runs.
macro_rules! give {
    ($world:ident.$order:ident($($argument:expr),*)) => {
        if $world.access.is_reloaded() {
            $world.access.acting().under_reloaded(move |orders| orders.$order($($argument),*))
        } else {
            $crate::api::orders::Orders::$order(&mut $world.access.acting().fitted(), $($argument),*)
        }
    };
}

pub(crate) mod ability;
mod actor;
pub(crate) mod change;
mod choice;
pub(crate) mod data;
pub(crate) mod effect;
pub(crate) mod event;
mod setting;

use self::{
    ability::Aim,
    change::Change,
    data::Order,
    effect::{Apply, Remove},
    event::Raise,
};
use super::{access::Acts, catalog::Catalog, making::Given, value::Value, world::World};
use crate::{
    Refused,
    catalog::{names::Row, tables::Tables},
    kernel::{Birthplace, Fit, Frame, Kernel, Refusal, Targets},
    value::{
        handle::{Actor, Flight},
        id::*,
        number::Number,
        spot::Spot,
    },
};

/// What an order gives back.
type Done<T = ()> = Result<T, Refused>;

macro_rules! orders {
    ($($module:ident::$order:ident($($argument:ident: $type:ty),*) $(-> $gives:ty)?;)*) => {
        /// Every order or question that may run a body, as a kernel of any fit takes it.
        #[allow(private_interfaces, missing_docs, reason = "no path outside the crate leads here")]
        pub trait Orders {
            $(fn $order(&mut self, $($argument: $type),*) $(-> $gives)?;)*
        }

        impl<R: Fit> Orders for Kernel<'_, R> {
            $(#[cfg_attr(not(debug_assertions), inline(always))]
            fn $order(&mut self, $($argument: $type),*) $(-> $gives)? {
                $module::$order(self, $($argument),*)
            })*
        }
    };
}

orders! {
    self::tick();
    data::give(order: &Order) -> Done<Option<Actor>>;
    ability::act(who: Actor, ability: AbilityId, aim: Aim) -> Done;
    ability::can(who: Actor, ability: AbilityId, aim: Aim) -> Result<(), Refusal>;
    ability::find_targets(who: Actor, ability: AbilityId, through: Option<Actor>, targets: &mut Targets);
    ability::stop(who: Actor, by: Actor) -> Done;
    ability::report_meeting(flight: Flight, actor: Actor) -> Done;
    ability::end_flight(flight: Flight, at: Spot) -> Done;
    ability::keep_acting(who: Actor, ability: AbilityId, at: Actor) -> Done;
    ability::keep_going(who: Actor, to: Spot) -> Done;
    ability::halt(who: Actor) -> Done;
    actor::make(archetype: ArchetypeId, at: Birthplace, values: &dyn Fn(&mut Given<'_>)) -> Done<Actor>;
    actor::destroy(who: Actor) -> Done;
    actor::place(who: Actor, at: Spot) -> Done;
    actor::place_all(places: &mut dyn Iterator<Item = (Actor, Spot)>);
    actor::move_to(item: Actor, keeper: Actor, pile: PileId, top: bool) -> Done;
    actor::shuffle(keeper: Actor, pile: PileId) -> Done;
    change::deal(to: Actor, damage: Change) -> Done;
    change::change(event: EventId, pool: Option<PoolId>, to: Actor, change: Change) -> Done;
    choice::answer(chooser: Actor, picks: &mut dyn Iterator<Item = Value>) -> Done;
    change::revive(who: Actor, at: Number) -> Done;
    effect::apply(to: Actor, apply: Apply) -> Done;
    effect::remove(from: Actor, what: Remove) -> Done;
    event::raise(raise: Raise) -> Done;
    setting::set_base(who: Actor, stat: StatId, value: Number) -> Done;
    setting::set_pool(who: Actor, pool: PoolId, value: Number) -> Done;
    setting::set_link(who: Actor, link: LinkId, to: Actor) -> Done;
    setting::set_global(link: GlobalId, to: Actor) -> Done;
    setting::set_property(who: Actor, property: PropertyId, value: Value) -> Done;
}

pub type AsOrders = for<'k, 'a> fn(&'k mut Kernel<'a>) -> &'k mut dyn Orders;

/// Being no generic function, it also has this crate compile the kernel for any catalog, which debug builds then share.
#[cfg(feature = "alloc")]
#[inline(never)]
pub(super) fn as_orders<'k>(kernel: &'k mut Kernel<'_>) -> &'k mut dyn Orders {
    kernel
}

/// The id, if the catalog defines it. The kernel trusts the ids it is given.
#[inline]
pub(super) fn checked<I: Row>(tables: &Tables, id: I) -> Done<I> {
    if id.is_defined(tables) { Ok(id) } else { Err(Refused::Undefined) }
}

/// The frame of an order that is credited to no one.
#[inline]
fn game() -> Frame<'static> {
    Frame::game(Actor::NONE)
}

/// # Time
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Moves the clock on by one tick, and does all that is then due.
    #[inline]
    pub fn tick(&mut self) {
        give!(self.tick());
    }
}

/// # Dice
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Changes the seed, and starts each stream again.
    pub fn reseed(&mut self, seed: u64) {
        self.kernel().reseed(seed);
    }

    /// Sets the next draws of the unnamed stream, as a play's `force` does: for a test, a tutorial or a cutscene.
    ///
    /// Each is from 0 up to 1: `chance(P)` is true of a draw below P, and a die shows 1 + floor(draw × SIDES). They take
    /// the place of any forced before, and no save holds them. It is refused `Undefined` if one is out of range, and
    /// `NoRoom` if more would be waiting than [`Room::forced`](crate::Room::forced).
    #[doc = example!(
        "world.force([0.99])?; // The shot misses."
        "world.act(anna, Ability::Shoot, boris)?;"
        "assert_eq!(world.pool(boris, Pool::Health), Some(100.into()));"
    )]
    pub fn force(&mut self, draws: impl IntoIterator<Item = f64, IntoIter: Clone>) -> Result<(), Refused> {
        self.force_in(StreamId::UNNAMED, draws)
    }

    /// The same, for a stream that has a name. `world.id::<StreamId>("Loot")` finds it.
    pub fn force_in(
        &mut self,
        stream: StreamId,
        draws: impl IntoIterator<Item = f64, IntoIter: Clone>,
    ) -> Result<(), Refused> {
        force(&mut self.kernel(), stream, draws.into_iter())
    }
}

fn force(kernel: &mut Kernel<'_, impl Fit>, stream: StreamId, draws: impl Iterator<Item = f64> + Clone) -> Done {
    // An endless iterator must be refused too.
    let draws = draws.take(kernel.state.layout.room().forced() as usize + 1);
    if !draws.clone().all(|draw| (0.0..1.0).contains(&draw)) {
        return Err(Refused::Undefined);
    }
    kernel.force(checked(kernel.tables(), stream)?, draws)
}

fn tick(kernel: &mut Kernel<'_, impl Fit>) {
    kernel.tick();
}
