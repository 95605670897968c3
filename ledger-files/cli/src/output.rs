//! Printing: in colour only where that is wanted, and with no panic when the reader has gone.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};

use crate::outcome::Trouble;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// Standard output or standard error. Styles are dropped in a pipe and under `NO_COLOR`.
///
/// After a failed write it prints nothing, and the command goes on: its files and exit code don't depend on a reader.
pub struct Output {
    stream: Box<dyn Write>,
    coloured: bool,
    failure: Option<io::Error>,
}

impl Output {
    pub fn stdout() -> Self {
        let stream = AutoStream::auto(io::stdout());
        Self { coloured: stream.current_choice() != ColorChoice::Never, stream: Box::new(stream), failure: None }
    }

    pub fn stderr() -> Self {
        let stream = AutoStream::auto(io::stderr());
        Self { coloured: stream.current_choice() != ColorChoice::Never, stream: Box::new(stream), failure: None }
    }

    pub fn is_coloured(&self) -> bool {
        self.coloured
    }

    /// Whether what is printed now goes nowhere.
    pub fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn text(&mut self, text: impl Display) {
        if self.failure.is_none() {
            self.failure = self.stream.write_all(text.to_string().as_bytes()).and_then(|()| self.stream.flush()).err();
        }
    }

    pub fn line(&mut self, line: impl Display) {
        self.text(format_args!("{line}\n"));
    }

    /// A closed pipe is the reader's choice. Any other failure lost output that was wanted.
    pub fn finish(&mut self) -> Result<(), Trouble> {
        match self.failure.take() {
            Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Err(Trouble::new(format!("can't write the output: {cause}")))
            }
            _ => Ok(()),
        }
    }
}

/// Like `1 play` or `2 plays`.
pub fn counted(count: usize, noun: &str) -> String {
    ledger_files::internal::play::counted(count as u64, noun)
}

/// The words of `text` on lines of at most `width` characters, where they allow it. Its own line breaks are kept.
pub fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        if line.chars().count() <= width {
            return line.to_owned();
        }
        let mut rows: Vec<String> = Vec::new();
        for word in line.split_whitespace() {
            match rows.last_mut().filter(|row| row.chars().count() + word.chars().count() < width) {
                Some(row) => *row += &format!(" {word}"),
                None => rows.push(word.to_owned()),
            }
        }
        rows.join("\n")
    };
    text.lines().map(wrap).collect::<Vec<_>>().join("\n")
}
