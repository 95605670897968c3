//! The table of former names.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::internal::stream_key;
use ledger_runtime::internal::tables::{Renamed, RenamingRow, StreamRow, Tables};

use super::Text;
use crate::model::Model;
use crate::syntax::tree::RenamedKind;

/// Fills in the renamings, and gives a renamed stream the sequence of its first name.
pub(super) fn fill(model: &Model, tables: &mut Tables, text: &mut Text) {
    let written = &model.wording.renamings;
    if written.is_empty() {
        return;
    }
    let saved = |(kind, old, new): &(_, String, String)| Some((saved_as(*kind)?, old.clone(), new.clone()));
    let (vars, others): (Vec<_>, Vec<_>) = written.iter().filter_map(saved).partition(|line| line.0 == Renamed::Var);
    let chains = Chains::of(others);
    let mut rows = chains.to_their_ends();
    rows.extend(of_vars(vars, &rows));
    rows.extend(of_members(model, &chains));
    rows.extend(of_words(written));

    rows.sort_by(|a, b| (&a.1, a.0, &a.2).cmp(&(&b.1, b.0, &b.2)));
    rows.dedup();
    let row = |(kind, old, new): &Renaming| RenamingRow { kind: *kind, old: text.name(old), new: text.name(new) };
    tables.renamings = rows.iter().map(row).collect::<Vec<_>>().into();

    let stream =
        |row: &StreamRow| StreamRow { key: stream_key(chains.first(Renamed::Stream, tables.name(row.name))), ..*row };
    tables.streams = tables.streams.iter().map(stream).collect::<Vec<_>>().into();
}

/// The kind, the old name and the new.
type Renaming = (Renamed, String, String);

/// A save names an event only in what its lines say.
fn saved_as(kind: RenamedKind) -> Option<Renamed> {
    Some(match kind {
        RenamedKind::Stat | RenamedKind::Tally => Renamed::Stat,
        RenamedKind::Pool => Renamed::Pool,
        RenamedKind::Link => Renamed::Link,
        RenamedKind::Property => Renamed::Property,
        RenamedKind::Pile => Renamed::Pile,
        RenamedKind::Stream => Renamed::Stream,
        RenamedKind::Tag => Renamed::Tag,
        RenamedKind::Event => return None,
        RenamedKind::Cooldown => Renamed::Cooldown,
        RenamedKind::Effect => Renamed::Effect,
        RenamedKind::Ability => Renamed::Ability,
        RenamedKind::Archetype => Renamed::Archetype,
        RenamedKind::Var => Renamed::Var,
    })
}

/// Renamings, to be followed backwards from a name that is not renamed itself. No cycle leads to such a name.
struct Chains {
    renamed_from: BTreeMap<(Renamed, String), Vec<String>>,
    olds: BTreeSet<(Renamed, String)>,
}

impl Chains {
    fn of(renamings: Vec<Renaming>) -> Self {
        let mut chains = Self { renamed_from: BTreeMap::new(), olds: BTreeSet::new() };
        for (kind, old, new) in renamings {
            if chains.olds.insert((kind, old.clone())) {
                chains.renamed_from.entry((kind, new)).or_default().push(old);
            }
        }
        chains
    }

    fn just_before(&self, kind: Renamed, name: &str) -> &[String] {
        self.renamed_from.get(&(kind, name.to_owned())).map_or(&[], Vec::as_slice)
    }

    fn is_renamed(&self, kind: Renamed, name: &str) -> bool {
        self.olds.contains(&(kind, name.to_owned()))
    }

    /// A name, and then all that lead to it.
    fn names<'a>(&'a self, kind: Renamed, name: &'a str) -> Vec<&'a str> {
        let (mut names, mut next) = (vec![name], usize::from(self.is_renamed(kind, name)));
        while let Some(&name) = names.get(next) {
            names.extend(self.just_before(kind, name).iter().map(String::as_str));
            next += 1;
        }
        names
    }

    /// Where the chain that ends at a name begins. Of several that join, it is the first written.
    fn first<'a>(&'a self, kind: Renamed, mut name: &'a str) -> &'a str {
        if !self.is_renamed(kind, name) {
            while let Some(earlier) = self.just_before(kind, name).first() {
                name = earlier;
            }
        }
        name
    }

    fn to_their_ends(&self) -> Vec<Renaming> {
        let from = |(kind, end): &(Renamed, String)| -> Vec<_> {
            self.names(*kind, end)[1..].iter().map(|&old| (*kind, old.to_owned(), end.clone())).collect()
        };
        self.renamed_from.keys().flat_map(from).collect()
    }
}

/// A var's renaming may call its effect by any name that the effect has had.
fn of_vars(vars: Vec<Renaming>, others: &[Renaming]) -> Vec<Renaming> {
    let effects: BTreeMap<_, _> =
        others.iter().filter(|row| row.0 == Renamed::Effect).map(|(_, old, new)| (&**old, &**new)).collect();
    let in_todays_effect = |path: &str| match path.split_once('.') {
        Some((effect, var)) => format!("{}.{var}", effects.get(effect).unwrap_or(&effect)),
        None => path.to_owned(),
    };
    let vars = vars.iter().map(|(kind, old, new)| (*kind, in_todays_effect(old), in_todays_effect(new)));
    let rows = Chains::of(vars.filter(|(_, old, new)| old != new).collect()).to_their_ends();
    rows.into_iter().map(|(kind, old, new)| (kind, last_word(&old).to_owned(), new)).collect()
}

/// The members of a `stat … by` are renamed with their family, and with their tag.
fn of_members(model: &Model, chains: &Chains) -> Vec<Renaming> {
    let mut rows = Vec::new();
    for name in model.stats.iter().filter(|stat| !stat.head.removed).map(|stat| &stat.head.name) {
        let Some((family, tag)) = name.split_once('.') else { continue };
        let tags = [Renamed::Tag, Renamed::Effect, Renamed::Ability, Renamed::Archetype];
        let tags: BTreeSet<_> = tags.into_iter().flat_map(|kind| chains.names(kind, tag)).collect();
        for family in chains.names(Renamed::Stat, family) {
            let olds = tags.iter().map(|tag| format!("{family}.{tag}")).filter(|old| old != name);
            rows.extend(olds.map(|old| (Renamed::Stat, old, name.clone())));
        }
    }
    rows
}

/// Gives all the words that renamings connect, whatever their kinds, one of them to be known by.
fn of_words(written: &[(RenamedKind, String, String)]) -> Vec<Renaming> {
    let mut neighbours = BTreeMap::<_, Vec<_>>::new();
    for (old, new) in written.iter().flat_map(|(_, old, new)| old.rsplit('.').zip(new.rsplit('.'))) {
        neighbours.entry(old).or_default().push(new);
        neighbours.entry(new).or_default().push(old);
    }
    let mut rows = Vec::new();
    while let Some((first, mut reached)) = neighbours.pop_first() {
        while let Some(word) = reached.pop() {
            if let Some(further) = neighbours.remove(word) {
                reached.extend(further);
                rows.push((Renamed::Word, word.to_owned(), first.to_owned()));
            }
        }
    }
    rows
}

fn last_word(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
