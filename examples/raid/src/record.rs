//! What is kept from the journal: a timeline, meters, and everyone's Health second by second.

use std::collections::BTreeMap;

use ledger_runtime::{Actor, Entry, Number, Ticks};

use crate::fight::Fight;
use crate::rules::{Ability, Event, Pool, Tag};

#[derive(Default)]
pub struct Record {
    pub timeline: Vec<(Ticks, Kind, String)>,
    pub meters: BTreeMap<Actor, Meter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Phase,
    Danger,
    Answer,
    Death,
}

#[derive(Default)]
pub struct Meter {
    pub dealt: Number,
    pub healed: Number,
    pub taken: Number,
    /// The share of its Health that it had at each second.
    pub health: Vec<f32>,
}

impl Record {
    pub fn take_from(&mut self, fight: &mut Fight) {
        for entry in fight.world.journal() {
            self.count(&entry);
            self.timeline.extend(describe(fight, &entry).map(|(kind, words)| (entry.tick(), kind, words)));
        }
        fight.world.clear_journal();
        if fight.world.clock().get().is_multiple_of(fight.world.rate().into()) || fight.is_over() {
            for view in fight.party.iter().chain([&fight.boss.into()]).filter_map(|&actor| fight.world.get(actor)) {
                let share = view.pool_share(Pool::Health);
                self.meters.entry(view.actor()).or_default().health.push(share);
            }
        }
    }

    fn count(&mut self, entry: &Entry) {
        let (Some(subject), Some(credit)) = (entry.subject(), entry.credit()) else { return };
        if entry.event() == Event::Damage {
            self.meters.entry(credit).or_default().dealt += entry.amount();
            self.meters.entry(subject).or_default().taken += entry.amount();
        } else if entry.event() == Event::Heal {
            self.meters.entry(credit).or_default().healed += entry.amount();
        }
    }
}

fn describe(fight: &Fight, entry: &Entry) -> Option<(Kind, String)> {
    let (world, subject) = (&fight.world, entry.subject()?);
    let who = fight.name(subject);
    Some(match Event::try_from(entry.event()).ok()? {
        Event::Apply if entry.has(Tag::Phase) => (Kind::Phase, format!("{who}: {}", world.name(entry.effect()?))),
        Event::Stopped if fight.boss == subject && entry.has(Tag::EndRemoved) && !fight.is_won() => {
            (Kind::Answer, format!("{} interrupts {}", fight.name(entry.credit()?), world.name(entry.ability()?)))
        }
        Event::Commit => match Ability::try_from(entry.ability()?).ok()? {
            Ability::Deluge => (Kind::Danger, "Deluge hits the party".into()),
            Ability::Summon => (Kind::Danger, "A Tidecaller rises".into()),
            Ability::Taunt => (Kind::Answer, format!("{who} taunts")),
            ability @ (Ability::ShieldWall | Ability::WarHorn) => (Kind::Answer, format!("{who} uses {ability}")),
            _ => return None,
        },
        // Of those who die, only a Tidecaller goes.
        Event::Died if !world.alive(subject) => (Kind::Answer, "The Tidecaller dies".into()),
        Event::Died => (Kind::Death, format!("{who} falls")),
        _ => return None,
    })
}
