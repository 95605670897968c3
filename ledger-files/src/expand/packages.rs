//! Load order, where files name packages.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::diagnostic::{Diagnostic, Diagnostics, Mistake, closest};
use crate::syntax::tree::{CatalogFile, Name, Package};

pub(super) const PACKAGE_ORDER: Mistake = Mistake {
    id: "L0406",
    name: "package-order",
    explanation: "A file that starts `package NAME after OTHER` loads after every file of the package OTHER. So that \
        package must be among the files loaded, and must not itself wait, directly or not, for this one.",
    wrong: "package Mod after Base\nstat Might\n",
    right: "package Mod\nstat Might\n",
};

/// The files of one package that are still to load, and the files that wait for them.
#[derive(Default)]
struct Members {
    files: Vec<usize>,
    unloaded: usize,
    waiting: Vec<usize>,
}

/// Keeps the order given, but holds each file back until the packages that it names have loaded.
pub(super) fn in_order(files: Vec<CatalogFile>, diagnostics: &mut Diagnostics) -> Vec<CatalogFile> {
    let named = || files.iter().enumerate().filter_map(|(index, file)| Some((index, file.package.as_ref()?)));
    let mut packages: BTreeMap<&str, Members> = BTreeMap::new();
    for (index, package) in named() {
        let members = packages.entry(package.name.as_str()).or_default();
        members.files.push(index);
        members.unloaded += 1;
    }
    let mut waits = vec![0; files.len()];
    for (index, earlier) in named().flat_map(|(index, package)| package.after.iter().map(move |name| (index, name))) {
        if let Some(members) = packages.get_mut(earlier.as_str()) {
            members.waiting.push(index);
            waits[index] += 1;
        } else if !earlier.text.is_empty() && !diagnostics.is_full() {
            let error = PACKAGE_ORDER.at(earlier.span, format!("no package named {earlier} is among the files loaded"));
            let error = error.with_help(format!("add its files to the catalog; each starts 'package {earlier}'"));
            diagnostics.push(error.suggest(earlier.span, closest(earlier.as_str(), packages.keys().copied())));
        }
    }

    let mut ready: BinaryHeap<_> = (0..files.len()).filter(|&index| waits[index] == 0).map(Reverse).collect();
    let mut ranks = vec![usize::MAX; files.len()];
    for rank in 0.. {
        let Some(Reverse(index)) = ready.pop() else { break };
        ranks[index] = rank;
        let Some(members) = files[index].package.as_ref().and_then(|own| packages.get_mut(own.name.as_str())) else {
            continue;
        };
        members.unloaded -= 1;
        if members.unloaded > 0 {
            continue;
        }
        for &waiting in &members.waiting {
            waits[waiting] -= 1;
            ready.extend((waits[waiting] == 0).then_some(Reverse(waiting)));
        }
    }
    let stuck = |index: &usize| ranks[*index] == usize::MAX;
    let held_by = |index: usize| {
        let Package { name, after } = files[index].package.as_ref()?;
        let holder = |earlier: &Name| packages.get(earlier.as_str())?.files.iter().copied().find(stuck);
        after.iter().find_map(|earlier| Some((name, earlier, holder(earlier)?)))
    };
    if let Some(cycle) = (0..files.len()).find(stuck).and_then(|first| refuse_cycle(first, held_by)) {
        diagnostics.push(cycle);
    }

    let mut ranked: Vec<_> = ranks.into_iter().zip(files).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, file)| file).collect()
}

/// Follows the waits from the file `first` until they go round. For a file, `held_by` gives its package, a package that
/// it waits for, and a file of that package which never loads.
fn refuse_cycle<'a>(
    first: usize,
    held_by: impl Fn(usize) -> Option<(&'a Name, &'a Name, usize)>,
) -> Option<Diagnostic> {
    let (mut index, mut trail, mut seen) = (first, Vec::new(), BTreeMap::new());
    while !seen.contains_key(&index) {
        seen.insert(index, trail.len());
        let (name, earlier, next) = held_by(index)?;
        trail.push((name, earlier));
        index = next;
    }
    let cycle = &trail[seen[&index]..];
    let steps: Vec<_> = cycle.iter().map(|(name, earlier)| format!("{name} loads after {earlier}")).collect();
    let error = PACKAGE_ORDER.at(cycle[0].1.span, format!("packages wait in a circle: {}", steps.join(", and ")));
    let error =
        cycle[1..].iter().take(16).fold(error, |error, (_, earlier)| error.also(earlier.span, "and this waits too"));
    Some(error.with_help("take one of these names out of its 'after'"))
}
