//! The score, the picked tower's numbers, and news of reloads.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::text::TextBackgroundColor;
use bevy_ledger::{Mirror, Reloaded};
use ledger_runtime::{AbilityId, Actor};
use towers::rules::Tag;
use towers::{Ledger, TILE};

use super::controls::Picked;
use super::paint::{GOLD, GREEN, INK, PAPER, Painter, RED, ROUND, label, layer, rectangle, rewrite};
use super::{CENTRE, SIZE, keep};

#[derive(Component)]
enum Readout {
    Gold,
    Lives,
    Wave,
    Advice,
    Tower,
}

/// The disc that shows the picked tower's range.
#[derive(Component)]
struct Reach;

#[derive(Component)]
struct Notice;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, add_hud).add_systems(Update, (write_readouts, show_reach, show_reloads));
}

fn add_hud(mut commands: Commands, mut painter: Painter) {
    let at = |x: f32, y: f32| (CENTRE + Vec2::new(x, y)).extend(layer::HUD + 1.0);
    let top = SIZE.y / 2.0 - 24.0;
    commands.spawn(rectangle(Vec2::new(4.0 * SIZE.x, 48.0), INK, at(0.0, top) - Vec3::Z));
    commands.spawn((label("", 22.0, GOLD, at(-620.0, top)), Anchor::CENTER_LEFT, Readout::Gold));
    commands.spawn((label("", 22.0, RED, at(-460.0, top)), Anchor::CENTER_LEFT, Readout::Lives));
    commands.spawn((label("", 22.0, PAPER, at(-300.0, top)), Anchor::CENTER_LEFT, Readout::Wave));
    commands.spawn((label("", 17.0, PAPER, at(620.0, top)), Anchor::CENTER_RIGHT, Readout::Advice));
    let backing = TextBackgroundColor(INK.with_alpha(0.85));
    commands.spawn((label("", 15.0, PAPER, at(-620.0, -288.0)), Anchor::BOTTOM_LEFT, backing, Readout::Tower));
    commands.spawn((
        label("", 15.0, PAPER, at(-620.0, top - 36.0)),
        Anchor::TOP_LEFT,
        TextBackgroundColor(INK),
        Notice,
    ));
    commands.spawn((painter.polygon(ROUND, 0.0, PAPER.with_alpha(0.04), Vec3::ZERO), Reach));
}

fn write_readouts(ledger: Res<Ledger>, picked: Res<Picked>, mut readouts: Query<(&Readout, &mut Text2d)>) {
    let Some(keep) = keep(&ledger).and_then(|keep| ledger.get(keep)) else { return };
    for (readout, mut text) in &mut readouts {
        let words = match readout {
            Readout::Gold => format!("Gold {}", keep.gold()),
            Readout::Lives => format!("Lives {}", keep.lives()),
            Readout::Wave => format!("Wave {} of {}", keep.wave(), keep.waves()),
            Readout::Advice if keep.has(Tag::Fallen) => "The keep has fallen. N starts again.".into(),
            Readout::Advice if keep.has(Tag::Victorious) => "The keep stands. You have won! N starts again.".into(),
            Readout::Advice if keep.has(Tag::UnderAttack) => "Hold F to hurry.".into(),
            Readout::Advice => "Click a plot and build. Then call the next wave.".into(),
            Readout::Tower => explain_tower(&ledger, &picked),
        };
        rewrite(&mut text, words);
    }
}

fn explain_tower(ledger: &Ledger, picked: &Picked) -> String {
    let Some(tower) = picked.tower(ledger) else { return String::new() };
    let Some(shot) = shot_of(ledger, tower) else { return String::new() };
    let text = ledger.meta(shot, "text").map(|text| text.shown_for(tower).to_string());
    let numbers = ["Power", "Reach", "cooldown", "Chill", "Jumps"];
    let explained = numbers.into_iter().filter_map(|name| ledger.explain_number(tower, shot, name));
    text.into_iter().chain(explained.map(|number| number.to_string())).collect::<Vec<_>>().join("\n")
}

fn shot_of(ledger: &Ledger, tower: Actor) -> Option<AbilityId> {
    ledger.get(tower)?.abilities().find(|grant| grant.has(Tag::Shot)).map(|grant| grant.ability())
}

fn show_reach(
    ledger: Res<Ledger>,
    mirror: Res<Mirror>,
    picked: Res<Picked>,
    mut disc: Single<&mut Transform, With<Reach>>,
) {
    let place = picked.0.and_then(|plot| ledger.get(plot)?.place());
    let range = picked.tower(&ledger).and_then(|tower| ledger.number(tower, shot_of(&ledger, tower)?, "Reach"));
    let radius = if place.is_some() { range.map_or(0.7, |range| range.value().to_f32()) * TILE } else { 0.0 };
    disc.translation = mirror.translation(place.unwrap_or_default());
    disc.scale = Vec3::new(radius, radius, 1.0);
}

/// A refusal stays up until the files are mended.
fn show_reloads(
    time: Res<Time<Real>>,
    mut reloads: MessageReader<Reloaded>,
    notice: Single<(&mut Text2d, &mut TextColor), With<Notice>>,
    mut clear_at: Local<Option<f32>>,
) {
    let (mut text, mut colour) = notice.into_inner();
    if clear_at.take_if(|at| *at < time.elapsed_secs()).is_some() {
        text.clear();
    }
    for reload in reloads.read() {
        (text.0, colour.0, *clear_at) = match reload {
            Reloaded::Done { .. } => ("The rules are reloaded.".into(), GREEN, Some(time.elapsed_secs() + 3.0)),
            Reloaded::Refused(why) => (format!("The old rules stay.\n{why}"), RED, None),
        };
    }
}
