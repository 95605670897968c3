//! Where damage and healing came from, and what each rule did to them on the way.

use std::collections::BTreeMap;
use std::sync::Arc;

use ledger_runtime::internal::tables::{HearingRow, Site, Tables};
use ledger_runtime::internal::{Borrowed, Event, Observer, Rules};
use ledger_runtime::{Actor, ArchetypeId, Cause, EffectId, EventId, Number};
use serde::{Deserialize, Serialize};

use super::activity::{Activity, Watcher};
use crate::load::Interpreter;
use crate::play::runner::{Cast, Moment, Names, Patch, Spectator};

/// What happened to some changes. `times` counts millionths too, so that all are averaged alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Amounts<T> {
    pub times: T,
    pub sent: T,
    pub added: T,
    pub scaled_away: T,
    pub absorbed: T,
    pub prevented: T,
    pub excess: T,
    pub landed: T,
}

/// Sums of millionths.
pub(super) type Sums = Amounts<i128>;

impl<T: Copy> Amounts<T> {
    pub const HEADINGS: [&'static str; 8] =
        ["times", "sent", "added", "scaled away", "absorbed", "prevented", "excess", "landed"];

    pub fn columns(&self) -> [T; 8] {
        [self.times, self.sent, self.added, self.scaled_away, self.absorbed, self.prevented, self.excess, self.landed]
    }

    pub fn from_columns([times, sent, added, scaled_away, absorbed, prevented, excess, landed]: [T; 8]) -> Self {
        Self { times, sent, added, scaled_away, absorbed, prevented, excess, landed }
    }
}

impl Sums {
    pub fn add(&mut self, other: &Sums) {
        let (ours, theirs) = (self.columns(), other.columns());
        *self = Self::from_columns(std::array::from_fn(|at| ours[at].saturating_add(theirs[at])));
    }
}

/// The damage and healing of some runs, and what else their actors did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Why {
    pub damage: Flows,
    pub healing: Flows,
    pub activity: Activity,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Flows {
    /// By the archetype credited, then by the ability or effect whose step it was.
    pub given: BTreeMap<String, BTreeMap<String, Flow>>,
    /// By the archetype that it was meant for.
    pub taken: BTreeMap<String, Sums>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Flow {
    pub sums: Sums,
    /// The rules that changed an amount, by site.
    pub rules: BTreeMap<u32, RulePart>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RulePart {
    pub effect: String,
    pub file: String,
    pub line: u32,
    pub sums: Sums,
}

impl Why {
    pub fn merge(&mut self, other: Why) {
        self.damage.merge(other.damage);
        self.healing.merge(other.healing);
        self.activity.merge(other.activity);
    }
}

impl Flows {
    fn merge(&mut self, other: Flows) {
        for (archetype, flows) in other.given {
            let ours = self.given.entry(archetype).or_default();
            flows.into_iter().for_each(|(cause, flow)| ours.entry(cause).or_default().merge(flow));
        }
        other.taken.into_iter().for_each(|(archetype, sums)| self.taken.entry(archetype).or_default().add(&sums));
    }
}

impl Flow {
    fn merge(&mut self, other: Flow) {
        self.sums.add(&other.sums);
        for (site, part) in other.rules {
            let sums = part.sums;
            self.rules.entry(site).and_modify(|ours| ours.sums.add(&sums)).or_insert(part);
        }
    }
}

/// Watches one run. It keeps ids, which [`Tracer::finish`] turns into names.
#[derive(Default)]
pub(super) struct Tracer {
    cast: Cast,
    watcher: Watcher,
    /// Each event that has begun and not ended; `None` unless it is damage or healing that has yet to land.
    open: Vec<Option<Change>>,
    given: BTreeMap<Origin, Traced>,
    taken: BTreeMap<(EventId, ArchetypeId), Sums>,
    /// The catalog of the last `patch`, whose ids these are.
    patched: Option<Arc<Interpreter>>,
    /// Added to a site, so that a patch's rules are not summed with the first catalog's.
    first_site: u32,
    /// What happened before that patch.
    earlier: Why,
}

/// More sites than a catalog can have.
const SITES_A_CATALOG: u32 = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Origin {
    kind: EventId,
    archetype: ArchetypeId,
    ability: Option<ledger_runtime::AbilityId>,
    effect: Option<EffectId>,
}

#[derive(Default)]
struct Traced {
    sums: Sums,
    rules: BTreeMap<(u32, EffectId), Sums>,
}

struct Change {
    origin: Origin,
    subject: ArchetypeId,
    sums: Sums,
    /// As the last rule left them.
    amount: i128,
    absorbed: i128,
    rules: Vec<(HearingRow, Sums)>,
}

const ONCE: i128 = Number::ONE.millionths() as i128;

/// An amount may pass below 0 between rules, but nothing below 0 can land.
fn size(amount: f64) -> i128 {
    Number::from_raw(amount).millionths().max(0).into()
}

impl Tracer {
    fn change(&mut self) -> Option<&mut Change> {
        self.open.last_mut()?.as_mut()
    }

    fn record(&mut self, mut change: Change) {
        let traced = self.given.entry(change.origin).or_default();
        for (hearing, part) in change.rules.iter().filter(|(_, part)| *part != Sums::default()) {
            change.sums.add(part);
            traced.rules.entry((hearing.site.0, hearing.effect)).or_default().add(&Sums { times: ONCE, ..*part });
        }
        traced.sums.add(&change.sums);
        self.taken.entry((change.origin.kind, change.subject)).or_default().add(&change.sums);
    }

    /// `tables` are those of the catalog that the run began on.
    pub fn finish(mut self, tables: &Tables) -> Why {
        let patched = self.patched.take();
        self.name_all(patched.as_ref().map_or(tables, |rules| rules.tables()));
        self.earlier
    }

    fn name_all(&mut self, tables: &Tables) {
        let named =
            |id: ArchetypeId| tables.archetypes.get(id.0 as usize).map_or("no one", |row| tables.name(row.name));
        let mut flows = [Flows::default(), Flows::default()];
        for (origin, traced) in std::mem::take(&mut self.given) {
            let cause = match (origin.ability, origin.effect) {
                (Some(ability), _) => format!("ability {}", tables.name(tables[ability].name)),
                (_, Some(effect)) => format!("effect {}", tables.name(tables[effect].name)),
                _ => "the play".to_owned(),
            };
            let part = |((site, effect), sums): ((u32, EffectId), Sums)| {
                let (effect, row) = (tables.name(tables[effect].name).to_owned(), tables[Site(site)]);
                (
                    self.first_site.wrapping_add(site),
                    RulePart { effect, file: tables.name(row.file).to_owned(), line: row.line, sums },
                )
            };
            let flow = Flow { sums: traced.sums, rules: traced.rules.into_iter().map(part).collect() };
            let given = &mut flows[usize::from(origin.kind == EventId::HEAL)].given;
            given.entry(named(origin.archetype).to_owned()).or_default().insert(cause, flow);
        }
        for ((kind, archetype), sums) in std::mem::take(&mut self.taken) {
            flows[usize::from(kind == EventId::HEAL)].taken.insert(named(archetype).to_owned(), sums);
        }
        let [damage, healing] = flows;
        self.earlier.merge(Why { damage, healing, activity: self.watcher.take_named(tables) });
    }
}

impl Spectator for Tracer {
    fn sees(&mut self, world: &Borrowed<'_>, _: &Names<'_>, moment: Moment<'_>) {
        self.watcher.sees(world, moment);
    }

    fn patch_begins(&mut self, before: &Tables, patch: &Patch) {
        self.name_all(before);
        self.cast.patch(before, patch);
        self.patched = Some(patch.rules.clone());
        self.first_site = SITES_A_CATALOG.wrapping_mul(patch.index as u32);
    }
}

impl Observer for Tracer {
    fn made(&mut self, actor: Actor, archetype: ArchetypeId) {
        self.cast.made(actor, archetype);
    }

    fn turned(&mut self, actor: Actor, archetype: ArchetypeId) {
        self.cast.made(actor, archetype);
    }

    fn event_begins(&mut self, _: &Tables, event: &Event<'_>, _: Site) {
        self.cast.hear(event);
        self.open.push([EventId::DAMAGE, EventId::HEAL].contains(&event.kind).then(|| {
            let (ability, effect) = match event.cause() {
                Cause::Ability(ability) => (Some(ability), None),
                Cause::Effect(effect) => (None, Some(effect)),
                _ => (None, None),
            };
            Change {
                origin: Origin { kind: event.kind, archetype: self.cast.archetype(event.credit), ability, effect },
                subject: self.cast.archetype(event.subject),
                sums: Sums { times: ONCE, sent: size(event.amount), ..Sums::default() },
                amount: size(event.amount),
                absorbed: 0,
                rules: Vec::new(),
            }
        }));
    }

    fn blocked(&mut self, tables: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>) {
        self.rule_begins(tables, hearing, holder, event);
    }

    fn rule_begins(&mut self, _: &Tables, hearing: &HearingRow, _: Actor, _: &Event<'_>) {
        if let Some(change) = self.change() {
            change.rules.push((*hearing, Sums::default()));
        }
    }

    fn rule_ends(&mut self, event: &Event<'_>) {
        let Some(change) = self.change() else { return };
        let Some((_, part)) = change.rules.last_mut() else { return };
        part.absorbed = size(event.absorbed) - change.absorbed;
        let moved = size(event.amount) + part.absorbed - change.amount;
        (part.added, part.scaled_away) = (moved.max(0), (-moved).max(0));
        (change.amount, change.absorbed) = (size(event.amount), size(event.absorbed));
    }

    fn event_happens(&mut self, _: &Tables, event: &Event<'_>) {
        self.watcher.hears(event, self.cast.archetype(event.subject));
        if let Some(mut change) = self.open.last_mut().and_then(Option::take) {
            (change.sums.landed, change.sums.excess) = (size(event.amount), size(event.excess));
            self.record(change);
        }
    }

    fn event_ends(&mut self) {
        // It never landed, so the last rule or block to hear it prevented it.
        if let Some(Some(mut change)) = self.open.pop() {
            change.rules.last_mut().map_or(&mut change.sums, |(_, part)| part).prevented = change.amount;
            self.record(change);
        }
    }
}
