//! Gathering one run's diagnostics.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Diagnostic;
use crate::source::{FileId, Sources, Span};

/// How many errors one run reports. A file of noise has one on every line.
const MOST_ERRORS: usize = 100;

/// An `allow ID`, and the lines that it covers.
#[derive(Clone, Debug)]
pub struct Allow {
    /// The id that is silenced.
    pub id: Arc<str>,
    /// The next line and all under it.
    pub region: Span,
}

/// What a run has found so far.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    found: Vec<Diagnostic>,
    errors: usize,
    allows: Vec<Allow>,
}

impl Diagnostics {
    /// Nothing found yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reports one more.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.errors += 1;
            if self.errors > MOST_ERRORS {
                return;
            }
        }
        self.found.push(diagnostic);
    }

    /// Whether anything is refused.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// How many errors have been pushed.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether further errors would be dropped, so that no work need go into them.
    pub fn is_full(&self) -> bool {
        self.errors >= MOST_ERRORS
    }

    /// Silences a warning in a region. The parser calls this for each `allow`, so no pass need think about it.
    pub fn allow(&mut self, allow: Allow) {
        self.allows.push(allow);
    }

    /// Everything found, ready to show, in order of place: without repeats, and without the warnings that an `allow`
    /// covers at any of their places, or at a template use that one came through.
    pub fn finish(self, sources: &Sources) -> Vec<Diagnostic> {
        let silenced = Silenced::new(&self.allows);
        let mut seen = BTreeSet::new();
        let mut kept: Vec<_> = (self.found.into_iter())
            .filter(|found| found.is_error() || !silenced.covers(found, sources))
            .filter(|found| seen.insert((found.span(), found.mistake().id, found.message().to_owned())))
            .map(|found| found.locate(sources))
            .collect();
        kept.sort_by_key(|found| found.span().map(|span| (span.file, span.start)));
        if self.errors > MOST_ERRORS {
            let message = format!("there are more errors; these are the first {MOST_ERRORS}");
            kept.push(crate::syntax::TOO_BIG.nowhere(message));
        }
        kept
    }
}

/// For each id and file, the regions allowed: disjoint, and in order.
struct Silenced<'a>(BTreeMap<(&'a str, FileId), Vec<Span>>);

impl<'a> Silenced<'a> {
    fn new(allows: &'a [Allow]) -> Self {
        let mut regions: BTreeMap<_, Vec<Span>> = BTreeMap::new();
        for allow in allows {
            regions.entry((&*allow.id, allow.region.file)).or_default().push(allow.region);
        }
        for spans in regions.values_mut() {
            spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
            spans.dedup_by(|inner, outer| outer.contains(*inner));
        }
        Self(regions)
    }

    fn covers(&self, warning: &Diagnostic, sources: &Sources) -> bool {
        let with_uses = |span: Span| std::iter::once(span).chain(sources.uses(span).map(|hop| hop.span()));
        warning.0.labels.iter().flat_map(|(span, _)| with_uses(*span)).any(|span| {
            let Some(regions) = self.0.get(&(warning.mistake().id, span.file)) else { return false };
            let after = regions.partition_point(|region| region.start <= span.start);
            after > 0 && span.start < regions[after - 1].end
        })
    }
}
