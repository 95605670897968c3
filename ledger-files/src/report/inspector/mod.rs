//! Plays, kept step by step, for a page that goes forwards and back through them.
//!
//! The world is kept as *facts*, each about one actor: a pool, an effect, a stat. A frame holds the facts that it changed.
//! `page.js` is built from `book/playground/src/inspector`, where `data.ts` describes the same JSON.

mod facts;
mod recorder;

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use self::facts::{Fact, Slot};
use self::recorder::Recorder;
use super::batch::Text;
use crate::play::runner::{Failure, Playable, Run};

/// The most frames, and the most rows and changed facts, in one page.
const MOST_FRAMES: usize = 100_000;
const MOST_ENTRIES: usize = 1_000_000;

/// The most actors at once, and the most when every frame's are added up.
const MOST_ACTORS: usize = 1_000;
const MOST_LOOKS: usize = 1_000_000;

/// Each value once, so that a frame can give its place in the list.
#[derive(Debug, Serialize)]
#[serde(transparent)]
struct Interned<T> {
    values: Vec<T>,
    #[serde(skip)]
    places: BTreeMap<T, usize>,
}

impl<T> Default for Interned<T> {
    fn default() -> Self {
        Self { values: Vec::new(), places: BTreeMap::new() }
    }
}

impl<T: Ord + Clone> Interned<T> {
    fn place(&mut self, value: T) -> usize {
        *self.places.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() - 1
        })
    }
}

/// A file's place among the sources, and a line of it.
type Line = (usize, u32);

/// Some words, and the line that they come from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Note {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Line>,
}

/// The world after one step, or after one of the orders or ticks that a step gave.
#[derive(Debug, Serialize)]
struct Frame {
    /// The step's.
    line: u32,
    clock: u64,
    /// What was given, if the step doesn't say.
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<String>,
    /// Each a depth and a note.
    rows: Vec<(usize, usize)>,
    /// Each a slot, and its new fact unless it has none now.
    changes: Vec<(usize, Option<usize>)>,
}

#[derive(Debug, Serialize)]
struct Inspected {
    title: String,
    file: usize,
    rate: u32,
    frames: Vec<Frame>,
    /// It ended the last frame.
    failure: Option<String>,
}

#[derive(Debug, Serialize)]
struct Source {
    name: String,
    text: String,
}

/// All that the inspector shows. Serde gives it as the page reads it.
#[derive(Debug, Default, Serialize)]
pub struct Inspection {
    sources: Vec<Source>,
    slots: Interned<Slot>,
    facts: Interned<Fact>,
    notes: Interned<Note>,
    plays: Vec<Inspected>,
    #[serde(skip)]
    size: Size,
}

#[derive(Clone, Copy, Debug, Default)]
struct Size {
    frames: usize,
    entries: usize,
    actors: usize,
    looks: usize,
}

/// The plays are past one of the inspector's limits.
#[derive(Clone, Debug)]
pub struct TooLarge(String);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice =
            "inspect one file, with a shorter wait or fewer actors; `ledger play --journal LINE` has no such limit";
        write!(f, "this is too large to inspect: it has over {}; {advice}", self.0)
    }
}

impl std::error::Error for TooLarge {}

impl Size {
    fn check(self) -> Result<(), TooLarge> {
        let limits = [
            (self.actors, MOST_ACTORS, "actors at once"),
            (self.frames, MOST_FRAMES, "steps and eventful ticks"),
            (self.entries, MOST_ENTRIES, "events and changes"),
            (self.looks, MOST_LOOKS, "actors, counting each at every step"),
        ];
        let passed = limits.into_iter().find(|(size, most, _)| size > most);
        passed.map_or(Ok(()), |(_, most, what)| Err(TooLarge(format!("{most} {what}"))))
    }
}

impl Inspection {
    /// Runs a play and keeps it. If it passes, `at_end` is shown the run.
    pub fn add<T>(
        &mut self,
        playable: &Playable,
        play: usize,
        seed: Option<u64>,
        at_end: impl FnOnce(&Run<'_>) -> T,
    ) -> Result<Result<T, Failure>, TooLarge> {
        let script = &playable.script;
        let mut recorder = Recorder::new(self, playable);
        let outcome = playable.run(play, seed).and_then(|mut run| {
            run.watch(&mut recorder);
            run.finish().map(|()| at_end(&run))
        });
        let (file, frames) = (recorder.source(script.file()).unwrap_or(0), recorder.frames);
        self.size.check()?;
        let (rate, failure) = (playable.tables().settings.rate, outcome.as_ref().err().map(Failure::to_string));
        self.plays.push(Inspected { title: script.title(play).to_owned(), file, rate, frames, failure });
        Ok(outcome)
    }

    /// Says that the last play, which passed, ended in this failure all the same.
    pub fn fail(&mut self, failure: String) {
        if let Some(play) = self.plays.last_mut() {
            play.failure = Some(failure);
        }
    }

    /// One web page, which loads nothing.
    pub fn html(&self, title: &str) -> serde_json::Result<String> {
        // In JSON a `<` is only ever inside a string, where this stands for it and can't end the script.
        let (data, title) = (serde_json::to_string(self)?.replace('<', "\\u003c"), Text(title));
        let (style, script) = (include_str!("page.css"), include_str!("page.js"));
        let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<noscript>The inspector needs JavaScript.</noscript>
<main id="inspector"></main>
<script type="application/json" id="inspection">{data}</script>
<script>{script}</script>
</body>
</html>
"#
        ))
    }
}
