//! An entity for each actor and each flight.

use std::collections::BTreeMap;

use bevy::prelude::*;
use ledger_runtime::{Actor, Catalog, Flight, Point};

use crate::Ledger;

/// Marks the entity of an actor. It is spawned at the first tick that finds the actor, and despawned once that has gone.
#[derive(Component, Clone, Copy, Debug, Deref)]
#[require(Transform)]
pub struct LedgerActor(pub Actor);

/// Marks the entity of a flight, as [`LedgerActor`] does an actor's.
#[derive(Component, Clone, Copy, Debug, Deref)]
#[require(Transform)]
pub struct LedgerFlight(pub Flight);

/// Finds an actor's entity, and turns the world's places into Bevy's.
#[derive(Resource)]
pub struct Mirror {
    scale: f32,
    actors: BTreeMap<Actor, Image>,
    flights: BTreeMap<Flight, Image>,
}

/// An entity, and its places at the last two ticks.
struct Image {
    entity: Entity,
    before: Option<Vec3>,
    now: Option<Vec3>,
}

impl Mirror {
    pub(crate) fn new(scale: f32) -> Self {
        Self { scale, actors: BTreeMap::new(), flights: BTreeMap::new() }
    }

    /// The entity of an actor.
    pub fn entity(&self, actor: impl Into<Actor>) -> Option<Entity> {
        self.actors.get(&actor.into()).map(|image| image.entity)
    }

    /// A place, in Bevy's units.
    pub fn translation(&self, place: Point) -> Vec3 {
        scaled(place, self.scale)
    }

    pub(crate) fn last_place(&self, actor: Actor) -> Option<Vec3> {
        self.actors.get(&actor)?.now
    }
}

fn scaled(place: Point, scale: f32) -> Vec3 {
    Vec3::new(place.x().to_f32(), place.y().to_f32(), place.z().to_f32()) * scale
}

pub(crate) fn follow<C: Catalog>(mut commands: Commands, ledger: Res<Ledger<C>>, mut mirror: ResMut<Mirror>) {
    let Mirror { scale, actors, flights } = &mut *mirror;
    let translate = |place: Option<Point>| place.map(|place| scaled(place, *scale));
    let live = ledger.actors().map(|actor| (actor, translate(ledger.view(actor).and_then(|view| view.place()))));
    update(&mut commands, actors, live, LedgerActor);
    let live = ledger.flights().map(|flight| (flight.flight(), translate(flight.place())));
    update(&mut commands, flights, live, LedgerFlight);
}

fn update<H: Copy + Ord, M: Component>(
    commands: &mut Commands,
    images: &mut BTreeMap<H, Image>,
    live: impl Iterator<Item = (H, Option<Vec3>)>,
    marker: fn(H) -> M,
) {
    let mut gone = std::mem::take(images);
    for (handle, now) in live {
        let (entity, before) = match gone.remove(&handle) {
            Some(image) => (image.entity, image.now),
            None => (commands.spawn((marker(handle), Transform::from_translation(now.unwrap_or_default()))).id(), None),
        };
        images.insert(handle, Image { entity, before, now });
    }
    for image in gone.values() {
        commands.entity(image.entity).try_despawn();
    }
}

/// Moves each entity between its last two places, so that motion is smooth at any frame rate.
pub(crate) fn glide(time: Res<Time<Fixed>>, mirror: Res<Mirror>, mut transforms: Query<&mut Transform>) {
    for image in mirror.actors.values().chain(mirror.flights.values()) {
        if let (Some(now), Ok(mut transform)) = (image.now, transforms.get_mut(image.entity)) {
            let translation = image.before.unwrap_or(now).lerp(now, time.overstep_fraction());
            transform.set_if_neq(transform.with_translation(translation));
        }
    }
}
