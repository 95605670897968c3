//! Orders as data.
//!
//! A recording holds them, so variants may only be added, at the end, and none may change.

use serde::{Deserialize, Serialize};

use super::{Done, ability, actor, change, choice, effect, event, setting};
use crate::{
    Aim, Apply, Change, Raise, Refused, Remove,
    api::{
        access::Acts,
        catalog::{Blueprint, Catalog},
        few::Many,
        making::{Field, Given},
        value::Value,
        world::World,
    },
    kernel::{Birthplace, Fit, Kernel},
    value::{
        handle::{Actor, Flight},
        id::*,
        number::Number,
        point::Point,
        spot::Spot,
    },
};

macro_rules! orders {
    ($kernel:ident; $($variant:ident $method:ident($($field:ident: $type:ty),*) => $give:expr;)*) => {
        /// Anything that a game can tell a world, as a value: to queue, send, record, or choose among.
        ///
        /// Each is built by the function with the name of the world's own method, from the same arguments, and
        /// [`World::give`] gives it. It serializes with ids as numbers, for peers that have the same
        /// [`rules_hash`](World::rules_hash) and the same build. A `Recording` keeps the names too.
        #[doc = example!(
            "let order = Order::act(anna, Ability::Hit, boris);"
            "let sent = postcard::to_allocvec(&order)?;"
            ""
            "let received: Order = postcard::from_bytes(&sent)?;"
            "assert!(matches!(received, Order::Act { who, .. } if who == anna));"
            "world.give(&received)?;"
            "assert_eq!(world.pool(boris, Pool::Health), Some(90.into()));"
        )]
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "a field is the argument of the same name")]
        #[allow(clippy::large_enum_variant, reason = "there may be no allocator to box one with")]
        pub enum Order {
            /// [`World::make`], [`World::make_at`] or [`World::make_in`].
            #[non_exhaustive]
            Make {
                archetype: ArchetypeId,
                at: Option<Point>,
                pile: Option<(Actor, PileId)>,
                #[doc(hidden)]
                values: Many<Field>,
            },
            /// [`World::answer`].
            #[non_exhaustive]
            Answer { chooser: Actor, picks: Many<Value> },
            /// [`World::place_all`].
            #[non_exhaustive]
            PlaceAll { places: Many<(Actor, Point)> },
            /// [`World::reseed`].
            #[non_exhaustive]
            Reseed { seed: u64 },
            /// [`World::force`] or [`World::force_in`].
            #[non_exhaustive]
            Force {
                stream: StreamId,
                /// The bits of each.
                #[doc(hidden)]
                draws: Many<u64>,
            },
            $(
                #[doc = concat!("[`World::", stringify!($method), "`].")]
                #[non_exhaustive]
                $variant { $($field: $type),* },
            )*
        }

        impl Order {
            $(
                #[doc = concat!("The order that [`World::", stringify!($method), "`] gives.")]
                pub fn $method($($field: impl Into<$type>),*) -> Self {
                    Self::$variant { $($field: $field.into()),* }
                }
            )*

            /// Changes each id in it.
            #[cfg(feature = "alloc")]
            pub(in crate::api) fn renumber(&mut self, ids: &mut impl crate::api::replay::names::Renumbering) {
                use crate::api::replay::names::HoldsIds;
                match self {
                    Self::Make { archetype, pile, values, .. } => {
                        archetype.renumber(ids);
                        pile.iter_mut().for_each(|(_, pile)| pile.renumber(ids));
                        values.items_mut().renumber(ids);
                    }
                    Self::Answer { picks, .. } => picks.items_mut().renumber(ids),
                    Self::Force { stream, .. } => stream.renumber(ids),
                    Self::PlaceAll { .. } | Self::Reseed { .. } => {}
                    $(Self::$variant { $($field),* } => { $($field.renumber(ids);)* })*
                }
            }
        }

        #[inline(never)]
        pub(super) fn give($kernel: &mut Kernel<'_, impl Fit>, order: &Order) -> Done<Option<Actor>> {
            match order {
                Order::Make { archetype, at, pile, values } => {
                    let at = match (*at, *pile) {
                        (None, None) => Birthplace::Nowhere,
                        (Some(point), None) => Birthplace::At(point.into()),
                        (None, Some((keeper, pile))) => Birthplace::In(keeper, pile),
                        (Some(_), Some(_)) => return Err(Refused::Undefined),
                    };
                    let values = whole(values)?;
                    let give = |given: &mut Given<'_>| values.iter().for_each(|&field| given.0(field));
                    return actor::make($kernel, *archetype, at, &give).map(Some);
                }
                Order::Answer { chooser, picks } => choice::answer($kernel, *chooser, &mut whole(picks)?.iter().copied())?,
                Order::PlaceAll { places } => {
                    actor::place_all($kernel, &mut whole(places)?.iter().map(|&(who, at)| (who, at.into())));
                }
                Order::Reseed { seed } => $kernel.reseed(*seed),
                Order::Force { stream, draws } => {
                    super::force($kernel, *stream, whole(draws)?.iter().map(|&bits| f64::from_bits(bits)))?;
                }
                $(Order::$variant { $($field),* } => {
                    $(let $field = $field.clone();)*
                    $give?
                })*
            }
            Ok(None)
        }
    };
}

orders! {
    kernel;
    Tick tick() => tick(kernel);
    Act act(who: Actor, ability: AbilityId, at: Aim) => ability::act(kernel, who, ability, at);
    Stop stop(who: Actor) => ability::stop(kernel, who, Actor::NONE);
    StopBy stop_by(who: Actor, by: Actor) => ability::stop(kernel, who, by);
    ReportMeeting report_meeting(flight: Flight, actor: Actor) => ability::report_meeting(kernel, flight, actor);
    EndFlight end_flight(flight: Flight) => ability::end_flight(kernel, flight, Spot::NOWHERE);
    EndFlightAt end_flight_at(flight: Flight, at: Point) => ability::end_flight(kernel, flight, at.into());
    KeepActing keep_acting(who: Actor, ability: AbilityId, at: Actor) => ability::keep_acting(kernel, who, ability, at);
    KeepGoing keep_going(who: Actor, to: Point) => ability::keep_going(kernel, who, to.into());
    Halt halt(who: Actor) => ability::halt(kernel, who);
    Destroy destroy(who: Actor) => actor::destroy(kernel, who);
    Place place(who: Actor, at: Point) => actor::place(kernel, who, at.into());
    MoveTo move_to(item: Actor, keeper: Actor, pile: PileId) => actor::move_to(kernel, item, keeper, pile, false);
    MoveToTop move_to_top(item: Actor, keeper: Actor, pile: PileId) => actor::move_to(kernel, item, keeper, pile, true);
    Shuffle shuffle(keeper: Actor, pile: PileId) => actor::shuffle(kernel, keeper, pile);
    Deal deal(to: Actor, damage: Change) => change::deal(kernel, to, damage);
    Heal heal(to: Actor, healing: Change) => change::change(kernel, EventId::HEAL, None, to, healing);
    Gain gain(who: Actor, pool: PoolId, gain: Change) => change::change(kernel, EventId::GAIN, Some(pool), who, gain);
    Lose lose(who: Actor, pool: PoolId, loss: Change) => change::change(kernel, EventId::LOSS, Some(pool), who, loss);
    Revive revive(who: Actor, at: Number) => change::revive(kernel, who, at);
    Apply apply(to: Actor, effect: Apply) => effect::apply(kernel, to, effect);
    Remove remove(from: Actor, what: Remove) => effect::remove(kernel, from, what);
    Raise raise(event: Raise) => event::raise(kernel, event);
    SetBase set_base(who: Actor, stat: StatId, value: Number) => setting::set_base(kernel, who, stat, value);
    SetPool set_pool(who: Actor, pool: PoolId, value: Number) => setting::set_pool(kernel, who, pool, value);
    SetLink set_link(who: Actor, link: LinkId, to: Actor) => setting::set_link(kernel, who, link, to);
    ClearLink clear_link(who: Actor, link: LinkId) => setting::set_link(kernel, who, link, Actor::NONE);
    SetGlobal set_global(link: GlobalId, to: Actor) => setting::set_global(kernel, link, to);
    ClearGlobal clear_global(link: GlobalId) => setting::set_global(kernel, link, Actor::NONE);
    SetProperty set_property(who: Actor, property: PropertyId, value: Value) =>
        setting::set_property(kernel, who, property, value);
}

fn tick(kernel: &mut Kernel<'_, impl Fit>) -> Done {
    kernel.tick();
    Ok(())
}

fn whole<T>(list: &Many<T>) -> Done<&[T]> {
    list.all().ok_or(Refused::NoRoom)
}

impl Order {
    /// The order that [`World::make`] gives.
    pub fn make(maker: impl Blueprint) -> Self {
        Self::making(&maker, None, None)
    }

    /// The order that [`World::make_at`] gives.
    pub fn make_at(maker: impl Blueprint, at: impl Into<Point>) -> Self {
        Self::making(&maker, Some(at.into()), None)
    }

    /// The order that [`World::make_in`] gives.
    pub fn make_in(maker: impl Blueprint, keeper: impl Into<Actor>, pile: impl Into<PileId>) -> Self {
        Self::making(&maker, None, Some((keeper.into(), pile.into())))
    }

    fn making(maker: &impl Blueprint, at: Option<Point>, pile: Option<(Actor, PileId)>) -> Self {
        let mut values = Many::from_iter([]);
        maker.values(&mut Given(&mut |field| values.push(field)));
        Self::Make { archetype: maker.archetype(), at, pile, values }
    }

    /// The order that [`World::answer`] gives.
    pub fn answer(chooser: impl Into<Actor>, picks: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::Answer { chooser: chooser.into(), picks: picks.into_iter().map(Into::into).collect() }
    }

    /// The order that [`World::place_all`] gives.
    pub fn place_all(places: impl IntoIterator<Item = (impl Into<Actor>, impl Into<Point>)>) -> Self {
        Self::PlaceAll { places: places.into_iter().map(|(who, at)| (who.into(), at.into())).collect() }
    }

    /// The order that [`World::reseed`] gives.
    pub fn reseed(seed: u64) -> Self {
        Self::Reseed { seed }
    }

    /// The order that [`World::force`] gives.
    pub fn force(draws: impl IntoIterator<Item = f64>) -> Self {
        Self::force_in(StreamId::UNNAMED, draws)
    }

    /// The order that [`World::force_in`] gives.
    pub fn force_in(stream: StreamId, draws: impl IntoIterator<Item = f64>) -> Self {
        Self::Force { stream, draws: draws.into_iter().map(f64::to_bits).collect() }
    }
}

/// # Orders as data
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Gives an [`Order`], exactly as the method of its name would. If that makes an actor, it gives the actor.
    pub fn give(&mut self, order: &Order) -> Result<Option<Actor>, Refused> {
        give!(self.give(order))
    }
}

impl Kernel<'_> {
    /// Gives an order whole, and lets the world settle.
    pub fn give_order(&mut self, order: &Order) -> Result<Option<Actor>, Refused> {
        give(self, order)
    }
}
