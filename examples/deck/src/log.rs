//! The combat log: a line for each journal entry that a player cares about.

use ledger_runtime::{Cause, Entry};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::rules::{Event, Pool, Tag};
use crate::run::Run;
use crate::text;

pub fn line(run: &Run, entry: &Entry) -> Option<Line<'static>> {
    let subject = run.world.get(entry.subject()?)?;
    let (who, amount) = (text::name(&subject), entry.amount());
    let cause = text::spaced(match entry.cause() {
        Cause::Ability(ability) => run.world.name(ability),
        Cause::Effect(effect) => run.world.name(effect),
        _ => "",
    });
    let is_hero = run.hero == subject.actor();
    let is_in = |pool: Pool| entry.pool() == Some(pool.into());
    let line = match Event::try_from(entry.event()).ok()? {
        Event::FightStarted => format!("── Floor {} ──", subject.floor()).yellow(),
        Event::TurnStarted if is_hero => "──".dark_gray(),
        Event::Commit if entry.has(Tag::Playable) => {
            format!("You play {}.", text::spaced(run.world.name(entry.ability()?))).bold()
        }
        Event::Damage => {
            let blocked = entry.absorbed();
            let blocked = if blocked > 0 { format!(" ({blocked} blocked)") } else { String::new() };
            let hit = format!("{cause} hits {who} for {amount}{blocked}.");
            if is_hero { hit.light_red() } else { hit.into() }
        }
        Event::Loss if is_in(Pool::Health) => format!("{who} loses {amount} to {cause}.").yellow(),
        Event::Heal => format!("{who} heals {amount}.").green(),
        Event::Gain if is_in(Pool::Block) => format!("{who} gains {amount} Block.").cyan(),
        Event::Apply if entry.has(Tag::Status) || entry.has(Tag::Honed) => {
            format!("{who} gets {}.", run.world.name(entry.effect()?)).magenta()
        }
        Event::Died => format!("{who} falls.").bold(),
        _ => return None,
    };
    Some(line.into())
}
