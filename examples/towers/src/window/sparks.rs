//! Things that flash and fade: damage numbers, lightning and bursts. Most are drawn from the journal.

use bevy::prelude::*;
use bevy_ledger::Happened;
use towers::rules::{Ability, Event, Pool};
use towers::{Ledger, TILE};

use super::paint::{GOLD, GREEN, ICE, ORANGE, PAPER, Painter, RED, ROUND, VIOLET, label, layer, line};

/// Despawned when its seconds run out.
#[derive(Component)]
struct Brief(f32);

#[derive(Component)]
struct Rising;

/// A flight that leaves a blast where it ends.
#[derive(Component)]
pub struct Bursts;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (age, show_numbers, show_spells).chain()).add_observer(show_burst);
}

// ANCHOR: numbers
fn show_numbers(mut commands: Commands, mut journal: MessageReader<Happened>) {
    for happened in journal.read() {
        let (Some(place), Ok(event)) = (happened.place, Event::try_from(happened.event())) else { continue };
        let amount = happened.amount().to_f32().ceil();
        let (words, colour, size) = match event {
            _ if amount == 0.0 => continue,
            Event::Damage => (format!("{amount}"), PAPER, 14.0),
            Event::Heal => (format!("+{amount}"), GREEN, 14.0),
            Event::Gain if happened.pool() == Some(Pool::Gold.into()) => (format!("+{amount}"), GOLD, 18.0),
            Event::Loss if happened.pool() == Some(Pool::Lives.into()) => (format!("-{amount}"), RED, 30.0),
            _ => continue,
        };
        // Numbers that come together are fanned out.
        let (aside, lift) = ((happened.number() % 3) as f32 - 1.0, (happened.number() % 4) as f32);
        let above = place + Vec3::new(aside * size, 0.5 * TILE + lift * size, layer::SPARKS);
        commands.spawn((label(words, size, colour, above), Rising, Brief(0.7)));
    }
}
// ANCHOR_END: numbers

fn show_spells(
    mut commands: Commands,
    mut painter: Painter,
    ledger: Res<Ledger>,
    mut journal: MessageReader<Happened>,
) {
    // An Arc's hits follow its Commit in the order that it jumps.
    let mut tip = Vec2::ZERO;
    for happened in journal.read() {
        let (Some(place), Some(ability)) = (happened.place, happened.ability()) else { continue };
        match (Event::try_from(happened.event()), Ability::try_from(ability)) {
            (Ok(Event::Commit), Ok(Ability::Arc)) => tip = place.truncate(),
            (Ok(Event::Damage), Ok(Ability::Arc)) => {
                commands.spawn((line(tip, place.truncate(), 3.5, VIOLET, layer::SPARKS), Brief(0.2)));
                tip = place.truncate();
            }
            (Ok(Event::Commit), Ok(Ability::Nova)) => {
                let reach = happened.subject().and_then(|tower| ledger.number(tower, ability, "Reach"));
                let radius = reach.map_or(0.0, |reach| reach.value().to_f32()) * TILE;
                commands.spawn((painter.polygon(ROUND, radius, ICE.with_alpha(0.06), place), Brief(0.25)));
            }
            _ => {}
        }
    }
}

fn show_burst(ended: On<Remove, Bursts>, mut commands: Commands, mut painter: Painter, shells: Query<&Transform>) {
    if let Ok(shell) = shells.get(ended.entity) {
        let blast = painter.polygon(ROUND, TILE, ORANGE.with_alpha(0.35), shell.translation.with_z(layer::SPARKS));
        commands.spawn((blast, Brief(0.15)));
    }
}

fn age(mut commands: Commands, time: Res<Time>, mut sparks: Query<(Entity, &mut Brief, &mut Transform, Has<Rising>)>) {
    for (entity, mut brief, mut transform, is_rising) in &mut sparks {
        brief.0 -= time.delta_secs();
        if brief.0 <= 0.0 {
            commands.entity(entity).despawn();
        } else if is_rising {
            transform.translation.y += 35.0 * time.delta_secs();
        }
    }
}
