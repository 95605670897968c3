//! Drawing. Everything here only reads the world.

mod board;
mod orders;

use ledger_runtime::Shown;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};

use crate::app::App;
use crate::game::Rules;
use crate::rules::{Global, Pool, Tag};

const KEYS: [(&str, &str); 8] = [
    ("1-9", "pick"),
    ("←↑↓→", "aim"),
    ("Tab", "next"),
    ("Enter", "use"),
    ("e", "end turn"),
    ("u", "undo"),
    ("r", "replay"),
    ("q", "quit"),
];

pub fn draw<C: Rules>(frame: &mut Frame<'_>, app: &App<C>) {
    let screen = frame.area();
    if screen.width < 80 || screen.height < 24 {
        return frame.render_widget("The undercroft needs 80 columns and 24 rows.", screen);
    }
    let (game, still) = (&app.game, app.stills.front());
    let (world, log) = still.map_or((game.shown(), &game.log), |(world, log)| (world.show(&game.map), log));
    let (width, height) = game.map.size();
    let [top, bottom, keys] = screen.layout(&Layout::vertical([Length(height as u16 + 2), Fill(1), Length(1)]));
    let [map, turns] = top.layout(&Layout::horizontal([Length(2 * width as u16 + 4), Fill(1)]));
    let [orders, history] = bottom.layout(&Layout::horizontal([Fill(1), Fill(1)]));

    let title = format!("The Undercroft, floor {}{}", game.floor + 1, if still.is_some() { ": replay" } else { "" });
    frame.render_widget(Paragraph::new(board::rows(app, &world)).block(panel(&title)), map);
    frame.render_widget(Paragraph::new(initiative(&world)).block(panel("Initiative")), turns);
    let lines = if still.is_some() { vec!["Press a key to go back to the game.".into()] } else { orders::lines(app) };
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }).block(panel("Orders")), orders);
    let latest = &log[log.len().saturating_sub(history.height.saturating_sub(2).into())..];
    frame.render_widget(Paragraph::new(latest.to_vec()).block(panel("Log")), history);
    let hints = KEYS.iter().flat_map(|(key, does)| [key.yellow(), format!(" {does}  ").gray()]);
    frame.render_widget(Line::from_iter(hints).centered(), keys);
}

fn panel(title: &str) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Color::DarkGray);
    block.title(format!(" {title} ").gray()).padding(Padding::horizontal(1))
}

/// The squad, and the foes that it sees, from the highest roll.
fn initiative<C: Rules>(world: &Shown<'_, C>) -> Vec<Line<'static>> {
    let mut units: Vec<_> = board::seen_units(world).filter_map(|unit| world.get(unit)).collect();
    units.sort_by_key(|unit| -unit.initiative());
    let line = |unit: &crate::rules::View<'_>| {
        let mark = if world.global(Global::Active) == Some(unit.actor()) { '▶' } else { ' ' };
        let health = format!("{}/{}", unit.pool(Pool::Health).unwrap_or_default(), unit.max_health());
        let name = format!("{mark}{:>2} {:<7}{health:>6}", unit.initiative(), unit.name());
        let passing = unit.effects().filter(|it| it.events_left().is_some() || it.has(Tag::Remedy));
        let effects = passing.map(|effect| format!(" {}", effect.name()).magenta());
        [name.fg(board::colour(unit))].into_iter().chain(effects).collect()
    };
    units.iter().map(line).collect()
}
