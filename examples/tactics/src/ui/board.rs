//! The map, as far as the squad sees it.

use std::collections::BTreeMap;

use ledger_runtime::{Actor, ActorView, Shown};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use crate::app::App;
use crate::game::Rules;
use crate::map::square;
use crate::rules::Tag;

const IN_REACH: Color = Color::Rgb(30, 52, 70);

pub fn colour(unit: &ActorView<'_>) -> Color {
    if unit.has(Tag::Squad) { Color::LightCyan } else { Color::LightRed }
}

pub fn seen_units<C: Rules>(world: &Shown<'_, C>) -> impl Iterator<Item = Actor> {
    let eyes = world.query().having(Tag::Squad).first();
    world.query().having(Tag::Unit).iter().filter(move |&unit| eyes.is_none_or(|eyes| world.sees(eyes, unit)))
}

pub fn rows<C: Rules>(app: &App<C>, world: &Shown<'_, C>) -> Vec<Line<'static>> {
    let (map, eyes) = (&app.game.map, world.query().having(Tag::Squad).first());
    let units = seen_units(world).filter_map(|unit| world.view(unit));
    let units: BTreeMap<_, _> = units.filter_map(|unit| Some((square(unit.place()?), unit))).collect();
    let aims = if app.awaits_key() { app.aims() } else { Vec::new() };
    let cell = |at| {
        let is_lit = eyes.is_some_and(|eyes| world.sees_point(eyes, at));
        let span: Span<'static> = match (units.get(&at), map.letter(at)) {
            (Some(unit), _) => unit.name().chars().take(2).collect::<String>().fg(colour(unit)).bold(),
            (_, '#') => "██".fg(if is_lit { Color::Gray } else { Color::DarkGray }),
            (_, '=') => "▒▒".fg(if is_lit { Color::Yellow } else { Color::DarkGray }),
            (_, '>') => "> ".light_green(),
            _ => if is_lit { "· " } else { "  " }.gray(),
        };
        let span = if aims.iter().any(|&(aim, _)| aim == at) { span.bg(IN_REACH) } else { span };
        if at == app.cursor && app.awaits_key() { span.reversed() } else { span }
    };
    let (width, height) = map.size();
    (0..height).map(|y| (0..width).map(|x| cell((x, y))).collect()).collect()
}
