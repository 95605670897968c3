//! What one step caused, as a tree.

mod tree;

use std::ops::RangeInclusive;
use std::sync::Arc;

use ledger_runtime::internal::tables::{HearingRow, Site, Tables};
use ledger_runtime::internal::{Event, Observer, Rules, Until};
use ledger_runtime::{Actor, ArchetypeId, EventId, FaultKind, Number, Request, StatId};

use super::patch::Patch;
use super::witness::{Cast, Spectator};
use super::words::{self, Names};
use crate::load::Interpreter;

/// How many rows a journal keeps. It counts the rest.
const MOST_ROWS: usize = 10_000;

/// Watches a run for the step on one line. `Display` draws a tree for each time that step ran.
pub struct Journal<'a> {
    first: &'a Tables,
    /// The catalog of the last `patch`, which takes the place of the first.
    patched: Option<Arc<Interpreter>>,
    line: u32,
    cast: Cast,
    /// How many steps deep the run is in the step on that line, or 0 outside it.
    inside: usize,
    times_run: u64,
    /// The tick that has begun but has no row yet. It gets one only when something happens in it.
    tick_to_come: Option<u64>,
    in_tick: bool,
    open: Vec<Open>,
    rows: Vec<Row>,
    /// The rows from here on still hold handles, since a step may name what it makes only as it ends.
    unnamed: usize,
    dropped: u64,
}

/// One row of a journal's tree.
pub struct JournalRow {
    /// From 1.
    pub depth: usize,
    /// What happened.
    pub text: String,
    /// The file and line of the rule or step, if it is the catalog's.
    pub line: Option<(String, u32)>,
}

struct Row {
    depth: usize,
    site: Site,
    pieces: Vec<Piece>,
}

enum Piece {
    Text(String),
    Actor(Actor, ArchetypeId),
}

/// An event or a rule that has begun and not ended.
enum Open {
    /// It is `decided` once it has happened or been blocked.
    Event {
        decided: bool,
        tags: String,
    },
    Rule {
        row: Option<usize>,
        amount: Option<f64>,
        absorbed: f64,
        target: Actor,
    },
}

impl<'a> Journal<'a> {
    /// An empty journal of the step on `line`, for a run on the catalog with these tables.
    pub fn new(tables: &'a Tables, line: u32) -> Self {
        Self {
            first: tables,
            patched: None,
            line,
            cast: Cast::default(),
            inside: 0,
            times_run: 0,
            tick_to_come: None,
            in_tick: false,
            open: Vec::new(),
            rows: Vec::new(),
            unnamed: 0,
            dropped: 0,
        }
    }

    /// An empty journal of every step, which is emptied as it goes with [`take_rows`](Self::take_rows).
    pub fn of_all(tables: &'a Tables) -> Self {
        Self { inside: 1, ..Self::new(tables, 0) }
    }

    /// Whether it has no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The rows so far, when no event is running.
    pub fn take_rows(&mut self, names: &Names<'_>) -> Vec<JournalRow> {
        let text = |piece: Piece| match piece {
            Piece::Text(text) => text,
            Piece::Actor(actor, archetype) => names.actor(actor, archetype),
        };
        let (rows, dropped, tables) =
            (std::mem::take(&mut self.rows), std::mem::take(&mut self.dropped), self.tables());
        let rows = rows.into_iter().map(|Row { depth, site, pieces }| {
            let line = tables.sites.get(site.0 as usize).map(|row| (tables.name(row.file).to_owned(), row.line));
            JournalRow { depth, text: pieces.into_iter().map(text).collect(), line }
        });
        let more = (dropped > 0).then(|| format!("… and {} more", words::counted(dropped, "row")));
        rows.chain(more.map(|text| JournalRow { depth: 1, text, line: None })).collect()
    }

    /// Whether the run reached the line.
    pub fn was_reached(&self) -> bool {
        self.times_run > 0
    }

    fn tables(&self) -> &Tables {
        self.patched.as_ref().map_or(self.first, |rules| rules.tables())
    }

    fn push(&mut self, depth: usize, pieces: impl FnOnce(&Self) -> Vec<Piece>) -> Option<usize> {
        if self.rows.len() == MOST_ROWS {
            self.dropped += 1;
            return None;
        }
        self.rows.push(Row { depth, site: Site::NONE, pieces: pieces(self) });
        Some(self.rows.len() - 1)
    }

    /// Adds a row under whatever is open.
    fn row(&mut self, pieces: impl FnOnce(&Self) -> Vec<Piece>) -> Option<usize> {
        if self.inside == 0 {
            return None;
        }
        if let Some(clock) = self.tick_to_come.take() {
            self.in_tick = true;
            self.push(1, |_| vec![Piece::Text(format!("tick {clock}"))]);
        }
        self.push(1 + usize::from(self.in_tick) + self.open.len(), pieces)
    }

    /// The same, for a row that names a line of the catalog.
    fn row_at(&mut self, site: Site, pieces: impl FnOnce(&Self) -> Vec<Piece>) -> Option<usize> {
        self.row(pieces).inspect(|&row| self.rows[row].site = site)
    }

    fn actor(&self, actor: Actor) -> Piece {
        Piece::Actor(actor, self.cast.archetype(actor))
    }

    fn at(&self, site: Site) -> String {
        words::site(site, self.tables()).map(|site| format!(" ({site})")).unwrap_or_default()
    }

    fn tags(&self, event: &Event<'_>) -> String {
        let mut names: Vec<_> =
            event.tags(self.tables()).map(|tag| self.tables().name(self.tables()[tag].name)).collect();
        names.sort_unstable();
        names.dedup();
        if names.is_empty() { String::new() } else { format!(", having {}", names.join(" ")) }
    }

    /// A change's amount, with its portions if it has several.
    fn amount(&self, event: &Event<'_>) -> String {
        let types = event.tags(self.tables()).filter(|&tag| self.tables()[tag].type_rank.is_some());
        let portion =
            |tag| format!("{} {}", Number::from_raw(event.portion(tag)), self.tables().name(self.tables()[tag].name));
        let (amount, portions) = (Number::from_raw(event.amount), types.map(portion).collect::<Vec<_>>());
        if event.kind == EventId::DAMAGE && portions.len() > 1 {
            format!("{amount} ({})", portions.join(", "))
        } else {
            amount.to_string()
        }
    }

    fn event(&self, event: &Event<'_>, ending: String) -> Vec<Piece> {
        let mut head = self.tables().name(self.tables()[event.kind].name).to_owned();
        if event.kind.is_change() {
            head = format!("{head} {} {}", self.amount(event), self.tables().name(self.tables()[event.pool].name));
        } else if is_declared(event) && event.amount != 0.0 {
            head = format!("{head} {}", Number::from_raw(event.amount));
        }
        let mut pieces = vec![Piece::Text(head + " of "), self.actor(event.subject)];
        if event.target() != Actor::NONE {
            pieces.extend([Piece::Text(" at ".into()), self.actor(event.target())]);
        }
        let tail = Piece::Text(self.tags(event) + &ending);
        pieces.extend([Piece::Text(", credited to ".into()), self.actor(event.credit), tail]);
        pieces
    }

    fn paused_body(&mut self, holder: Actor, fate: &str, site: Site) {
        self.row_at(site, |journal| {
            let ending = Piece::Text(format!(" {fate}{}", journal.at(site)));
            vec![Piece::Text("a paused body of ".into()), journal.actor(holder), ending]
        });
    }

    fn effect(&self, hearing: &HearingRow) -> &str {
        self.tables().name(self.tables()[hearing.effect].name)
    }
}

fn is_declared(event: &Event<'_>) -> bool {
    event.kind.0 as usize >= EventId::BUILT_IN.len()
}

impl Spectator for Journal<'_> {
    fn cue_begins(&mut self, lines: RangeInclusive<u32>) {
        if self.inside > 0 {
            self.inside += 1;
        } else if lines.contains(&self.line) {
            self.inside = 1;
            self.times_run += 1;
            let heading = if self.times_run == 1 { String::new() } else { format!("time {}:", self.times_run) };
            self.push(0, |_| vec![Piece::Text(heading)]);
        }
    }

    fn cue_ends(&mut self, names: &Names<'_>) {
        self.inside = self.inside.saturating_sub(1);
        (self.tick_to_come, self.in_tick) = (None, false);
        for piece in self.rows[self.unnamed..].iter_mut().flat_map(|row| &mut row.pieces) {
            if let Piece::Actor(actor, archetype) = *piece {
                *piece = Piece::Text(names.actor(actor, archetype));
            }
        }
        self.unnamed = self.rows.len();
    }

    fn tick_begins(&mut self, clock: u64) {
        self.tick_to_come = Some(clock);
    }

    fn patch_begins(&mut self, before: &Tables, patch: &Patch) {
        self.cast.patch(before, patch);
        self.patched = Some(patch.rules.clone());
    }

    fn dropped(&mut self, what: &str) {
        self.row(|_| vec![Piece::Text(format!("dropped {what}"))]);
    }
}

impl Observer for Journal<'_> {
    fn event_begins(&mut self, _: &Tables, event: &Event<'_>, site: Site) {
        self.cast.hear(event);
        let row = self.row_at(site, |journal| journal.event(event, journal.at(site)));
        let tags = row.map(|_| self.tags(event)).unwrap_or_default();
        self.open.push(Open::Event { decided: false, tags });
    }

    fn event_happens(&mut self, _: &Tables, event: &Event<'_>) {
        let Some(Open::Event { decided, tags }) = self.open.last_mut() else { return };
        *decided = true;
        let first_tags = std::mem::take(tags);
        if event.kind.is_change() {
            self.row(|journal| {
                let (mut text, tags) = (format!("lands {}", journal.amount(event)), journal.tags(event));
                if Number::from_raw(event.excess) != Number::ZERO {
                    text += &format!(", with {} in excess", Number::from_raw(event.excess));
                }
                vec![Piece::Text(if tags == first_tags { text } else { text + &tags })]
            });
        }
    }

    fn event_ends(&mut self) {
        if let Some(Open::Event { decided: false, .. }) = self.open.last() {
            self.row(|_| vec![Piece::Text("prevented".into())]);
        }
        self.open.pop();
    }

    fn blocked(&mut self, _: &Tables, hearing: &HearingRow, _: Actor, _: &Event<'_>) {
        if let Some(Open::Event { decided, .. }) = self.open.last_mut() {
            *decided = true;
        }
        self.row_at(hearing.site, |journal| {
            vec![Piece::Text(format!("blocked by {}{}", journal.effect(hearing), journal.at(hearing.site)))]
        });
    }

    fn rule_begins(&mut self, _: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>) {
        let is_before = matches!(self.open.last(), Some(Open::Event { decided: false, .. }));
        let row = self.row_at(hearing.site, |journal| {
            let head = format!("{}: {} on ", if is_before { "before" } else { "after" }, journal.effect(hearing));
            vec![Piece::Text(head), journal.actor(holder), Piece::Text(journal.at(hearing.site))]
        });
        let amount = (is_before && (event.kind.is_change() || is_declared(event))).then_some(event.amount);
        self.open.push(Open::Rule { row, amount, absorbed: event.absorbed, target: event.target() });
    }

    fn rule_ends(&mut self, event: &Event<'_>) {
        let Some(Open::Rule { row: Some(row), amount, absorbed, target }) = self.open.pop() else { return };
        if let Some(before) = amount.filter(|&before| event.kind.is_change() || before != event.amount) {
            let mut text = format!(": {} -> {}", Number::from_raw(before), self.amount(event));
            if event.absorbed > absorbed {
                text += &format!(", absorbing {}", Number::from_raw(event.absorbed - absorbed));
            }
            self.rows[row].pieces.push(Piece::Text(text));
        }
        if event.target() != target {
            let aimed = [Piece::Text(": now at ".into()), self.actor(event.target())];
            self.rows[row].pieces.extend(aimed);
        }
    }

    fn made(&mut self, actor: Actor, archetype: ArchetypeId) {
        self.cast.made(actor, archetype);
    }

    fn turned(&mut self, actor: Actor, archetype: ArchetypeId) {
        self.row(|journal| {
            let into = journal.tables().name(journal.tables()[archetype].name);
            vec![journal.actor(actor), Piece::Text(format!(" turns into {into}"))]
        });
        self.cast.made(actor, archetype);
    }

    fn tallied(&mut self, actor: Actor, stat: StatId, value: f64, starts_again: bool) {
        self.row(|journal| {
            let name = journal.tables().name(journal.tables()[stat].name);
            let moved = if starts_again {
                " starts again".to_owned()
            } else {
                format!(" comes to {}", Number::from_raw(value))
            };
            vec![Piece::Text(format!("tally {name} of ")), journal.actor(actor), Piece::Text(moved)]
        });
    }

    fn paused(&mut self, site: Site, holder: Actor, until: Until) {
        self.row_at(site, |journal| {
            let mut pieces = vec![Piece::Text("a body of ".into()), journal.actor(holder)];
            match until {
                Until::Tick(due) => pieces.push(Piece::Text(format!(" waits until tick {due}"))),
                Until::Settled => pieces.push(Piece::Text(" waits for the world to settle".into())),
                Until::Answer(chooser) => {
                    pieces.extend([Piece::Text(" waits for a choice by ".into()), journal.actor(chooser)])
                }
            }
            pieces.push(Piece::Text(journal.at(site)));
            pieces
        });
    }

    fn resumed(&mut self, site: Site, holder: Actor) {
        self.paused_body(holder, "goes on", site);
    }

    fn body_dropped(&mut self, site: Site, holder: Actor) {
        self.paused_body(holder, "is dropped", site);
    }

    fn request(&mut self, request: &Request) {
        self.row(|journal| {
            let command = journal.tables().name(journal.tables()[request.command()].name);
            let requester = request.requester().unwrap_or(Actor::NONE);
            let by = Piece::Text(format!(" by {} as ", request.amount()));
            vec![
                Piece::Text(format!("request {command} ")),
                match request.point() {
                    Some(point) => Piece::Text(format!("({}, {})", point.x(), point.y())),
                    None => journal.actor(request.subject()),
                },
                by,
                journal.actor(requester),
            ]
        });
    }

    fn fault(&mut self, kind: FaultKind, site: Site) {
        self.row_at(site, |journal| vec![Piece::Text(format!("fault {kind:?}{}", journal.at(site)))]);
    }
}
