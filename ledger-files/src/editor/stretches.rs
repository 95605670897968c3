//! Which of a play's lines are under which catalog, as its `patch` steps move it from one to the next.

use std::ops::Range;

use crate::internal::Sources;
use crate::internal::tree::{Node, PlayFile, PlayStepKind};

/// Some lines of a play, counted from 1, and the paths that name their catalog.
pub struct Stretch<'t> {
    pub lines: Range<u32>,
    pub paths: &'t [Node<String>],
}

/// In order, with no gap. A `patch` line is the first of its stretch.
pub fn stretches<'t>(tree: &'t PlayFile, sources: &Sources) -> Vec<Stretch<'t>> {
    let patches = |steps: &'t [Node<PlayStepKind>]| {
        steps.iter().filter_map(|step| match &step.kind {
            PlayStepKind::Patch { paths, .. } if !paths.is_empty() => Some((sources.line(step.span), &paths[..])),
            _ => None,
        })
    };
    let mut starts: Vec<_> = std::iter::once((0, &tree.catalog[..])).chain(patches(&tree.setup)).collect();
    let (_, after_setup) = starts[starts.len() - 1];
    for play in &tree.plays {
        starts.push((sources.line(play.span), after_setup));
        starts.extend(patches(&play.steps));
    }
    starts.dedup_by(|(_, later), (_, earlier)| std::ptr::eq(*later, *earlier));
    let ends = starts.iter().skip(1).map(|(line, _)| *line).chain([u32::MAX]);
    starts.iter().zip(ends).map(|(&(start, paths), end)| Stretch { lines: start..end, paths }).collect()
}
