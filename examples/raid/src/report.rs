//! Prints a finished fight.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use ledger_runtime::{Actor, Ticks};

use crate::fight::Fight;
use crate::record::{Kind, Record};
use crate::rules::{Effect, Tag, Var};

const BOLD: Style = Style::new().bold();
const GRAPH_WIDTH: usize = 40;

pub fn write(out: &mut impl Write, fight: &Fight, record: &Record) -> io::Result<()> {
    for (tick, kind, words) in &record.timeline {
        let style = match kind {
            Kind::Phase => AnsiColor::Cyan.on_default().bold(),
            Kind::Danger => AnsiColor::Yellow.on_default(),
            Kind::Answer => Style::new(),
            Kind::Death => AnsiColor::Red.on_default().bold(),
        };
        writeln!(out, "{}  {style}{words}{style:#}", time(fight, *tick))?;
    }

    writeln!(out, "\n{BOLD}{:<11}{:<GRAPH_WIDTH$}   Dealt  Healed   Taken  Threat{BOLD:#}", "", "Health")?;
    for &actor in [fight.boss.into()].iter().chain(&fight.party) {
        let Some(meter) = record.meters.get(&actor) else { continue };
        write!(out, "{:<11}{}", fight.name(actor), graph(&meter.health))?;
        writeln!(out, "{:>8}{:>8}{:>8}{:>8}", meter.dealt, meter.healed, meter.taken, threat(fight, actor))?;
    }

    let standing = fight.party.iter().filter(|&&raider| !fight.world.has(raider, Tag::Fallen)).count();
    let outcome = match fight.world.get(fight.boss) {
        Some(boss) if !fight.is_won() => format!("A wipe, with the Tidemother at {} Health", boss.health()),
        _ => format!("A kill, with {standing} of {} standing", fight.party.len()),
    };
    writeln!(out, "\n{BOLD}{outcome}, in {}.{BOLD:#}", time(fight, fight.world.clock()))
}

fn time(fight: &Fight, tick: Ticks) -> String {
    let seconds = tick.get() / u64::from(fight.world.rate());
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// What the boss holds against a raider.
fn threat(fight: &Fight, raider: Actor) -> String {
    let mut effects = fight.world.get(fight.boss).into_iter().flat_map(|boss| boss.effects());
    let threat = effects.find(|effect| effect.effect() == Effect::Threat && effect.source() == Some(raider));
    threat
        .and_then(|threat| threat.var(Var::ThreatAmount).number())
        .map_or(String::new(), |sum| sum.floor().to_string())
}

/// Each column shows the lowest share in its stretch of the fight.
fn graph(shares: &[f32]) -> String {
    const BARS: [char; 8] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇'];
    let columns = (0..GRAPH_WIDTH).map(|column| {
        let stretch = column * shares.len() / GRAPH_WIDTH..((column + 1) * shares.len()).div_ceil(GRAPH_WIDTH);
        let lowest = shares[stretch].iter().copied().fold(1.0, f32::min);
        let colour = match lowest {
            ..0.3 => AnsiColor::Red,
            ..0.6 => AnsiColor::Yellow,
            _ => AnsiColor::Green,
        };
        let style = colour.on_default();
        format!("{style}{}{style:#}", BARS[(lowest * 7.0).ceil() as usize])
    });
    columns.collect()
}
