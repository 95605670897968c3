//! Counts what happens in the plays, since a net holds only what is thrown into it.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::play::Step;

/// What must happen. Each is found by texts that one line of a transcript holds.
const IN_TRANSCRIPTS: &[(&str, &[&str])] = &[
    ("a hit lands", &["happened=true", "event=\"Damage\""]),
    ("a hit is prevented", &["happened=false", "event=\"Damage\""]),
    ("an applying is prevented", &["happened=false", "event=\"Apply\""]),
    ("a hit is absorbed", &["event=\"Damage\"", "!absorbed=0 "]),
    ("a hit overkills or is guarded", &["event=\"Damage\"", "!excess=0 "]),
    ("a cost is paid", &["event=\"Cost\""]),
    ("a channel pulses", &["event=\"Pulse\""]),
    ("a flight meets an actor", &["event=\"Contact\""]),
    ("an activation is stopped", &["event=\"Stopped\"", "TagId(3)"]),
    ("an effect expires", &["event=\"Remove\"", "TagId(1)"]),
    ("an effect is spent", &["event=\"Remove\"", "TagId(2)"]),
    ("an actor falls", &["event=\"Died\""]),
    ("an actor goes", &["event=\"Destroy\""]),
    ("an actor is revived", &["event=\"Revive\""]),
    ("a step makes an actor", &["event=\"Create\"", "line=Some"]),
    ("an item moves", &["event=\"Move\""]),
    ("a step makes a request", &["request command"]),
    ("fault NoRoom", &["fault kind=NoRoom"]),
    ("fault NoPlace", &["fault kind=NoPlace"]),
    ("fault DivideByZero", &["fault kind=DivideByZero"]),
    ("seen: a windup", &["  activation", "is_channel=false"]),
    ("seen: a channel", &["  activation", "is_channel=true"]),
    ("seen: a flight with speed", &["is_moved_by_game=false"]),
    ("seen: a flight that returns", &["is_returning=true"]),
    ("seen: a gift", &["is_gift=true"]),
    ("seen: an aura's effect", &["is_from_aura=true"]),
    ("seen: a standing order", &["standing_order=Some"]),
    ("seen: a counted cooldown", &["    cooldown", "events_left=Some"]),
    ("seen: a term that is outdone or off", &["    term", "holds=false"]),
    ("seen: targets", &["  can", "targets=[Actor"]),
    ("seen: an effect's block", &["  can", "Blocked, None, Some"]),
    ("an act is done", &["Act {", "Ok("]),
    ("an act is Blocked", &["Act {", "Blocked"]),
    ("an act is Busy", &["Act {", "Busy"]),
    ("an act is OnCooldown", &["Act {", "OnCooldown"]),
    ("an act is CantPay", &["Act {", "CantPay"]),
    ("an act is BadTarget", &["Act {", "BadTarget"]),
    ("an act is OutOfReach", &["Act {", "OutOfReach"]),
    ("an act is Unmet", &["Act {", "Unmet"]),
    ("an order has NoRoom", &["-> Err(NoRoom)"]),
    ("a report is taken", &["Report(", "Ok("]),
    ("a world rolls back", &["roll back"]),
];

/// Events that an order of one kind must cause directly: the start of the order, and texts of the entry.
const BY_ORDER: &[(&str, &str, &[&str])] = &[
    ("an auto acts with no reach", "Tick", &["parent=None", "event=\"Activate\"", "target=None"]),
    ("an auto acts at a target", "Tick", &["parent=None", "event=\"Activate\"", "target=Some"]),
    ("placing brings an aura on", "Place", &["parent=None", "event=\"Apply\""]),
    ("placing takes an aura off", "Place", &["parent=None", "event=\"Remove\""]),
    ("a made actor meets an aura or gives", "Make", &["parent=None", "event=\"Apply\""]),
    ("a hit's fall takes an effect off", "Deal", &["parent=None", "event=\"Remove\""]),
];

/// Steps that must cause an event. Each is found by texts that the step's line, or one that it is under, holds.
const IN_CATALOGS: &[&[&str]] = &[
    &["before Damage of holder "],
    &["before Damage by holder "],
    &["before Damage", " ally"],
    &["before Damage", " enemy"],
    &["before Damage", " anyone"],
    &["before Damage", " holder.friend"],
    &["before Damage", " source "],
    &["after Damage of holder"],
    &["after Damage by holder"],
    &["after Damage", " ally"],
    &["after Damage", " enemy"],
    &["after Damage", " anyone"],
    &["after Damage", "holder.friend"],
    &["after Damage", "world.boss"],
    &["after Died"],
    &["after Apply"],
    &["  when ", "!every"],
    &["  when ", "every"],
    &["  every "],
    &["  start"],
    &["  expire"],
    &["  end"],
    &["top "],
    &[" random "],
    &["lowest "],
    &["highest "],
    &["nearest"],
    &["chaining"],
    &["once per"],
    &["draws from"],
    &["activate "],
];

/// For each thing, how often it happened and in how many plays.
#[derive(Default)]
pub struct Census(BTreeMap<String, (usize, usize)>);

/// A text that starts with `!` must be missing.
fn holds(line: &str, texts: &[&str]) -> bool {
    texts.iter().all(|text| text.strip_prefix('!').map_or_else(|| line.contains(text), |text| !line.contains(text)))
}

impl Census {
    pub fn add(&mut self, catalog: &str, steps: &[Step]) {
        let lines =
            steps.iter().flat_map(|step| [&step.order, &step.journal, &step.reads]).flat_map(|text| text.lines());
        let lines: Vec<_> = lines.collect();
        for (what, texts) in IN_TRANSCRIPTS {
            self.count(what, lines.iter().filter(|line| holds(line, texts)).count());
        }
        for (what, order, texts) in BY_ORDER {
            let entries =
                steps.iter().filter(|step| step.order.starts_with(order)).flat_map(|step| step.journal.lines());
            self.count(what, entries.filter(|entry| holds(entry, texts)).count());
        }
        let catalog: Vec<_> = catalog.lines().collect();
        let line_of = |entry: &&str| entry.split_once("line=Some(")?.1.strip_suffix(')')?.parse().ok();
        let entries = lines.iter().filter(|line| line.starts_with("entry"));
        let causes: Vec<_> = entries.filter_map(line_of).map(|number| with_enclosing(&catalog[..number])).collect();
        for texts in IN_CATALOGS {
            let count = causes.iter().filter(|lines| lines.iter().any(|line| holds(line, texts))).count();
            self.count(&format!("a step runs in {texts:?}"), count);
        }
    }

    fn count(&mut self, what: &str, count: usize) {
        let (times, plays) = self.0.entry(what.into()).or_default();
        *times += count;
        *plays += usize::from(count > 0);
    }

    /// What happened in fewer than two plays, and less than 20 times.
    pub fn rare(&self) -> Vec<&String> {
        self.0.iter().filter(|(_, (times, plays))| *plays < 2 && *times < 20).map(|(what, _)| what).collect()
    }
}

/// The last of some lines, and those that it is indented under.
fn with_enclosing<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let mut depth = usize::MAX;
    let is_shallower = |line: &&str| {
        let indent = line.len() - line.trim_start().len();
        let is_shallower = indent < depth;
        depth = depth.min(indent);
        is_shallower
    };
    lines.iter().rev().copied().filter(is_shallower).collect()
}

impl Display for Census {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(what, (times, plays))| writeln!(formatter, "{times:7} in {plays:3} plays: {what}"))
    }
}
