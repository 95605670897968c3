//! What the active soldier can do, and the odds of the order that is aimed.

use ledger_runtime::{Actor, Order, Shown};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::app::App;
use crate::game::Rules;
use crate::rules::{Effect, Pool};

pub fn lines<C: Rules>(app: &App<C>) -> Vec<Line<'static>> {
    let world = app.game.shown();
    let Some(soldier) = app.game.active().and_then(|actor| world.get(actor)) else {
        let end = if app.game.is_won { "The squad has come through." } else { "The squad is lost. Undo, or quit." };
        return vec![end.bold().into()];
    };
    if !app.game.is_players_turn() {
        return vec!["Something stirs…".gray().into()];
    }
    if let Some(choice) = world.choice(soldier.actor()) {
        let options = choice.options().filter_map(|option| option.effect()).zip(1..);
        let options =
            options.map(|(effect, key)| format!("{key} {}: {}", world.name(effect), world.comment(effect)).into());
        return ["Choose one:".bold().into()].into_iter().chain(options).collect();
    }
    let weapons = soldier.held().filter_map(|weapon| world.view(weapon)).map(|weapon| {
        let affixes = weapon.effects().filter(|it| it.effect() != Effect::Forged).map(|it| format!("{} ", it.name()));
        format!(", {}{}", affixes.collect::<String>(), weapon.name())
    });
    let actions = "●".repeat(soldier.pool(Pool::Actions).unwrap_or_default().floor() as usize);
    let heading =
        Line::from_iter([format!("{}{} ", soldier.name(), weapons.collect::<String>()).bold(), actions.yellow()]);
    let abilities = app.abilities();
    let menu = abilities.iter().enumerate().map(|(place, &ability)| {
        let is_legal = app.legal.iter().any(|order| matches!(order, Order::Act { ability: it, .. } if *it == ability));
        let name = format!("{} {}", place + 1, world.name(ability));
        let name = if is_legal { name.white() } else { name.dark_gray() };
        [if place == app.picked { name.reversed() } else { name }, "  ".into()]
    });
    let mut lines = vec![heading, menu.flatten().collect()];
    if let Some(order) = app.aimed_order() {
        lines.extend(odds(&world, order).into_iter().map(|line| line.yellow().into()));
    }
    let text = abilities.get(app.picked).and_then(|&ability| world.meta(ability, "text"));
    lines.extend(text.map(|text| text.shown_for(soldier.actor()).to_string().gray().into()));
    lines
}

// ANCHOR: odds
/// Like `Husk: 80% to hit, for 5 to 13, 12% to kill`.
fn odds<C: Rules>(world: &Shown<'_, C>, order: &Order) -> Vec<String> {
    let Ok(preview) = world.preview(order) else { return Vec::new() };
    let percent = |odds: f64| format!("{}{:.0}%", if preview.is_exact() { "" } else { "about " }, 100.0 * odds);
    let line = |actor: Actor| {
        let (change, kills) = (preview.change(actor, Pool::Health), percent(preview.odds_of_falling(actor)));
        let (hit, name) = (change.if_any()?, world.view(actor)?.name());
        Some(format!(
            "{name}: {} to hit, for {} to {}, {kills} to kill",
            percent(change.odds()),
            -hit.most(),
            -hit.least()
        ))
    };
    preview.actors().filter_map(line).collect()
}
// ANCHOR_END: odds
