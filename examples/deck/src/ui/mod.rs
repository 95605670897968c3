//! Drawing. Everything here only reads the world.

mod cards;
mod fighters;
mod portraits;
mod tooltips;

use ledger_runtime::Cause;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph};

use crate::app::App;
use crate::run::{Run, Stage};
use crate::text;

pub fn draw(frame: &mut Frame<'_>, app: &App) {
    let screen = frame.area();
    if screen.width < 80 || screen.height < 24 {
        return frame.render_widget("The stair needs 80 columns and 24 rows.", screen);
    }
    let (arena_height, card_height) = if screen.height >= 32 { (7 + portraits::HEIGHT, 9) } else { (7, 8) };
    let rows = [Length(1), Length(arena_height), Length(1), Length(card_height), Length(1), Fill(1), Length(1)];
    let [top, arena, prompt, hand, hint, bottom, keys] = screen.layout(&Layout::vertical(rows));
    let [own, other, log] = bottom.layout(&Layout::horizontal([Fill(3), Fill(3), Fill(4)]));

    heading(frame, top, &app.run);
    frame.render_widget(key_line(app.run.stage()), keys);
    if app.shows_deck {
        return cards::draw_deck(frame, arena.union(bottom), &app.run);
    }
    fighters::draw(frame, arena, app);
    frame.render_widget(prompt_line(&app.run).centered(), prompt);
    if matches!(app.run.stage(), Stage::Choosing | Stage::Fighting) {
        cards::draw(frame, hand, app);
        frame.render_widget(tooltips::of_card(app).centered(), hint);
    }
    tooltips::draw(frame, own, &app.run, app.run.hero.into());
    if let Some(target) = app.target() {
        tooltips::draw(frame, other, &app.run, target);
    }
    let latest = &app.log[app.log.len().saturating_sub(log.height.saturating_sub(2).into())..];
    frame.render_widget(Paragraph::new(Text::from(latest.to_vec())).block(panel("Log".into())), log);
}

fn panel(title: String) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Color::DarkGray);
    block.title(format!(" {title} ").gray()).padding(Padding::horizontal(1))
}

fn heading(frame: &mut Frame<'_>, area: Rect, run: &Run) {
    let hero = run.hero();
    let floor = if hero.floor() > 0 { format!("floor {} of {}", hero.floor(), hero.floors()) } else { String::new() };
    let relics = run.views(hero.relics()).into_iter().map(|relic| format!("◆ {} ", text::name(&relic)).yellow());
    frame.render_widget(Line::from_iter([" THE LONG STAIR  ".yellow().bold(), floor.into()]), area);
    frame.render_widget(Line::from_iter(relics).right_aligned(), area);
}

fn prompt_line(run: &Run) -> Line<'static> {
    let hero = run.hero();
    match run.stage() {
        Stage::Choosing => match run.choice().map(|choice| choice.cause()) {
            Some(Cause::Ability(card)) => format!("{}: pick a card.", run.world.name(card)).bold().into(),
            _ => "Take one, and climb on.".bold().into(),
        },
        Stage::Won => "The great lamp is lit. You have won!".yellow().bold().into(),
        Stage::Lost => "Your lamp has gone out.".light_red().bold().into(),
        Stage::Fighting => Line::from_iter([
            format!("Energy {} {:<6}", hero.energy(), "●".repeat(hero.energy().floor() as usize)).yellow().bold(),
            format!("draw {}  discard {}  spent {}", hero.draw().len(), hero.discard().len(), hero.spent().len())
                .gray(),
        ]),
    }
}

fn key_line(stage: Stage) -> Line<'static> {
    let keys: &[(&str, &str)] = match stage {
        Stage::Choosing => &[("←→", "pick"), ("Enter", "take")],
        Stage::Fighting => &[("←→", "pick"), ("Enter", "play"), ("Tab", "aim"), ("e", "end turn")],
        Stage::Won | Stage::Lost => &[("n", "new run")],
    };
    let keys = keys.iter().chain(&[("d", "deck"), ("q", "save and quit")]);
    Line::from_iter(keys.flat_map(|(key, does)| [key.yellow(), format!(" {does}   ").gray()])).centered()
}
