//! The row of cards, and the list of the whole deck.

use std::collections::BTreeMap;

use ratatui::Frame;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use crate::app::App;
use crate::rules::{Tag, View};
use crate::run::Run;
use crate::text;

pub fn draw(frame: &mut Frame<'_>, area: Rect, app: &App) {
    let cards = app.run.picks();
    let slots = Layout::horizontal(vec![Constraint::Max(18); cards.len()]).flex(Flex::Center).split(area);
    for (index, (&pick, &slot)) in cards.iter().zip(slots.iter()).enumerate() {
        let Some((world, card)) = app.run.shown(pick) else { continue };
        let Some(card) = &world.get(card) else { continue };
        let is_refused = app.run.order(pick, app.target()).is_err();
        let colour = if is_refused { Color::DarkGray } else { colour(card) };
        // The picked card stands a row above the rest.
        let (border, y) =
            if index == app.cursor { (BorderType::Thick, slot.y) } else { (BorderType::Rounded, slot.y + 1) };
        let mut block = Block::bordered().border_type(border).border_style(colour).title(price(card).bold());
        if card.has(Tag::Once) {
            block = block.title_bottom(Line::from(" once ").centered());
        }
        let words = text::about(&world, card);
        let words = if is_refused { words.dark_gray() } else { words.into() };
        let rule = "─".repeat(slot.width.saturating_sub(4).into()).dark_gray();
        let face = Paragraph::new(vec![title(card).fg(colour).bold().into(), rule.into(), words.into()]);
        let face = face.centered().wrap(Wrap { trim: true }).block(block);
        frame.render_widget(face, Rect { y, height: slot.height - 1, ..slot });
    }
}

/// Sorted by name, so that it doesn't give away the order of the draw pile.
pub fn draw_deck(frame: &mut Frame<'_>, area: Rect, run: &Run) {
    let hero = run.hero();
    let mut kinds = BTreeMap::new();
    for card in run.views(hero.draw().chain(hero.hand()).chain(hero.discard()).chain(hero.spent()).chain(hero.relics()))
    {
        kinds.entry((card.has(Tag::Relic), title(&card))).or_insert((card, 0)).1 += 1;
    }
    let lines = kinds.iter().map(|((_, title), (card, copies))| {
        let name = format!("{copies:>2} × {title:<14}{:<6}", price(card));
        Line::from_iter([name.fg(colour(card)), text::about(&run.world, card).into()])
    });
    frame.render_widget(Paragraph::new(Vec::from_iter(lines)).block(super::panel("Your deck and relics".into())), area);
}

fn title(card: &View<'_>) -> String {
    text::name(card) + if card.has(Tag::Honed) { "+" } else { "" }
}

fn price(card: &View<'_>) -> String {
    if card.has(Tag::TakesAll) {
        " all ".into()
    } else if card.has(Tag::Playable) {
        format!(" {} ", card.price())
    } else {
        String::new()
    }
}

fn colour(card: &View<'_>) -> Color {
    let colours = [
        (Tag::Offence, Color::LightRed),
        (Tag::Fire, Color::LightYellow),
        (Tag::Playable, Color::LightCyan),
        (Tag::Relic, Color::Yellow),
    ];
    colours.into_iter().find(|&(tag, _)| card.has(tag)).map_or(Color::LightGreen, |(_, colour)| colour)
}
