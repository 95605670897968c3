//! Which rules and steps no play ran.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use ledger_runtime::Actor;
use ledger_runtime::internal::tables::{HearingRow, Site, Tables};
use ledger_runtime::internal::{Event, Observer};

use crate::lower::LineKind;
use crate::play::runner::{Playable, Spectator, counted, harmless};
use crate::source::SourceFile;

/// Watches runs on one catalog, and notes each line that runs.
pub struct SitesRun(Vec<bool>);

impl SitesRun {
    /// None has run yet.
    pub fn new(playable: &Playable) -> Self {
        Self(vec![false; playable.lines.len()])
    }
}

impl Spectator for SitesRun {}

impl Observer for SitesRun {
    fn rule_begins(&mut self, _: &Tables, hearing: &HearingRow, _: Actor, _: &Event<'_>) {
        self.step(hearing.site);
    }

    fn step(&mut self, site: Site) {
        if let Some(ran) = self.0.get_mut(site.0 as usize) {
            *ran = true;
        }
    }
}

/// The rules and steps of every catalog that was played. `Display` lists those that never ran, and counts the rest.
///
/// A template's line counts once for each definition that uses it.
#[derive(Default)]
pub struct Coverage(BTreeMap<(PathBuf, u32, String), Covered>);

struct Covered {
    is_rule: bool,
    ran: bool,
    file: String,
    text: String,
}

impl Coverage {
    /// Adds a catalog's lines. Several play files may share a catalog's file, which `identify` tells by giving one path
    /// for all the ways it is reached.
    pub fn add(&mut self, playable: &Playable, sites: &SitesRun, identify: impl Fn(&SourceFile) -> PathBuf) {
        let catalog = &playable.script.compiled().catalog;
        let identities: Vec<_> = catalog.sources.ids().map(|file| identify(catalog.sources.file(file))).collect();
        for (line, &ran) in playable.lines.iter().zip(&sites.0).filter(|(line, _)| line.kind != LineKind::Other) {
            let (file, number) = (catalog.sources.file(line.span.file), catalog.sources.line(line.span));
            let key = (identities[line.span.file.index()].clone(), number, catalog.model.owner_name(line.owner).into());
            let covered = self.0.entry(key).or_insert_with(|| Covered {
                is_rule: line.kind == LineKind::Rule,
                ran,
                file: file.name().to_owned(),
                text: file.line(number).trim().to_owned(),
            });
            covered.ran |= ran;
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for ((_, line, owner), covered) in self.0.iter().filter(|(_, covered)| !covered.ran) {
            let (file, kind) = (harmless(&covered.file), if covered.is_rule { "rule" } else { "step" });
            writeln!(f, "{file}:{line}: no play ran this {kind} of {owner}: {}", harmless(&covered.text))?;
        }
        let share = |is_rule: bool, noun: &str| {
            let all = || self.0.values().filter(|covered| covered.is_rule == is_rule);
            format!("{} of {}", all().filter(|covered| covered.ran).count(), counted(all().count() as u64, noun))
        };
        write!(f, "coverage: {} and {} ran", share(true, "rule"), share(false, "step"))
    }
}
