//! Watching a run, and cutting it into frames.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ledger_runtime::internal::tables::{HearingRow, Site, Tables};
use ledger_runtime::internal::{Borrowed, Event, Observer, Until};
use ledger_runtime::{Actor, ArchetypeId, FaultKind, Order, Request, StatId};

use super::facts::{Fact, Slot, gather};
use super::{Frame, Inspection, Note, Source};
use crate::play::runner::{Journal, Moment, Names, Patch, Playable, Speaker, Spectator};

pub(super) struct Recorder<'a> {
    inspection: &'a mut Inspection,
    playable: &'a Playable,
    journal: Journal<'a>,
    /// The places of the files that have been named so far.
    files: BTreeMap<String, Option<usize>>,
    pub frames: Vec<Frame>,
    /// The world, as of the last frame.
    facts: BTreeMap<Slot, Fact>,
    /// The line of each step that has begun and not ended, and whether it has steps under it.
    steps: Vec<(u32, bool)>,
    /// What the running step has given since the last frame.
    given: Option<Given>,
}

enum Given {
    Tick,
    Order(Option<String>),
}

impl<'a> Recorder<'a> {
    pub fn new(inspection: &'a mut Inspection, playable: &'a Playable) -> Self {
        let (files, frames, facts, steps, given) = Default::default();
        Self { inspection, playable, journal: Journal::of_all(playable.tables()), files, frames, facts, steps, given }
    }

    /// A file's place among the page's sources, which has only those that something names.
    pub fn source(&mut self, name: &str) -> Option<usize> {
        if let Some(&known) = self.files.get(name) {
            return known;
        }
        let (all, kept) = (&self.playable.script.compiled().catalog.sources, &mut self.inspection.sources);
        let place = all.ids().map(|file| all.file(file)).find(|file| file.name() == name).map(|file| {
            kept.iter().position(|source| source.name == name && source.text == file.text()).unwrap_or_else(|| {
                kept.push(Source { name: name.to_owned(), text: file.text().to_owned() });
                kept.len() - 1
            })
        });
        *self.files.entry(name.to_owned()).or_insert(place)
    }

    fn cut(&mut self, world: &Borrowed<'_>, names: &Names<'_>) {
        let (actors, size) = (world.actors().count(), &mut self.inspection.size);
        (size.frames, size.actors, size.looks) = (size.frames + 1, size.actors.max(actors), size.looks + actors);
        if size.check().is_err() {
            return;
        }
        let mut rows = Vec::new();
        for row in self.journal.take_rows(names) {
            // The row leads to its line, so it need not spell out the folders.
            let folders = row.line.as_ref().and_then(|(file, _)| Some(&file[..=file.rfind(['/', '\\'])?]));
            let text = row.text.replacen(&format!("({}", folders.unwrap_or_default()), "(", 1);
            let line = row.line.and_then(|(file, line)| Some((self.source(&file)?, line)));
            rows.push((row.depth, self.inspection.notes.place(Note { text, line })));
        }
        let now = gather(world, names, &mut |line| Some((self.source(line.file())?, line.number())));
        let (before, Inspection { slots, facts, size, .. }) = (&self.facts, &mut *self.inspection);
        let ended = before.keys().filter(|slot| !now.contains_key(slot)).map(|slot| (slot, None));
        let changed =
            now.iter().filter(|(slot, fact)| before.get(slot) != Some(fact)).map(|(slot, fact)| (slot, Some(fact)));
        let change =
            |(slot, fact): (&Slot, Option<&Fact>)| (slots.place(slot.clone()), fact.map(|it| facts.place(it.clone())));
        let changes: Vec<_> = ended.chain(changed).map(change).collect();
        size.entries += rows.len() + changes.len();
        let (line, clock) = (self.steps.last().map_or(1, |&(line, _)| line), world.clock().get());
        let order = self.given.take().and_then(|given| match given {
            Given::Tick => Some(format!("tick {clock}")),
            Given::Order(said) => said,
        });
        self.frames.push(Frame { line, clock, order, rows, changes });
        self.facts = now;
    }
}

fn said(order: &Order, world: &Borrowed<'_>, names: &Names<'_>) -> Option<String> {
    let known = world.actors().filter_map(|actor| Some((actor, names.actor(actor, world.view(actor)?.archetype()))));
    let made = matches!(order, Order::Make { .. });
    let step = Speaker::knowing(known).say(world, order, None)?.pop()?;
    Some(if made { step.replacen(" unmade", "", 1) } else { step })
}

impl Spectator for Recorder<'_> {
    fn cue_begins(&mut self, lines: RangeInclusive<u32>) {
        self.steps.iter_mut().for_each(|(_, has_steps)| *has_steps = true);
        self.steps.push((*lines.start(), false));
    }

    fn cue_ends(&mut self, _: &Names<'_>) {
        self.steps.pop();
    }

    fn sees(&mut self, world: &Borrowed<'_>, names: &Names<'_>, moment: Moment<'_>) {
        if self.inspection.size.check().is_err() {
            return;
        }
        match moment {
            Moment::Before(order) => {
                let is_due = match self.given {
                    // A tick in which nothing happens is left to the next frame.
                    Some(Given::Tick) => !self.journal.is_empty(),
                    Some(Given::Order(_)) => true,
                    // A recording starts with a world already made.
                    None => self.frames.is_empty() && world.actors().next().is_some(),
                };
                if is_due {
                    self.cut(world, names);
                }
                let is_tick = matches!(order, Order::Tick { .. });
                self.given = Some(if is_tick { Given::Tick } else { Given::Order(said(order, world, names)) });
            }
            Moment::AfterStep if self.steps.last().is_some_and(|&(_, has_steps)| !has_steps) => self.cut(world, names),
            _ => {}
        }
    }

    fn patch_begins(&mut self, before: &Tables, patch: &Patch) {
        self.journal.patch_begins(before, patch);
    }

    fn dropped(&mut self, what: &str) {
        self.journal.dropped(what);
    }
}

macro_rules! tell_the_journal {
    ($($call:ident($($name:ident: $kind:ty),*);)*) => {
        impl Observer for Recorder<'_> {
            $(fn $call(&mut self, $($name: $kind),*) {
                self.journal.$call($($name),*);
            })*
        }
    };
}

tell_the_journal! {
    event_begins(tables: &Tables, event: &Event<'_>, site: Site);
    event_happens(tables: &Tables, event: &Event<'_>);
    event_ends();
    blocked(tables: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>);
    rule_begins(tables: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>);
    rule_ends(event: &Event<'_>);
    made(actor: Actor, archetype: ArchetypeId);
    turned(actor: Actor, archetype: ArchetypeId);
    tallied(actor: Actor, stat: StatId, value: f64, starts_again: bool);
    paused(site: Site, holder: Actor, until: Until);
    resumed(site: Site, holder: Actor);
    body_dropped(site: Site, holder: Actor);
    request(request: &Request);
    fault(kind: FaultKind, site: Site);
}
