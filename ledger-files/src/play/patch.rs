//! The step `patch`: the play goes on in its world as that opens under another catalog.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use ledger_runtime::internal::tables::Tables;
use ledger_runtime::internal::{Rules, find_renamed};
use ledger_runtime::{ArchetypeId, FactId};

use super::cue::Cue;
use super::failure::Miss;
use super::run::Run;
use crate::load::Interpreter;
use crate::lower::{Line, LowerOptions, lower};
use crate::model::Model;
use crate::source::Sources;

/// A catalog that a `patch` names. It is always loaded, as a game's would be by a hot reload.
pub struct Patch {
    /// Which of its file's catalogs it is. The one that `catalog` names is 0.
    pub index: usize,
    /// What it was compiled to.
    pub model: Arc<Model>,
    /// Its rules.
    pub rules: Arc<Interpreter>,
    /// What each of its sites stands for.
    pub lines: Vec<Line>,
}

impl Patch {
    pub(super) fn load(index: usize, model: &Arc<Model>, sources: &Sources) -> Self {
        let lowered = lower(model, sources, LowerOptions::default());
        Self { index, model: model.clone(), rules: Interpreter::new(&lowered).into(), lines: lowered.lines }
    }

    /// Its tables.
    pub fn tables(&self) -> &Tables {
        self.rules.tables()
    }

    /// What each archetype of the tables `before` it is here, by its id there.
    pub(super) fn archetypes(&self, before: &Tables) -> Vec<ArchetypeId> {
        let tables = self.tables();
        let ids: BTreeMap<_, _> = tables.archetypes.iter().map(|row| tables.name(row.name)).zip(0..).collect();
        let id = |name| ids.get(name).map(|&id| ArchetypeId(id)).or_else(|| find_renamed(tables, name));
        before.archetypes.iter().map(|row| id(before.name(row.name)).unwrap_or(ArchetypeId::NONE)).collect()
    }

    fn fact(&self, before: &Tables, fact: FactId) -> Option<FactId> {
        let (tables, name) = (self.tables(), before.name(before[fact].name));
        tables.facts.iter().position(|row| tables.name(row.name) == name).map(|id| FactId(id as u32))
    }
}

/// What the last `patch` dropped: each name, with the kinds of thing that were reported under it.
pub(super) type Losses = BTreeMap<String, BTreeSet<String>>;

/// `effect Curse`, for each kind that a name was reported as.
pub(super) fn told<'l>((name, kinds): (&'l String, &'l BTreeSet<String>)) -> impl Iterator<Item = String> + 'l {
    kinds.iter().map(move |kind| format!("{kind} {name}"))
}

impl Run<'_> {
    pub(super) fn patch(&mut self, cue: &Cue, catalog: Option<usize>) -> Result<(), Miss> {
        self.losses = None;
        let Some(patch) = catalog.map(|index| &self.script.patches()[index - 1]) else {
            return Err(Miss::new("the catalog that it names", "none, since this play was not read from a file"));
        };
        // Answers are the game's, so no save holds them.
        let (before, scene) = (self.scene.tables(), &mut self.scene);
        let facts = std::mem::take(&mut scene.space.facts).into_iter();
        scene.space.facts =
            facts.filter_map(|((fact, a, b), answer)| Some(((patch.fact(before, fact)?, a, b), answer))).collect();
        scene.witness.tell(|spectator| spectator.patch_begins(before, patch));

        let losses = self.losses.insert(scene.open_under(&*patch.rules)?);
        scene.witness.tell(|spectator| losses.iter().flat_map(told).for_each(|what| spectator.dropped(&what)));
        let unnamed: Vec<_> = losses.iter().filter(|(name, _)| !cue.sequel.dropped.contains(name)).collect();
        let Some(&(first, _)) = unnamed.first() else { return self.no_stray_fault(cue) };
        let got = format!("dropped {}", unnamed.into_iter().flat_map(told).collect::<Vec<_>>().join(", "));
        Err(Miss::new("nothing dropped", got).note(format!(
            "if that is meant, follow the step with `expect dropped {first}`; if it has a new name, declare it `renamed`"
        )))
    }
}
