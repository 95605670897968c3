//! Lending a resource as the world's space.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use ledger_runtime::{Catalog, Lent, Space};

use crate::Ledger;

/// Hands the space to a closure, unless its resource is missing. The space's type is forgotten here, so that no other
/// part of the plugin has it as a parameter.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Lender(Option<Lend>);

type Lend = fn(&mut World, &mut dyn FnMut(&mut dyn Space));

struct Plane;

impl Space for Plane {}

impl Lender {
    pub const PLANE: Self = Self(None);

    pub fn is_the_plane(&self) -> bool {
        self.0.is_none()
    }

    pub fn of<S: Resource<Mutability = Mutable> + Space>() -> Self {
        Self(Some(|app, with| match app.get_resource_mut::<S>() {
            Some(mut space) => with(&mut *space),
            None => warn_once!("the Ledger world waits for its space, the resource {}", std::any::type_name::<S>()),
        }))
    }
}

/// Runs a closure on the world with its space lent, if there is one.
pub(crate) fn lending<C: Catalog, T>(app: &mut World, with: impl FnOnce(&mut Lent<'_, C>) -> T) -> Option<T> {
    let (Lender(lend), mut with, mut result) = (*app.get_resource()?, Some(with), None);
    let lend = lend.unwrap_or(|_, with| with(&mut Plane));
    app.resource_scope(|app, mut ledger: Mut<Ledger<C>>| {
        lend(app, &mut |space| result = with.take().map(|with| with(&mut ledger.lend(space))));
    });
    result
}
