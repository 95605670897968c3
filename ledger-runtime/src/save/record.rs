//! The save format. Records and data may only be added, at the end and with a new `VERSION`; none may ever change.
//!
//! A save is `World` and `Content`; each `Lines`, and the records about it; each `Stream`, `Actor`, `Global` and `Piled`;
//! for each actor an `About`, and the records about it; then each `Flight` and each `Paused`, likewise. Numbers count
//! millionths, and times are readings of the clock.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::{fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, EnumAccess, VariantAccess, Visitor};

use super::{
    checksum::{Digest, Hasher},
    fields::read_fields,
    label::Spelt,
};
use crate::value::handle::{Actor, Flight};

/// What every save starts with.
pub(super) const MAGIC: &str = "ledger save";
/// The format that is written, and the newest that can be read.
pub(super) const VERSION: u32 = 2;

/// A point, or no place.
pub(super) type Place = Option<[i64; 3]>;
/// The bits of a double that is not rounded.
pub(super) type Exact = u64;
/// A cooldown: whether it counts events, the charges out, when the next is back (or the events still to come), and what
/// each further one takes.
pub(super) type Wait = (bool, u32, u64, u64);

/// Defines an enum whose variants are digested with the number given here, whatever the compiler numbers them.
macro_rules! format {
    ($(#[$doc:meta])* enum $name:ident {
        $($(#[$about:meta])* $number:literal $variant:ident($($field:ident: $type:ty),*),)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, serde::Serialize)]
        pub(super) enum $name<N> {
            $($(#[$about])* $variant($($type),*),)*
        }

        impl<'de, N: Deserialize<'de>> Deserialize<'de> for $name<N> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(variant_identifier)]
                enum Which { $($variant,)* }

                struct Variants<N>(PhantomData<N>);

                impl<'de, N: Deserialize<'de>> Visitor<'de> for Variants<N> {
                    type Value = $name<N>;

                    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                        formatter.write_str(concat!("enum ", stringify!($name)))
                    }

                    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<$name<N>, A::Error> {
                        match data.variant()? {$(
                            (Which::$variant, fields) => {
                                read_fields!(fields, $($type),*).map(|($($field,)*)| $name::$variant($($field),*))
                            }
                        )*}
                    }
                }

                deserializer.deserialize_enum(stringify!($name), &[$(stringify!($variant)),*], Variants(PhantomData))
            }
        }

        #[cfg(feature = "alloc")]
        impl Own for $name<&str> {
            type Owned = $name<Box<str>>;

            fn own(&self) -> Self::Owned {
                match self {
                    $(Self::$variant($($field),*) => $name::$variant($($field.own()),*),)*
                }
            }
        }

        #[cfg(feature = "alloc")]
        impl super::bundle::Parties for $name<Box<str>> {
            fn each_party(&mut self, visit: &mut dyn FnMut(&mut Actor)) {
                match self {
                    $(Self::$variant($($field),*) => { $($field.each_party(visit);)* })*
                }
            }
        }

        impl<N: Spelt> Digest for $name<N> {
            fn digest(&self, hasher: &mut Hasher) {
                match self {
                    $(Self::$variant($($field),*) => {
                        hasher.word($number);
                        $($field.digest(hasher);)*
                    })*
                }
            }
        }
    };
}

format! {
    /// One fact about a world. `N` is a name.
    enum Record {
        0 World(rate: u32, clock: u64, seed: u64, births: u64, flight_births: u64),
        1 Stream(name: N, given: u64),
        /// In the order made.
        2 Actor(actor: Actor, archetype: N, place: Place),
        3 Global(link: N, to: Actor),
        /// A pile's items are in order, from the top.
        4 Piled(keeper: Actor, pile: N, item: Actor),

        /// What follows is about this actor.
        5 About(actor: Actor),
        /// Only a base or a property that differs from the archetype's is saved, so the rest follow a patch.
        6 Base(stat: N, value: i64),
        7 Property(property: N, value: Datum<N>),
        8 Link(link: N, to: Actor),
        9 Pool(pool: N, amount: i64, carry: i64),
        10 Fallen(pool: N),
        11 Patron(patron: Actor),
        12 SharedCooldown(name: N, started_by: N, wait: Wait),
        13 Struck(line: N, until: u64),
        14 KeepsActing(ability: N, target: Actor),
        15 KeepsGoing(goal: [i64; 3]),

        /// Oldest first. `ends` is 0 if it has no timed end. What follows is about this instance.
        16 Effect(effect: N, origin: Origin, source: Actor, credit: Actor, ends: u64),
        17 Stacks(stacks: i64),
        18 Var(var: N, value: Datum<N>),
        19 EventsLeft(left: u64),
        20 Born(tick: u64),
        /// Only in format 1: its place among the holder's instances with overrides, by when each was last applied.
        21 Applied(rank: u32),
        22 Beat(ordinal: u32, due: u64),
        /// That `when` line last found its condition true.
        23 Found(ordinal: u32),
        /// That `aura` line, of that effect, reaches the actor.
        24 Reaches(ordinal: u32, effect: N, actor: Actor),

        /// Oldest first.
        25 Grant(ability: N, by: Grantor, cooldown: Option<Wait>),
        /// `granted` says that it is through the grant just before.
        26 Activation(
            ability: N, channel: bool, granted: bool, parties: [Actor; 3], aim: Place, began: u64, ends: u64, pulse: u64
        ),
        /// A value kept by the activation, the flight or the paused body just before.
        27 Kept(name: N, value: Datum<N>),

        /// In the order loosed. Its parties are its caster, source, credit, side and target.
        28 Flight(flight: Flight, ability: N, parties: [Actor; 5], began: u64, pierce: u64, returning: bool),
        /// Where it was loosed, where it is, its heading; and its speed, range and width.
        29 Course(origin: Option<[Exact; 3]>, at: Option<[Exact; 3]>, heading: Option<[Exact; 3]>, sizes: [Exact; 3]),
        30 Met(actor: Actor),

        /// About an actor: an effect that its archetype `has`, or that this item gives, may have ended in play.
        31 Lacks(effect: N, from: Actor),
        /// Straight after `World`: an aura is going without for want of room, and its fault has been raised.
        32 Starved(),

        // Since format 2.
        /// A digest of the whole catalog.
        33 Content(digest: u64),
        /// What follows is about the lines that keep state, of this ability or else this effect.
        34 Lines(of_ability: bool, definition: N),
        /// A `WordingRow`. Other records refer to it by its ordinal or its beat.
        35 Line(kind: u32, ordinal: u32, beat: Option<u32>, digests: [u64; 4]),
        /// The next name in that line, or in its steps.
        36 Mentions(in_steps: bool, name: N),
        /// About an instance: it was applied `for` a time.
        37 Timed(),
        /// About a channel: a `before Commit` rule has set its target.
        38 Redirected(),
        /// After `World`: the count by which the world orders its instances and tells its activations apart.
        39 Serials(latest: u64),
        /// Straight after `Effect`: that count as the instance came on.
        40 CameOn(serial: u64),
        41 LastApplied(serial: u64),

        /// In the order paused. The body is a `Line`'s ordinal, and the instance a `CameOn`; an ability's has none.
        /// With no `due` and no `Choice`, it waits for the world to settle.
        42 Paused(definition: N, body: u32, segment: u32, holder: Actor, instance: Option<u64>, due: Option<u64>),
        /// An ability's source, credit and target.
        43 Cast(parties: [Actor; 3], aim: Place, wound_up: bool),
        44 Choice(chooser: Actor, picks: u32, up_to: bool),
        /// The next of its live names.
        45 Live(value: Datum<N>),
        46 Carries(tag: N),
        /// The next turn that is left to the loop at this depth.
        47 Turn(depth: u32, value: Datum<N>),
        48 Offers(option: Datum<N>),

        /// The mark of a `once`, which is about an actor or, before any `About`, about flights whose casters have gone.
        /// Its scope is made from a `CameOn`, or is kept by an activation.
        49 Once(line: N, scope: u32, actor: Actor, until: Option<u64>),
        /// After a `Beat`: how many there have been, and the time that rounding has carried.
        50 Beaten(ordinal: u32, count: i64, carry: Exact),
        /// The millionths of a tick that rounding has left out of the cooldown just before. That may have no charge out.
        51 Rounded(due: i64, length: i64),
    }
}

format! {
    /// What a property, a var or a kept value holds.
    enum Datum {
        0 Number(number: i64),
        1 Tag(tag: Option<N>),
        2 Archetype(archetype: Option<N>),
        3 Point(point: Place),
        4 Actor(actor: Actor),
        5 Condition(holds: bool),
        6 Unrounded(number: Exact),
        7 Time(time: Exact),
        8 Ability(ability: Option<N>),
        9 Effect(effect: Option<N>),
    }
}

impl<N> Datum<N> {
    /// Whether it is a name, and not none.
    pub(super) fn is_a_name(&self) -> bool {
        matches!(self, Self::Tag(Some(_)) | Self::Archetype(Some(_)) | Self::Ability(Some(_)) | Self::Effect(Some(_)))
    }
}

impl<N> Record<N> {
    /// Whether records of its kind come in the order of ids, which differs between catalogs and means nothing.
    pub(super) fn is_unordered(&self) -> bool {
        use Record::*;
        matches!(
            self,
            Stream(..)
                | Global(..)
                | Base(..)
                | Property(..)
                | Link(..)
                | Pool(..)
                | SharedCooldown(..)
                | Struck(..)
                | Var(..)
                | Kept(..)
                | Lacks(..)
        )
    }
}

/// How an instance came on.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) enum Origin {
    Applied,
    Gift,
    /// From this holder's aura.
    Aura(Actor),
    /// Its holder's archetype `has` it. In format 1, its source is also its holder.
    Had,
}

impl Digest for Origin {
    fn digest(&self, hasher: &mut Hasher) {
        match self {
            Self::Applied => hasher.word(0),
            Self::Gift => hasher.word(1),
            Self::Aura(giver) => [2, giver.0].digest(hasher),
            Self::Had => hasher.word(3),
        }
    }
}

/// What grants an ability.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(super) enum Grantor {
    /// With the grant's source.
    Archetype(Actor),
    /// The latest instance.
    Effect,
    Item(Actor),
}

impl Digest for Grantor {
    fn digest(&self, hasher: &mut Hasher) {
        match self {
            Self::Archetype(source) => [0, source.0].digest(hasher),
            Self::Effect => hasher.word(1),
            Self::Item(item) => [2, item.0].digest(hasher),
        }
    }
}

/// A part of a record that can be copied with names of its own.
#[cfg(feature = "alloc")]
pub(super) trait Own {
    type Owned;

    fn own(&self) -> Self::Owned;
}

#[cfg(feature = "alloc")]
mod owning {
    use super::*;

    impl Own for &str {
        type Owned = Box<str>;

        fn own(&self) -> Box<str> {
            (*self).into()
        }
    }

    impl<T: Own> Own for Option<T> {
        type Owned = Option<T::Owned>;

        fn own(&self) -> Self::Owned {
            self.as_ref().map(T::own)
        }
    }

    macro_rules! nameless {
        ($($type:ty),*) => {$(
            impl Own for $type {
                type Owned = Self;

                fn own(&self) -> Self {
                    *self
                }
            }
        )*};
    }

    nameless!(bool, u32, u64, i64, Actor, Flight, Origin, Grantor, Wait);
    nameless!([i64; 3], [u64; 3], [u64; 4], [Actor; 3], [Actor; 5]);
}
