//! Gives shapes to the entities that the plugin spawns for actors and flights.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_ledger::{LedgerActor, LedgerFlight};
use towers::Ledger;
use towers::rules::{Ability, Archetype, Effect, Pool, Tag};

use super::paint::{GOLD, GREEN, ICE, INK, ORANGE, PAPER, Painter, RED, ROUND, STONE, VIOLET, layer, rectangle};

const BAR: Vec2 = Vec2::new(30.0, 4.0);

#[derive(Component)]
struct HealthBar;

/// Shown while its actor holds at least this many stacks of the effect.
#[derive(Component)]
struct Badge(Effect, i64);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (dress_actors, dress_flights, fill_health_bars, show_badges).chain());
}

/// Sides, radius and colour. An archetype that a reload has added gets a plain look.
pub fn look(archetype: Option<Archetype>) -> (u32, f32, Color) {
    match archetype {
        Some(Archetype::Gate) => (6, 38.0, Color::srgb_u8(70, 45, 80)),
        Some(Archetype::Keep) => (8, 44.0, Color::srgb_u8(80, 115, 175)),
        Some(Archetype::Archer) => (3, 18.0, GREEN),
        Some(Archetype::Cannon) => (ROUND, 14.0, ORANGE),
        Some(Archetype::Frost) => (6, 16.0, ICE),
        Some(Archetype::Tesla) => (4, 17.0, VIOLET),
        Some(Archetype::Grunt) => (ROUND, 11.0, RED),
        Some(Archetype::Runner) => (4, 10.0, GOLD),
        Some(Archetype::Knight) => (5, 15.0, Color::srgb_u8(200, 210, 225)),
        Some(Archetype::Bat) => (3, 12.0, Color::srgb_u8(120, 80, 170)),
        Some(Archetype::Shaman) => (6, 13.0, Color::srgb_u8(60, 200, 160)),
        Some(Archetype::Ogre) => (7, 23.0, Color::srgb_u8(170, 60, 60)),
        _ => (ROUND, 12.0, PAPER),
    }
}

fn dress_actors(
    mut commands: Commands,
    mut painter: Painter,
    ledger: Res<Ledger>,
    new: Query<(Entity, &LedgerActor), Added<LedgerActor>>,
) {
    let up = |x: f32, y: f32, z: f32| Vec3::new(x, y, layer::FIGURES + z);
    for (entity, actor) in &new {
        let Some(view) = ledger.get(**actor) else { continue };
        let (sides, radius, colour) = look(view.archetype().try_into().ok());
        commands.entity(entity).insert(Visibility::default()).with_children(|figure| {
            if view.has(Tag::Plot) {
                figure.spawn(painter.polygon(8, 27.0, Color::srgb_u8(104, 128, 100), up(0.0, 0.0, -5.0)));
                figure.spawn(painter.polygon(8, 23.0, Color::srgb_u8(50, 76, 56), up(0.0, 0.0, -4.0)));
            } else if view.has(Tag::Gate) || view.has(Tag::Keep) {
                figure.spawn(painter.polygon(sides, radius + 4.0, INK, up(0.0, 0.0, 4.0)));
                figure.spawn(painter.polygon(sides, radius, colour, up(0.0, 0.0, 5.0)));
                figure.spawn(painter.polygon(sides, radius * 0.6, colour.mix(&INK, 0.6), up(0.0, 0.0, 6.0)));
            } else if view.has(Tag::Tower) {
                figure.spawn(painter.polygon(8, 27.0, STONE, up(0.0, 0.0, -3.0)));
                figure.spawn(painter.polygon(8, 23.0, INK, up(0.0, 0.0, -2.0)));
                figure.spawn(painter.polygon(sides, radius, colour, up(0.0, 0.0, 0.0)));
                for level in 1..=3 {
                    let pip = painter.polygon(4, 7.0, GOLD, up((level - 2) as f32 * 13.0, -25.0, 1.0));
                    figure.spawn((pip, Badge(Effect::Upgraded, level)));
                }
            } else if view.has(Tag::Creep) {
                let chill = painter.polygon(ROUND, radius + 6.0, ICE.with_alpha(0.7), up(0.0, 0.0, -1.0));
                figure.spawn((chill, Badge(Effect::Chilled, 1)));
                figure.spawn(painter.polygon(sides, radius + 2.5, INK, up(0.0, 0.0, 0.0)));
                figure.spawn(painter.polygon(sides, radius, colour, up(0.0, 0.0, 1.0)));
                figure.spawn(rectangle(BAR + 2.0, INK, up(0.0, radius + 9.0, 2.0)));
                figure.spawn((
                    rectangle(BAR, GREEN, up(-BAR.x / 2.0, radius + 9.0, 3.0)),
                    Anchor::CENTER_LEFT,
                    HealthBar,
                ));
            }
        });
    }
}

fn dress_flights(
    mut commands: Commands,
    mut painter: Painter,
    ledger: Res<Ledger>,
    new: Query<(Entity, &LedgerFlight), Added<LedgerFlight>>,
) {
    for (entity, flight) in &new {
        let is_shell = ledger.flight(**flight).is_some_and(|flight| flight.ability() == Ability::Shell);
        let (radius, colour) = if is_shell { (7.0, ORANGE) } else { (3.5, PAPER) };
        let mut entity = commands.entity(entity);
        entity.insert(Visibility::default()).with_child(painter.polygon(
            ROUND,
            radius,
            colour,
            Vec3::Z * layer::SPARKS,
        ));
        if is_shell {
            entity.insert(super::sparks::Bursts);
        }
    }
}

// ANCHOR: bars
fn fill_health_bars(
    ledger: Res<Ledger>,
    actors: Query<&LedgerActor>,
    mut bars: Query<(&ChildOf, &mut Transform, &mut Sprite), With<HealthBar>>,
) {
    for (child_of, mut transform, mut sprite) in &mut bars {
        let Some(creep) = actors.get(child_of.parent()).ok().and_then(|actor| ledger.get(**actor)) else { continue };
        let share = creep.pool_share(Pool::Health);
        transform.scale.x = share;
        sprite.color = RED.mix(&GREEN, share);
    }
}
// ANCHOR_END: bars

fn show_badges(
    ledger: Res<Ledger>,
    actors: Query<&LedgerActor>,
    mut badges: Query<(&ChildOf, &Badge, &mut Visibility)>,
) {
    for (child_of, &Badge(effect, stacks), mut visibility) in &mut badges {
        let holder = actors.get(child_of.parent()).ok().and_then(|actor| ledger.get(**actor));
        let is_shown = holder.is_some_and(|holder| holder.stacks(effect) >= stacks);
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}
