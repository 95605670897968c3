//! The traits that tie a world to a catalog and to its generated names.

use super::{making::Given, reads::actor::ActorView};
use crate::{
    catalog::tables::Tables,
    kernel::{Fit, Generated, Rules},
    value::{handle::Actor, id::ArchetypeId},
};

/// The rules that a [`World`](crate::World) runs.
///
/// It is implemented by the `Catalog` that `ledger!` and [`include_catalog!`](crate::include_catalog) generate, and by
/// `ledger_files::Loaded`. Name it in a bound; it can't be implemented by hand.
pub trait Catalog: Supplies {}

impl<C: Supplies> Catalog for C {}

/// What makes a [`Catalog`].
pub trait Supplies: Rules + 'static {
    /// The compiled catalog whose generated names are good in this one.
    type Names: Naming;
    /// What its worlds' kernel is compiled for.
    type Fit: Fit;
}

/// The names that a game's Rust knows.
pub trait Naming: Supplies<Names = Self> {
    /// The tables of the catalog that they were generated from, whose ids a loaded catalog keeps.
    const PINNED: Option<&'static Tables>;
    /// See [`Compiled::TEXTS`].
    const TEXTS: &'static [Embedded];

    /// The view of an actor of any archetype.
    type View<'w>: Wraps<'w>;
}

impl<C: Compiled> Naming for C {
    const PINNED: Option<&'static Tables> = Some(C::TABLES);
    const TEXTS: &'static [Embedded] = <C as Compiled>::TEXTS;

    type View<'w> = <C as Compiled>::View<'w>;
}

/// A file of a compiled catalog: its name, its text, and whether it is a spreadsheet.
pub type Embedded = (&'static str, &'static str, bool);

/// A generated catalog, with its names.
pub trait Compiled: Supplies<Names = Self> + Generated + Default {
    /// The files that it was compiled from. Being a constant, it is in a program only if the program uses it.
    const TEXTS: &'static [Embedded];

    /// The view of an actor of any archetype.
    type View<'w>: Wraps<'w>;
}

/// A generated view.
pub trait Wraps<'w> {
    /// Gives the actor the view's typed reads.
    fn wrap(view: ActorView<'w>) -> Self;
}

/// The struct generated for an archetype, such as `actors::Hero`. It makes one, and is the type in its handles.
///
/// Name it in a bound; it can't be implemented by hand.
pub trait Maker: Makes {}

impl<A: Makes> Maker for A {}

/// What makes a [`Maker`].
pub trait Makes: 'static {
    /// The catalog it was generated with.
    type Names: Compiled;
    /// The view of a live one.
    type View<'w>: Wraps<'w>;

    /// The archetype.
    const ID: ArchetypeId;

    /// Hands over the fields that are set.
    fn write(&self, given: &mut Given<'_>);
}

/// Says that every actor of this archetype is an `A`: it is `A` itself, or `from` it at any remove.
///
/// [`Handle::upcast`](crate::Handle::upcast) asks for it.
pub trait Is<A> {}

impl<A: Makes> Is<A> for A {}

/// What `World::make` takes, in a catalog with the names `N`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` makes no actor in this world",
    label = "expected a maker of this catalog, such as `Hero::default()`, an archetype, or a `Make`"
)]
pub trait Makeable<N>: Blueprint {
    /// The handle that making gives.
    type Made;

    /// Types the new actor's handle.
    fn made(actor: Actor) -> Self::Made;
}

/// What `Order::make` takes, which is for no one catalog.
#[diagnostic::on_unimplemented(
    message = "`{Self}` makes no actor",
    label = "expected a maker, such as `Hero::default()`, an archetype, or a `Make`"
)]
pub trait Blueprint {
    /// What to make.
    fn archetype(&self) -> ArchetypeId;

    /// Hands over its `with` values.
    fn values(&self, _given: &mut Given<'_>) {}
}

/// What `World::get` takes, in a catalog with the names `N`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` names no actor in this world",
    label = "expected an `Actor`, or a `Handle` of one of this catalog's archetypes"
)]
pub trait Viewable<N>: Into<Actor> {
    /// The view that it gives.
    type View<'w>: Wraps<'w>;
}

impl<N: Naming> Viewable<N> for Actor {
    type View<'w> = N::View<'w>;
}
