//! The log: a line for each journal entry that a player cares about, with the reasons for it.

use ledger_runtime::{Acts, Cause, Entry, Reads, World};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::game::Rules;
use crate::rules::{Event, Tag};

/// Empties the journal into lines.
pub fn take<C: Rules>(world: &mut World<C, impl Acts<C>>) -> Vec<Line<'static>> {
    let lines = world.journal().filter_map(|entry| line(world, &entry)).collect();
    world.clear_journal();
    lines
}

fn line<C: Rules>(world: &World<C, impl Reads<C>>, entry: &Entry) -> Option<Line<'static>> {
    // The subject may have gone by now, but the entry knows what it was.
    let who = world.name(entry.archetype()?);
    let reasons = world.reasons(entry).map(|reason| match reason.prevented() {
        true => format!("  {} stops it", world.name(reason.effect())).dark_gray(),
        false => format!("  {} {} → {}", world.name(reason.effect()), reason.before(), reason.after()).dark_gray(),
    });
    let what = match Event::try_from(entry.event()).ok()? {
        Event::Damage => {
            let critical = if entry.has(Tag::Critical) { ", a critical hit" } else { "" };
            format!("{who} takes {} from {}{critical}.", entry.amount(), cause(world, entry)).light_red()
        }
        Event::Missed => format!("The shot misses {who}.").gray(),
        Event::Heal => format!("{who} heals {}.", entry.amount()).green(),
        Event::Apply if entry.ability().is_some() => format!("{who} has {}.", world.name(entry.effect()?)).magenta(),
        Event::Died => format!("{who} dies.").bold(),
        _ => return None,
    };
    Some([what].into_iter().chain(reasons).collect())
}

fn cause<C: Rules>(world: &World<C, impl Reads<C>>, entry: &Entry) -> String {
    match (entry.item_archetype(), entry.cause()) {
        (Some(weapon), _) => format!("a {}", world.name(weapon)),
        (_, Cause::Ability(ability)) => world.name(ability).to_owned(),
        (_, Cause::Effect(effect)) => world.name(effect).to_owned(),
        _ => "nowhere".to_owned(),
    }
}
