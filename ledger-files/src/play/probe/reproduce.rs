//! Writing a finding as a play that fails.

use std::collections::BTreeSet;

use ledger_runtime::{Actor, Order};

use super::Finding;
use super::gauges::{Gauge, Readings};
use super::walker::{Harm, Walker};
use crate::play::bot::ability_of;
use crate::play::say::Speaker;
use crate::play::words;

/// How many laps of a loop its play shows.
const LAPS_SHOWN: usize = 3;

/// The steps that follow a play's own.
struct Steps {
    speaker: Speaker,
    lines: Vec<String>,
}

impl Walker<'_> {
    pub fn harm_finding(&mut self, path: &[Order], harm: Harm) -> Option<Finding> {
        let (steps, script) = (self.retrace(path)?, self.run.script);
        Some(match harm {
            Harm::Fault(kind, site) => {
                let at = words::site(site, self.run.scene.tables()).map(|site| format!(" at {site}"));
                self.finding("fault", format!("fault {kind:?}{}", at.unwrap_or_default()), steps)
            }
            Harm::Broken(line) => {
                self.finding("always", format!("`{}`, at {}, is broken", script.text(line), script.place(line)), steps)
            }
        })
    }

    pub fn dead_end_finding(&mut self, path: &[Order], player: Actor) -> Option<Finding> {
        let mut steps = self.retrace(path)?;
        let name = self.name(&mut steps, player);
        steps.lines.extend([format!("bot {name}"), "expect done".to_owned()]);
        let last = path.iter().rev().find_map(ability_of);
        let after = last.map(|ability| format!(" after {}", self.world().name(ability))).unwrap_or_default();
        Some(self.finding("stuck", format!("{name} has no legal order{after}, and waiting brings none"), steps))
    }

    pub fn loop_finding(&mut self, path: &[Order], lap: &[Order], (actor, gauge): (Actor, Gauge)) -> Option<Finding> {
        let mut steps = self.retrace(path)?;
        let before = Readings::of(&self.world()).get((actor, gauge))?;
        let gauge = format!("{}.{}", self.name(&mut steps, actor), gauge.name(&self.world()));
        for turn in 1..=LAPS_SHOWN {
            steps.lines.push(format!("# Lap {turn}."));
            for order in lap {
                let order = self.alike(order)?;
                self.say(&mut steps, &order)?;
            }
        }
        steps.lines.push(format!("expect {gauge} <= {before}"));
        let world = self.world();
        let abilities: BTreeSet<_> = lap.iter().filter_map(ability_of).map(|ability| world.name(ability)).collect();
        let abilities = if abilities.is_empty() { "answers".to_owned() } else { Vec::from_iter(abilities).join(", ") };
        Some(self.finding("loop", format!("a loop of {abilities} raises {gauge} without end, at no cost"), steps))
    }

    fn retrace(&mut self, path: &[Order]) -> Option<Steps> {
        self.restart();
        let mut steps = Steps { speaker: Speaker::knowing(self.run.scene.named()), lines: Vec::new() };
        for orders in path.chunk_by(|one, next| one == next && *one == Order::tick()) {
            self.say(&mut steps, &orders[0])?;
            if let Some(tick) = steps.lines.last_mut().filter(|_| orders.len() > 1) {
                *tick = format!("tick {}", orders.len());
            }
            orders[1..].iter().for_each(|tick| _ = self.give(tick));
        }
        Some(steps)
    }

    fn say(&mut self, steps: &mut Steps, order: &Order) -> Option<()> {
        steps.lines.extend(steps.speaker.say(&self.world(), order, None)?);
        self.give(order);
        Some(())
    }

    fn name(&self, steps: &mut Steps, actor: Actor) -> String {
        let (name, finds) = steps.speaker.name(&self.world(), actor);
        steps.lines.extend(finds);
        name
    }

    fn finding(&self, kind: &'static str, message: String, steps: Steps) -> Finding {
        let (script, from) = (self.run.script, self.run.play);
        let play = script.shared_text() + &script.continuation(from, &message, &steps.lines);
        Finding { kind, message, from: script.title(from).to_owned(), play }
    }
}
