//! Refusing a `renamed` that could not tell a save what to do.

use std::collections::BTreeMap;

use super::{Resolver, Symbol};
use crate::diagnostic::Mistake;
use crate::model::*;
use crate::syntax::tree::{Path, RenamedKind, Renaming};

pub(super) const BAD_RENAMING: Mistake = Mistake {
    id: "L0328",
    name: "bad-renaming",
    explanation: "'renamed' tells an old save what one of its names is called now. So the old name must be gone from \
        the catalog and be renamed only once, and the new one must be defined, or be renamed in turn to one that is.",
    wrong: "stat Might\nstat Power\nrenamed stat Power to Might\n",
    right: "stat Might\nrenamed stat Power to Might\n",
};

impl Resolver<'_> {
    pub(super) fn check_renamings(&mut self, renamings: &[Renaming]) {
        let mut by_old: BTreeMap<(RenamedKind, String), usize> = BTreeMap::new();
        for (at, Renaming { kind, old, span, .. }) in renamings.iter().enumerate() {
            let first = *by_old.entry((*kind, old.to_string())).or_insert(at);
            if first != at {
                let error = BAD_RENAMING.at(old.span, format!("the {} {old} is renamed twice", word(*kind)));
                self.report(error.also(renamings[first].span, "first renamed here").with_help("keep one of the lines"));
            } else if self.symbol_of(*kind, old).is_some() || is_built_in_event(*kind, old) {
                let error =
                    BAD_RENAMING.at(*span, format!("the {} {old} is renamed, but is still defined", word(*kind)));
                self.report(
                    error.with_help(format!("a save could mean either {old}: delete this line, or its definition")),
                );
            }
        }
        let next = |at: &usize| by_old.get(&(renamings[*at].kind, renamings[*at].new.to_string())).copied();
        // For each line, the first from which a walk came to it.
        let mut reached_from = vec![None; renamings.len()];
        for (at, Renaming { kind, new, .. }) in renamings.iter().enumerate() {
            let symbol = self.symbol_of(*kind, new);
            if let Some((symbol, name)) = symbol.zip(new.segments.last()) {
                self.note_use(name.span, symbol);
            }
            let mut walk = std::iter::successors(Some(at), next);
            let met = walk.find(|&line| {
                reached_from[line].is_some() || {
                    reached_from[line] = Some(at);
                    false
                }
            });
            if let Some(line) = met.filter(|&line| reached_from[line] == Some(at)) {
                let message = format!("{} is renamed in a circle, back to itself", renamings[line].old);
                self.report(BAD_RENAMING.at(renamings[line].span, message).with_help("delete the line that is oldest"));
            }
            if symbol.is_none() && next(&at).is_none() && *kind != RenamedKind::Stream {
                self.refuse_missing::<()>(|_| {
                    let error = BAD_RENAMING
                        .at(new.span, format!("no {} is named {new}, so nothing can open as it", word(*kind)));
                    error.with_help(format!("define {new}, or rename it in turn; if it was removed, delete this line"))
                });
            }
        }
    }

    /// What a name of this kind stands for in the catalog.
    fn symbol_of(&self, kind: RenamedKind, path: &Path) -> Option<Symbol> {
        let name = path.to_string();
        let defined = |space| self.names.get_in(space, &name).map(|id| Symbol::Definition(space, id));
        match kind {
            RenamedKind::Stat | RenamedKind::Tally => {
                let stat = self.names.get::<StatId>(&name).or_else(|| self.names.families.get(&name).copied())?;
                (self.model[stat].tallied == (kind == RenamedKind::Tally)).then(|| Symbol::of(stat))
            }
            RenamedKind::Pool => defined(Space::Pool),
            RenamedKind::Link => defined(Space::Link).or_else(|| defined(Space::Global)),
            RenamedKind::Property => defined(Space::Property),
            RenamedKind::Pile => defined(Space::Pile),
            RenamedKind::Stream => defined(Space::Stream),
            RenamedKind::Tag => defined(Space::Tag),
            RenamedKind::Event => defined(Space::Event),
            RenamedKind::Cooldown => defined(Space::SharedCooldown),
            RenamedKind::Effect => defined(Space::Effect),
            RenamedKind::Ability => defined(Space::Ability),
            RenamedKind::Archetype => defined(Space::Archetype),
            RenamedKind::Var => {
                let (effect, var) = name.split_once('.')?;
                let effect = self.names.get::<EffectId>(effect)?;
                Some(Symbol::Var(effect, *self.names.vars.get(&effect)?.get(var)?))
            }
        }
    }
}

fn is_built_in_event(kind: RenamedKind, name: &Path) -> bool {
    kind == RenamedKind::Event && Event::BUILT_IN.iter().any(|(built_in, _)| name.is(built_in))
}

fn word(kind: RenamedKind) -> &'static str {
    RenamedKind::ALL.iter().find(|(_, listed)| *listed == kind).map_or("name", |(word, _)| word)
}
