//! Searching onwards from where each play ends, for what should never happen.

mod gauges;
mod loops;
mod reproduce;
mod search;
mod shrink;
mod sights;
mod walker;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;

use ledger_runtime::Actor;
use ledger_runtime::internal::tables::{HearingRow, Site, Tables};
use ledger_runtime::internal::{Event, Observer};
use serde::Serialize;

use self::search::Search;
use self::walker::Walker;
use super::failure::Failure;
use super::patch::Patch;
use super::script::Playable;
use super::witness::Spectator;
use super::words::{counted, harmless};
use crate::report::{Coverage, Missed, SitesRun};

/// How much a probe may do. Its plays share that equally.
#[derive(Clone, Copy)]
pub struct Effort<'a> {
    /// Seeds its choices of orders and dice.
    pub seed: u64,
    /// How many orders and ticks it may try.
    pub orders: u64,
    /// Whether this share of its time has gone, from 0 to 1.
    pub is_late: &'a dyn Fn(f64) -> bool,
}

/// What a probe found. `Display` gives it for a terminal, and serde as `ledger probe --json` prints it.
#[derive(Debug, Serialize)]
pub struct Probe {
    file: String,
    seed: u64,
    orders: u64,
    out_of_time: bool,
    /// The plays that fail by themselves, and so were not probed.
    failures: Vec<Failure>,
    findings: Vec<Finding>,
    unreached: Vec<Missed>,
}

#[derive(Debug, Serialize)]
struct Finding {
    kind: &'static str,
    message: String,
    /// The title of the play that it starts from.
    from: String,
    /// A whole play file, which fails for as long as the mistake is there.
    play: String,
}

impl Probe {
    /// Runs each of a file's plays, and explores from its end.
    pub fn new(playable: &Playable, effort: Effort<'_>) -> Self {
        let (file, plays) = (playable.script.file().to_owned(), playable.script.plays());
        let (failures, findings, unreached) = Default::default();
        let mut probe = Self { file, seed: effort.seed, orders: 0, out_of_time: false, failures, findings, unreached };
        let (sites, mut known) = (RefCell::new(SitesRun::new(playable)), BTreeSet::new());
        for play in 0..plays {
            let mut spectator = Shared(&sites);
            let ended = playable.run(play, None).and_then(|mut run| {
                run.watch(&mut spectator);
                run.finish().map(|()| run)
            });
            match ended {
                Err(failure) => probe.failures.push(failure),
                Ok(run) => {
                    let is_late = || (effort.is_late)((play + 1) as f64 / plays as f64);
                    let mut search = Search::new(Walker::new(run), &sites, &mut known, effort.seed);
                    probe.out_of_time |= !search.explore(effort.orders.div_ceil(plays as u64), &is_late);
                    probe.orders += search.tried();
                    probe.findings.extend(search.findings);
                }
            }
        }
        let mut coverage = Coverage::default();
        coverage.add(playable, &sites.borrow(), |file| file.name().into());
        probe.unreached = coverage.missed().collect();
        probe
    }

    /// Whether every play passed, and nothing was found. Lines that it never reached don't count.
    pub fn is_clean(&self) -> bool {
        self.failures.is_empty() && self.findings.is_empty()
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for failure in &self.failures {
            writeln!(f, "{failure}\n      note: a play that fails is not probed\n")?;
        }
        for Finding { message, play, .. } in &self.findings {
            writeln!(f, "{}\nTo see it, save this play beside {}:\n", harmless(message), harmless(&self.file))?;
            play.lines().try_for_each(|line| writeln!(f, "{}", harmless(line)))?;
            writeln!(f)?;
        }
        for Missed { file, line, kind, owner, text } in &self.unreached {
            writeln!(f, "{}:{line}: never reached this {kind} of {owner}: {}", harmless(file), harmless(text))?;
        }
        let found = match self.findings.len() {
            0 => "nothing found".to_owned(),
            findings => counted(findings as u64, "finding"),
        };
        let (orders, late) =
            (counted(self.orders, "order"), if self.out_of_time { " before time ran out" } else { "" });
        write!(f, "{}: {orders} tried{late}, {found}", harmless(&self.file))
    }
}

/// Shared, since the search asks what has been reached while a run is being watched.
struct Shared<'s>(&'s RefCell<SitesRun>);

impl Spectator for Shared<'_> {
    fn play_begins(&mut self) {
        self.0.borrow_mut().play_begins();
    }

    fn patch_begins(&mut self, before: &Tables, patch: &Patch) {
        self.0.borrow_mut().patch_begins(before, patch);
    }
}

impl Observer for Shared<'_> {
    fn rule_begins(&mut self, _: &Tables, hearing: &HearingRow, _: Actor, _: &Event<'_>) {
        self.step(hearing.site);
    }

    fn step(&mut self, site: Site) {
        self.0.borrow_mut().step(site);
    }
}
