//! An expanded catalog, or a play, to its model: names are looked up and kinds are settled.
//!
//! A function here that gives `None` has already reported why, or met something reported before. It goes on to look at
//! the rest of its line first, so that one run finds every mistake. The line is then left out of the model.

mod ability;
mod adjust;
mod archetype;
mod call;
mod change;
mod constant;
mod declare;
mod effect;
mod expect;
mod expr;
mod filter;
mod fold;
mod kinds;
mod lookup;
mod making;
mod member;
mod name_query;
mod name_value;
mod names;
mod number;
mod path;
mod pause;
mod pinned;
mod play;
mod play_file;
mod query;
mod raise;
mod references;
mod renamed;
mod scope;
mod settings;
mod step;
mod tally;
mod text;

use std::borrow::Cow;

pub(crate) use names::Names;
pub use pinned::Pinned;
pub(crate) use play_file::{Played, plays};
pub use references::{Reference, Symbol};

use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::expand::Expanded;
use crate::model::{Formula, Model};
use crate::source::{Sources, Span};
use crate::syntax::Lost;
use scope::Scope;

pub(crate) const MISTAKES: &[&Mistake] = &[
    &lookup::UNKNOWN_NAME,
    &names::DEFINED_TWICE,
    &names::TAKEN_NAME,
    &kinds::WRONG_KIND,
    &kinds::BARE_TIME,
    &path::NOT_HERE,
    &lookup::WRONG_SORT,
    &call::WRONG_ARGUMENTS,
    &query::MANY_ACTORS,
    &SAID_TWICE,
    &adjust::ONLY_BEFORE,
    &effect::NO_BEFORE,
    &adjust::NOT_IN_THIS_RULE,
    &effect::UNBLOCKABLE,
    &filter::CLAUSE_OF_ANOTHER_EVENT,
    &ability::IMPOSSIBLE_FLIGHT,
    &ability::AUTO_AT_POINT,
    &change::TWO_TYPES,
    &change::TOO_MANY_PORTIONS,
    &query::STRAY_CLAUSE,
    &step::CANT_SET,
    &scope::DRAW_IN_A_READ,
    &archetype::CYCLE,
    &settings::UNDECLARED,
    &constant::BAD_CONSTANT,
    &EMPTY_CATALOG,
    &lookup::BUILT_IN_RAISED,
    &pause::CANT_PAUSE,
    &number::NOTHING_TO_TUNE,
    &ability::STRAY_ABILITY_CLAUSE,
    &pause::EVENT_AFTER_PAUSE,
    &tally::WHOSE_TALLY,
    &renamed::BAD_RENAMING,
    &query::NO_HOLDER_IN_PLAY,
    &play::NOT_A_SPOT,
    &expect::NO_ORIGIN,
];

const SAID_TWICE: Mistake = Mistake {
    id: "L0301",
    name: "said-twice",
    explanation: "Some things can be said only once: a catalog has one rate, an effect one lifetime, an ability one cost \
        in each pool and one cooldown of each name. Keep the line you mean and delete the other. To change a definition \
        from another file, write the new line under 'extend'.",
    wrong: "effect Stunned\n  lasts 1s\n  lasts 2s\n",
    right: "effect Stunned\n  lasts 2s\n",
};

pub(crate) const EMPTY_CATALOG: Mistake = Mistake {
    id: "L0317",
    name: "empty-catalog",
    explanation: "The files given as the catalog declare nothing: they hold only comments, or templates that are never \
        used. Check that the path leads to your rules, or start them with a stat or an archetype. A play file \
        names its catalog on a line of its own: 'catalog rules.ledger'.",
    wrong: "# The rules will go here.\n",
    right: "# The rules will go here.\narchetype Hero\n",
};

/// For look-ups only: nothing may depend on its order.
type Map<K, V> = std::collections::HashMap<K, V, std::hash::BuildHasherDefault<ahash::AHasher>>;

/// Resolves a catalog. The model holds every declared name, whatever was refused.
pub(crate) fn catalog(
    catalog: &Expanded,
    pinned: &Pinned,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
    references: Option<&mut Vec<Reference>>,
) -> Model {
    let mut resolver = Resolver::new(Cow::Owned(Model::default()), sources, diagnostics, references);
    resolver.lost = catalog.lost.clone();
    resolver.lacks_lines = !catalog.lost.is_empty();

    resolver.start_names(pinned);
    let declared = resolver.declare(catalog);
    if resolver.names.overfull {
        resolver.finish_names();
        return resolver.model.into_owned();
    }
    resolver.settings(&catalog.declarations, &declared.constants);
    resolver.fill_declarations(&declared);
    // Any step may name any effect's vars, and `auto` asks what an ability targets.
    declared.effects.iter().for_each(|(id, effect)| resolver.declare_vars(*id, effect));
    declared.abilities.iter().for_each(|(id, ability)| resolver.ability(*id, ability));
    declared.effects.iter().for_each(|(id, effect)| resolver.effect(*id, effect));
    resolver.tune_lines();
    declared.tallies.iter().for_each(|(stats, tally)| resolver.tally(*stats, tally));
    resolver.archetypes(&declared.archetypes);
    declared.tables.iter().for_each(|(id, table)| resolver.table(*id, table));
    catalog.dropped_tags.iter().for_each(|dropped| resolver.dropped_tags(dropped));
    resolver.check_renamings(&catalog.renamings);
    resolver.finish_names();
    debug_assert!(resolver.failures == 0 || resolver.diagnostics.has_errors(), "a line was dropped with no error");
    resolver.model.into_owned()
}

struct Resolver<'a> {
    /// Borrowed for a play, which adds nothing to it.
    model: Cow<'a, Model>,
    names: Names,
    scope: Scope,
    /// All the `while` lines of the effect at hand.
    gate: Option<Formula>,
    /// Its `lasts`, while one of its texts is resolved.
    shown_lifetime: Option<crate::syntax::tree::Expr>,
    numbers: number::Numbers,
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    references: Option<&'a mut Vec<Reference>>,
    /// The names that earlier errors may have swallowed.
    lost: Lost,
    /// Earlier errors have swallowed lines, so one that seems to be missing may not be.
    lacks_lines: bool,
    /// The constants of the play's file that are numbers or times, each with where its value is.
    play_amounts: Vec<(String, Span)>,
    /// How many times resolving has failed, with a report or without.
    failures: usize,
}

impl<'a> Resolver<'a> {
    fn new(
        model: Cow<'a, Model>,
        sources: &'a Sources,
        diagnostics: &'a mut Diagnostics,
        references: Option<&'a mut Vec<Reference>>,
    ) -> Self {
        let (names, scope) = Default::default();
        Self {
            model,
            names,
            scope,
            gate: None,
            shown_lifetime: None,
            numbers: number::Numbers::default(),
            sources,
            diagnostics,
            references,
            lost: Lost::default(),
            lacks_lines: false,
            play_amounts: Vec::new(),
            failures: 0,
        }
    }

    fn report(&mut self, error: Diagnostic) {
        self.failures += 1;
        self.diagnostics.push(error);
    }

    fn refuse<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.report(error);
        None
    }

    /// Fails because of something that has been reported already.
    fn give_up<T>(&mut self) -> Option<T> {
        self.failures += 1;
        None
    }

    /// Refuses the unknown name at `span`, unless an earlier error may have swallowed its definition.
    fn refuse_unknown<T>(&mut self, span: Span, error: impl FnOnce(&Self) -> Diagnostic) -> Option<T> {
        if self.lost.may_define(self.sources.text(span)) { self.give_up() } else { self.refuse(error(self)) }
    }

    /// Refuses for want of a line, unless an earlier error may have swallowed it.
    fn refuse_missing<T>(&mut self, error: impl FnOnce(&Self) -> Diagnostic) -> Option<T> {
        if self.lacks_lines { self.give_up() } else { self.refuse(error(self)) }
    }

    /// What `resolve` gives, if nothing in it failed. So an optional clause that fails takes its line with it.
    fn whole<T>(&mut self, resolve: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.failures;
        let resolved = resolve(self);
        resolved.filter(|_| self.failures == before)
    }

    /// Resolves something for its result alone. Whatever is wrong with it must be reported by resolving it again.
    fn silently(&mut self, resolve: impl FnOnce(&mut Self)) {
        let before = (std::mem::replace(self.diagnostics, Diagnostics::new()), self.references.take(), self.failures);
        resolve(self);
        (*self.diagnostics, self.references, self.failures) = before;
    }

    /// Notes that `what` is said at `span`. It is refused, and this is false, if it was said before.
    fn once(&mut self, said: &mut Said, what: impl Into<Cow<'static, str>>, span: Span) -> bool {
        let what = what.into();
        let Some(&first) = said.0.get(&what) else {
            said.0.insert(what, span);
            return true;
        };
        let error = SAID_TWICE.at(span, format!("'{what}' is said twice, and only one can hold"));
        self.report(error.with_label("said again here").also(first, "first said here").with_help("keep one of them"));
        false
    }

    /// The text at `span` in quotes, for a message; or "this", if it is long.
    fn quote(&self, span: Span) -> String {
        match self.sources.text(span) {
            text if text.is_empty() || text.len() > 48 || text.contains(['\n', '\r']) => "this".to_owned(),
            text => format!("'{text}'"),
        }
    }
}

/// What one definition, line or catalog has said of the things that it may say only once.
#[derive(Default)]
struct Said(Map<Cow<'static, str>, Span>);

/// "a stat", "an effect".
fn a(word: &str) -> String {
    format!("{} {word}", if word.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O']) { "an" } else { "a" })
}

/// Drops repeats, keeping the first of each.
fn distinct<T: Copy + Ord>(items: &mut Vec<T>) {
    if items.len() > 1 {
        let mut seen = std::collections::BTreeSet::new();
        items.retain(|item| seen.insert(*item));
    }
}
