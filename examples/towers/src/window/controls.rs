//! Picking a plot, and the row of buttons. The rules say what each costs, and whether it can be pressed.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::text::TextBounds;
use ledger_runtime::{Actor, Aim};
use towers::rules::{Ability, Archetype, Pool, Tag};
use towers::{Ledger, TILE};

use super::paint::{GOLD, INK, PAPER, Painter, STONE, label, layer, rectangle, rewrite};
use super::{CENTRE, SIZE, figures, keep};

const BUTTON: Vec2 = Vec2::new(172.0, 84.0);

/// The plot that was last clicked.
#[derive(Resource, Default)]
pub struct Picked(pub Option<Actor>);

impl Picked {
    pub fn tower(&self, ledger: &Ledger) -> Option<Actor> {
        ledger.query().having(Tag::Tower).within(0.1, self.0?).first()
    }
}

#[derive(Component, Clone, Copy)]
struct Button {
    key: KeyCode,
    ability: Ability,
}

impl Button {
    /// Who would use the ability, and on what.
    fn order(self, ledger: &Ledger, picked: &Picked) -> Option<(Actor, Aim)> {
        match self.ability {
            Ability::Upgrade | Ability::Sell => Some((picked.tower(ledger)?, Aim::NONE)),
            Ability::CallWave => Some((keep(ledger)?.into(), Aim::NONE)),
            _ => Some((keep(ledger)?.into(), Aim::at(picked.0))),
        }
    }
}

#[derive(Component)]
struct Price;

#[derive(Component)]
struct Tooltip;

pub fn plugin(app: &mut App) {
    app.init_resource::<Picked>().add_systems(Startup, add_buttons);
    app.add_systems(Update, (click_and_press, hurry_or_restart, refresh_buttons, refresh_tooltips).chain());
}

fn add_buttons(mut commands: Commands, mut painter: Painter) {
    let buttons = [
        (KeyCode::Digit1, "1 Archer", Ability::BuildArcher, Some(Archetype::Archer)),
        (KeyCode::Digit2, "2 Cannon", Ability::BuildCannon, Some(Archetype::Cannon)),
        (KeyCode::Digit3, "3 Frost", Ability::BuildFrost, Some(Archetype::Frost)),
        (KeyCode::Digit4, "4 Tesla", Ability::BuildTesla, Some(Archetype::Tesla)),
        (KeyCode::KeyU, "U Upgrade", Ability::Upgrade, None),
        (KeyCode::KeyS, "S Sell", Ability::Sell, None),
        (KeyCode::Space, "Space Next wave", Ability::CallWave, None),
    ];
    let row = CENTRE - Vec2::Y * (SIZE.y / 2.0 - 50.0);
    commands.spawn(rectangle(Vec2::new(4.0 * SIZE.x, 100.0), INK, row.extend(layer::HUD)));
    for (index, (key, title, ability, tower)) in buttons.into_iter().enumerate() {
        let at = (row + Vec2::X * (index as f32 - 3.0) * (BUTTON.x + 8.0)).extend(layer::HUD + 1.0);
        commands.spawn((rectangle(BUTTON, INK, at), Button { key, ability })).with_children(|button| {
            let text = label("", 12.0, PAPER.with_alpha(0.75), Vec3::new(-78.0, 10.0, 1.0));
            button.spawn((text, Anchor::TOP_LEFT, TextBounds::new_horizontal(158.0), Tooltip));
            button.spawn((label(title, 15.0, PAPER, Vec3::new(-78.0, 26.0, 1.0)), Anchor::CENTER_LEFT));
            button.spawn((label("", 15.0, GOLD, Vec3::new(78.0, 26.0, 1.0)), Anchor::CENTER_RIGHT, Price));
            if tower.is_some() {
                let (sides, radius, colour) = figures::look(tower);
                button.spawn(painter.polygon(sides, radius * 0.55, colour, Vec3::new(14.0, 25.0, 1.0)));
            }
        });
    }
}

fn click_and_press(
    (keys, mouse): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    buttons: Query<(&Button, &Transform)>,
    mut picked: ResMut<Picked>,
    mut ledger: ResMut<Ledger>,
) {
    let cursor = window.cursor_position().and_then(|cursor| camera.0.viewport_to_world_2d(camera.1, cursor).ok());
    let click = cursor.filter(|_| mouse.just_pressed(MouseButton::Left));
    let pressed = buttons.iter().find(|(button, transform)| {
        let face = Rect::from_center_size(transform.translation.truncate(), BUTTON);
        keys.just_pressed(button.key) || click.is_some_and(|click| face.contains(click))
    });
    if let Some((button, _)) = pressed {
        if let Some((who, aim)) = button.order(&ledger, &picked) {
            // A refused order changes nothing, and its button is already dim.
            _ = ledger.act(who, button.ability, aim);
        }
    } else if let Some(click) = click {
        let spot = (click.x / TILE, click.y / TILE);
        picked.0 = ledger.query().having(Tag::Plot).within(0.7, spot).nearest(spot);
    }
}

fn hurry_or_restart(
    keys: Res<ButtonInput<KeyCode>>,
    mut time: ResMut<Time<Virtual>>,
    mut ledger: ResMut<Ledger>,
) -> Result {
    time.set_relative_speed(if keys.pressed(KeyCode::KeyF) { 4.0 } else { 1.0 });
    let is_over = keep(&ledger).is_some_and(|keep| ledger.has(keep, Tag::Fallen) || ledger.has(keep, Tag::Victorious));
    if is_over && keys.just_pressed(KeyCode::KeyN) {
        towers::start_again(&mut ledger)?;
    }
    Ok(())
}

fn refresh_buttons(
    ledger: Res<Ledger>,
    picked: Res<Picked>,
    mut buttons: Query<(&Button, &mut Sprite)>,
    mut prices: Query<(&ChildOf, &mut Text2d), With<Price>>,
) {
    for (child_of, mut price) in &mut prices {
        let Ok((button, mut face)) = buttons.get_mut(child_of.parent()) else { continue };
        let order = button.order(&ledger, &picked);
        let is_allowed = order.is_some_and(|(who, aim)| ledger.can(who, button.ability, aim).is_ok());
        face.color = INK.mix(&STONE, if is_allowed { 0.42 } else { 0.07 });
        let cost = order.and_then(|(who, _)| Some(ledger.get(who)?.ability(button.ability)?.cost(Pool::Gold)));
        rewrite(&mut price, cost.filter(|&cost| cost > 0).map_or(String::new(), |cost| cost.to_string()));
    }
}

// ANCHOR: tooltips
fn refresh_tooltips(
    ledger: Res<Ledger>,
    picked: Res<Picked>,
    buttons: Query<&Button>,
    mut tooltips: Query<(&ChildOf, &mut Text2d), With<Tooltip>>,
) {
    for (child_of, mut tooltip) in &mut tooltips {
        let Ok(button) = buttons.get(child_of.parent()) else { continue };
        let text = ledger.meta(button.ability, "text").zip(button.order(&ledger, &picked));
        rewrite(&mut tooltip, text.map_or("Pick a tower.".into(), |(text, (who, _))| text.shown_for(who).to_string()));
    }
}
// ANCHOR_END: tooltips
