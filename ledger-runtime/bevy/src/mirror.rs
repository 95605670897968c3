//! An entity for each actor and each flight.

use std::collections::BTreeMap;

use bevy::prelude::*;
use ledger_runtime::{Actor, Catalog, Flight, Point};

use crate::{Ledger, Restarted};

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
    /// From the world's units and axes to Bevy's.
    basis: Mat3,
    restarts: u64,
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
    pub(crate) fn new(basis: Mat3) -> Self {
        Self { basis, restarts: 0, actors: BTreeMap::new(), flights: BTreeMap::new() }
    }

    /// The entity of an actor.
    pub fn entity(&self, actor: impl Into<Actor>) -> Option<Entity> {
        self.actors.get(&actor.into()).map(|image| image.entity)
    }

    /// A place, in Bevy's units.
    pub fn translation(&self, place: Point) -> Vec3 {
        translated(place, self.basis)
    }

    /// The place at a point in Bevy's units, such as where the player has clicked.
    pub fn place(&self, translation: Vec3) -> Point {
        <(f32, f32, f32)>::from(self.basis.inverse() * translation).into()
    }
}

fn translated(place: Point, basis: Mat3) -> Vec3 {
    basis * Vec3::new(place.x().to_f32(), place.y().to_f32(), place.z().to_f32())
}

/// After a reset or a load, a handle may stand for another actor than the one that its entity was dressed for.
pub(crate) fn forget_if_restarted<C: Catalog>(
    mut commands: Commands,
    ledger: Res<Ledger<C>>,
    mut mirror: ResMut<Mirror>,
    mut restarted: MessageWriter<Restarted>,
) {
    if mirror.restarts != ledger.restarts() {
        mirror.restarts = ledger.restarts();
        update(&mut commands, &mut mirror.actors, std::iter::empty(), LedgerActor);
        update(&mut commands, &mut mirror.flights, std::iter::empty(), LedgerFlight);
        restarted.write(Restarted);
    }
}

pub(crate) fn follow<C: Catalog>(mut commands: Commands, ledger: Res<Ledger<C>>, mut mirror: ResMut<Mirror>) {
    let Mirror { basis, actors, flights, .. } = &mut *mirror;
    let translate = |place: Option<Point>| place.map(|place| translated(place, *basis));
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

/// Puts each entity whose place has changed there. The rest are left alone, so that a game can animate them.
pub(crate) fn jump(mirror: Res<Mirror>, mut transforms: Query<&mut Transform>) {
    for image in mirror.actors.values().chain(mirror.flights.values()).filter(|image| image.now != image.before) {
        if let (Some(now), Ok(mut transform)) = (image.now, transforms.get_mut(image.entity)) {
            transform.translation = now;
        }
    }
}
