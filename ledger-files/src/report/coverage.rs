//! Which rules and steps no play ran.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use ledger_runtime::Actor;
use ledger_runtime::internal::tables::{HearingRow, Site, Tables};
use ledger_runtime::internal::{Event, Observer};

use crate::lower::{Line, LineKind};
use crate::model::Model;
use crate::play::runner::{Patch, Playable, Spectator, counted, harmless};
use crate::source::SourceFile;

/// Watches runs of one file's plays, and notes each line that runs.
pub struct SitesRun {
    /// For the file's catalog and then each of its patches, whether each site has run.
    ran: Vec<Vec<bool>>,
    catalog: usize,
    count: usize,
}

impl SitesRun {
    /// None has run yet.
    pub fn new(playable: &Playable) -> Self {
        Self { ran: catalogs(playable).map(|(_, lines)| vec![false; lines.len()]).collect(), catalog: 0, count: 0 }
    }

    /// How many have run.
    pub fn count(&self) -> usize {
        self.count
    }
}

fn catalogs(playable: &Playable) -> impl Iterator<Item = (&Model, &[Line])> {
    let patches = playable.script.patches().iter().map(|patch| (&*patch.model, &patch.lines[..]));
    std::iter::once((&*playable.script.compiled().catalog.model, &*playable.lines)).chain(patches)
}

impl Spectator for SitesRun {
    fn play_begins(&mut self) {
        self.catalog = 0;
    }

    fn patch_begins(&mut self, _: &Tables, patch: &Patch) {
        self.catalog = patch.index;
    }
}

impl Observer for SitesRun {
    fn rule_begins(&mut self, _: &Tables, hearing: &HearingRow, _: Actor, _: &Event<'_>) {
        self.step(hearing.site);
    }

    fn step(&mut self, site: Site) {
        if let Some(ran) = self.ran[self.catalog].get_mut(site.0 as usize) {
            self.count += usize::from(!std::mem::replace(ran, true));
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

/// A rule or a step that never ran.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Missed {
    /// Its file.
    pub file: String,
    /// Its line.
    pub line: u32,
    /// `rule` or `step`.
    pub kind: &'static str,
    /// The definition that it is in.
    pub owner: String,
    /// The line as written.
    pub text: String,
}

impl Coverage {
    /// The lines that never ran, in order of place.
    pub fn missed(&self) -> impl Iterator<Item = Missed> {
        self.0.iter().filter(|(_, covered)| !covered.ran).map(|((_, line, owner), covered)| Missed {
            file: covered.file.clone(),
            line: *line,
            kind: if covered.is_rule { "rule" } else { "step" },
            owner: owner.clone(),
            text: covered.text.clone(),
        })
    }

    /// Adds a catalog's lines. Several play files may share a catalog's file, which `identify` tells by giving one path
    /// for all the ways it is reached.
    pub fn add(&mut self, playable: &Playable, sites: &SitesRun, identify: impl Fn(&SourceFile) -> PathBuf) {
        let catalog = &playable.script.compiled().catalog;
        let identities: Vec<_> = catalog.sources.ids().map(|file| identify(catalog.sources.file(file))).collect();
        let lines = catalogs(playable)
            .zip(&sites.ran)
            .flat_map(|((model, lines), ran)| lines.iter().zip(ran).map(move |(line, ran)| (model, line, *ran)));
        for (model, line, ran) in lines.filter(|(_, line, _)| line.kind != LineKind::Other) {
            let (file, number) = (catalog.sources.file(line.span.file), catalog.sources.line(line.span));
            let key = (identities[line.span.file.index()].clone(), number, model.owner_name(line.owner).into());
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
        for Missed { file, line, kind, owner, text } in self.missed() {
            writeln!(f, "{}:{line}: no play ran this {kind} of {owner}: {}", harmless(&file), harmless(&text))?;
        }
        let share = |is_rule: bool, noun: &str| {
            let all = || self.0.values().filter(|covered| covered.is_rule == is_rule);
            format!("{} of {}", all().filter(|covered| covered.ran).count(), counted(all().count() as u64, noun))
        };
        write!(f, "coverage: {} and {} ran", share(true, "rule"), share(false, "step"))
    }
}
