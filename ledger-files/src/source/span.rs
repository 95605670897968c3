//! Places in source text.

use std::num::NonZeroU32;
use std::ops::Range;

/// One file of a [`Sources`](super::Sources). Files are numbered in the order they were added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub(super) u32);

impl FileId {
    /// Its position among the sources.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One [`Use`] recorded in a [`Sources`](super::Sources).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UseId(pub(super) NonZeroU32);

/// A range of bytes in a file's decoded text, and the template use that it came through, if any.
///
/// Two uses of one template give unequal spans for the same line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file that holds the text.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
    /// How the text got to where it is in the expanded catalog.
    pub via: Option<UseId>,
}

impl Span {
    /// Text as it stands in `file`, not through any template.
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32, via: None }
    }

    /// Its bytes.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Covers both spans. If they come from different texts (a template and its argument) it is just `self`.
    pub fn to(self, other: Span) -> Span {
        if self.file != other.file || self.via != other.via {
            return self;
        }
        Span { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }

    /// Whether `other` is written inside this span, whichever uses the two came through.
    pub fn contains(self, other: Span) -> bool {
        self.file == other.file && self.start <= other.start && other.end <= self.end
    }

    /// The same text, with its template use forgotten.
    pub fn written(self) -> Span {
        Span { via: None, ..self }
    }
}

/// One hop that text took through a template. The span inside may have come through another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// The text is in a template, which was written out by the `NAME(ARG, …)` at this span.
    Template(Span),
    /// The text is an argument, which took the place of the parameter at this span.
    Argument(Span),
}

impl Use {
    /// The next place along the way.
    pub fn span(self) -> Span {
        match self {
            Use::Template(span) | Use::Argument(span) => span,
        }
    }
}
