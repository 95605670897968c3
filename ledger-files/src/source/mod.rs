//! Source text: finding it, reading it, and saying where in it something is. The compiler's only I/O is here.

mod decode;
mod read;
pub(crate) mod sheet;
mod span;

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use decode::Decoded;
pub use decode::{Guess, decode};
#[cfg(feature = "play")]
pub(crate) use read::HAS_FILES;
pub use read::{CatalogKey, Reader, Unreadable};
pub use span::{FileId, Span, Use, UseId};

use crate::diagnostic::Diagnostics;

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// One file's text, decoded. Its lines end in `\n`, `\r\n` or `\r`, as they were saved.
#[derive(Debug, PartialEq, Eq)]
pub struct SourceFile {
    name: String,
    path: Option<PathBuf>,
    text: String,
    guess: Option<Guess>,
    /// It was not read, so its text is empty.
    is_too_big: bool,
    line_starts: Vec<u32>,
}

impl SourceFile {
    fn new(name: String, path: Option<PathBuf>, Decoded { text, guess }: Decoded) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
        let later_starts = (0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        Self { name, path, text, guess, is_too_big: false, line_starts }
    }

    /// Text from memory. Messages will call it `name`.
    pub fn of_text(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self::new(name.into(), None, text.into().into()))
    }

    /// What was supposed about its encoding, if the bytes didn't say.
    pub fn guess(&self) -> Option<&Guess> {
        self.guess.as_ref()
    }

    /// Whether any of these characters came from a byte that was only supposed to be Windows-1252.
    pub(crate) fn is_guessed(&self, bytes: Range<u32>) -> bool {
        let Some(Guess::Windows1252(guessed)) = &self.guess else { return false };
        guessed.get(guessed.partition_point(|&at| at < bytes.start)).is_some_and(|&at| at < bytes.end)
    }

    pub(crate) fn is_too_big(&self) -> bool {
        self.is_too_big
    }

    /// Its path as it was given, which is how messages name it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was read from; `None` for text added from memory.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// All its text. Spans index this.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, counted from 1, that holds a byte.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The first byte of a line counted from 1, or the text's length past the last line.
    pub fn line_start(&self, line: u32) -> u32 {
        self.line_starts.get(line.saturating_sub(1) as usize).copied().unwrap_or(self.text.len() as u32)
    }

    /// A line counted from 1, without its line end.
    pub fn line(&self, line: u32) -> &str {
        self.text[self.line_start(line) as usize..self.line_start(line + 1) as usize].trim_end_matches(['\r', '\n'])
    }

    /// The line and column of a byte.
    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_of(offset);
        let before = self.text.get(self.line_start(line) as usize..offset as usize).unwrap_or_default();
        Position { line, column: before.chars().count() as u32 + 1 }
    }
}

/// Every text that one compilation has read, and the template uses that its spans refer to. A clone shares the texts.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Arc<SourceFile>>,
    uses: Vec<Use>,
    /// Of the files that name one.
    packages: BTreeMap<FileId, Arc<str>>,
    /// By the `"FILE"` of a `use`, that spreadsheet, or why it can't be read.
    sheets: BTreeMap<Span, Result<FileId, String>>,
}

impl Sources {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds text from memory. Messages will call it `name`.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.push(SourceFile::of_text(name, text))
    }

    /// Adds a file that has been read already. One that was too big is refused in `diagnostics`.
    pub fn share(&mut self, file: &Arc<SourceFile>, diagnostics: &mut Diagnostics) -> FileId {
        let id = self.push(file.clone());
        if file.is_too_big {
            diagnostics.push(crate::syntax::file_too_big(id));
        }
        id
    }

    fn push(&mut self, file: Arc<SourceFile>) -> FileId {
        self.files.push(file);
        FileId(self.files.len() as u32 - 1)
    }

    /// One of its files.
    pub fn file(&self, file: FileId) -> &Arc<SourceFile> {
        &self.files[file.index()]
    }

    /// Its files, in the order they were added.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The text that a span covers.
    pub fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.range()).unwrap_or_default()
    }

    /// The line, counted from 1, on which a span starts.
    pub fn line(&self, span: Span) -> u32 {
        self.file(span.file).line_of(span.start)
    }

    /// Where a span starts.
    pub fn position(&self, span: Span) -> Position {
        self.file(span.file).position(span.start)
    }

    /// Records a hop through a template, for a span's `via`.
    pub(crate) fn record(&mut self, hop: Use) -> UseId {
        let id = UseId(NonZeroU32::MIN.saturating_add(self.uses.len() as u32));
        self.uses.push(hop);
        id
    }

    /// The spreadsheet that the `"FILE"` at this span names, or why it can't be read.
    pub(crate) fn sheet(&self, named_at: Span) -> Result<FileId, String> {
        let unread = || Err(format!("can't read {}: this catalog was not read from files", self.text(named_at)));
        self.sheets.get(&named_at.written()).cloned().unwrap_or_else(unread)
    }

    /// Whether a file is a spreadsheet that a catalog's file names.
    pub fn is_sheet(&self, file: FileId) -> bool {
        self.sheets.values().any(|sheet| sheet.as_ref() == Ok(&file))
    }

    pub(crate) fn put_in_package(&mut self, file: FileId, package: Arc<str>) {
        self.packages.insert(file, package);
    }

    /// The package that a line belongs to: its file's, or if it is a template's, that of the file which uses it.
    pub(crate) fn package(&self, line: Span) -> Option<&str> {
        let outermost = self.uses(line).last().map_or(line, |hop| hop.span());
        self.packages.get(&outermost.file).map(|package| &**package)
    }

    /// The hops that a span took through templates, innermost first.
    pub fn uses(&self, span: Span) -> impl Iterator<Item = Use> {
        let hop = |span: Span| span.via.map(|id| self.uses[id.0.get() as usize - 1]);
        std::iter::successors(hop(span), move |last| hop(last.span()))
    }
}
