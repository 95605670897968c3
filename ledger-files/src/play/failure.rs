//! Why a play failed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::words::harmless;
use crate::source::Span;

/// The step that ended a play, with what it expected and what it got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// The play's title.
    pub title: Box<str>,
    /// The play's file, named as it was given.
    pub file: Box<str>,
    /// The step's line.
    pub line: u32,
    /// The step as written.
    pub step: Box<str>,
    /// What should have been so.
    pub expected: Box<str>,
    /// What was so.
    pub got: Box<str>,
    /// Other lines that bear on it.
    pub notes: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}:{}: \"{}\" fails", harmless(&self.file), self.line, harmless(&self.title))?;
        writeln!(f, "      step: {}", harmless(&self.step))?;
        writeln!(f, "  expected: {}", harmless(&self.expected))?;
        write!(f, "       got: {}", harmless(&self.got))?;
        self.notes.iter().try_for_each(|note| write!(f, "\n      note: {}", harmless(note)))
    }
}

impl std::error::Error for Failure {}

/// A failure that has yet to be given its place.
pub(super) struct Miss {
    pub expected: String,
    pub got: String,
    pub notes: Vec<String>,
    /// The line that failed, if it is not the step that was running.
    pub blames: Option<Span>,
}

impl Miss {
    pub fn new(expected: impl Into<String>, got: impl Into<String>) -> Self {
        Self { expected: expected.into(), got: got.into(), notes: Vec::new(), blames: None }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}
