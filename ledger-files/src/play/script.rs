//! A play file made ready to run.

use std::sync::Arc;

use ledger_runtime::internal::Rules;
use ledger_runtime::internal::tables::Tables;
use ledger_runtime::{Number, Recording};

use super::cue::{Action, Cue, Prepared};
use super::failure::Failure;
use super::patch::Patch;
use super::playables::Playables;
use super::prepare::prepare;
use super::recorded::read_recording;
use super::run::Run;
use super::witness::Spectator;
use crate::compile::CompiledPlay;
use crate::load::{Interpreter, Scope};
use crate::lower::Line;
use crate::model::{Kind, Play};
use crate::source::{HAS_FILES, Sources, Span};

/// The plays of one file, ready to run on one catalog.
pub struct Script {
    compiled: CompiledPlay,
    patches: Vec<Patch>,
    /// Each that its `replay` steps name, or why it is none.
    pub(super) recordings: Vec<Result<Recording, String>>,
    plays: Vec<Prepared>,
}

/// A script with the catalog that its file names, loaded.
pub struct Playable {
    /// The plays.
    pub script: Script,
    /// The catalog.
    pub rules: Arc<Interpreter>,
    /// What each of the catalog's sites stands for.
    pub lines: Arc<[Line]>,
}

impl Playable {
    /// Loads the catalog of plays that were not refused.
    pub fn load(compiled: CompiledPlay) -> Self {
        Playables::default().load(compiled)
    }

    /// The catalog's tables.
    pub fn tables(&self) -> &Tables {
        self.rules.tables()
    }

    /// Starts one of the plays.
    pub fn run(&self, play: usize, seed: Option<u64>) -> Result<Run<'_>, Failure> {
        Run::new(&self.script, play, &*self.rules, seed)
    }

    /// Runs one of the plays to its end, and gives what it [`measured`](Run::measured).
    pub fn play(
        &self,
        play: usize,
        seed: Option<u64>,
        spectator: Option<&mut impl Spectator>,
    ) -> Result<Vec<(usize, Number)>, Failure> {
        let mut run = self.run(play, seed)?;
        if let Some(spectator) = spectator {
            run.watch(spectator);
        }
        run.finish().map(|()| run.measured().to_vec())
    }
}

impl Script {
    /// Readies plays that were not refused, for the catalog that has these tables.
    pub fn new(compiled: CompiledPlay, tables: &Tables) -> Self {
        let load = |(model, index)| Patch::load(index, model, &compiled.catalog.sources);
        let patches: Vec<_> = compiled.patches.iter().zip(1..).map(load).collect();
        let scope = Scope { model: &compiled.catalog.model, tables };
        let plays = compiled.plays.plays.iter().map(|play| prepare(play, scope, &patches)).collect();
        let recordings = compiled.recordings.iter().map(|bytes| read_recording(bytes));
        let recordings = if HAS_FILES { recordings.collect() } else { Vec::new() };
        Self { compiled, patches, recordings, plays }
    }

    /// The catalogs that its `patch` steps name.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The file and its catalog, as the compiler gave them.
    pub fn compiled(&self) -> &CompiledPlay {
        &self.compiled
    }

    /// The file's name, as it was given.
    pub fn file(&self) -> &str {
        self.sources().file(self.compiled.file).name()
    }

    /// One of the file's lines, without its indentation.
    pub fn line(&self, line: u32) -> &str {
        self.sources().file(self.compiled.file).line(line).trim()
    }

    /// How many plays it has.
    pub fn plays(&self) -> usize {
        self.plays.len()
    }

    /// A play's title.
    pub fn title(&self, play: usize) -> &str {
        &self.written(play).title
    }

    /// How many steps a play has. A `repeat` is one, with those under it.
    pub fn steps(&self, play: usize) -> usize {
        self.plays[play].cues.len()
    }

    /// The names and kinds of a play's measures, in the order first written.
    pub fn measures(&self, play: usize) -> &[(String, Kind)] {
        &self.plays[play].measures
    }

    /// Whether one of a play's steps, or of its setup's, is written on this line.
    pub fn has_step_at(&self, play: usize, line: u32) -> bool {
        fn holds(cues: &[Cue], is_it: &dyn Fn(Span) -> bool) -> bool {
            let inside = |cue: &Cue| matches!(&cue.action, Action::Repeat { cues, .. } if holds(cues, is_it));
            cues.iter().any(|cue| is_it(cue.span) || inside(cue))
        }
        holds(&self.plays[play].cues, &|span| self.lines(span).contains(&line))
    }

    pub(super) fn lines(&self, span: Span) -> std::ops::RangeInclusive<u32> {
        let file = self.sources().file(span.file);
        file.line_of(span.start)..=file.line_of(span.end.saturating_sub(1).max(span.start))
    }

    pub(super) fn prepared(&self, play: usize) -> &Prepared {
        &self.plays[play]
    }

    pub(super) fn written(&self, play: usize) -> &Play {
        &self.compiled.plays.plays[play]
    }

    pub(super) fn sources(&self) -> &Sources {
        &self.compiled.catalog.sources
    }

    /// What is written at a span, on one line.
    pub(super) fn text(&self, span: Span) -> String {
        self.sources().text(span).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// `file:line`.
    pub(super) fn place(&self, span: Span) -> String {
        format!("{}:{}", self.sources().file(span.file).name(), self.sources().line(span))
    }
}
