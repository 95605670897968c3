//! The hero and the monsters: their intents, Health and statuses.

use ledger_runtime::{Actor, Entry, Number};
use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use super::portraits;
use crate::app::App;
use crate::rules::{Event, Pool, Tag, View};
use crate::run::{Order, Stage};
use crate::text;

const BAR: usize = 16;

pub fn draw(frame: &mut Frame<'_>, area: Rect, app: &App) {
    let run = &app.run;
    let is_fighting = run.stage() == Stage::Fighting;
    let turn = run.forecast(Order::end_turn());
    let card = app.picked_order().ok().filter(|_| is_fighting).map_or(Vec::new(), |order| run.forecast(order));

    let monsters: Vec<_> = run.monsters().collect();
    let slots = Layout::horizontal(vec![Constraint::Max(26); 1 + monsters.len()]).flex(Flex::SpaceEvenly).split(area);
    let loss = health_lost(&turn, run.hero.into());
    let warning = if loss > 0 { format!("end turn: lose {loss}").light_red().into() } else { Line::default() };
    draw_one(frame, slots[0], &run.hero(), warning, loss, false);
    for (monster, &slot) in monsters.iter().zip(&slots[1..]) {
        let is_target = app.target() == Some(monster.actor());
        draw_one(frame, slot, monster, intent(monster, &turn), health_lost(&card, monster.actor()), is_target);
    }
}

/// `at_stake` is the Health that the forecast takes, which is marked on the bar.
fn draw_one(frame: &mut Frame<'_>, area: Rect, who: &View<'_>, above: Line<'_>, at_stake: Number, is_target: bool) {
    let (portrait, colour) = portraits::of(who);
    let mut lines = vec![above];
    if area.height > portraits::HEIGHT + 6 {
        // A no-break space is not trimmed as the text is wrapped.
        lines.extend(portrait.map(|row| row.replace(' ', "\u{a0}").fg(colour).into()));
    }
    let (health, most) = (who.pool(Pool::Health).unwrap_or_default(), who.max_health());
    let cells = |amount: Number| (amount.to_f64() / most.to_f64() * BAR as f64).ceil().clamp(0.0, BAR as f64) as usize;
    let (kept, full) = (cells(health - at_stake), cells(health));
    let bar = ["█".repeat(kept).green(), "█".repeat(full - kept).light_red(), "░".repeat(BAR - full).dark_gray()];
    lines.push(Line::from_iter(bar));

    let mut numbers = Line::from(format!("{health}/{most}"));
    if at_stake > 0 {
        numbers.push_span(format!(" -{at_stake}").light_red());
    }
    if let Some(block) = who.pool(Pool::Block).filter(|&block| block > 0) {
        numbers.push_span(format!("  Block {block}").cyan().bold());
    }
    lines.push(numbers);
    let statuses = who.effects().filter(|effect| effect.has(Tag::Status) && !who.has(Tag::Fallen));
    lines.push(statuses.map(|status| text::status(&status)).collect::<Vec<_>>().join("  ").magenta().into());

    let (border, edge) =
        if is_target { (BorderType::Thick, Color::White) } else { (BorderType::Rounded, Color::DarkGray) };
    let title = Line::from(format!(" {} ", text::name(who)).fg(colour).bold()).centered();
    let block = Block::bordered().border_type(border).border_style(edge).title(title);
    frame.render_widget(Paragraph::new(lines).centered().wrap(Wrap { trim: true }).block(block), area);
}

/// Its intent's name, and the blows that it would really land if the turn ended now.
fn intent(monster: &View<'_>, turn: &[Entry]) -> Line<'static> {
    let Some(intent) = text::intent(monster) else { return Line::default() };
    let name = text::spaced(intent.name());
    let mut blows =
        turn.iter().filter(|entry| entry.event() == Event::Damage && entry.dealer() == Some(monster.actor()));
    let Some(first) = blows.next() else { return name.cyan().into() };
    let force = first.amount() + first.absorbed() + first.excess();
    match 1 + blows.count() {
        1 => format!("{name} {force}"),
        times => format!("{name} {force}×{times}"),
    }
    .light_red()
    .bold()
    .into()
}

fn health_lost(entries: &[Entry], who: Actor) -> Number {
    let is_harm = |entry: &&Entry| entry.event() == Event::Damage || entry.event() == Event::Loss;
    let is_theirs = |entry: &&Entry| entry.subject() == Some(who) && entry.pool() == Some(Pool::Health.into());
    entries.iter().filter(is_harm).filter(is_theirs).map(Entry::amount).sum()
}
