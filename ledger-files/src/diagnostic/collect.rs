//! Gathering one run's diagnostics.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::{Diagnostic, Mistake};
use crate::source::{FileId, Sources, Span};

/// How many errors one run reports. A file of noise has one on every line.
const MOST_ERRORS: usize = 100;

/// How many times one run finds an error, counting each use of a template.
const MOST_FINDINGS: usize = 2000;
/// How many warnings one run keeps, those that are allowed among them. The rest are only counted.
const MOST_WARNINGS: usize = 20_000;
/// How many more uses of a template are shown with a mistake that is in all of them.
const MOST_USES: usize = 5;

/// What makes two diagnostics one: they say the same of the same text, whichever uses of a template it came through.
type Key = (Option<Span>, &'static str, String);

fn key(diagnostic: &Diagnostic) -> Key {
    (diagnostic.span().map(Span::written), diagnostic.mistake().id, diagnostic.message().to_owned())
}

/// A warning past the most that are kept: just enough of it to tell whether it is allowed, or a repeat.
#[derive(Clone, Debug)]
struct Dropped {
    mistake: &'static Mistake,
    places: Box<[Span]>,
    digest: u64,
}

/// A hash of the key, kept in its place for a dropped warning, whose message would take too much memory.
fn digest(key: &Key) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}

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
    errors: BTreeSet<Key>,
    findings: usize,
    dropped: Vec<Dropped>,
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
            if self.is_full() {
                return;
            }
            self.findings += 1;
            self.errors.insert(key(&diagnostic));
        } else if self.found.len() >= MOST_WARNINGS {
            let (mistake, places) = (diagnostic.mistake(), spans(&diagnostic).collect());
            return self.dropped.push(Dropped { mistake, places, digest: digest(&key(&diagnostic)) });
        }
        self.found.push(diagnostic);
    }

    /// Reports all that `other` has found, and silences what it does.
    pub fn append(&mut self, other: Self) {
        other.found.into_iter().for_each(|found| self.push(found));
        self.dropped.extend(other.dropped);
        self.allows.extend(other.allows);
    }

    /// Whether anything is refused.
    pub fn has_errors(&self) -> bool {
        self.findings > 0
    }

    /// The first error that was reported.
    pub(crate) fn first_error(&self) -> Option<&Diagnostic> {
        self.found.iter().find(|found| found.is_error())
    }

    /// Whether further errors would be dropped, so that no work need go into them.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MOST_ERRORS || self.findings >= MOST_FINDINGS
    }

    /// Silences a warning in a region. The parser calls this for each `allow`, so no pass need think about it.
    pub fn allow(&mut self, allow: Allow) {
        self.allows.push(allow);
    }

    /// Everything found, ready to show, in order of place: without repeats, and without the warnings that an `allow`
    /// covers at any of their places, or at a template use that one came through.
    pub fn finish(self, sources: &Sources) -> Vec<Diagnostic> {
        let (silenced, is_full) = (Silenced::new(&self.allows), self.is_full());
        let mut kept: Vec<Diagnostic> = Vec::new();
        // For each mistake, where it is kept and how many times it has been found again.
        let mut seen: BTreeMap<Key, (usize, usize)> = BTreeMap::new();
        let is_shown =
            |found: &Diagnostic| found.is_error() || !silenced.covers(found.mistake(), spans(found), sources);
        for found in self.found.into_iter().filter(is_shown) {
            let (index, repeats) = seen.entry(key(&found)).or_insert((kept.len(), 0));
            match (kept.get_mut(*index), found.span()) {
                (None, _) => kept.push(found),
                (Some(first), Some(span)) if *repeats < MOST_USES => {
                    *repeats += 1;
                    first.0.labels.push((span, String::new()));
                }
                _ => {}
            }
        }
        let mut kept: Vec<_> = kept.into_iter().map(|found| found.locate(sources)).collect();
        kept.sort_by_key(|found| found.span().map(|span| (span.file, span.start)));
        if !self.dropped.is_empty() {
            let mut told: BTreeSet<_> = seen.keys().map(digest).collect();
            let untold = self.dropped.iter().filter(|dropped| {
                !silenced.covers(dropped.mistake, dropped.places.iter().copied(), sources)
                    && told.insert(dropped.digest)
            });
            kept.extend(count(untold));
        }
        if is_full {
            kept.push(
                crate::syntax::TOO_BIG
                    .nowhere("there may be more errors, but one run reports no more: mend these first"),
            );
        }
        kept
    }
}

fn spans(diagnostic: &Diagnostic) -> impl Iterator<Item = Span> {
    diagnostic.0.labels.iter().map(|(span, _)| *span)
}

/// For each kind of warning, one that says how many were dropped.
fn count<'a>(dropped: impl Iterator<Item = &'a Dropped>) -> impl Iterator<Item = Diagnostic> {
    let mut counts: BTreeMap<&str, (&'static Mistake, usize)> = BTreeMap::new();
    for Dropped { mistake, .. } in dropped {
        counts.entry(mistake.id).or_insert((mistake, 0)).1 += 1;
    }
    counts.into_values().map(|(mistake, count)| {
        let (id, are) = (mistake.id, if count == 1 { "warning is" } else { "warnings are" });
        let mut warning = mistake.nowhere(format!("{count} more {id} {are} not shown: one run keeps only 20,000"));
        warning.0.count = count;
        warning.with_help("mend some of the others, and these will be shown")
    })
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

    fn covers(&self, mistake: &Mistake, places: impl Iterator<Item = Span>, sources: &Sources) -> bool {
        let with_uses = |span: Span| std::iter::once(span).chain(sources.uses(span).map(|hop| hop.span()));
        places.flat_map(with_uses).any(|span| {
            let Some(regions) = self.0.get(&(mistake.id, span.file)) else { return false };
            let after = regions.partition_point(|region| region.start <= span.start);
            after > 0 && span.start < regions[after - 1].end
        })
    }
}
